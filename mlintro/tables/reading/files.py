"""Reading a table from a CSV file or a workbook, as people really save them."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path

from mlintro.tables.reading.assemble import assemble
from mlintro.tables.reading.options import Header, Missing, Options
from mlintro.tables.reading.splitting import split
from mlintro.tables.reading.text import ONE_COLUMN, decode, find_separator
from mlintro.tables.table import Table

MAX_BYTES = 250_000_000


def read_csv(
    path: str | PathLike[str],
    *,
    decimal: str | None = None,
    encoding: str | None = None,
    header: Header = "infer",
    footer: int | None = None,
    text: Sequence[str] = (),
    missing: Missing = (),
    dayfirst: bool | None = None,
) -> Table:
    """The table in a CSV file, without its titles, footnotes and totals.

    Cells may be separated by commas, semicolons, tabs or bars. A column of numbers may
    use a decimal point or comma, thousands separators, a currency, a unit or per cent
    (40% is 0.4). Empty cells, `NA`, `n/a` and `?` are missing: NaN among numbers, None
    among words. `Yes` and `yes` get their most common spelling. `true` and `false`
    become booleans; dates stay text. The limits are 250 MB and 20,000 columns.

    The table's `notes` list each decision made, and these settings overrule them:

    - `decimal`: the file's decimal mark, "." or ",". If nothing in the file settles
      whether `1,234` is about a thousand or about one, you are asked for it.
    - `encoding`: such as "utf-8" or "cp1250".
    - `header`: False if no row names the columns, True if one does, or how many lines
      stand above it.
    - `footer`: how many rows at the end to leave out. 0 keeps them all.
    - `text`: columns whose cells are to be kept as they were typed.
    - `missing`: more marks of a gap, such as `["unknown", -999]`, or such a list
      under the name of each column that it is for.
    - `dayfirst`: whether 01/02/2024 is in February.

    >>> from pathlib import Path
    >>> from tempfile import TemporaryDirectory
    >>> with TemporaryDirectory() as folder:
    ...     path = Path(folder, "flats.csv")
    ...     _ = path.write_text("area;lift\\n51,5;Yes\\n..;No\\n")
    ...     read_csv(path)
         area  lift
         51.5   Yes
    (missing)    No
    2 rows, 2 columns
    Note: In 'area', '..' marked a missing number.
    """
    options = Options(decimal, header, footer, text, missing, dayfirst)
    file = _checked(path)
    if is_workbook(file):
        raise ValueError(
            f"{file.name!r} is a workbook (such as .xlsx) or a zip archive, not a CSV "
            "file. Read a workbook with read_excel."
        )
    content, notes = decode(file.read_bytes(), encoding, file.name)
    separator, content = find_separator(content)
    # Whoever separates cells with commas means 1.234 as a little over one.
    usual_mark = "." if separator in (",", ONE_COLUMN) else None
    data = content.encode()
    del content  # a large file has no room for spare copies
    try:
        grid = split(data, separator)
        del data
        return assemble(grid, options, usual_mark, notes)
    except ValueError as error:
        for note in notes:  # a wrong guess at the encoding may be the real cause
            error.add_note(note)
        raise


def read_excel(
    path: str | PathLike[str],
    sheet: str | int | None = None,
    *,
    decimal: str | None = None,
    header: Header = "infer",
    footer: int | None = None,
    text: Sequence[str] = (),
    missing: Missing = (),
    dayfirst: bool | None = None,
) -> Table:
    """The table on one sheet of a workbook: .xlsx, .xls or .ods.

    `sheet` is its name, or its number from 0, and is needed if several are filled.
    Everything else is as in `read_csv`. A formula gives the value last worked out.

    >>> from tempfile import TemporaryDirectory
    >>> from mlintro import Table
    >>> flats = Table({"area": [51.5, 84]}).to_pandas()
    >>> with TemporaryDirectory() as folder:
    ...     flats.to_excel(f"{folder}/flats.xlsx", sheet_name="2024", index=False)
    ...     read_excel(f"{folder}/flats.xlsx", sheet="2024")["area"].tolist()
    [51.5, 84.0]
    """
    from mlintro.tables.reading.workbook import read_sheet

    options = Options(decimal, header, footer, text, missing, dayfirst)
    grid, mark, notes = read_sheet(_checked(path), sheet, decimal)
    return assemble(grid, options, mark, notes)


def is_workbook(path: Path) -> bool:
    """Does this file begin as .xlsx, .ods and .xls files do, whatever it is called?"""
    with path.open("rb") as file:
        return file.read(4) in (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def _checked(path: str | PathLike[str]) -> Path:
    file = Path(path)
    if not file.is_file():
        raise FileNotFoundError(
            f"There is no file at {str(file.absolute())!r}. Check its name and folder."
        )
    if (size := file.stat().st_size) > MAX_BYTES:
        raise ValueError(
            f"The file is {size / 1e6:,.0f} MB, and the limit is {MAX_BYTES / 1e6:.0f} "
            "MB. Save a copy with fewer rows or columns."
        )
    return file
