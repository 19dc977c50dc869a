"""Whether a row's numbers are the sums or averages of other rows, or only seem so."""

from math import factorial
from typing import NamedTuple

import numpy as np

from mlintro.core.types import Bools, Floats

BLOCK = 400_000  # cells that are added up at once


class Others(NamedTuple):
    """Some `rows` of the `columns` of numbers, and what they come to in each."""

    columns: list[Floats]
    rows: slice
    counts: Floats
    sums: Floats
    lowest: Floats
    highest: Floats

    @classmethod
    def of(cls, columns: list[Floats], start: int, stop: int) -> "Others":
        """These rows, in which NaN is a gap."""
        zeros = np.zeros(len(columns))
        others = cls(columns, slice(0), zeros, zeros, zeros + np.inf, zeros - np.inf)
        step = BLOCK // len(columns)
        for first in range(start, stop, step):
            last = min(first + step, stop)
            block = np.array([column[first:last] for column in columns])
            others = others.extended(block, slice(start, last))
        return others

    def extended(self, more: Floats, rows: slice) -> "Others":
        """The same for `rows` that hold ours and `more`, a line for each column."""
        known = np.isfinite(more)
        return Others(
            self.columns,
            rows,
            self.counts + known.sum(axis=1, dtype=np.int32),
            self.sums + more.sum(axis=1, where=known),
            np.fmin(self.lowest, np.fmin.reduce(more, axis=1, initial=np.inf)),
            np.fmax(self.highest, np.fmax.reduce(more, axis=1, initial=-np.inf)),
        )

    def largest(self) -> Floats:
        """The size of the largest number in each column, whatever its sign."""
        return np.maximum(np.abs(self.lowest), np.abs(self.highest))

    def values(self, column: int) -> Floats:
        """The numbers of these rows in one column."""
        return self.columns[column][self.rows]


class Match(NamedTuple):
    """`what` a row is, such as "sum", and the `chance` of that by accident."""

    what: str
    chance: float


def match(row: Floats, steps: Floats, others: Others) -> Match:
    """What the row is to the others. `steps` is the worth of each number's last digit.

    >>> prices = Others.of([np.array([1999.0, 4550, 2325])], 0, 3)
    >>> found = match(np.array([8874.0]), np.ones(1), prices)
    >>> found.what, found.chance < 0.001
    ('sum', True)
    >>> round_prices = Others.of([np.array([2000.0, 4000, 3000])], 0, 3)
    >>> match(np.array([9000.0]), np.ones(1), round_prices).chance < 0.001
    False
    """
    *_, counts, sums, lowest, highest = others
    given = np.isfinite(row) & (counts > 1)
    largest = others.largest()
    # The numbers shown may be rounded, and those errors add up as random steps do.
    rounding = steps * np.sqrt(counts) * ((steps < 1) | (np.abs(sums) > 1000))
    is_sum = given & (np.abs(row - sums) <= rounding + 1e-12 * np.abs(sums))
    is_mean = given & (np.abs(row - sums / counts.clip(1)) <= 0.51 * steps)
    # A total may include rows that have since been emptied or deleted.
    is_nearly_sum = given & (counts >= 10) & (np.abs(row - sums) < np.abs(sums) / 4)
    is_nearly_sum &= ~is_sum & (np.abs(row) > 3 * largest)
    agree = is_sum | is_mean

    def chances(columns: Bools, slack: Floats) -> dict[int, float]:
        return {
            j: _chance_of_hitting(row[j], others.values(j), steps[j], slack[j])
            for j in np.flatnonzero(columns).tolist()
        }

    if (telling := is_sum & (np.abs(row) > largest)).any() or is_nearly_sum.any():
        hits = chances(telling, np.abs(row - sums))
        failures = int((given & ~agree & ~is_nearly_sum).sum())
        if failures <= agree.sum():
            for j in hits:
                hits[j] *= _chance_of_being_so_large(others.values(j))
        chance = _together(list(hits.values())) * 0.05 ** int(is_nearly_sum.sum())
        # Any one of the columns that do not add up might have done so instead.
        return Match("sum", chance * (1 + 10 * failures))
    if not given.any():
        return Match("", 1)
    if agree[given].all():
        what = "average" if is_mean[given].all() else "sum"
        return Match(what, _together(list(chances(given, 0 * steps).values())))
    # Any example may hold these, so they count only next to a sum or an average.
    for what, numbers in {
        "lowest": lowest,
        "highest": highest,
        "count": counts,
    }.items():
        if (row == numbers)[given].all():
            return Match(what, 1)
    return Match("", 1)


def grain(numbers: Floats, step: float) -> float:
    """The largest amount of which all are multiples. Coarse numbers match more easily.

    >>> grain(np.array([75_000, 250_000]), step=1)
    25000
    """
    in_steps = np.nan_to_num(numbers / step).round().clip(-1e18, 1e18)
    return step * max(1, int(np.gcd.reduce(in_steps.astype(np.int64))))


def _chance_of_hitting(value: float, column: Floats, step: float, miss: float) -> float:
    """How easily a number like those in the column comes this near to a given one."""
    column = column[np.isfinite(column)]
    near = grain(np.append(column[:1000], value), step) + 2 * miss
    alike = np.mean(np.abs(column - value) < near / 2)
    return float(max(near / (np.ptp(column) + near), alike))


def _chance_of_being_so_large(column: Floats) -> float:
    """Few rows are as large as all the others together, unless those cancel out."""
    signs = np.count_nonzero(column > 0), np.count_nonzero(column < 0)
    return 1 if all(signs) else 1 / factorial(min(int(max(signs)), 10))


def _together(chances: list[float]) -> float:
    """Columns often rise and fall together, so all but the best count for less."""
    best, *rest = sorted(chances) or [1.0]
    return best * float(np.prod(np.sqrt(rest)))
