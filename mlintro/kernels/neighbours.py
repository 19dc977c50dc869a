"""The nearest rows to each point: ruling out, quickly, all that cannot be."""

from collections.abc import Iterator
from importlib.util import find_spec
from math import isqrt
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from mlintro.core.types import Bools, Floats, Ints
from mlintro.kernels.batches import batches
from mlintro.kernels.distances import DistanceBounds

TREE_ROWS = 5000  # with fewer, a tree saves less time than importing SciPy takes
PAIRS_AT_ONCE = 2**21
FEWEST_POINTS = 16  # a matrix product with fewer spends its time reading memory
WORTH_THREADS = 2000  # points

Shortlists: TypeAlias = Iterator[tuple[Ints, Ints]]


def choose_algorithm(rows: int, features: int) -> str:
    """A k-d tree for many rows with few features, and otherwise brute force.

    >>> choose_algorithm(rows=1_000_000, features=64)
    'brute'
    """
    # Each extra feature means about four times the rows before a tree wins.
    crowded = rows >= max(TREE_ROWS, 4**features)
    return "kd_tree" if crowded and find_spec("scipy") else "brute"


class NeighbourIndex:
    """A copy of the rows of X, arranged for finding the k nearest to any point.

    `shortlists` gives batches of points, by number, with a list of row numbers for
    each point. A list is in row order and is sure to hold the k nearest, ties included,
    so the answer cannot depend on the algorithm or on the size of a batch. Short lists
    are padded with an extra row, at the end of `X`, that is infinitely far away.

    >>> index = NeighbourIndex(np.array([[0.0], [5.0], [9.0]]), k=1)
    >>> for points, rows in index.shortlists(np.array([[7.0], [7.0]])):
    ...     print(points, rows.tolist())
    [0 1] [[1, 2], [1, 2]]
    """

    def __init__(self, X: Floats, k: int, algorithm: str = "auto") -> None:
        self.X, self.k = np.concatenate([X, np.full_like(X[:1], np.inf)]), k
        self.algorithm = algorithm
        if algorithm == "auto":
            self.algorithm = choose_algorithm(*X.shape)
        X = self.X[:-1]
        useful = _worth_searching(X, k)
        self._row_numbers = np.flatnonzero(np.append(useful, True))
        search = _KDTree if self.algorithm == "kd_tree" else _BruteForce
        self._search = search(X if useful.all() else X[useful], k)

    def shortlists(self, points: Floats) -> Shortlists:
        """Each point comes once, in a batch that is small enough to measure."""
        for batch, rows in self._search.shortlists(points):
            for part in batches(len(batch), rows.shape[1] * points.shape[1], 2**15):
                yield batch[part], self._row_numbers.take(rows[part])


class _BruteForce:
    """Checks every row, but by one matrix product, and sorts none of them."""

    def __init__(self, X: Floats, k: int) -> None:
        self.bounds, self.k = DistanceBounds(X), k

    def shortlists(self, points: Floats) -> Shortlists:
        bounds, n = self.bounds, len(self.bounds.X)
        for part in batches(len(points), n, PAIRS_AT_ONCE, FEWEST_POINTS):
            row, lengths = self._close_rows(points[part], bounds)
            too_many = len(lengths) * (8 * self.k + 50 + n // 200)
            if len(row) > too_many and bounds is self.bounds:
                bounds = DistanceBounds(bounds.X, precise=True)
                row, lengths = self._close_rows(points[part], bounds)
            starts = lengths.cumsum() - lengths
            # Lists of much the same length go together, so that little is padding.
            doublings = np.log2(lengths / self.k).astype(int)
            for doubling in set(doublings.tolist()):
                batch = np.flatnonzero(doublings == doubling)
                places = np.arange(lengths[batch].max())
                rows = row.take(starts[batch, np.newaxis] + places, mode="clip")
                rows[places >= lengths[batch, np.newaxis]] = n
                yield part.start + batch, rows

    def _close_rows(self, points: Floats, bounds: DistanceBounds) -> tuple[Ints, Ints]:
        """The rows that cannot be ruled out, point by point, and how many each has."""
        weights, n = bounds.weights(points), len(bounds.X)
        low = bounds.columns.T @ weights.T
        # Deal the rows into piles. If k piles each hold a row within some distance,
        # then the kth nearest row is within it too.
        depth = isqrt(n // self.k)
        piles = low[: n - n % depth].reshape(depth, -1, len(points)).min(axis=0)
        kth = np.partition(piles.T.copy(), self.k - 1)[:, self.k - 1]
        close = np.flatnonzero(low <= bounds.upper(kth, weights[:, -2]))
        row, point = np.divmod(close, len(points))
        small = point.astype(np.min_scalar_type(len(points)))  # these sort much faster
        return row[small.argsort(kind="stable")], np.bincount(point)


class _KDTree:
    """Files the rows in boxes within boxes, and skips the boxes that are too far."""

    def __init__(self, X: Floats, k: int) -> None:
        from scipy.spatial import KDTree  # slow to import, and absent in a browser

        self.k = k
        # Cutting each box at its middle builds faster than finding the median.
        self.tree = KDTree(X, leafsize=32, balanced_tree=False, compact_nodes=False)

    def shortlists(self, points: Floats) -> Shortlists:
        # Points that are near each other visit the same rows: keep those in cache.
        waiting, length = np.argsort(points[:, 0]), self.k
        # The tree breaks ties as it pleases. So ask for one row more than is needed,
        # and while that row is about as near as the kth, ask for a longer list.
        while len(waiting):
            tied = []
            for part in batches(len(waiting), 8 * length, PAIRS_AT_ONCE):
                batch = waiting[part]
                workers = -1 if len(batch) >= WORTH_THREADS else 1
                away, rows = self.tree.query(points[batch], length + 1, workers=workers)
                clear = away[:, -1] > away[:, self.k - 1] * (1 + 1e-9) + 1e-150
                yield batch[clear], np.sort(rows[clear, :-1])
                tied.append(batch[~clear])
            waiting, length = np.concatenate(tied), min(4 * length, self.tree.n)


def _worth_searching(X: Floats, k: int) -> Bools:
    """Which rows have fewer than k identical rows before them.

    Earlier rows win ties, so the others can never be chosen.
    """
    keep = np.ones(len(X), dtype=bool)
    # Identical rows have equal weighted sums, and most tables have few of those.
    sums = np.sort(X @ np.cos(np.arange(X.shape[1])))
    if (sums[k:] == sums[:-k]).any():
        order = np.argsort(_hash_rows(X), kind="stable")  # quicker than sorting rows
        differs = np.diff(X.take(order, axis=0), axis=0).any(axis=1)
        run = np.append(0, differs.cumsum())  # the same for a run of identical rows
        keep[order[k:]] = run[k:] != run[:-k]
    return keep


def _hash_rows(X: Floats) -> NDArray[np.uint64]:
    """A number for each row, scrambled from its bits: equal for identical rows."""
    scramblers = np.full(X.shape[1], 0x9E3779B97F4A7C15, dtype=np.uint64).cumprod()
    blocks = (X[part].view(np.uint64) for part in batches(*X.shape))
    return np.concatenate([(bits ^ (bits >> 31)) @ scramblers for bits in blocks])
