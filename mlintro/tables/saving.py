"""Writing columns as a CSV file that a spreadsheet opens properly."""

import csv
from collections.abc import Mapping
from os import PathLike
from pathlib import Path

import numpy as np

from mlintro.core.settings import check_choice
from mlintro.tables.column import Column
from mlintro.tables.dates import shapes
from mlintro.tables.guards import guarded
from mlintro.tables.reading.amounts import amount_form
from mlintro.tables.reading.words import is_missing_word, is_truth
from mlintro.tables.spellings import as_text


def write_csv(
    columns: Mapping[str, Column], path: str | PathLike[str], decimal: str
) -> None:
    """Save the columns, with semicolons between cells if `decimal` is a comma."""
    check_choice("decimal", decimal, [".", ","])
    cells = [_written(column, decimal) for column in columns.values()]
    # Without the mark that "sig" adds, Excel misreads every accent.
    with Path(path).open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file, delimiter="," if decimal == "." else ";")
        writer.writerow(map(guarded, columns))
        # A row with nothing at all in it would be taken for an empty line.
        rows = zip(*cells, strict=True)
        writer.writerows(row if any(row) else ["n/a"] * len(row) for row in rows)


def _written(column: Column, decimal: str) -> list[str]:
    cells = column.cells
    if cells.dtype.kind == "M":
        days = cells.astype("datetime64[D]")
        whole = np.array_equal(days, cells, equal_nan=True)
        texts = np.datetime_as_string(cells, "D" if whole else "s").tolist()
        return ["" if text == "NaT" else text.replace("T", " ") for text in texts]
    texts = list(map(as_text, cells.tolist()))
    if column.levels is not None:
        return list(map(guarded, texts, map(_would_change, shapes(texts))))
    # A fourth decimal shows that the mark in 1,234 does not separate thousands.
    if decimal == ",":
        texts = [
            t.replace(".", ",") + "0" * (t[-4:-3] == "." and "e" not in t)
            for t in texts
        ]
    return texts


def _would_change(shape: str) -> bool:
    """Would text of this shape be read back as a number, a truth or a gap?"""
    return bool(amount_form(shape)) or is_missing_word(shape) or is_truth(shape)
