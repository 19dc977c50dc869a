"""Whether the letters beside a column's numbers are a unit, or part of a label."""

import re
from collections import Counter

from mlintro.tables.reading.amounts import Form, is_lettered
from mlintro.tables.reading.cells import Cells

# A number that lacks one of these is of another kind: a debit among credits, say.
NEVER_IMPLIED = re.compile(r"(.|cr|dr|od|am|pm|bce?)\.?", re.IGNORECASE)


def in_one_unit(cells: Cells) -> list[Form | None]:
    """The forms, but a unit in letters counts only if nearly every number has it."""
    if not any(is_lettered(form.unit) for form in filter(None, cells.forms)):
        return cells.forms
    rows: Counter[str] = Counter()
    for form, count in zip(cells.forms, cells.counts(), strict=True):
        if form:
            rows[form.unit] += count
    usual = max(filter(is_lettered, rows), key=rows.__getitem__)
    same = {unit for unit in rows if unit == usual or _is_plural(unit, usual)}
    needed = 1 if NEVER_IMPLIED.fullmatch(usual) else 0.8  # 500 beside 10k is not 500k
    if sum(rows[unit] for unit in same) < needed * rows.total():
        same = set()
    return [
        f if f and (f.unit in same or not is_lettered(f.unit)) else None
        for f in cells.forms
    ]


def _is_plural(one: str, other: str) -> bool:
    short, long = sorted([one, other], key=len)
    ending = long.removeprefix(short)
    return len(short) > 2 and re.fullmatch("[A-Za-z]{1,2}", ending) is not None
