"""A support vector machine: the widest street between two classes.

Each example has a side, +1 or −1, and gets a weight between 0 and C × side. The
weights add up to 0, and the score of a point is the sum of weight × kernel over the
examples, plus an intercept. An example's *residual* is its side minus that sum.

The weights are the best possible once no example whose weight can rise has a larger
residual than one whose weight can fall. Until then, moving weight from the second to
the first improves the street. The kernels are in `foundations/likeness.py`.

Every pair of classes needs a street. To save time, pairs are worked on in *stacks*, so
each array in `_widest_streets` has one line for each pair.
"""

import warnings
from dataclasses import dataclass
from functools import partial
from itertools import count, pairwise, starmap

import numpy as np

from mlintro.core.base import Classifier
from mlintro.core.cells import EPSILON
from mlintro.core.errors import ConvergenceWarning
from mlintro.core.progress import progress
from mlintro.core.settings import check_choice, check_number, check_whole
from mlintro.core.types import Data, Floats, Ints
from mlintro.foundations.likeness import Kernel, LinearKernel, RBFKernel
from mlintro.kernels.batches import batches
from mlintro.kernels.class_pairs import pairs_of_classes
from mlintro.kernels.columns import middle_of
from mlintro.kernels.smo import WorkingSet, movable, neediest

Streets = tuple[Floats, Floats, int, bool]  # weights, intercepts, steps and "settled?"

UNFINISHED = (
    "SVC stopped after {:.0f} steps, before the street had settled. Standardise the "
    "features with StandardScaler, lower C, or raise max_iter or tol."
)


@dataclass(eq=False)
class SVC(Classifier):
    """Divides two classes by the widest street that it can lay between them.

    With more classes, every pair gets its own street and casts a vote. A tied vote
    goes to the first of the tied classes in `classes_`. Standardise the features
    first, because the street's width is a distance.

    - `C` is the price of an example that strays into the street or across it. A
      small C gives a wide, forgiving street, and a large one a narrow, strict one.
    - `kernel` is "linear" for a straight street or "rbf" for one that can bend.
    - `gamma` says how sharply "rbf" may bend. "scale" means 1 divided by the number
      of features and by the variance of all the values in X.
    - `tol` is how nearly the scores must settle before the search stops.
    - `max_iter` limits the steps for each pair of classes, with a warning if they
      run out. The default, −1, allows 100,000 steps and 100 more for each row.
    - `verbose` shows a progress bar.

    The *support vectors* are the examples on the kerb or beyond it, which alone
    decide where the street goes. After `fit`, `support_` lists their rows, class by
    class, `support_vectors_` their features, `n_support_` how many each class has and
    `dual_coef_` their weights against each other class. `intercept_`, `n_iter_` (the
    steps taken) and, for "linear", `coef_` have one entry per pair of classes.

    >>> X, y = [[0], [1], [3], [4]], ["benign"] * 2 + ["malignant"] * 2
    >>> model = SVC(kernel="linear").fit(X, y)
    >>> print(model.support_, model.coef_, model.intercept_)
    [1 2] [[1.]] [-2.]
    >>> model.decision_function([[1], [3], [5]]).round(6).tolist()
    [-1.0, 1.0, 3.0]
    """

    C: float = 1.0
    kernel: str = "rbf"
    gamma: float | str = "scale"
    tol: float = 1e-3
    max_iter: int = -1
    verbose: bool = False

    def _fit(self, X: Floats, y: Ints) -> None:
        self._check_settings()
        # Moving the origin changes no street, and saves digits when values are huge.
        self._kernel, self._centre = self._choose_kernel(X), middle_of(X)
        centred, n_classes, settled = X - self._centre, len(self.classes_), True
        pulls = np.zeros((n_classes, len(X)))  # weights without signs, by rival class
        self._offsets, self._steps = np.zeros((2, n_classes, n_classes))
        stacks, many = pairs_of_classes(y, X.shape[1]), self.verbose and n_classes > 2
        for a, b, rows, sides in progress(stacks, "Laying streets", verbose=many):
            streets = self._widest_streets(centred.take(rows, axis=0), sides)
            weights, self._offsets[a, b], self._steps[a, b], finished = streets
            rivals, used = np.where(sides > 0, b, a), weights != 0
            pulls[rivals[used], rows[used]] = np.abs(weights[used])
            settled &= finished

        support = np.flatnonzero(pulls.any(axis=0))
        self.support_ = support[y[support].argsort(kind="stable")]
        self.support_vectors_, self._pulls = X[self.support_], pulls[:, self.support_]
        self.n_support_ = np.bincount(y[support], minlength=n_classes)
        if not settled:
            advice = UNFINISHED.format(self._steps.max())
            warnings.warn(advice, ConvergenceWarning, stacklevel=3)

    def _widest_streets(self, X: Floats, sides: Floats) -> Streets:
        """A street for each pair in a stack. X holds a table of examples for each."""
        low, high = np.minimum(0, self.C * sides), np.maximum(0, self.C * sides)
        weights, residuals, steps = np.zeros(sides.shape), sides.copy(), 0
        max_steps = self.max_iter if self.max_iter > 0 else 100_000 + 100 * X.shape[1]
        sizes = np.vecdot(X, X) if self.kernel == "linear" else np.abs(sides)
        kernel, verbose = self._kernel(X), self.verbose and len(self.classes_) == 2
        for _ in progress(count(), "Widening the street", verbose):
            rising, falling = movable(weights, residuals, low, high)
            top, bottom = rising.max(axis=1), falling.min(axis=1)
            # Huge features or a huge C drown the residuals, even the kerbs at ±1.
            rounding = EPSILON * np.vecdot(np.abs(weights), sizes).max()
            gap, target = (top - bottom).max(), max(self.tol, rounding)
            if gap < target or rounding > 0.25 or steps >= max_steps:
                break
            part = X[rows := neediest(rising, falling)]
            everyone = part.shape == X.shape
            tables = (kernel if everyone else self._kernel(part)).table(part)
            lines = weights[rows], residuals[rows], low[rows], high[rows]
            work = WorkingSet(tables, *lines)
            # It is wasteful to polish a few weights while the rest are far from right.
            target = target if everyone else max(target, gap / 3)
            steps += work.improve(target, max_steps - steps)
            if not everyone:  # the others' residuals have changed too
                moved = (change := work.weights - weights[rows]).any(axis=0)
                points, change = part[:, moved], change[:, np.newaxis, moved]
                residuals -= kernel.totals(points, change)[:, 0]
            weights[rows], residuals[rows] = work.weights, work.residuals
        # The residuals of all the examples on a kerb have met, at the intercept.
        intercepts = (top + bottom)[:, np.newaxis] / 2
        return weights, intercepts, steps, max(gap, rounding) < self.tol

    def _predict(self, X: Floats) -> Ints:
        votes = map(_votes, map(self._leads, self._in_batches(X)))
        return np.hstack([each.argmax(axis=0) for each in votes])

    def _in_batches(self, X: Floats) -> list[Floats]:
        """A few rows at a time, since each needs a score for every pair of classes."""
        return [X[i] for i in batches(len(X), len(self.classes_) ** 2 + 128, 2**19)]

    def _leads(self, X: Floats) -> Floats:
        """`leads[a, b]` holds each row's score for class a against class b."""
        totals = self._totals(X - self._centre)
        totals += self._offsets[:, :, np.newaxis]
        return totals - totals.swapaxes(0, 1)

    def _totals(self, centred: Floats) -> Floats:
        """`totals[a, b]` is how hard a's support vectors pull each row away from b."""
        kernel, vectors = self._kernel(centred), self.support_vectors_ - self._centre
        classes = starmap(slice, pairwise([0, *self.n_support_.cumsum()]))
        return np.array([kernel.totals(vectors[i], self._pulls[:, i]) for i in classes])

    def decision_function(self, X: Data) -> Floats:
        """How far each row of X is across the street: 0 in the middle, ±1 at a kerb.

        Positive means the second class in `classes_`. With more than two classes,
        each gets a column: its votes, nudged by less than 1/3 for how clear they were.
        """
        parts = map(self._leads, self._in_batches(self._new_features(X)))
        if len(self.classes_) == 2:
            return np.hstack([leads[1, 0] for leads in parts])
        return np.hstack([_votes(leads) + _nudges(leads) for leads in parts]).T

    @property
    def dual_coef_(self) -> Floats:
        """Each support vector's weight against each of the other classes."""
        self._check_fitted()
        own = np.repeat(np.arange(len(self.classes_)), self.n_support_)
        rivals = np.arange(len(self.classes_) - 1)[:, np.newaxis]
        rivals = rivals + (rivals >= own)
        sides = np.sign(rivals - own) * (-1 if len(self.classes_) == 2 else 1)
        return sides * np.take_along_axis(self._pulls, rivals, axis=0) + 0.0

    @property
    def coef_(self) -> Floats:
        """The weight of each feature in the score. Only a linear kernel has these."""
        self._check_fitted()
        if self._kernel is not LinearKernel:
            raise AttributeError("Only an SVC with kernel='linear' has coef_.")
        return _by_pair(self._totals(np.eye(self.n_features_in_)))

    @property
    def intercept_(self) -> Floats:
        """The number that each pair of classes adds to its score."""
        self._check_fitted()
        shift = self.coef_ @ self._centre if self._kernel is LinearKernel else 0
        return _by_pair(self._offsets) - shift

    @property
    def n_iter_(self) -> Ints:
        """The steps taken for each pair of classes. A stack takes them together."""
        self._check_fitted()
        return np.abs(_by_pair(self._steps)).astype(np.intp)

    def _choose_kernel(self, X: Floats) -> Kernel:
        if self.kernel == "linear":
            return LinearKernel
        spread = X.shape[1] * float(X.var())
        scale = 1 / spread if spread > np.finfo(float).tiny else 1.0
        gamma = scale if self.gamma == "scale" else float(self.gamma)
        return partial(RBFKernel, gamma=gamma)

    def _check_settings(self) -> None:
        self._check_two_classes()
        check_number("C", self.C, above=0)
        check_choice("kernel", self.kernel, ["linear", "rbf"])
        check_number("tol", self.tol, above=0)
        if not (isinstance(self.gamma, str) and self.gamma == "scale"):
            check_number("gamma, if it is not 'scale',", self.gamma, above=0)
        if self.max_iter != -1:
            check_whole("max_iter, if it is not -1,", self.max_iter)


def _votes(leads: Floats) -> Ints:
    """How many of its pairs each class wins. A dead heat goes to the later class."""
    needed = np.tri(len(leads)).T[:, :, np.newaxis] * 1e-300
    return (leads >= needed).sum(axis=1)


def _nudges(leads: Floats) -> Floats:
    total = leads.sum(axis=1)
    return total / (3 * (np.abs(total) + 1))


def _by_pair(table: Floats) -> Floats:
    """Each pair's entry as in scikit-learn: for its first class, unless there are 2."""
    a, b = np.triu_indices(len(table), 1) if len(table) > 2 else ([1], [0])
    return table[a, b] - table[b, a]
