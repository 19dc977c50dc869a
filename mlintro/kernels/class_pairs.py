"""Every pair of classes, in stacks that numpy can work on all at once."""

from collections.abc import Iterator

import numpy as np

from mlintro.core.types import Floats, Ints

MOST_ROWS = 2**14  # in one stack, so that the work stays in the processor's cache
MOST_NUMBERS = 2**21  # in the tables of one stack, to bound the memory

Stack = tuple[Ints, Ints, Ints, Floats]


def pairs_of_classes(y: Ints, n_features: int) -> Iterator[Stack]:
    """Stacks of pairs: their first classes, second classes, rows, and rows' sides.

    Each array has a line per pair. A side is 1 for the first class and −1 for the
    second. Short lines are padded with rows of side 0. It is quick because one numpy
    call serves a whole stack, and pairs of much the same size go together.

    >>> a, b, rows, sides = next(pairs_of_classes(np.array([1, 0, 2, 0]), 1))
    >>> print(a[0], b[0], rows[0], sides[0])
    [0] [1] [1 3 0] [ 1.  1. -1.]
    """
    counts, by_class = np.bincount(y), y.argsort(kind="stable")
    starts, pairs = counts.cumsum() - counts, np.argwhere(np.tri(len(counts), k=-1).T)
    pairs = pairs[np.argsort(-counts[pairs].sum(axis=1), kind="stable")]
    while len(pairs):
        sizes = counts[pairs[:MOST_ROWS]].sum(axis=1)
        place = np.arange(width := sizes.item(0))
        room = min(MOST_ROWS, MOST_NUMBERS // (width + n_features)) // width + 1
        sizes = sizes[sizes > width / 2][:room, np.newaxis]
        (a, b), pairs = pairs[: len(sizes)].T[..., np.newaxis], pairs[len(sizes) :]
        first = place < counts[a]
        at = place + np.where(first, starts[a], starts[b] - counts[a])
        yield a, b, by_class[at % len(y)], np.where(first, 1.0, -1.0) * (place < sizes)
