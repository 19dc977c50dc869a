"""From a sheet of a workbook to a grid of cells. python-calamine opens the file."""

import csv
import datetime
import io
import re
import zipfile
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from mlintro.core.showing import listed
from mlintro.tables.guards import guarded
from mlintro.tables.reading.grid import Grid, check_size
from mlintro.tables.reading.questions import UnclearSheet
from mlintro.tables.reading.splitting import split

MAX_UNPACKED = 250_000_000  # bytes
_CODE = re.compile(r"[0-9]+\.[0-9]+")
_DECIMAL_COMMA = re.compile(r"\D{0,4}\d[\d. ]*,\d\d?\D{0,5}")


def read_sheet(
    path: Path, sheet: str | int | None, decimal: str | None
) -> tuple[Grid, str, list[str]]:
    """A sheet's cells as a CSV file would have them, their decimal mark, and notes."""
    from python_calamine import CalamineError, CalamineWorkbook, PasswordError

    try:
        _check_unpacked_size(path)
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
            chosen, merged = _choose(book, sheet)
            rows = chosen.to_python(skip_empty_area=False, preserve_errors=True)
            notes = _fill_merged_cells(rows, merged)
    except PasswordError:
        raise ValueError(
            f"{path.name!r} has a password. Save a copy without one."
        ) from None
    except (CalamineError, zipfile.BadZipFile):
        raise ValueError(
            f"{path.name!r} is not a workbook (.xlsx, .xls or .ods), or it is damaged. "
            "If it is plain text, use read_csv. Otherwise open it and save it again."
        ) from None
    if decimal is None:
        notes += _keep_codes_apart(rows)
    # True numbers are written out with the same decimal mark as any typed as text.
    typed = (cell for row in rows[:1000] for cell in row if isinstance(cell, str))
    mark = decimal or ".,"[any(map(_DECIMAL_COMMA.fullmatch, typed))]
    text = io.StringIO(newline=None)  # which ends every line in the same way
    cells = ([_as_text(cell, mark) for cell in row] for row in rows)
    csv.writer(text, lineterminator="\n").writerows(cells)
    grid = split(text.getvalue().encode(), ",")
    return (
        replace(grid, lines=np.arange(1, len(grid.lines) + 1), noun="row"),
        mark,
        notes,
    )


def _check_unpacked_size(path: Path) -> None:
    if not zipfile.is_zipfile(path):
        return
    with zipfile.ZipFile(path) as archive:
        if (size := sum(part.file_size for part in archive.infolist())) > MAX_UNPACKED:
            raise ValueError(
                f"The workbook unpacks to {size / 1e6:,.0f} MB, and the limit is "
                f"{MAX_UNPACKED / 1e6:.0f} MB. Save the sheet that you need as CSV."
            )
        for name in archive.namelist():
            if re.fullmatch(r"xl/worksheets/[^/]+\.xml", name):
                _check_span(archive.read(name))


def _check_span(sheet: bytes) -> None:
    """One stray cell far away would have the library set aside room for all between."""
    filled = rb'c r="([A-Z]{1,3})(\d+)"[^>]*(?<!/)>'
    far = re.findall(filled.replace(b"{1,3}", b"{2,3}"), sheet)  # beyond column Z
    if far:
        letters = max({column for column, _ in far}, key=lambda name: (len(name), name))
        columns = sum((c - 64) * 26**i for i, c in enumerate(reversed(letters)))
        check_size(max(int(cell[2]) for cell in re.finditer(filled, sheet)), columns)


def _choose(book: Any, sheet: str | int | None) -> tuple[Any, list[Any]]:
    from python_calamine import SheetVisibleEnum

    names = book.sheet_names
    if sheet is not None:
        if isinstance(sheet, int) and 0 <= sheet < len(names):
            sheet = names[sheet]
        if sheet not in names:
            raise ValueError(
                f"There is no sheet {sheet!r}. The sheets are {listed(names)}."
            )
        return _load(book, str(sheet))
    shown = [
        s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible
    ]
    sheets = [_load(book, name) for name in shown or names]
    filled = {one.name: (one, merged) for one, merged in sheets if one.height}
    if len(filled) > 1:
        raise UnclearSheet(
            f"The workbook has {len(filled)} filled sheets: {listed(list(filled))}.",
            f"Choose one, as in sheet={next(iter(filled))!r}.",
            {name: {"sheet": name} for name in filled},
        )
    return next(iter(filled.values()), sheets[0])


def _load(book: Any, name: str) -> tuple[Any, list[Any]]:
    """A sheet, and the corners of its merged cells."""
    from python_calamine import MergedCellsNotSupported

    try:
        sheet = book.get_sheet_by_name(name, load_merged_cells=True)
    except MergedCellsNotSupported:  # in .ods
        return book.get_sheet_by_name(name, load_merged_cells=False), []
    return sheet, sheet.merged_cell_ranges


def _fill_merged_cells(rows: list[list[Any]], merged: list[Any]) -> list[str]:
    """A cell that stretches down over several rows belongs to each of them."""
    first_rows = []
    for (top, left), (bottom, _) in merged:
        below = rows[top + 1 : bottom + 1]
        if below and left < len(rows[top]) and rows[top][left] != "":
            first_rows.append(top + 1)
            for row in below:
                if any(cell != "" for cell in row):
                    row[left] = rows[top][left]
    note = "Merged cells were repeated in each row that they cover, first from row {}."
    return [note.format(min(first_rows))] if first_rows else []


def _keep_codes_apart(rows: list[list[Any]]) -> list[str]:
    """Numbers stored as text are numbers, unless that would make 1.10 and 1.1 one."""
    notes = []
    for place, column in enumerate(zip(*rows, strict=True)):
        typed = {cell for cell in column if isinstance(cell, str)}
        seen: dict[float, str] = {}
        for code in sorted(filter(_CODE.fullmatch, typed)):
            twin = seen.setdefault(float(code), code)
            if twin != code:  # one marked cell keeps its whole column as text
                rows[column.index(code)][place] = guarded(code, would_change=True)
                notes.append(
                    f"The text cells {twin!r} and {code!r} would be the same number, "
                    "so their column is kept as text. For numbers, use decimal='.'."
                )
                break
    return notes


def _as_text(cell: Any, mark: str) -> str:
    if isinstance(cell, str):
        return cell
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0").replace(".", mark)
    if isinstance(cell, datetime.datetime):
        return cell.isoformat(" ", "seconds")
    if isinstance(cell, datetime.timedelta):
        minutes, seconds = divmod(round(abs(cell.total_seconds())), 60)
        return f"{'-' * (cell.days < 0)}{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    return str(getattr(cell, "value", cell))  # an error's value is the likes of #DIV/0!
