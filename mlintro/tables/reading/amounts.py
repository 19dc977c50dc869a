"""Numbers as people write them: 1,234.5 and 1.234,5 and (12) and €3 and 84 m².

Everything here looks at a cell's shape, in which every digit is a 9.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from mlintro.tables.dates import shapes
from mlintro.tables.spellings import INVISIBLE

_CURRENCY = "[$¢£¤¥฿\u20a0-\u20cf￥]"
_MONEY = "USD|EUR|GBP|CHF|JPY|CNY|INR|AUD|CAD|SEK|NOK|DKK|PLN|kr|Rp|Rs"
_LETTER = r"[^\W\d_]"
_GAPS = " \u00a0\u2009\u202f'’"  # all of these can stand between thousands
_AMOUNT = re.compile(
    rf"""\s*(?P<open>\()?(?P<sign>[-+−–])?\s?
    (?P<before>[A-Z]{{0,3}}{_CURRENCY}|%
        |(?P<money>{_MONEY})(?:\.|(?=\s|9+[.,]9))  # but INR1 is a name
        |{_LETTER}{{1,3}}\.?(?=\s))?\s*
    (?P<open2>\()?(?P<sign2>[-−])?
    (?P<digits>[.,]?9(?:[9.,{_GAPS}]*9)?[.,]?(?:[eE][-+]?9+)?)
    (?P<round>(?<=[.,])[-–—]{{1,2}}|:-)?  # 292,- is a price with no cents
    (?P<sign3>-)?(?P<close>\))?\s{{0,2}}
    (?P<after>(?:{_CURRENCY}|[%‰°]|{_LETTER})
        (?:[^\s\d,;:()+-]|(?<=m)9(?!9)|(?<=/)9+){{0,11}}(?:\s{_LETTER}{{1,3}})?)?
    (?P<sign4>-)?(?P<close2>\))?\s*""",
    re.VERBOSE,
)
_PLAIN = re.compile(r"[-+]?(9+[.,]?9*|[.,]9+)([eE][-+]?9+)?")
_NO_NUMBER = re.compile(
    r"[-–—.…?*:/_#\s]*"  # nothing but punctuation
    r"|#[^\s\d]+|#\S+/9!|err:9+"  # a spreadsheet's errors, in any language
    rf"|{_LETTER}[./] ?{_LETTER}\.?"  # n/a, n.d., k.A.
    r"|na|<na>|nan|null|none|\\n",
    re.IGNORECASE,
)
_NIL = re.compile(rf"{_CURRENCY}\s*[-–]\??\??|[-–]\??\??\s*{_CURRENCY}")

# Other scripts have digits and marks of their own, and those written from right to
# left put invisible direction marks round a number.
_OTHER_DIGIT = re.compile(r"[^\D0-9]")
_OTHER_MARKS = str.maketrans("．٫，٬％٪－‐‑＋", "..,,%%---+")
_OTHER_MARKS |= dict.fromkeys(map(ord, INVISIBLE), ord(" "))

LONGEST = 50  # characters in a number, with its unit
AS_IT_STANDS = ()


def _digits_pattern(point: str, other: str) -> re.Pattern[str]:
    # The last form has India's hundreds of thousands: 1,23,456.
    whole = rf"9+|9{{1,3}}(?:[{other}{_GAPS}]999)+|99?(?:{other}99)+{other}999"
    return re.compile(rf"(?:(?:{whole})(?:{point}9*)?|{point}9+)(?:[eE][-+]?9+)?")


_DIGITS = {".": _digits_pattern(r"\.", ","), ",": _digits_pattern(",", r"\.")}


class Form(NamedTuple):
    """How cells of one shape are read as numbers."""

    marks: str  # the decimal marks with which they are numbers
    digits: str
    unit: str
    margins: tuple[int, int]  # how many characters stand before and after the digits
    negative: bool
    minus_first: bool  # as in -1,5, where the sign can stay with the digits
    plain: bool  # written as a program would, but perhaps with a decimal comma

    def reading(self, mark: str) -> tuple[float, ...] | None:
        """The margins to cut off and what to divide by, or `AS_IT_STANDS`."""
        if mark not in self.marks:
            return None
        if self.plain and ".,".replace(mark, "") not in self.digits:
            return AS_IT_STANDS
        size = 100 if self.unit == "%" else 1
        if self.minus_first:
            return 0, self.margins[1], size
        return *self.margins, -size if self.negative else size

    def decimals(self, mark: str) -> int:
        """How many decimal places the value is given to."""
        return len(self.digits.partition(mark)[2]) + 2 * (self.unit == "%")


@lru_cache(maxsize=4096)
def amount_form(shape: str) -> Form | None:
    """How to read cells of this shape, if they are numbers.

    >>> [amount_form(shape).marks for shape in ["9.9", "9,99", "9,999", "999.999,-"]]
    ['.', ',', '.,', ',']
    >>> amount_form("99 m²").unit, amount_form("K-999")
    ('m²', None)
    """
    if len(shape) > LONGEST:
        return None
    if not (found := _AMOUNT.fullmatch(shapes([_in_our_script(shape)])[0])):
        return None
    digits, before, after = found["digits"], found["before"], found["after"]
    marks = "".join(mark for mark, form in _DIGITS.items() if form.fullmatch(digits))
    opened = bool(found["open"] or found["open2"])
    if not marks or opened != bool(found["close"] or found["close2"]):
        return None
    # Letters before a bare whole number make a label, as in "Lot 12".
    is_word = before and is_lettered(before) and not found["money"]
    if (before and after) or (is_word and set(digits) == {"9"}):
        return None
    signs = [found[sign] for sign in ("sign", "sign2", "sign3", "sign4")]
    return Form(
        marks,
        digits,
        before or after or "",
        (found.start("digits"), len(shape) - found.end("digits")),
        negative=opened or any(sign not in (None, "+") for sign in signs),
        minus_first=shape.startswith("-9"),
        plain=bool(_PLAIN.fullmatch(shape)),
    )


def is_lettered(unit: str) -> bool:
    """Is this unit a word, which could be part of a label, and not a sign like € or %?

    >>> is_lettered("km"), is_lettered("US$")
    (True, False)
    """
    return unit not in ("", "%") and not re.search(f"{_CURRENCY}$", unit)


def is_gap(shape: str) -> bool:
    """Is this what people put in a column of numbers when they have no number?

    >>> [is_gap(shape) for shape in ["", "..", "#DIV/9!", "k.A.", "rotary"]]
    [True, True, True, True, False]
    """
    return _NO_NUMBER.fullmatch(shape) is not None


def is_nil(shape: str) -> bool:
    """Is this an accountant's zero?

    >>> is_nil("$-"), is_nil("-")
    (True, False)
    """
    return _NIL.fullmatch(shape) is not None


def bare_digits(text: str, mark: str) -> str:
    """The digits with a decimal point, and nothing between the thousands.

    >>> bare_digits("1.234,5", ","), bare_digits("1 000", ".")
    ('1234.5', '1000')
    """
    for spacer in _GAPS + INVISIBLE:
        text = text.replace(spacer, "")
    return _in_our_script(text).replace(".,".replace(mark, ""), "").replace(mark, ".")


def _in_our_script(text: str) -> str:
    if text.isascii():
        return text
    return _OTHER_DIGIT.sub(lambda d: str(int(d[0])), text.translate(_OTHER_MARKS))
