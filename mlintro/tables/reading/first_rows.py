"""The search for the header among a file's first rows."""

from itertools import compress

import numpy as np

from mlintro.core.types import Ints
from mlintro.tables.reading.grid import Grid
from mlintro.tables.reading.levels import row_of_label_names
from mlintro.tables.reading.names import are_enough, echoes, joined, numbers_are_names
from mlintro.tables.reading.rows import EMPTY, GAP, NUMBER, RULE, WORD, Sample
from mlintro.tables.reading.text import SAMPLE

LONGEST_TITLE = 12  # rows, unless the table below is longer still


class FirstRows:
    """The first of a file's filled `rows`, numbered from 0.

    A header shows itself by words that stand over numbers or dates.
    """

    def __init__(self, grid: Grid, rows: Ints) -> None:
        self.grid, self.rows, self.count = grid, rows[:SAMPLE], len(rows)
        self.sample = Sample.of(grid, self.rows, "last")
        self.used = np.count_nonzero(self.sample.body, axis=0) > 0
        self.label_names = row_of_label_names(self.sample)

    def text(self, row: int) -> list[str]:
        """The cells of one of the first rows."""
        return self.sample.text[row]

    def header(self) -> tuple[int, int]:
        """The first row of the header and the row after it; the same if it has none."""
        if self.label_names:
            return 0, self.label_names + 1
        first = self.naming_row()
        if first is None:
            first = self.first_wide()
            typed = self.sample.sorts[first][self.sample.usual >= NUMBER]
            is_example = self.sample.fits(first) or GAP in typed
            if is_example and not self.sample.misfits(first):
                return first, first
        last = first + 1
        while last < len(self.rows) - 1 and self._continues(first, last):
            last += 1
        # The row above may name groups of columns, whose parts have the same names.
        groups = first and self._adjoins(first) and self.sample.filled(first - 1) > 1
        if groups and not self._names_all(first, last):
            first -= self._names_all(first - 1, last)
        return first, last

    def _is_wide(self, row: int) -> bool:
        # A first column of row numbers often has no name.
        all_but_first = (
            self.used[1:].any() and self.sample.sorts[row, 1:][self.used[1:]].all()
        )
        is_full = 2 * self.sample.filled(row) > self.sample.usual_filled
        return bool(all_but_first or is_full)

    def first_wide(self) -> int:
        """The first row that is too full to be a title."""
        if len(self.grid.columns) == 1:  # only an empty line sets a title apart
            return int(len(self.rows) > 2 and not self._adjoins(1))
        return next(filter(self._is_wide, range(len(self.rows))), 0)

    def naming_row(self) -> int | None:
        """The first of the fullest rows that have names over the numbers and dates."""
        best, fullest = None, 0
        typed = (self.sample.usual >= NUMBER).sum()
        widths = self.grid.widths[self.rows]
        for row in range(len(self.rows) - 1):
            filled, fits = self.sample.filled(row), self.sample.fits(row)
            if best is not None and row - best > max(LONGEST_TITLE, self.count - row):
                break  # too many rows have passed to be a summary above the table
            if filled > widths[row + 1 :].max() + 1:
                continue  # far wider than the rows below, so about something else
            if filled >= fullest and self._is_wide(row) and self._is_naming(row):
                # One word under a header is a stray, unless it stands clear of it.
                fuller = filled > fullest and (best is None or typed > 1)
                if fuller or (best is not None and self._stands_clear(row)):
                    best = row
            elif fits and filled >= self.used.sum():
                break  # the examples have begun
            if best == row or fits:
                fullest = max(fullest, filled)
        return best

    def _stands_clear(self, row: int) -> bool:
        """Is there an empty line or a # comment above this row?"""
        above = self.text(row - 1)
        is_comment = above[0].startswith("# ") or "".join(above) == "#"
        return not self._adjoins(row) or (is_comment and not self._holds_units(row))

    def _holds_units(self, row: int) -> bool:
        """Does the line above have a name for each cell, and not a comment's prose?"""
        names, units = self.text(row - 1), self.text(row)
        if (self.sample.sorts[row - 1] != WORD * self.used).any():
            return False
        spaced = [self.grid.has_spaces(self.rows[at]) for at in (row - 1, row)]
        # Two cells may be a label and its value, as in "# Station,York".
        are_brief = 2 * len("".join(units)) <= len("".join(names))
        return spaced[0] <= spaced[1] and (self.used.sum() > 2 or are_brief)

    def _is_naming(self, row: int) -> bool:
        fits, misfits = self.sample.fits(row), self.sample.misfits(row)
        return (misfits > 0 and misfits >= fits) or (
            fits > 0 and self._numbers_name(row)
        )

    def _numbers_name(self, row: int) -> bool:
        here = (self.sample.sorts[row] == NUMBER) & (self.sample.usual == NUMBER)
        if row + 1 == len(self.rows) or not here.any():
            return False
        cells, below = (list(compress(self.text(r), here)) for r in (row, row + 1))
        # 0, 1 beside a word, or 1, 2, 3 below a full row, is only an example.
        is_first = not any(map(self._is_wide, range(row)))
        is_alone = len(cells) > 2 or len(cells) == self.sample.filled(row)
        is_year = len(cells[0]) == 4
        return (is_year or (is_first and is_alone)) and numbers_are_names(cells, below)

    def _continues(self, first: int, row: int) -> bool:
        """Is this row more of the header: questions, units, or a group's parts?"""
        sample, typed = self.sample, self.sample.usual >= NUMBER
        fits, misfits, sorts = sample.fits(row), sample.misfits(row), sample.sorts[row]
        if self.is_rule(row) or (fits and not self._numbers_name(row)):
            return False
        if not self._names_all(first, row) and self._names_all(first, row + 1):
            return bool(fits or misfits > 1 or EMPTY in sorts[typed])
        if fits:
            return False
        # One word among numbers is a stray, unless the rest of its row is odd too.
        blanks = sorts[self.used] < WORD
        only_units = blanks.any() and not (sorts[~typed] >= WORD).any()
        return misfits > (not only_units) or echoes(self.text(first), self.text(row))

    def _adjoins(self, row: int) -> bool:
        return bool(self.rows[row] == self.rows[row - 1] + 1)

    def is_rule(self, row: int) -> bool:
        """Is this row only a line, ruled under the names?"""
        cells = self.text(row)
        return len(cells) > 1 and all(map(RULE.fullmatch, cells))

    def joined(self, first: int, last: int) -> list[str]:
        """The names that these rows give the columns."""
        rows = [self.text(row) for row in range(first, last)]
        if not 0 < self.label_names == last - 1:
            return joined(rows, self.used)
        count = self.sample.filled(self.label_names)
        labels = joined([rows[-1][:count]], self.used[:count])
        return labels + joined([cells[count:] for cells in rows], self.used[count:])

    def _names_all(self, first: int, last: int) -> bool:
        return are_enough(self.joined(first, last), self.used)
