"""Predicting by asking the most similar examples: measure, sort, vote."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mlintro.core.base import ProbabilityClassifier, Regressor
from mlintro.core.model import Model
from mlintro.core.settings import check_choice
from mlintro.core.types import Data, Floats, Ints
from mlintro.foundations.neighbours import check_enough_rows, running_vote
from mlintro.kernels.distances import euclidean_distance, nearest_first
from mlintro.kernels.neighbours import NeighbourIndex


def find_neighbours(index: NeighbourIndex, points: Floats) -> tuple[Floats, Ints]:
    """How far away each point's k nearest examples are, and their row numbers.

    >>> index = NeighbourIndex(np.array([[0.0], [5.0], [9.0]]), k=2)
    >>> distances, rows = find_neighbours(index, np.array([[8.0]]))
    >>> distances.tolist(), rows.tolist()
    ([[1.0, 3.0]], [[2, 1]])
    """
    distances = np.empty((len(points), index.k))
    neighbours = np.empty((len(points), index.k), dtype=np.intp)
    # To save time, the index leaves out the rows that are clearly too far away.
    for batch, rows in index.shortlists(points):
        examples = index.X.take(rows, axis=0)
        away = euclidean_distance(examples, points[batch, np.newaxis])  # measure
        closest = nearest_first(away)[:, : index.k]  # sort
        chosen = np.arange(len(batch))[:, np.newaxis], closest  # for each point
        distances[batch], neighbours[batch] = away[chosen], rows[chosen]
    return distances, neighbours


@dataclass(eq=False)
class _Neighbours(Model):
    """What both models share: they learn by remembering every example."""

    n_neighbors: int = 5
    algorithm: str = "auto"

    def _fit(self, X: Floats, y: Ints | Floats) -> None:
        check_enough_rows("n_neighbors", self.n_neighbors, len(X))
        check_choice("algorithm", self.algorithm, ["auto", "brute", "kd_tree"])
        self._index = NeighbourIndex(X, int(self.n_neighbors), self.algorithm)
        self._y: NDArray[Any] = y.copy()
        self.algorithm_ = self._index.algorithm

    def kneighbors(
        self, X: Data, n_neighbors: int | None = None
    ) -> tuple[Floats, Ints]:
        """The distances to each row's neighbours, and their training row numbers.

        Both list the nearest first. `n_neighbors` asks for more or fewer than usual.

        >>> model = KNeighborsClassifier(2).fit([[0], [5], [9]], ["a", "b", "b"])
        >>> distances, rows = model.kneighbors([[8]])
        >>> distances.tolist(), rows.tolist()
        ([[1.0, 3.0]], [[2, 1]])
        """
        points, index = self._new_features(X), self._index
        k = index.k if n_neighbors is None else n_neighbors
        check_enough_rows("n_neighbors", k, len(self._y))
        if k > index.k:  # index again, without the row of padding at the end
            index = NeighbourIndex(index.X[: len(self._y)], int(k), index.algorithm)
        distances, rows = find_neighbours(index, points)
        return distances[:, :k], rows[:, :k]


@dataclass(eq=False)
class KNeighborsClassifier(_Neighbours, ProbabilityClassifier):
    """Predicts the commonest class among the nearest training examples.

    `n_neighbors` is k, the number of examples that vote. Of two equally distant rows
    the earlier counts as nearer, and a tied vote goes to the tied class with the
    nearest member. `predict_proba` gives each class's share of the vote.

    `algorithm` changes the speed and never the answer. `"brute"` checks every row,
    `"kd_tree"` skips most of them if there are few features, and `"auto"` picks one
    from the size of the table. After `fit`, `algorithm_` says which is in use.

    >>> X, y = [[1], [2], [3], [8], [9]], ["low", "low", "low", "high", "high"]
    >>> model = KNeighborsClassifier(n_neighbors=3).fit(X, y)
    >>> model.predict([[0], [7]]).tolist()
    ['low', 'high']
    """

    def _predict(self, X: Floats) -> Ints:
        _, rows = find_neighbours(self._index, X)
        return running_vote(self._y[rows])[:, -1]  # who leads after the last vote

    def _predict_proba(self, X: Floats) -> Floats:
        _, rows = find_neighbours(self._index, X)
        votes = np.zeros((len(X), len(self.classes_)))
        for label in self._y[rows].T:
            votes[np.arange(len(X)), label] += 1
        return votes / self._index.k


@dataclass(eq=False)
class KNeighborsRegressor(_Neighbours, Regressor):
    """Predicts the average quantity of the nearest training examples.

    `n_neighbors` is k, the number of examples to average. `algorithm`, `algorithm_`
    and the rule for equally distant rows are as in `KNeighborsClassifier`.

    >>> model = KNeighborsRegressor(n_neighbors=2).fit([[1], [2], [9]], [10, 20, 90])
    >>> model.predict([[0]]).tolist()
    [15.0]
    """

    def _predict(self, X: Floats) -> Floats:
        _, rows = find_neighbours(self._index, X)
        return self._y[rows].mean(axis=1)
