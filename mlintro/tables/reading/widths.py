"""Whether every row has one cell for each name in the header."""

import numpy as np

from mlintro.core.showing import counted, shown
from mlintro.core.types import Ints
from mlintro.tables.reading.grid import Grid
from mlintro.tables.reading.header import Top


def checked_against_rows(
    grid: Grid, rows: Ints, top: Top, notes: list[str]
) -> list[str]:
    """The names, once it is sure that every row has a cell for each and no more."""
    names, widths = top.names, grid.widths[rows]
    if any(names):
        needed = max(i for i, name in enumerate(names) if name) + 1
        room = max(needed, top.width)
    else:
        needed = room = int(np.median(widths))
    if (
        room == needed
        and grid.filled(slice(needed, needed + 1))[rows].any()
        and _has_row_names(grid, rows, needed)
    ):
        notes.append(
            "The header is one cell short, so the first column was taken to "
            "hold the rows' own names."
        )
        return ["", *names[:-1]]
    faulty = (widths < needed) | grid.filled(slice(room, None))[rows]
    if faulty.any():
        row = rows[faulty][:1]
        raise ValueError(
            f"{grid.where(row).capitalize()}, which starts "
            f"{shown(grid.rows(row)[0][0])!r}, has "
            f"{counted(int(grid.widths[row[0]]), 'cell')}, but the "
            f"{'header has' if any(names) else 'others have'} {needed}. "
            "Give every row one cell for each column, put quotation marks round a cell "
            "that holds the separator, and delete any notes."
        )
    return names


def _has_row_names(grid: Grid, rows: Ints, named: int) -> bool:
    """R writes a different name before each row, and nothing above those names."""
    if (grid.widths[rows] != named + 1).any():
        return False
    columns = grid.cells(rows)
    first = columns[0].strings(np.arange(len(rows)))
    counts = first == [str(row + 1) for row in range(len(rows))]
    # An unquoted 1,5 in the last column also makes every row one cell too long.
    halves = [cells.shapes for cells in columns[named - 1 : named + 1]]
    cut_in_two = not grid.quoted and set("".join(map("".join, halves))) <= set("-9")
    return len(set(first)) == len(first) and (counts or not cut_in_two)
