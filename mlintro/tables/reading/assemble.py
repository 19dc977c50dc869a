"""From a grid of cells to a Table: the path that every kind of file shares."""

import numpy as np

from mlintro.core.showing import counted, shown
from mlintro.core.types import Ints
from mlintro.tables.reading.cells import Cells
from mlintro.tables.reading.footer import count_remarks
from mlintro.tables.reading.grid import Grid
from mlintro.tables.reading.header import read_top
from mlintro.tables.reading.meaning import FileColumn
from mlintro.tables.reading.names import with_gaps_filled
from mlintro.tables.reading.options import Options
from mlintro.tables.reading.rows import NUMBER, Sample
from mlintro.tables.reading.several import one_table
from mlintro.tables.reading.text import SAMPLE
from mlintro.tables.reading.totals import MOST_SUMMARIES, find_summaries
from mlintro.tables.reading.widths import checked_against_rows
from mlintro.tables.table import Table


def assemble(
    grid: Grid, options: Options, usual_mark: str | None, notes: list[str]
) -> Table:
    """The table in a grid. `usual_mark` is the decimal mark that such files have."""
    rows = np.flatnonzero(grid.filled())
    if len(rows) == 0:
        raise ValueError("The file is empty. It needs a header row, and rows below it.")
    notes, lines_above = notes.copy(), options.lines_above()
    rows = rows[grid.lines[rows] > lines_above] if lines_above else rows
    if len(rows) == 0:
        raise ValueError(f"header={lines_above} is past the end of the file.")
    if options.footer is None and options.has_header():
        rows = one_table(grid, rows, lines_above is not None, notes)
    top = read_top(grid, rows, options.header)
    notes += top.notes
    rows = _without_repeated_header(grid, rows[top.start :], rows[: top.start], notes)
    if len(rows) <= (options.footer or 0):
        raise ValueError("The file has names for its columns, but no rows below them.")

    remarks = count_remarks(grid, rows) if options.footer is None else options.footer
    if remarks:
        notes.append(_left_out(grid, rows[-remarks:], "a footer"))
        rows = rows[:-remarks]
    names = checked_against_rows(grid, rows, top, notes)
    columns = grid.cells(rows)
    if options.footer is None:
        rows, columns = _without_totals(grid, rows, columns, options.decimal, notes)

    named = zip(names, with_gaps_filled(names), columns, strict=True)
    wanted = {label: cells for name, label, cells in named if name or any(cells.shapes)}
    options.check_names(list(wanted))
    studied = [FileColumn(n, cells, grid, rows, options) for n, cells in wanted.items()]
    mark = _decimal_mark(studied, usual_mark)
    return Table({column.name: column.read(mark) for column in studied}, notes=notes)


def _decimal_mark(columns: list[FileColumn], usual: str | None) -> str | None:
    proven = {column.mark for column in columns} - {None}
    if not proven and usual:
        other = ".,".replace(usual, "")
        return None if any(column.has_mark(other) for column in columns) else usual
    return proven.pop() if len(proven) == 1 else None


def _without_totals(
    grid: Grid, rows: Ints, columns: list[Cells], mark: str | None, notes: list[str]
) -> tuple[Ints, list[Cells]]:
    marks = {form.marks for cells in columns for form in filter(None, cells.forms)}
    mark = mark or ("," if "," in marks else ".")
    found = find_summaries(grid, rows, columns, mark, notes)
    if not found:
        return rows, columns
    for row in sorted(found)[:MOST_SUMMARIES]:
        notes.append(_left_out(grid, rows[[row]], found[row]))
    if len(found) > MOST_SUMMARIES:
        notes.append(f"So were {counted(len(found) - MOST_SUMMARIES, 'more total')}.")
    rows = np.delete(rows, list(found))
    return rows, grid.cells(rows)


def _without_repeated_header(
    grid: Grid, rows: Ints, above: Ints, notes: list[str]
) -> Ints:
    """A printed report, or several files joined, has its header again further down."""
    if len(above) == 0 or len(grid.columns) == 1:
        return rows
    again = grid.copies(above[-1], rows)
    if len(again) == 0:
        return rows
    only_words = NUMBER not in Sample.of(grid, rows[:SAMPLE], "first").sorts
    if only_words and len(again) > len(rows) / 4:
        return rows
    notes.append(
        f"Left out as the header again: {counted(len(again), grid.noun)}, "
        f"first {grid.where(again[:1])}."
    )
    return np.setdiff1d(rows, again, assume_unique=True)


def _left_out(grid: Grid, rows: Ints, why: str) -> str:
    start = shown(next(filter(None, grid.rows(rows[:1])[0])))
    return (
        f"Left out as {why}: {grid.where(rows)}, starting {start!r}. "
        "To keep every row, use footer=0."
    )
