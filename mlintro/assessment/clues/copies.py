"""Rows that are the same, or so nearly the same that one gives another away."""

from typing import TypeVar

import numpy as np

from mlintro.assessment.clues.likeness import alike_in_turn, ranks, sums_by
from mlintro.core.types import Bools, Floats, Ints
from mlintro.supervised.neighbours import KNeighborsRegressor

Column = TypeVar("Column", Floats, Ints)


def twins(columns: list[Ints]) -> Ints:
    """A number for each row, shared by rows that are too alike for it to be chance.

    With a few yes-or-no columns, different people give the same answers, and new
    people will too. So a row's count is set against what chance would give.

    >>> twins([np.arange(60) // 2] * 3)[:4].tolist()
    [0, 0, 1, 1]
    >>> twins([np.arange(60) % 2] * 3)[:4].tolist()
    [0, 1, 2, 3]
    """
    rows, pattern = len(columns[0]), _patterns(columns)
    count = np.bincount(pattern)[pattern]
    if count.max() == 1:
        return np.arange(rows)
    shares = [np.bincount(codes + 1)[codes + 1] / rows for codes in columns]
    log_expected = np.log(rows) + sum(map(np.log, shares))
    log_factorial = np.append(0, np.log(np.arange(1, count.max() + 1)).cumsum())
    # Poisson's chance of so many more such rows, roughly.
    log_chance = (count - 1) * log_expected - log_factorial[count - 1]
    different, by_chance = pattern.max() + 1, _patterns(_shuffled(columns)).max() + 1
    # Among many rows, some unlikely things happen. So ask more, unless repeats abound.
    doubt = 0.02 if rows - different > 3 * (rows - by_chance) else 0.1 / rows
    unlikely = (log_chance < np.log(doubt)) & (np.log(count / 4) > log_expected)
    # No one row need be surprising, if far more of them repeat than would by chance.
    unlikely |= by_chance > max(rows / 2, 1.7 * different)
    # A very common row, such as all zeros, will turn up again, however odd it is.
    copied = unlikely & (count <= max(rows / 8, 2))
    first = np.unique(pattern, return_index=True)[1][pattern]
    return _renumbered(np.where(copied, first, np.arange(rows)))


def spare_copies(twin: Ints, Y: Floats) -> Bools:
    """The rows that only repeat a twin, where all the twins have one answer.

    >>> spare_copies(np.array([0, 0, 1, 1]), np.array([[5], [5], [5], [6]])).tolist()
    [False, True, False, False]
    """
    rows, choices = np.arange(len(twin)), []
    # In a shuffled file, the first of many copies comes early. That must not be taken
    # for an order in time, so any one copy is kept if that leaves less of a pattern.
    for order in rows, np.random.RandomState(0).permutation(rows):
        kept = order[np.unique(twin[order], return_index=True)[1]][twin]
        disputed = sums_by(twin, np.abs(Y[kept] - Y)).sum(axis=1) > 0
        choices.append((kept != rows) & ~disputed[twin])
    first, any_one = (alike_in_turn(Y[~spare]) for spare in choices)
    return choices[int(abs(any_one) < first / 2)]


def clumps(Z: Floats) -> tuple[Ints, Ints] | None:
    """The islands that near rows form, if they are nearer than chance explains.

    Measurements of different things are spread out, or join into one mainland. Those
    of the same few things do neither, even if no column says whose they are. The
    islands come twice: tightly drawn, and generously, to take in every stray.

    >>> random = np.random.RandomState(0)
    >>> people = random.randn(30, 4).repeat(5, axis=0)
    >>> island = clumps(people + random.randn(150, 4) / 50)[1]
    >>> bool((island[::5] == island[4::5]).all()), clumps(people[::5])
    (True, None)
    """
    distances, rows = _neighbours(Z)
    # How near is near by chance? Shuffling along the principal axes keeps the rows'
    # overall shape, and shuffling along the columns keeps any rounding.
    axes = np.linalg.eigh(Z.T @ Z)[1]
    shuffles = [np.column_stack(_shuffled(list(X.T))) for X in (Z, Z @ axes)]
    nearest = [_neighbours(X)[0][:, 1] for X in shuffles]
    near, far = np.quantile(nearest, [0.1, 0.95], axis=1).min(axis=1)
    shares = [(distances[:, 1] < reach).mean() for reach in (near, 0.3 * near)]
    tight = linked(len(Z), np.nonzero(distances < near)[0], rows[distances < near])
    if (shares[0] < 0.5 and shares[1] < 0.15) or np.bincount(tight).max() > len(Z) / 8:
        return None
    # Shortest links first, leaving out those that would begin a mainland.
    order = distances[distances < far].argsort(kind="stable")
    links = np.c_[np.nonzero(distances < far)[0], rows[distances < far]][order]
    island, members = list(range(len(Z))), [[row] for row in range(len(Z))]
    for this, that in links.tolist():
        small, large = sorted(
            (island[this], island[that]), key=lambda i: len(members[i])
        )
        if small != large and len(members[small]) + len(members[large]) <= len(Z) / 16:
            members[large] += members[small]
            for row in members[small]:
                island[row] = large
    return tight, joined(tight, _renumbered(np.array(island)))


def clumping_columns(Z: Floats) -> Bools:
    """The columns in which rows clump, though the other columns may hide it.

    A person's height and shoe size hardly change between visits, as their pulse does.
    So rows that are next to each other by height are often very close in shoe size
    too, more often than rows that are a little further apart.

    >>> random = np.random.RandomState(0)
    >>> Z = random.randn(300, 4)
    >>> Z[:, :2] = random.randn(30, 2).repeat(10, axis=0) + Z[:, :2] / 50
    >>> clumping_columns(Z).tolist()
    [True, True, False, False]
    """
    places = np.arange(0, len(Z), 1 + len(Z) // 5000)  # so that any length is quick
    excess = np.zeros((Z.shape[1], Z.shape[1]))
    for i, column in enumerate(Z.T):
        order = column.argsort(kind="stable")
        here, near, further = (Z[order[places - back]] for back in (0, 1, len(Z) // 10))
        closer = np.log((np.abs(further - here) + 0.03) / (np.abs(near - here) + 0.03))
        excess[i] = closer.mean(axis=0) * np.sqrt(len(places))  # luck gives about ±1.3
    # A weight in grams and again in ounces is one column, and shows no clumps.
    ranked = ranks(Z[places])
    sizes = np.linalg.norm(ranked, axis=0)
    different = np.abs(ranked.T @ ranked) < 0.95 * np.outer(sizes, sizes)
    return ((excess + excess.T > 7) & different).any(axis=0)


def _neighbours(Z: Floats) -> tuple[Floats, Ints]:
    return KNeighborsRegressor(10).fit(Z, np.zeros(len(Z))).kneighbors(Z)


def _shuffled(columns: list[Column]) -> list[Column]:
    """The same columns, each in an order of its own, so that no two are related."""
    random = np.random.RandomState(0)
    return [random.permutation(column) for column in columns]


def _patterns(columns: list[Ints]) -> Ints:
    """A number for each row, shared by rows that are equal."""
    pattern = np.zeros(len(columns[0]), np.intp)
    for codes in columns:
        if pattern.max() + 1 < len(pattern):
            pairs = pattern.astype(np.int64) * (int(codes.max()) + 2) + codes + 1
            pattern = _renumbered(pairs)
    return pattern


def linked(rows: int, these: Ints, those: Ints) -> Ints:
    """A number for each row, shared by all rows that a chain of links joins.

    >>> linked(4, np.array([0, 1]), np.array([1, 3])).tolist()
    [0, 0, 1, 0]
    """
    label = np.arange(rows)
    while (label[these] != label[those]).any():
        lowest = np.minimum(label[these], label[those])
        for ends in label[these], label[those]:
            np.minimum.at(label, ends, lowest)
        while (label[label] != label).any():
            label = label[label]
    return _renumbered(label)


def joined(*groupings: Ints) -> Ints:
    """The smallest groups that split up no group of any of these kinds.

    >>> joined(np.array([0, 0, 1, 2]), np.array([0, 1, 1, 2])).tolist()
    [0, 0, 0, 1]
    """
    rows = len(groupings[0])
    firsts = [np.unique(group, return_index=True)[1][group] for group in groupings]
    return linked(rows, np.tile(np.arange(rows), len(firsts)), np.concatenate(firsts))


def worth(group: Ints) -> float:
    """How many groups of equal size these are worth. One huge group spoils the rest.

    >>> worth(np.array([0, 0, 1, 1, 2, 2]))
    3.0
    """
    sizes = np.bincount(group).astype(float)
    return float(sizes.sum() ** 2 / (sizes @ sizes))


def _renumbered(labels: Ints) -> Ints:
    return np.unique(labels, return_inverse=True)[1]
