"""What a row of the table usually looks like, and so which rows are not examples."""

import re
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import chain
from typing import Literal

import numpy as np

from mlintro.core.types import Ints
from mlintro.tables.dates import date_form, shapes
from mlintro.tables.reading.amounts import amount_form, is_gap, is_lettered, is_nil
from mlintro.tables.reading.grid import Grid
from mlintro.tables.spellings import distinct

EMPTY, GAP, WORD, NUMBER, DATE = range(5)
RULE = re.compile(r"[-–—=_+: ]*")


@dataclass(frozen=True, eq=False)
class Sample:
    """A few `rows` of the grid, and what sort of thing each of their cells is.

    The `body` holds the sorts of the rows that are taken as typical.
    """

    grid: Grid
    rows: Ints
    text: list[list[str]]
    sorts: Ints
    body: Ints

    @classmethod
    def of(cls, grid: Grid, rows: Ints, body: Literal["last", "first"]) -> "Sample":
        """These rows, of which the `body` two thirds are taken as typical."""
        text = grid.rows(rows)
        sorts = _sorts(text)
        third = max(len(rows) // 3, len(rows) > 1)
        typical = sorts[third:] if body == "last" else sorts[: len(rows) - third]
        return cls(grid, rows, text, sorts, typical)

    def judged_by(self, typical: slice) -> "Sample":
        """The same rows, with these as the body."""
        return replace(self, body=self.sorts[typical])

    @cached_property
    def usual(self) -> Ints:
        """The commonest sort in each column of the body."""
        # A tie goes to numbers and dates, since a header's words can only add to it.
        order = np.array([NUMBER, DATE, WORD])
        votes = np.array([(self.body == sort).sum(axis=0) for sort in order])
        return np.where(votes.any(axis=0), order[votes.argmax(axis=0)], EMPTY)

    @cached_property
    def usual_filled(self) -> float:
        """How many cells a row of the body usually fills."""
        return float(np.median((self.body > EMPTY).sum(axis=1)))

    def filled(self, row: int) -> int:
        """How many cells of a row have anything in them."""
        return int(np.count_nonzero(self.sorts[row]))

    def fits(self, row: int) -> int:
        """How many cells are numbers or dates, in columns of those."""
        return int(((self.sorts[row] == self.usual) & (self.usual >= NUMBER)).sum())

    def misfits(self, row: int) -> int:
        """How many cells are something else, in columns of numbers or dates."""
        sorts = self.sorts[row]
        return int(
            ((sorts != self.usual) & (sorts >= WORD) & (self.usual >= NUMBER)).sum()
        )

    def holes(self, row: int) -> int:
        """How many cells are empty, in columns that have no other empty cell."""
        return int(((self.sorts[row] == EMPTY) & self.body.all(axis=0)).sum())


def _sorts(rows: list[list[str]]) -> Ints:
    different, places = distinct(shapes(list(chain(*rows))))
    places = places.reshape(len(rows), -1)
    sorts = np.array(list(map(_sort, different))).take(places)
    forms = list(map(amount_form, different))
    for place, form in enumerate(forms):
        if form and form.digits == "9999" and is_lettered(form.unit):
            # "2019 sales" is a name, but "3200 g" has others in grams about it.
            alike = np.array([bool(f and f.unit == form.unit) for f in forms])[places]
            sorts = np.where(
                places == place, np.where(alike.sum(axis=0) > 1, NUMBER, WORD), sorts
            )
    return sorts


@lru_cache(maxsize=4096)
def _sort(shape: str) -> int:
    if is_gap(shape):
        return GAP if shape else EMPTY
    if date_form(shape):
        return DATE
    form = amount_form(shape)
    # "1st" or "5G" is likelier a label than an amount.
    is_label = form and is_lettered(form.unit) and re.match(r"9[^\W\d]", shape)
    return NUMBER if is_nil(shape) or (form and not is_label) else WORD
