"""What the cells of one column mean: numbers or words, and which are missing."""

from dataclasses import replace
from typing import Any

import numpy as np

from mlintro.core.cells import exactly_whole
from mlintro.core.showing import listed, shown
from mlintro.core.types import Bools, Floats, Ints
from mlintro.tables.column import MANY, Column
from mlintro.tables.guards import any_marked
from mlintro.tables.reading.amounts import is_gap, is_lettered, is_nil
from mlintro.tables.reading.cells import Cells
from mlintro.tables.reading.codes import are_labels, twin_code, would_lose_digits
from mlintro.tables.reading.grid import Grid
from mlintro.tables.reading.options import Options
from mlintro.tables.reading.questions import UnclearCell, UnclearDecimal
from mlintro.tables.reading.units import in_one_unit
from mlintro.tables.reading.words import as_words


class FileColumn:
    """One column of the table's body, whose cells come from `rows` of the grid.

    It is read in two steps, because `1,234` here may be settled by `2,5` elsewhere.
    First each column finds `mark`, the decimal mark that it proves, if any.
    """

    def __init__(
        self, name: str, cells: Cells, grid: Grid, rows: Ints, options: Options
    ) -> None:
        self.name, self.cells, self.grid, self.rows = name, cells, grid, rows
        self.options, self.notes = options, list[str]()
        as_typed = options.is_text(name) or any_marked(cells.shapes)
        self.forms = [] if as_typed else in_one_unit(cells)
        self.numeric = any(self.forms) and self._holds_numbers()
        self.mark = self._proven_mark() if self.numeric else None

    def read(self, mark: str | None) -> Column:
        """The column. `mark` settles what its own cells leave open."""
        if self.numeric:
            numbers = self._numbers(self.mark or mark)
            return Column("number", numbers, notes=tuple(self.notes))
        column = as_words(self.name, self.cells, self.options)
        return replace(column, notes=(*self.notes, *column.notes))

    def has_mark(self, marks: str) -> bool:
        """Does some number here have one of these marks among its digits?"""
        digits = "".join(form.digits for form in self.forms if form and self.numeric)
        return any(mark in digits for mark in marks)

    def _holds_numbers(self) -> bool:
        """Numbers, words, or numbers with a few words that have strayed in?"""
        pairs = zip(self.cells.shapes, self.forms, strict=True)
        is_word = self.cells.where(not (f or is_gap(s) or is_nil(s)) for s, f in pairs)
        if gaps := self.options.gaps(self.name):
            is_word &= ~self.cells.among(gaps)
        if not is_word.any():
            return not are_labels(self.cells) and not self._are_codes()
        is_number = self.cells.where(self.forms)
        words, places = self.cells.distinct()
        strays = np.flatnonzero(np.bincount(places[is_word]))
        numbers = np.flatnonzero(np.bincount(places[is_number]))
        # Categories such as 1, 2, 3+ repeat their words and have few numbers.
        slips = is_word.sum() == len(strays) and 2 * len(strays) <= is_number.sum()
        if len(strays) <= MANY and (slips or len(numbers) > max(10, 3 * len(strays))):
            problem = "but the rest of that column is numbers."
            raise self._unclear(is_word, problem, [words[i] for i in strays])
        if len(numbers) > MANY and is_number.sum() > is_word.sum():
            self._note(
                f"numbers are mixed with text such as {self._first(is_word)!r}, "
                "so all are kept as text."
            )
        return False

    def _are_codes(self) -> bool:
        lost = would_lose_digits(self.cells)
        if lost.any():
            self._note(
                f"cells such as {self._first(lost)!r} would lose digits as numbers, "
                "so they are kept as codes."
            )
        return bool(lost.any())

    def _proven_mark(self) -> str | None:
        def proving(mark: str) -> Bools:
            cells = Cells(self.cells.text)  # with every cell under its own shape
            return cells.where(f and f.marks == mark for f in in_one_unit(cells))

        proof = {form.marks for form in self.forms if form} - {".,"}
        if given := self.options.decimal:
            if others := proof - {given}:
                problem = f"which is no number with decimal={given!r}."
                raise self._unclear(proving(others.pop()), problem)
            return given
        if len(proof) > 1:
            problem = "but other numbers in that column use the other decimal mark."
            raise self._unclear(min(proving(","), proving("."), key=np.sum), problem)
        if not proof and self.has_mark(".,"):  # 0,125 cannot be in thousands
            for cell in self.cells.distinct()[0]:
                if (start := cell.lstrip("-+−( ")[:2]) in ("0.", "0,"):
                    return start[1]
        return next(iter(proof), None)

    def _numbers(self, mark: str | None) -> Any:
        if mark is None and self.has_mark(".,"):
            doubtful = self.cells.where(f and f.digits.strip("9 ") for f in self.forms)
            raise UnclearDecimal(
                f"{self._at(doubtful)} and nothing in the file settles whether that "
                "mark separates thousands or starts the decimals.",
                'Pass decimal="." if one and a half is written 1.5 in this file, or '
                'decimal="," if it is written 1,5.',
                {f"One and a half is 1{m}5": {"decimal": m} for m in ".,"},
            )
        self._check_units()
        values = self.cells.numbers(mark or ".")  # ours to change from here on
        if not all(self.forms):
            values[~self.cells.where(self.forms)] = np.nan
            values[self.cells.where(map(is_nil, self.cells.shapes))] = 0
        if np.isinf(values).any():
            raise self._unclear(np.isinf(values), "which is too large.")
        self._empty_the_gaps(values)
        self._check_bare_numbers(values)
        if twin := twin_code(self.cells):
            self._note(
                f"{twin} and {twin}0 were read as the same number. If they are codes, "
                f"use text=[{self.name!r}]."
            )
        is_whole = values[0].is_integer() and exactly_whole(values)
        return values.astype(np.int64) if is_whole else values

    def _check_units(self) -> None:
        units = {form.unit for form in self.forms if form}
        if "%" not in units:
            units.discard("")  # 5 among prices is 5, but among percentages is unclear
        if len(units) > 1 and not all(map(is_lettered, units)):
            rows = [
                self.cells.where(f and f.unit == u for f in self.forms)
                for u in sorted(units)
            ]
            problem = "but other numbers in that column have a different unit."
            raise self._unclear(min(rows, key=np.sum), problem)
        if units == {"%"}:
            self._note("percentages were read as shares, so 40% is 0.4.")
        elif units:
            example = self._first(self.cells.where(f and f.unit for f in self.forms))
            self._note(f"the unit was taken off cells such as {example!r}.")

    def _check_bare_numbers(self, values: Floats) -> None:
        """A unit that was left off is implied, unless it is 95000 beside 71.5 Lakh."""
        if not any(form and is_lettered(form.unit) for form in self.forms):
            return
        has_unit, size = self.cells.where(f and f.unit for f in self.forms), abs(values)
        bare = ~has_unit & (size > 0)
        if (far := bare & (size > 5 * np.fmax.reduce(size[has_unit]))).any():
            problem = "which has no unit, and is far larger than the numbers that do."
            raise self._unclear(far, problem)
        if bare.any():
            self._note(f"the unit was assumed in cells like {self._first(bare)!r}.")

    def _empty_the_gaps(self, values: Floats) -> None:
        for gap in self.options.gaps(self.name):
            if isinstance(gap, str):
                values[self.cells.among([gap])] = np.nan
            else:
                values[values == gap] = np.nan
        if not (is_missing := np.isnan(values)).any():
            return
        marked = np.flatnonzero(is_missing & self.cells.where(self.cells.shapes))
        if marks := sorted(set(self.cells.strings(marked)) - {"NA"}):
            self._note(f"{listed(list(map(shown, marks)))} marked a missing number.")

    def _note(self, sentence: str) -> None:
        self.notes.append(f"In {self.name!r}, {sentence}")

    def _first(self, rows: Bools) -> str:
        return shown(self.cells.strings(np.flatnonzero(rows)[:1])[0])

    def _at(self, rows: Bools) -> str:
        where = self.grid.where(self.rows[rows][:1]).capitalize()
        return f"{where} has {self._first(rows)!r} in column {self.name!r},"

    def _unclear(
        self, rows: Bools, problem: str, strays: list[str] | None = None
    ) -> UnclearCell:
        advice = f"Correct it, or pass text=[{self.name!r}] to keep the cells as typed"
        answers: dict[str, Any] = {"Keep the column as text": {"text": [self.name]}}
        if strays:
            advice += f", or missing={strays[:3]!r} if the number is unknown"
            label = f"Count {listed(list(map(shown, strays)))} as missing"
            answers = {label: {"missing": {self.name: strays}}} | answers
        return UnclearCell(f"{self._at(rows)} {problem}", f"{advice}.", answers)
