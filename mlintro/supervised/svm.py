"""A support vector machine: the widest street between two classes.

The *street* is the strip between the classes, and its two edges are the *kerbs*. Each
example has a *side*: +1 in the first class, and −1 in the second. We want a score that
is +1 on the first class's kerb and −1 on the other. (With just two classes, the signs
are swapped when they are reported.) A point's score is

    the sum, over the examples, of weight × kernel, plus an intercept

where the *kernel* says how alike the point and the example are. Learning means finding
the weights. Each stays between 0 and C × side, and together they add up to 0.

An example's *residual* is its side minus that sum: how far its score is too low before
the intercept is added. If one example has a larger residual than another, passing it
some of the other's weight improves the street. We repeat that until the limits on the
weights leave nothing to gain. Those left with any weight are the *support vectors*.

Every pair of classes needs a street. To save time, the pairs are worked on in *stacks*:
arrays with one row for each pair. `mlintro.kernels` is another sense of the word: it
holds the package's quick arithmetic.
"""

import warnings
from dataclasses import dataclass
from functools import partial
from itertools import count, pairwise

import numpy as np

from mlintro.core.base import Classifier
from mlintro.core.errors import ConvergenceWarning
from mlintro.core.progress import progress
from mlintro.core.settings import check_choice, check_number, check_whole
from mlintro.core.types import Data, Floats, Ints
from mlintro.foundations.likeness import Kernel, LinearKernel, RBFKernel
from mlintro.kernels.batches import batches
from mlintro.kernels.class_pairs import pairs_of_classes
from mlintro.kernels.columns import middle_of
from mlintro.kernels.smo import movable, neediest
from mlintro.supervised.streets import Streets

LEAST_BIT = np.finfo(float).tiny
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

    The *support vectors* stand on their kerb, in the street or across it, and alone
    decide where the street goes. After `fit`, `support_` lists their rows, class by
    class, `support_vectors_` their features, `n_support_` how many each class has and
    `dual_coef_` their weights against each other class. `intercept_`, `n_iter_` (the
    steps taken) and, for "linear", `coef_` have one entry per pair of classes. As in
    scikit-learn, a pair's first class is positive, but with just two the second is.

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
        # pulls[c, i] is the size of example i's weight in its contest with class c.
        pulls = np.zeros((n_classes, len(X)))
        self._intercepts, self._steps = np.zeros((2, n_classes, n_classes))
        for first, second, rows, sides in pairs_of_classes(y, X.shape[1]):
            streets = Streets(centred.take(rows, axis=0), sides, self._kernel, self.C)
            self._intercepts[first, second], finished = self._widen(streets)
            self._steps[first, second], settled = streets.steps, settled and finished
            # Record each weight under the class that it was up against.
            rivals, used = np.where(sides > 0, second, first), streets.weights != 0
            pulls[rivals[used], rows[used]] = np.abs(streets.weights[used])

        support = np.flatnonzero(pulls.any(axis=0))
        self.support_ = support[y[support].argsort(kind="stable")]
        self.support_vectors_, self._pulls = X[self.support_], pulls[:, self.support_]
        self.n_support_ = np.bincount(y[support], minlength=n_classes)
        if not settled:
            advice = UNFINISHED.format(self._steps.max())
            warnings.warn(advice, ConvergenceWarning, stacklevel=3)

    def _widen(self, stack: Streets) -> tuple[Floats, bool]:
        """Learn the weights. Return the intercepts, and whether the streets settled."""
        n_rows = stack.X.shape[1]
        max_steps = self.max_iter if self.max_iter > 0 else 100_000 + 100 * n_rows
        for _ in progress(count(), "Widening the street", self.verbose):
            # 1. The residuals of examples that can take weight, and that can give it.
            takers, givers = movable(stack.weights, stack.residuals, *stack.limits)
            top, bottom = takers.max(axis=1), givers.min(axis=1)
            # 2. Stop when no taker is much above a giver, or rounding is a quarter of
            # the way from the middle to a kerb.
            gap, rounding = (top - bottom).max(), stack.rounding()
            target = max(self.tol, rounding)
            if gap < target or rounding > 0.25 or stack.steps >= max_steps:
                break
            # 3. The learning: pass weight from givers to takers, the neediest first.
            stack.improve(neediest(takers, givers), gap, target, max_steps)
        # Everyone on a kerb now has the same residual, which the intercept makes up.
        return (top + bottom)[:, np.newaxis] / 2, max(gap, rounding) < self.tol

    def _predict(self, X: Floats) -> Ints:
        """Score each pair of classes, and choose the class that wins the most pairs."""
        votes = (_votes(self._scores(part)) for part in self._in_batches(X))
        return np.hstack([each.argmax(axis=0) for each in votes])

    def _scores(self, X: Floats) -> Floats:
        """`scores[a, b]` holds each row's score for class a against class b."""
        totals = self._totals(X - self._centre)
        totals += self._intercepts[:, :, np.newaxis]
        return totals - totals.swapaxes(0, 1)  # a's pull, minus b's

    def _totals(self, centred: Floats) -> Floats:
        """`totals[a, b]` is the sum of pull × kernel for a's examples against b."""
        kernel, vectors = self._kernel(centred), self.support_vectors_ - self._centre
        classes = [slice(*ends) for ends in pairwise([0, *self.n_support_.cumsum()])]
        return np.array([kernel.totals(vectors[i], self._pulls[:, i]) for i in classes])

    def _in_batches(self, X: Floats) -> list[Floats]:
        """A few rows at a time, since each needs a score for every pair of classes."""
        width = len(self.classes_) ** 2 + 128
        return [X[rows] for rows in batches(len(X), width, at_once=2**19)]

    def decision_function(self, X: Data) -> Floats:
        """How far each row of X is across the street: 0 in the middle, ±1 at a kerb.

        Positive means the second class in `classes_`. With more than two classes,
        each gets a column: its votes, nudged by less than 1/3 for how clear they were.
        """
        parts = map(self._scores, self._in_batches(self._new_features(X)))
        if len(self.classes_) == 2:
            return np.hstack([scores[1, 0] for scores in parts])
        return np.hstack([_votes(scores) + _nudges(scores) for scores in parts]).T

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
        return _by_pair(self._intercepts) - shift

    @property
    def n_iter_(self) -> Ints:
        """The steps taken for each pair of classes. A stack takes them together."""
        self._check_fitted()
        return np.abs(_by_pair(self._steps)).astype(np.intp)

    def _choose_kernel(self, X: Floats) -> Kernel:
        if self.kernel == "linear":
            return LinearKernel
        spread = X.shape[1] * float(X.var())
        scale = 1 / spread if spread > LEAST_BIT else 1.0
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


def _votes(scores: Floats) -> Ints:
    """How many of its pairs each class wins. A score of 0 goes to the later class."""
    # A class needs 0 to beat an earlier one, and the least bit more for a later one.
    needed = np.tri(len(scores)).T[:, :, np.newaxis] * LEAST_BIT
    return (scores >= needed).sum(axis=1)


def _nudges(scores: Floats) -> Floats:
    total = scores.sum(axis=1)
    return total / (3 * (np.abs(total) + 1))


def _by_pair(table: Floats) -> Floats:
    """Each pair's entry as in scikit-learn: for its first class, unless there are 2."""
    a, b = np.triu_indices(len(table), 1) if len(table) > 2 else ([1], [0])
    return table[a, b] - table[b, a]
