"""The inner loops of k-means: each row's nearest centre, and each cluster's total."""

import numpy as np

from mlintro.core.types import Floats, Ints
from mlintro.kernels.batches import batches
from mlintro.kernels.columns import middle_of
from mlintro.kernels.distances import DistanceBounds, euclidean_distance, nearest_first


class PreparedRows:
    """The rows of X, arranged once for comparing with many sets of centres.

    >>> rows = PreparedRows(np.array([[0.0], [2.0], [9.0]]))
    >>> rows.nearest_centre(np.array([[0.0], [5.0]])).tolist()
    [0, 0, 1]
    """

    def __init__(self, X: Floats) -> None:
        self.X, self.bounds = X, DistanceBounds(X)
        squares = self.bounds.squares
        self.has_outliers = squares.max() / 1e6 > middle_of(squares)
        if self.has_outliers:
            self.bounds = DistanceBounds(X, precise=True)
        self._margin = self.bounds.upper(0, self.bounds.squares)
        self._doubt = self._margin / 0.02

    def nearest_centre(self, centres: Floats) -> Ints:
        """For each row, the number of its nearest centre: the earlier one in a tie.

        One matrix product settles nearly every row. Only close calls are measured.
        """
        weights, stretch = self.bounds.weights(centres), self.bounds.stretch
        k, labels = len(centres), np.empty(len(self.X), dtype=np.intp)
        numbers = np.arange(k, dtype=np.min_scalar_type(k))[:, np.newaxis]
        for part in batches(len(self.X), k, at_least=256):
            low = weights @ self.bounds.columns[:, part]
            possible = low <= low.min(axis=0) * stretch + self._margin[part]
            # With one possible centre this is argmax, which is slow down a column.
            labels[part] = (possible.view(np.uint8) * numbers).max(axis=0)
            if np.count_nonzero(possible) > low.shape[1]:
                options = possible.sum(axis=0, dtype=numbers.dtype)
                close_calls = part.start + np.flatnonzero(options > 1)
                for some in batches(len(close_calls), centres.size):
                    rows = close_calls[some]
                    distances = euclidean_distance(self.X[rows, np.newaxis], centres)
                    labels[rows] = nearest_first(distances)[:, 0]
        return labels

    def estimated_squares(self, chosen: Ints) -> Floats:
        """The squared distance of every row from each `chosen` one, right to 2%."""
        squares = self.bounds.weights(self.X.take(chosen, axis=0)) @ self.bounds.columns
        (doubtful,) = (squares <= self._doubt).ravel().nonzero()
        squares.put(doubtful, 0)  # which is right, if they are only the chosen rows
        if len(doubtful) > len(chosen):
            for part in batches(len(doubtful), self.X.shape[1]):
                pick, row = np.divmod(doubtful[part], len(self.X))
                away = euclidean_distance(self.X[row], self.X[chosen[pick]])
                squares[pick, row] = away**2
        return squares

    def squared_distances(self, centres: Floats, labels: Ints) -> Floats:
        """Each row's squared distance from its own centre."""
        squares = np.empty(len(self.X))
        for part in batches(*self.X.shape):
            gaps = self.X[part] - centres.take(labels[part], axis=0)
            squares[part] = np.einsum("ij,ij->i", gaps, gaps)
        return squares

    def variance(self) -> float:
        """The variance of a feature, averaged over the features."""
        means = self.bounds.columns.sum(axis=1) / len(self.X)
        middle, square = means[:-2] / -2, means[-1] / (1 - self.bounds.error)
        return float(square - middle @ middle) / len(middle)


class ClusterTotals:
    """How many rows each cluster has (`sizes`), and their `sums`, less `origin` each.

    It is quick because few rows change cluster in a step, and it adds up only those.

    >>> totals = ClusterTotals(PreparedRows(np.array([[0.0], [2.0], [9.0]])), k=2)
    >>> totals.update(np.array([0, 0, 1]))
    >>> (totals.origin + totals.sums / totals.sizes).tolist()
    [[1.0], [9.0]]
    """

    def __init__(self, rows: PreparedRows, k: int) -> None:
        self._rows, self.origin = rows, rows.bounds.origin
        self._clusters = np.arange(k)[:, np.newaxis]
        self._labels: Ints | None = None

    def update(self, labels: Ints) -> None:
        """Move the rows into the clusters that `labels` gives."""
        X, k = self._rows.X, len(self._clusters)
        # Adding a huge row to a sum and taking it off again would wipe out the rest.
        if self._labels is None or self._rows.has_outliers:
            self._labels = np.full(len(X), -1)
            self.sizes, self.sums = np.zeros((k, 1)), np.zeros((k, X.shape[1]))
        (moved,) = (labels != self._labels).nonzero()
        for part in batches(len(moved), max(self.sums.shape)):
            rows = moved[part]
            joins = labels[rows] == self._clusters
            leaves = self._labels[rows] == self._clusters
            change = np.subtract(joins, leaves, dtype=float)
            self.sums += change @ (X.take(rows, axis=0) - self.origin)
            self.sizes += change.sum(axis=1, keepdims=True)
        self._labels = labels
