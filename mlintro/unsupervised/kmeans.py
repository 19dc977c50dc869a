"""k-means, which finds groups in rows that have no labels: assign, average, repeat."""

import warnings
from dataclasses import dataclass

import numpy as np

from mlintro.core.base import Unsupervised
from mlintro.core.errors import ConvergenceWarning
from mlintro.core.features import as_features
from mlintro.core.frames import has_columns
from mlintro.core.numbers import as_numbers
from mlintro.core.progress import progress
from mlintro.core.settings import as_random, check_choice, check_number, check_whole
from mlintro.core.types import Data, Floats, Ints, Seed
from mlintro.kernels.clusters import ClusterTotals, PreparedRows
from mlintro.kernels.distances import TIE


def lloyd(
    rows: PreparedRows, centres: Floats, max_iter: int, tolerance: float
) -> tuple[list[Floats], Ints, bool]:
    """Take turns: rows join their nearest centre, and centres move to their average.

    This is Lloyd's algorithm. It returns the centres at every step, each row's final
    cluster, and whether the centres came to rest.

    >>> rows = PreparedRows(np.array([[0.0], [2.0], [10.0]]))
    >>> history, labels, converged = lloyd(rows, np.array([[0.0], [2.0]]), 9, 0)
    >>> [centres.ravel().tolist() for centres in history]
    [[0.0, 2.0], [0.0, 6.0], [1.0, 10.0], [1.0, 10.0]]
    """
    history, totals = [centres], ClusterTotals(rows, len(centres))
    labels = rows.nearest_centre(centres)  # assign
    for _ in range(max_iter):
        totals.update(labels)
        if not totals.sizes.all():
            totals.update(fill_empty_clusters(rows, centres, labels))
        centres = totals.origin + totals.sums / totals.sizes  # average, from the origin
        moves = centres - history[-1]
        history.append(centres)
        moved = np.vdot(moves, moves)  # the sum of their squares
        if moved:
            labels = rows.nearest_centre(centres)  # assign
        if moved <= tolerance and _sizes(labels, centres).all():
            return history, labels, True
    return history, labels, False


def fill_empty_clusters(rows: PreparedRows, centres: Floats, labels: Ints) -> Ints:
    """Give each empty cluster the row farthest from its centre, unless it is alone.

    >>> rows = PreparedRows(np.array([[0.0], [1.0], [5.0]]))
    >>> fill_empty_clusters(rows, np.array([[1.0], [99]]), np.array([0, 0, 0])).tolist()
    [0, 0, 1]
    """
    labels, squares = labels.copy(), rows.squared_distances(centres, labels)
    for empty in np.flatnonzero(_sizes(labels, centres) == 0):
        squares[_sizes(labels, centres)[labels] == 1] = -1
        row = (squares >= squares.max() * (1 - TIE)).argmax()  # the earlier in a tie
        labels[row] = empty
        # Its duplicates now have a centre too, and must not fill the next cluster.
        squares[(rows.X[row] == rows.X).all(axis=1)] = 0
    return labels


def kmeans_plusplus(
    rows: PreparedRows, k: int, random: "np.random.RandomState"
) -> Floats:
    """k-means++: start from rows picked at random, favouring those far from the rest.

    >>> rows = PreparedRows(np.array([[0.0], [0.0], [0.0], [9.0]]))
    >>> kmeans_plusplus(rows, 2, np.random.RandomState(0)).tolist()
    [[0.0], [9.0]]
    """
    chosen, draws = [random.randint(len(rows.X))], 2 + int(np.log(k))
    squares = rows.estimated_squares(np.array(chosen))[0]  # to the nearest centre
    while len(chosen) < k:
        # Draw a few rows, each with a chance in proportion to its squared distance.
        tickets = squares.cumsum(dtype=float)
        drawn = tickets.searchsorted(random.rand(draws) * tickets[-1])
        # Keep the one that leaves the rows closest to a centre: the first, if the
        # estimates cannot tell them apart.
        outcomes = rows.estimated_squares(drawn)
        inertias = np.minimum(outcomes, squares, out=outcomes).sum(axis=1)
        best = (inertias <= inertias.min() * (1 + 1e-5)).argmax()
        chosen.append(drawn[best])
        squares = outcomes[best]
    return rows.X[chosen]


@dataclass(eq=False)
class KMeans(Unsupervised):
    """Divides the rows into `n_clusters` groups, each gathered round a centre.

    `init` says where the centres start: `"k-means++"` spreads them out, `"random"`
    picks any rows, and a table with one row per centre puts them there. A bad start
    can end badly, so `n_init` starts several times and keeps the best; `"auto"` means
    10 times for `"random"` and otherwise once. A table is tried only once. The same
    `random_state` gives the same starts. `verbose=True` shows their progress.

    A run ends after `max_iter` steps, or once the centres' squared moves add up to no
    more than `tol` times the features' average variance. A centre left with no rows
    takes over the row that is farthest from its own centre.

    `fit` learns `cluster_centers_`, each row's group (`labels_`), and `inertia_`: the
    sum of the squared distances from rows to their centres. `history_[0]` holds the
    starting centres, and `history_[i]` the centres after step i of `n_iter_`.

    >>> model = KMeans(2, init=[[0], [2]]).fit([[0], [2], [10], [12]])
    >>> model.cluster_centers_.tolist(), model.labels_.tolist(), model.inertia_
    ([[1.0], [11.0]], [0, 0, 1, 1], 4.0)
    """

    _kind = "clusterer"

    n_clusters: int = 8
    init: Data = "k-means++"
    n_init: int | str = "auto"
    max_iter: int = 300
    tol: float = 1e-4
    random_state: Seed = None
    verbose: bool = False

    def _fit(self, X: Floats) -> None:
        check_whole("n_clusters", self.n_clusters)
        check_whole("max_iter", self.max_iter)
        check_number("tol", self.tol, at_least=0)
        _check_enough_different_rows(X, int(self.n_clusters))
        rows, random = PreparedRows(X), as_random(self.random_state)
        tolerance = self.tol * rows.variance()

        self.inertia_ = np.inf
        for _ in progress(range(self._count_starts()), "Trying starts", self.verbose):
            start = self._starting_centres(rows, random)
            history, labels, converged = lloyd(rows, start, self.max_iter, tolerance)
            inertia = float(rows.squared_distances(history[-1], labels).sum())
            # The same clusters found again are no better, however the sum rounds.
            if inertia < self.inertia_ * (1 - 1e-12):
                self.inertia_, self.labels_ = inertia, labels
                self.history_, best_converged = np.array(history), converged
        self.cluster_centers_ = self.history_[-1].copy()
        self.n_iter_ = len(self.history_) - 1
        if not best_converged:
            warnings.warn(
                f"The centres were still moving after max_iter={self.max_iter} steps. "
                "Raise max_iter.",
                ConvergenceWarning,
                stacklevel=3,
            )

    def predict(self, X: Data) -> Ints:
        """For each row of X, the number of the nearest centre.

        >>> KMeans(2, init=[[0], [9]]).fit([[0], [9]]).predict([[7], [1]]).tolist()
        [1, 0]
        """
        return PreparedRows(self._new_features(X)).nearest_centre(self.cluster_centers_)

    def fit_predict(self, X: Data, y: Data = None) -> Ints:
        """Find the groups in X, and say which each row is in.

        >>> KMeans(2, init=[[0], [9]]).fit_predict([[0], [1], [9]]).tolist()
        [0, 0, 1]
        """
        return self.fit(X).labels_.copy()

    def _count_starts(self) -> int:
        if self.n_init != "auto":
            check_whole('n_init, unless it is "auto",', self.n_init)
        if not isinstance(self.init, str):
            return 1  # every run would be the same
        check_choice("init", self.init, ["k-means++", "random"])
        usual = 10 if self.init == "random" else 1
        return usual if self.n_init == "auto" else int(self.n_init)

    def _starting_centres(
        self, rows: PreparedRows, random: "np.random.RandomState"
    ) -> Floats:
        if not isinstance(self.init, str):
            return self._given_centres()
        if self.init == "random":
            return rows.X[random.choice(len(rows.X), self.n_clusters, replace=False)]
        return kmeans_plusplus(rows, int(self.n_clusters), random)

    def _given_centres(self) -> Floats:
        if has_columns(self.init):
            centres = as_features(self.init, vars(self).get("feature_names_in_"))
        else:
            centres = as_numbers(self.init, "init")
        if centres.shape != (self.n_clusters, self.n_features_in_):
            raise ValueError(
                f"init must have {self.n_clusters} rows (one for each of n_clusters) "
                f"of {self.n_features_in_} features, but its shape is {centres.shape}."
            )
        return centres


def _sizes(labels: Ints, centres: Floats) -> Ints:
    return np.bincount(labels, minlength=len(centres))


def _check_enough_different_rows(X: Floats, k: int) -> None:
    seen = set()
    for row in X:  # the first few usually settle it
        seen.add(tuple(row.tolist()))
        if len(seen) == k:
            return
    raise ValueError(
        f"n_clusters is {k}, but X has only {len(seen)} different rows "
        f"(n_samples={len(X)}). Ask for fewer groups."
    )
