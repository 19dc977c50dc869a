"""Every cell of a file, before it is known which of them make up the table."""

import math
import re
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain

import numpy as np

from mlintro.core.types import Bools, Ints
from mlintro.kernels.threads import on_every_core
from mlintro.tables.dates import shapes
from mlintro.tables.reading import arrow
from mlintro.tables.reading.cells import Cells

MAX_COLUMNS, MAX_CELLS = 20_000, 125_000_000
ROWS_TO_A_JOB = 10_000  # short columns are mostly Python's work, which cannot be shared
FIRST_ROWS = 3  # of the body, in which a column can show that it holds decimals
_BLANK = re.compile(r"|[-=_+ ]{3,}|\*{6,}")  # five stars are a rating
_MAY_END_A_BLANK = np.array([not bytes([byte]).isalnum() for byte in range(256)])


@dataclass(frozen=True, eq=False)
class Grid:
    """The cells as typed. The rows start on `lines`, and had `widths` cells."""

    _pieces: list[arrow.Pieces]
    lines: Ints
    widths: Ints
    quoted: bool
    noun: str = "line"  # a workbook has rows instead
    _rows: dict[int, list[str]] = field(default_factory=dict)

    @cached_property
    def columns(self) -> list[arrow.Text]:
        """Each column's text, put together once the file's own has made room for it."""
        pieces = self._pieces
        return [arrow.joined(pieces.pop()) for _ in range(len(pieces))][::-1]

    def rows(self, rows: Ints) -> list[list[str]]:
        """The text of a few rows."""
        if new := sorted(set(rows.tolist()) - self._rows.keys()):
            wanted = np.array(new)
            cells = (arrow.stripped(arrow.pick(text, wanted)) for text in self.columns)
            for row, *text in zip(new, *cells, strict=True):
                self._rows[row] = text
        return [self._rows[row] for row in rows.tolist()]

    def has_spaces(self, row: int) -> bool:
        """Does a space follow some separator in this row, as one does in prose?"""
        cells = (arrow.strings(text.slice(int(row), 1))[0] for text in self.columns[1:])
        return any(cell.startswith(" ") for cell in cells)

    def cells(self, rows: Ints) -> list[Cells]:
        """Just these rows, which must be in order, as columns to be studied."""
        texts = [arrow.pick(text, rows) for text in self.columns]
        seen = list(zip(*map(shapes, self.rows(rows[:FIRST_ROWS])), strict=True))
        step = math.ceil(len(texts) / math.ceil(len(rows) / ROWS_TO_A_JOB))

        def studied(first: int) -> list[Cells]:
            return list(map(Cells, texts[first : first + step], seen[first:]))

        return list(chain(*on_every_core(studied, range(0, len(texts), step))))

    def filled(self, columns: slice = slice(None)) -> Bools:
        """Which rows have more than a line ruled across these columns."""
        filled = np.full(len(self.lines), bool(self.columns[columns]))
        blank = np.flatnonzero(filled)
        for text in self.columns[columns]:  # a last byte settles nearly every row
            if len(blank):
                blank = blank[_MAY_END_A_BLANK.take(arrow.last_bytes(text, blank))]
        for text in self.columns[columns]:
            if len(blank):
                cells = Cells(arrow.pick(text, blank))
                blank = blank[cells.where(map(_BLANK.fullmatch, cells.shapes))]
        filled[blank] = False
        return filled

    def copies(self, row: int, among: Ints) -> Ints:
        """Those `among` some rows that have the same text as this one."""
        wanted = np.array([row])
        for text in self.columns:
            if len(among):
                ending = arrow.last_bytes(text, wanted)
                among = among[arrow.last_bytes(text, among) == ending]
        for text, cell in zip(self.columns, self.rows(wanted)[0], strict=True):
            if len(among):
                among = among[Cells(arrow.pick(text, among)).among([cell])]
        return among

    def where(self, rows: Ints) -> str:
        """Some rows as the file's owner would find them: "line 3", "lines 1 to 4"."""
        first, last = self.lines[rows[0]], self.lines[rows[-1]]
        many = f"{self.noun}s {first} {'and' if len(rows) == 2 else 'to'} {last}"
        return f"{self.noun} {first}" if first == last else many


def check_size(rows: int, columns: int) -> None:
    """Refuse a grid that is past the limits."""
    if columns > MAX_COLUMNS:
        raise ValueError(
            f"The file has {columns:,} columns, and the limit is {MAX_COLUMNS:,}. "
            "Save a copy with only the columns that you need."
        )
    if rows * columns > MAX_CELLS:
        raise ValueError(
            f"The file spans {rows:,} rows and {columns:,} columns, and the limit is "
            f"{MAX_CELLS:,} cells. Delete any stray cells far from the table."
        )
