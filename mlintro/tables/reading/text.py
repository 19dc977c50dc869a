"""From a file's bytes to its text, and which character separates its cells."""

import io
import re
from collections import Counter
from itertools import islice

from mlintro.tables.dates import shapes
from mlintro.tables.reading.amounts import amount_form, is_gap

SEPARATORS = "\t;,|"  # a tie goes to the earlier, as commas also occur in numbers
ONE_COLUMN = "\x1f"  # a separator that no text holds
# Tables hold too few words to tell the older encodings apart: offered more, the
# detector misreads about one Windows-1252 table in three.
USUAL = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
SAMPLE = 60  # how many rows are looked at to work out the layout


def decode(data: bytes, encoding: str | None, name: str) -> tuple[str, list[str]]:
    """The text, with every line ended in the same way, and notes on any doubt."""
    import chardet

    notes = []
    if encoding is None:
        found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=USUAL)
        encoding = found["encoding"]
        if encoding == "Windows-1252":
            notes.append(
                "The file is not in Unicode, and its encoding was guessed as "
                "Windows-1252, for Western Europe. If letters look wrong, name the "
                'right one, such as encoding="cp1250" or encoding="cp1251".'
            )
    try:
        file = io.TextIOWrapper(io.BytesIO(data), encoding or "ascii", "replace")
        text = file.read()
    except LookupError:
        raise ValueError(
            f'There is no encoding called {encoding!r}. Try "utf-8" or "cp1252".'
        ) from None
    if not encoding or "\0" in text:
        raise ValueError(
            f"{name!r} is not plain text, or it holds NUL characters. Open it in a "
            "spreadsheet and save it as CSV UTF-8."
        )
    if (place := text.find("\ufffd")) >= 0:
        line = text.count("\n", 0, place) + 1
        notes.append(
            f"Some characters are damaged or not valid {encoding}, first on line "
            f"{line}. They are shown as \ufffd."
        )
    # Marks of a file's start, of which joined files have several, and of its end.
    return text.replace("\ufeff", "").removesuffix("\x1a"), notes


def find_separator(text: str) -> tuple[str, str]:
    r"""The character that cuts the most rows equally, and the text to cut with it.

    >>> find_separator("area;price\n1,5;2,25")[0]
    ';'
    """
    if stated := re.match(r'"?sep=([\t -!#-/:-~])"?[,;\t]*(?=\n)', text, re.IGNORECASE):
        return stated[1], text[stated.end() :]  # Excel's own hint
    unquoted = re.sub(r'"(?<![^\n\t;,| ]")(?:[^"]|"")*+"', "q", text[:100_000])
    lines = list(islice(filter(str.strip, unquoted.split("\n")), SAMPLE))
    best, most = ONE_COLUMN, 0.0
    for separator in SEPARATORS:
        cut = [line for line in lines if separator in line]
        if not cut or (separator not in lines[0] and 2 * len(cut) < len(lines)):
            continue
        widths: Counter[int] = Counter()
        for line in cut:  # a comma between digits may be a decimal mark, so counts less
            is_sure = separator != "," or re.search(r"(?<!\d),|,(?!\d)", line)
            widths[line.count(separator)] += 2 if is_sure else 1
        if max(widths.values()) > most:
            best, most = separator, max(widths.values())
    if best == ONE_COLUMN and _is_spaced(lines):
        cells = re.compile(r'"(?:[^"]|"")*+"|\S+')
        rows = [row.removeprefix("# ") for row in text.split("\n")]  # numpy's header
        return "\t", "\n".join("\t".join(cells.findall(row)) for row in rows)
    # Under a lone name, 1,5 is one number and not two cells.
    if best == "," and "," not in lines[0]:
        first = next(line for line in lines if "," in line)
        if amount_form(shapes([first.strip()])[0]):
            return ONE_COLUMN, text
    return best, text


def _is_spaced(lines: list[str]) -> bool:
    """Are these numbers with spaces between, as R and instruments write them?"""
    head, *rows = [line.removeprefix("# ").split() for line in lines] or [[]]
    widths = {len(row) for row in rows}
    if len(widths) != 1 or len(head) < 2 or widths.pop() - len(head) not in (0, 1):
        return False
    numbers = [
        sum(bool(amount_form(s)) or (is_gap(s) and s != "-") for s in shapes(row))
        for row in rows[len(rows) > 2 :]  # the first may hold units
    ]
    # One number beside one word is "84 m²", and 1 200 000 has its thousands apart.
    enough = min(numbers) > 1 or (
        min(numbers) == 1 and len(rows[0]) > 2 and "q" in head
    )
    return enough and not all(amount_form(shape) for shape in shapes(lines[1:]))
