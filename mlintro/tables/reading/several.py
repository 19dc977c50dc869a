"""Files that hold several tables, one below another."""

from typing import NamedTuple

import numpy as np

from mlintro.core.showing import shown
from mlintro.core.types import Ints
from mlintro.tables.reading.grid import Grid
from mlintro.tables.reading.questions import UnclearTable
from mlintro.tables.reading.rows import EMPTY, NUMBER, WORD, Sample
from mlintro.tables.reading.text import SAMPLE

MAIN = 3  # a table with this many times the cells of any other is the one that is meant
MOST_BREAKS = 100  # empty lines below which a new table is looked for
TITLE = 3  # rows that may stand between such a line and the names


class _Head(NamedTuple):
    """A row of names, `at` this place among the filled rows, and the sorts below it."""

    at: int
    start: int  # where its titles begin
    names: list[str]
    sorts: list[int]


def one_table(grid: Grid, rows: Ints, first: bool, notes: list[str]) -> Ints:
    """Of these filled `rows`, those of the main table, or else of the `first`."""
    heads = _heads(grid, rows)
    if len(heads) < 2:
        return rows
    parts = np.split(rows, [head.start for head in heads[1:]])
    ends = [*(head.start for head in heads[1:]), len(rows)]
    sizes = [
        (end - head.at - 1) * np.count_nonzero(head.sorts)
        for head, end in zip(heads, ends, strict=True)
    ]
    above = [int(grid.lines[rows[head.at]]) - 1 for head in heads]
    chosen = 0 if first else int(np.argmax(sizes))
    # Over the same sorts of columns, the words may be only a faulty example.
    has_twin = [head.sorts for head in heads].count(heads[chosen].sorts) > 1
    if not first and (has_twin or sizes[chosen] < MAIN * sorted(sizes)[-2]):
        places = list(map(grid.where, parts))
        raise UnclearTable(
            f"The file seems to hold {len(heads)} tables: {'; '.join(places)}.",
            f"Choose one by the number of lines above its names, as in "
            f"header={above[0]} or header={above[1]}. If it is all one, use footer=0.",
            {
                f"The one on {place}": {"header": lines}
                for place, lines in zip(places, above, strict=True)
            },
        )
    for other in [place for place in range(len(heads)) if place != chosen][:5]:
        name = shown(next(filter(None, heads[other].names)))
        notes.append(
            f"Left out as another table: {grid.where(parts[other])}, with the column "
            f"{name!r}. To read it instead, use header={above[other]}."
        )
    return parts[chosen]


def _heads(grid: Grid, rows: Ints) -> list[_Head]:
    """The different rows of names near the top, and just below empty lines."""
    breaks = np.flatnonzero(np.diff(rows) > 1) + 1
    breaks = breaks[np.diff(breaks, append=len(rows)) > 2][:MOST_BREAKS]
    near = np.union1d(np.arange(SAMPLE), breaks[:, None] + np.arange(TITLE + 3))
    near = near[near < len(rows)]
    sample = Sample.of(grid, rows[near], "first")
    sorts, adjoins = sample.sorts, np.append(False, np.diff(sample.rows) == 1)
    has_numbers = sorts.max(axis=1) >= NUMBER
    heads: list[_Head] = []
    for row in np.flatnonzero(~has_numbers[:-2] & adjoins[1:-1] & adjoins[2:]).tolist():
        named, below = sorts[row] == WORD, sorts[row + 1 : row + 3]
        names_all = named.sum() > 1 and (below[:, 1:][:, ~named[1:]] == EMPTY).all()
        if not names_all or not (named & (below >= NUMBER).all(axis=0)).any():
            continue
        start = row
        while adjoins[start] and not has_numbers[start - 1]:
            start -= 1
        if heads and adjoins[start]:  # with no line between, it must add a column
            is_new = ~sorts[:start].any(axis=0) & named & below.all(axis=0)
            if not is_new.any():
                continue
        if all(sample.text[row] != head.names for head in heads):
            usual = below.max(axis=0).tolist()
            heads.append(_Head(near[row], near[start], sample.text[row], usual))
    return heads
