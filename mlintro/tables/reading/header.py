"""The names of the columns, and where the rows of examples begin."""

from collections import Counter
from typing import NamedTuple

from mlintro.core.showing import shown
from mlintro.core.types import Ints
from mlintro.tables.reading.first_rows import FirstRows
from mlintro.tables.reading.grid import Grid
from mlintro.tables.reading.options import Header
from mlintro.tables.reading.questions import UnclearHeader
from mlintro.tables.reading.rows import NUMBER


class Top(NamedTuple):
    """What stands above the examples."""

    names: list[str]  # "" for a column that has none
    width: int  # how many cells the header has, filled or not
    start: int  # how many filled rows the titles and the header take up
    notes: list[str]


def read_top(grid: Grid, rows: Ints, header: Header) -> Top:
    """The top of the table in these filled `rows`. See `read_csv` for `header`."""
    top = FirstRows(grid, rows)
    first, last = _header_rows(top, header)
    names = top.joined(first, last)
    for name, count in Counter(filter(None, names)).items():
        if count > 1:
            raise ValueError(
                f"{grid.where(top.rows[first : first + 1]).capitalize()} has "
                f"{count} columns called {name!r}. Give each a name of its own."
            )
    width = int(grid.widths[top.rows[first:last]].max(initial=0))
    is_ruled = 0 < last < len(top.rows) and top.is_rule(last)
    return Top(names, width, last + is_ruled, _notes(top, first, last))


def _header_rows(top: FirstRows, header: Header) -> tuple[int, int]:
    if header == "infer":
        first, last = top.header()
        if not (top.sample.usual >= NUMBER).any():
            _check_not_an_example(top, first)
        return first, last
    if header is True:
        naming = top.naming_row()
        first = top.first_wide() if naming is None else naming
        return first, first + 1
    if header is False or header is None:
        return top.first_wide(), top.first_wide()
    return 0, 1  # the lines above it have been skipped


def _check_not_an_example(top: FirstRows, row: int) -> None:
    """Among nothing but words, a row whose cells come again may be an example."""
    if row + 1 == len(top.rows):
        return
    names, below = top.text(row), top.grid.rows(top.rows[row + 1 :])
    if len(names) > 1:  # the header may itself come again
        below = [cells for cells in below if cells != names]
    again = [
        name
        for place, name in enumerate(names)
        if name and any(cells[place] == name for cells in below)
    ]
    if 2 * len(again) >= top.sample.filled(row):
        raise UnclearHeader(
            f"{top.grid.where(top.rows[row : row + 1]).capitalize()} should name the "
            f"columns, but {shown(again[0])!r} comes again in the rows below it.",
            "Pass header=True if it does name them, or header=False if it is an "
            "example.",
            {
                "It names the columns": {"header": True},
                "It is an example": {"header": False},
            },
        )


def _notes(top: FirstRows, first: int, last: int) -> list[str]:
    notes, where = [], top.grid.where
    if first:
        start = shown(next(filter(None, top.text(0))))
        notes.append(
            f"Left out as a title: {where(top.rows[:first])}, starting {start!r}. "
            "To name the header's line, use header=."
        )
    if first == last:
        notes.append(
            "No row names the columns, so they were given names. If the first row "
            "does, use header=True."
        )
    if last > first + 1:
        notes.append(
            f"Taken together as the header: {where(top.rows[first:last])}. "
            "To take just one, use header=."
        )
    return notes
