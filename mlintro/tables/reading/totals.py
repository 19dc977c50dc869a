"""Rows that sum up the others, known by their arithmetic whatever they are called."""

import re
from dataclasses import dataclass
from itertools import compress

import numpy as np

from mlintro.core.types import Floats, Ints
from mlintro.tables.dates import shapes
from mlintro.tables.reading.amounts import amount_form
from mlintro.tables.reading.cells import Cells
from mlintro.tables.reading.coincidence import Match, Others, match
from mlintro.tables.reading.grid import Grid
from mlintro.tables.reading.rows import DATE, EMPTY, NUMBER, WORD, Sample
from mlintro.tables.reading.subtotals import find_subtotals
from mlintro.tables.reading.text import SAMPLE

MOST_SUMMARIES = 5  # rows of totals and averages, one under another
COINCIDENCE = 1e-3  # a row is left out only if chance would explain it less often
_SAYS_TOTAL = re.compile(r"((grand )?totals?|sum):?", re.IGNORECASE)


def find_summaries(
    grid: Grid, rows: Ints, columns: list[Cells], mark: str, notes: list[str]
) -> dict[int, str]:
    """Which rows sum up others, and a phrase that says how.

    `columns` holds just these `rows` of the grid, and the answer counts among them.
    """
    usual = Sample.of(grid, rows[-SAMPLE:], "first").usual
    if len(rows) < 3 or NUMBER not in usual:
        return {}
    numeric = list(compress(columns, usual == NUMBER))
    marks = [_likeliest_mark(cells, mark) for cells in numeric]
    values = list(map(Cells.numbers, numeric, marks))
    if subtotals := find_subtotals(values, columns):
        return dict.fromkeys(subtotals, "the total of a group of rows")
    return _Body(grid, rows, columns, usual, marks, values).summaries(notes)


@dataclass(frozen=True, eq=False)
class _Body:
    """The table's cells, and the `values` of its columns of numbers."""

    grid: Grid
    rows: Ints
    columns: list[Cells]
    usual: Ints
    marks: list[str]
    values: list[Floats]

    def summaries(self, notes: list[str]) -> dict[int, str]:
        """The first row and the last few, as far as they sum up the others."""
        count = len(self.rows)
        first = max(2, count - MOST_SUMMARIES)
        middle = Others.of(self.values, 1, first)  # added up only once
        places = np.append(0, np.arange(first, count))
        ends = np.array([column[places] for column in self.values])
        found = self._at_the_end(middle, ends)
        for row in range(first, count):
            if row in found or not self._is_called_total(row):
                continue
            others = middle.extended(ends[:, : 1 + row - first], slice(row))
            if self._could_be_a_total(row, ends[:, 1 + row - first], others):
                found[row] = "a total"
            else:
                notes.append(
                    f"Kept as an example: {self.grid.where(self.rows[[row]])}, which "
                    "is called a total but is not the sum of the rows above. To leave "
                    "out rows at the end, use footer=."
                )
        end = min(found, default=count)
        rest = middle.extended(ends[:, 1 : 1 + end - first], slice(1, end))
        what, chance = self.match(0, ends[:, 0], rest)
        if what == "sum" and chance * self.looks(0, slice(1, None)) < COINCIDENCE:
            found[0] = "the sum of the other rows"
        return found

    def _at_the_end(self, middle: Others, ends: Floats) -> dict[int, str]:
        """The first run of last rows that chance does not explain."""
        first, count = middle.rows.stop, len(self.rows)
        for start in range(first, count):
            others = middle.extended(ends[:, : 1 + start - first], slice(start))
            run, chance = {}, 1.0
            for row in range(start, count):
                found = self.match(row, ends[:, 1 + row - first], others)
                if found.what:
                    run[row] = f"the {found.what} of the other rows"
                    chance *= found.chance
                elif run and self._has_same_holes(row, start):
                    run[row] = "a line below the total"  # such as the tax on it
                else:
                    chance *= 1000  # few tables go on below their total
                    break
            if run and chance * self.looks(start, slice(start)) < COINCIDENCE:
                return run
        return {}

    def shapes(self, row: int) -> list[str]:
        """The shapes of one row's cells."""
        return shapes(self.grid.rows(self.rows[row : row + 1])[0])

    def match(self, row: int, numbers: Floats, others: Others) -> Match:
        """What this row's `numbers` are to the others', and how easily by chance."""
        forms = map(amount_form, compress(self.shapes(row), self.usual == NUMBER))
        decimals = [
            form.decimals(mark) if form else 0
            for form, mark in zip(forms, self.marks, strict=True)
        ]
        return match(numbers, 10.0 ** -np.array(decimals), others)

    def looks(self, row: int, others: slice) -> float:
        """How much likelier a row that looks like this is to be only an example."""
        odds, labels = [1.0], 0
        for cells, usual in zip(self.columns, self.usual, strict=True):
            shape = cells.shapes[cells.shape_of[row]]
            is_new = cells.shape_of[row] not in cells.shape_of[others]
            labels += bool(shape) and usual != NUMBER
            if usual == NUMBER:  # a label where the others have their numbers
                if is_new and shape[:1].isalpha() and len(shape) > 3:
                    odds.append(0.01)
            elif usual == EMPTY:
                continue
            elif not is_new:  # it has a date or a category, as the others do
                odds.append(30 if shape and (usual == DATE or "9" not in shape) else 1)
            elif not shape or usual != WORD:
                odds.append(0.01)
            elif 3 * len(cells.shapes) <= len(self.rows):  # a category of its own
                odds.append(0.1)
        if row > 1 and np.diff(self.rows[row - 2 : row + 1], 2) > 0:
            odds.append(0.01)  # below an empty line
        # A total has one label. An example fills in its name, its town and the rest.
        return (min(odds) if min(odds) < 1 else max(odds)) * max(1, labels) ** 3

    def _has_same_holes(self, row: int, total: int) -> bool:
        """Is the row empty just where a total is, unlike the row above that?"""
        holes = [
            [not shape for shape in self.shapes(at)] for at in (row, total, total - 1)
        ]
        return holes[0] == holes[1] != holes[2]

    def _is_called_total(self, row: int) -> bool:
        return any(
            _SAYS_TOTAL.fullmatch(shape)
            and cells.shape_of[row] not in cells.shape_of[:row]
            for cells, shape in zip(self.columns, self.shapes(row), strict=True)
        )

    def _could_be_a_total(self, row: int, numbers: Floats, others: Others) -> bool:
        """A total over hidden rows does not add up, but is still like no example."""
        sizes = np.abs(numbers)
        is_large = (sizes > others.largest()) & (sizes >= 0.75 * np.abs(others.sums))
        return bool(
            2 * is_large.sum() >= np.isfinite(numbers).sum()
            or np.isclose(numbers, others.sums)[sizes > 0].any()
            or self.looks(row, slice(row)) < 0.1
        )


def _likeliest_mark(cells: Cells, mark: str) -> str:
    proven = {form.marks for form in cells.forms if form} - {".,"}
    return proven.pop() if len(proven) == 1 else mark
