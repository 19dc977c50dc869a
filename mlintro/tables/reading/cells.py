"""A column of a file, studied by the shapes of its cells and not one cell at a time."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

import numpy as np

from mlintro.core.types import Bools, Floats, Ints
from mlintro.tables.reading import arrow
from mlintro.tables.reading.amounts import AS_IT_STANDS, Form, amount_form, bare_digits

MOST_SHAPES = 5000  # numbers never come in more, so a column that does holds words
_NINES = bytes.maketrans(b"012345678", b"9" * 9)
_TO_POINTS = {".": None, ",": bytes.maketrans(b",.", b".,")}


class Cells:
    """The cells as typed, in an Arrow array, and their different `shapes`.

    A shape is a cell with nines for digits. `forms` says how each is read as a
    number, if it can be, and `shape_of` which one each row has.

    Shapes are found only where they can tell us something. If one that was `seen` in
    the column, such as 9.9, shows that it holds decimals, then its other plain numbers
    are no codes and leave no doubt, so they are all filed under that shape.

    >>> cells = Cells(arrow.column(["1.5", "-20", "n/a", "$3", "$4"]), seen=["9.9"])
    >>> cells.shapes, cells.shape_of.tolist(), cells.numbers(".").tolist()
    (['9.9', 'n/a', '$9'], [0, 0, 1, 2, 2], [1.5, -20.0, nan, 3.0, 4.0])
    """

    def __init__(self, text: arrow.Text, seen: Iterable[str] = ()) -> None:
        self.text = text
        self._plain: dict[str, Floats] = {}
        self._numbers: dict[str, Floats] = {}
        self._rest: Ints | slice = slice(None)
        decimal: dict[str, Form] = {}
        for shape in seen:
            if (form := amount_form(shape)) and form.plain and form.marks != ".,":
                decimal[shape] = form
                self._plain[form.marks] = arrow.floats(text, _TO_POINTS[form.marks])
                self._rest = (~np.isfinite(self._plain[form.marks])).nonzero()[0]
                text = arrow.pick(text, self._rest)
                break
        self._texts = _Texts(text)
        self.shapes = [*decimal, *self._texts.shapes]
        self.forms = [*decimal.values(), *self._texts.forms]

    @cached_property
    def shape_of(self) -> Ints:
        """Each row's place among the shapes."""
        places = np.zeros(len(self.text), np.intp)
        after_decimal = self._texts.shape_of + len(self._plain)
        places[self._rest] = after_decimal.take(self._texts.text_of)
        return places

    def where(self, by_shape: Iterable[object]) -> Bools:
        """For each row, whether the entry for its shape is true."""
        truths = list(map(bool, by_shape))
        if all(truths) or not any(truths):
            return np.full(len(self.text), truths[0])
        return np.array(truths).take(self.shape_of)

    def counts(self) -> list[int]:
        """How many rows have each shape."""
        return np.bincount(self.shape_of, minlength=len(self.shapes)).tolist()

    def strings(self, rows: Ints) -> list[str]:
        """The text of these rows, without spaces round it."""
        return arrow.stripped(arrow.pick(self.text, rows))

    def distinct(self) -> tuple[list[str], Ints]:
        """The different texts, and each row's place among them."""
        texts = _Texts(self.text) if self._plain else self._texts
        return texts.words, texts.text_of

    def among(self, wanted: Iterable[object]) -> Bools:
        """Which rows hold one of these texts."""
        words, places = self.distinct()
        return np.fromiter(map(set(wanted).__contains__, words), bool)[places]

    def numbers(self, mark: str) -> Floats:
        """Each cell's value if `mark` starts the decimals; NaN if it then has none."""
        digits = "".join(form.digits for form in self.forms if form)
        if "." not in digits and "," not in digits:
            mark = "."  # either gives the same values, so work them out only once
        if mark not in self._numbers:
            values = self._plain.get(mark)
            values = np.full(len(self.text), np.nan) if values is None else values
            values[self._rest] = self._texts.numbers(mark)
            self._numbers[mark] = values
        return self._numbers[mark]


class _Texts:
    """The `different` texts among some cells, so that each is studied only once."""

    def __init__(self, text: arrow.Text) -> None:
        self.different, self.text_of = arrow.distinct(text)
        size = len(self.different)
        for count in sorted({min(2 * MOST_SHAPES, size), size}):
            first = self.different.slice(0, count)  # prose shows itself early
            shaped, self.shape_of = arrow.distinct(first, _NINES)
            if len(shaped) > MOST_SHAPES:
                break
        if len(shaped) <= MOST_SHAPES:
            self.forms = list(map(amount_form, arrow.strings(shaped)))
            self.shapes = arrow.stripped(shaped)
        else:  # shapes would be a second copy of the words, and no fewer
            self.forms = [None] * size
            self.shapes, self.shape_of = self.words, np.arange(size)

    @cached_property
    def words(self) -> list[str]:
        return arrow.stripped(self.different)

    def numbers(self, mark: str) -> Floats:
        values = np.full(len(self.different), np.nan)
        ways = [form and form.reading(mark) for form in self.forms]
        for way in set(ways) - {None}:
            alike = np.array([other == way for other in ways])
            places = np.flatnonzero(alike.take(self.shape_of))
            values[places] = _values(arrow.pick(self.different, places), way, mark)
        return values.take(self.text_of)


def _values(text: arrow.Text, reading: Any, mark: str) -> Floats:
    if reading == AS_IT_STANDS:
        return arrow.floats(text, _TO_POINTS[mark])
    before, after, divisor = reading
    cells = arrow.strings(text)
    if before or after:
        cells = [cell[before : -after or None] for cell in cells]
    digits = bare_digits("\0".join(cells), mark)
    # Move the point if we can, since 45.41 / 100 rounds to 0.45409999999999995.
    if abs(divisor) == 100 and "e" not in digits.lower():
        digits, divisor = digits.replace("\0", "e-2\0") + "e-2", divisor / 100
    return arrow.floats(arrow.column(digits.split("\0"))) / divisor
