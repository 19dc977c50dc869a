"""Digits that are not amounts: postcodes, telephone numbers, sections such as 1.10."""

import numpy as np

from mlintro.core.cells import EXACT
from mlintro.core.types import Bools
from mlintro.tables.dates import shapes
from mlintro.tables.reading.cells import Cells


def are_labels(cells: Cells) -> bool:
    """Are these all bands such as 50- and 55-, or all telephone numbers?"""
    bands = all(s.endswith("9-") and not s.strip("9-") for s in cells.shapes)
    return bands or all(s.startswith("+" + "9" * 9) for s in cells.shapes if s)


def would_lose_digits(cells: Cells) -> Bools:
    """Which cells a number cannot stand for: 02134, or a code too long for a float."""
    forms = list(filter(None, cells.forms))
    if any(form.negative or form.digits.strip("9 ") for form in forms):
        return np.zeros(len(cells.text), bool)
    values = cells.numbers(".")
    digits = [f.digits if f and not f.unit else "" for f in cells.forms]
    lengths = np.array([each.count("9") for each in digits])
    lowest = np.where(lengths > 2, 10.0 ** np.minimum(lengths - 1, 20), 0)
    return (values < lowest[cells.shape_of]) | (values >= EXACT)


def twin_code(cells: Cells) -> str | None:
    """A cell such as 1.1 in a column of short numbers that also has 1.10, if any."""
    if not {"9.9", "9.99"} & set(cells.shapes) or max(map(len, cells.shapes)) > 5:
        return None
    first = set(cells.strings(np.arange(min(len(cells.text), 1000))))
    if max(map(len, first)) > 5 or not {"9.9", "9.99"} <= set(shapes(list(first))):
        return None
    return min((c for c in first if "." in c and c + "0" in first), default=None)
