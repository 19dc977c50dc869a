"""Decision trees: a game of twenty questions, learned from examples.

To grow one, find the best question, split the examples by their answers, and repeat in
each group, or *node*. To predict, follow the answers to a node that asks nothing: a
*leaf*. `tree_splits.py` says what makes a question good, `kernels/cuts.py` tries them
all, and `tree_nodes.py` holds the result. `fit` and `predict` come from `core/base.py`:
they check the data, then call the methods here whose names begin with an underscore.
"""

import math
from dataclasses import dataclass
from numbers import Integral
from typing import Any, Protocol, Self, TypeAlias

import numpy as np

from mlintro.core.base import ProbabilityClassifier, Regressor
from mlintro.core.model import Model
from mlintro.core.settings import as_random, check_choice, check_number, check_whole
from mlintro.core.types import Data, Floats, Ints, Seed
from mlintro.kernels.cuts import NO_QUESTION, RankedColumns
from mlintro.kernels.nodes import Nodes
from mlintro.supervised.tree_nodes import NO_CHILD, Level, Tree, assemble
from mlintro.supervised.tree_splits import gini

Shuffler: TypeAlias = "np.random.RandomState | None"


class Limits(Protocol):
    """The settings that hold a tree back, in any model that grows trees."""

    max_depth: int | None
    min_samples_leaf: int
    max_features: int | float | str | None


class TreeGrower:
    """Grows any number of trees on the rows of X.

    Python is slow at visiting nodes one by one, so each turn of the loop does a whole
    level, and can do it for several trees at once.

    >>> from mlintro import DecisionTreeClassifier
    >>> grower = TreeGrower(np.array([[1.0], [2.0], [4.0]]), DecisionTreeClassifier())
    >>> [tree] = grower.grow(np.array([0, 0, 1]), draws=np.array([[1, 0, 2]]))
    >>> tree.threshold.tolist()
    [2.5, -2.0, -2.0]

    There the middle row counts 0 times, so the cut is halfway from 1 to 4. A −2 marks
    a leaf.
    """

    def __init__(self, X: Floats, limits: Limits) -> None:
        self.max_depth = len(X) if limits.max_depth is None else limits.max_depth
        self.min_leaf = limits.min_samples_leaf
        check_whole("max_depth", self.max_depth)
        check_whole("min_samples_leaf", self.min_leaf)
        self.n_choices = _count_choices(limits.max_features, X.shape[1])
        self.X, self.columns = X, RankedColumns(X)

    def grow(self, y: Data, draws: Ints, random: Shuffler = None) -> list[Tree]:
        """A tree for each row of `draws`, which says how often each example counts.

        `y` holds classes, as whole numbers, or else quantities. `random` shuffles the
        features; without it, they are tried in order.
        """
        n_classes = int(y.max()) + 1 if y.dtype.kind == "i" else None
        nodes = Nodes.roots(y, draws)
        levels: list[Level] = []
        while True:
            value, impurity = _describe(nodes, n_classes)
            # A node is left alone if it is pure, too small or too deep.
            looking = (impurity > 0) & (nodes.sizes >= 2 * self.min_leaf)
            looking &= len(levels) < self.max_depth
            feature, threshold = self._best_questions(nodes, looking, random)
            sizes, weights = nodes.sizes, nodes.weights
            levels.append(Level(feature, threshold, sizes, weights, value, impurity))
            asks = feature != NO_QUESTION
            if not np.count_nonzero(asks):
                return assemble(levels)
            # Examples at a leaf stop. The rest answer, and go down to a child.
            # This is X[row, feature] for each, with X read as one long row.
            answer = self.X.take(nodes.row * self.X.shape[1] + nodes.spread(feature))
            nodes = nodes.split(asks, answer_no=answer > nodes.spread(threshold))

    def _best_questions(self, nodes: Nodes, looking: Data, random: Shuffler) -> Data:
        """A feature and a threshold for each node that is `looking` for a question."""
        feature = np.full(len(looking), NO_QUESTION)
        threshold = feature.astype(float)
        # The features stand in a circle, and each node starts at its own place in it.
        circle, start = np.arange(self.X.shape[1]), np.zeros(len(feature), np.intp)
        if random is not None:
            random.shuffle(circle)
            start = random.randint(len(circle), size=len(start))
        # A node that none of its features can cut goes on to try the next few.
        steps = np.arange(len(circle))[:, np.newaxis]
        while len(steps) and np.count_nonzero(looking):
            choices = circle.take(start[looking] + steps[: self.n_choices], mode="wrap")
            feature[looking], threshold[looking] = self.columns.best_cuts(
                nodes.only(looking), choices, self.min_leaf
            )
            looking, steps = looking & (feature == NO_QUESTION), steps[self.n_choices :]
        return feature, threshold


def _describe(nodes: Nodes, n_classes: int | None) -> tuple[Floats, Floats]:
    """What each node would predict if it were a leaf, and its impurity."""
    if n_classes is None:
        mean, variance, _ = nodes.moments()
        return mean.reshape(-1, 1, 1), variance
    # Count the examples of each class in each node.
    cell = nodes.target * len(nodes.sizes) + nodes.node
    counts = np.bincount(cell, nodes.weight, n_classes * len(nodes.sizes))
    counts = counts.reshape(n_classes, -1)
    return (counts / nodes.weights).T[:, np.newaxis], gini(counts)


def _count_choices(max_features: Data, n: int) -> int:
    """How many of the n features a question may choose from."""
    if max_features is None or isinstance(max_features, str):
        named = {None: n, "sqrt": math.isqrt(n), "log2": max(1, int(math.log2(n)))}
        check_choice("max_features", max_features, list(named))
        return named[max_features]
    whole = isinstance(max_features, Integral)  # or else it is a share
    check_number("max_features", max_features, above=0, at_most=n if whole else 1)
    return int(max_features) if whole else max(1, int(max_features * n))


@dataclass(eq=False)
class _DecisionTree(Model):
    """What trees for classes and trees for quantities have in common."""

    max_depth: int | None = None
    min_samples_leaf: int = 1
    max_features: int | float | str | None = None
    random_state: Seed = None

    def _fit(self, X: Floats, y: Ints | Floats) -> None:
        grower = TreeGrower(X, self)
        # Making a source of random numbers is slow, so an unused seed is only checked.
        if not isinstance(self.random_state, np.random.RandomState | None):
            check_whole("random_state", self.random_state, at_least=0)
        random = as_random(self.random_state) if grower.n_choices < X.shape[1] else None
        every_row_once = np.ones((1, len(X)), dtype=np.intp)
        self.tree_: Tree = grower.grow(y, every_row_once, random)[0]  # a list of one
        self.max_features_ = grower.n_choices

    @classmethod
    def member_of(cls, ensemble: Any, tree: Tree) -> Self:
        """A tree that a forest or boosting grew, as a model that can be used alone."""
        model = cls(ensemble.max_depth, ensemble.min_samples_leaf)
        model.max_features = ensemble.max_features
        for name in vars(ensemble).keys() & {"n_features_in_", "feature_names_in_"}:
            setattr(model, name, getattr(ensemble, name))
        if isinstance(model, DecisionTreeClassifier):
            model.classes_ = ensemble.classes_
        model.tree_, model.max_features_ = tree, ensemble.max_features_
        return model

    @property
    def feature_importances_(self) -> Floats:
        """Each feature's share of the impurity removed; all 0 if none was."""
        self._check_fitted()
        removed = self.tree_.impurity_removed(self.n_features_in_)
        return removed / (removed.sum() or 1.0)

    def get_depth(self) -> int:
        """The most questions that any row can be asked."""
        self._check_fitted()
        return int(self.tree_.depth.max())

    def get_n_leaves(self) -> int:
        """The number of leaves, which is the number of rules."""
        self._check_fitted()
        return int(np.count_nonzero(self.tree_.children_left == NO_CHILD))


@dataclass(eq=False)
class DecisionTreeClassifier(_DecisionTree, ProbabilityClassifier):
    """Predicts a class by asking yes-or-no questions, each about one feature.

    A question sets a feature against a threshold: "is the area at most 800?" Starting
    with all the examples, it picks the question that leaves the two sides least mixed
    (by Gini impurity, the chance that two random draws differ in class), then does the
    same on each side. A group becomes a leaf when it holds one class, when its rows
    are identical, or at a limit:

    - `max_depth` is the most questions asked in a row. None means no limit.
    - `min_samples_leaf` is the fewest training rows that a leaf may hold.
    - `max_features` is how many features, drawn at random, each question may choose
      from: a number, a share such as 0.5, "sqrt", "log2", or None for all of them.
      If none of those can divide the group, more are drawn.
    - `random_state` seeds those draws. With all the features, nothing is random.

    A threshold lies halfway between two training values. Of equally good questions,
    the one about the earliest column (or the first drawn) wins, then the one with the
    lowest threshold. A leaf predicts its commonest class; if several are level, the
    first of them in `classes_`.

    After `fit`, `tree_` holds the nodes, `max_features_` is the number of features
    drawn, and `feature_importances_` gives each feature's share of the impurity that
    the questions removed.

    >>> X, y = [[400], [600], [1000], [1400]], ["benign"] * 2 + ["malignant"] * 2
    >>> model = DecisionTreeClassifier().fit(X, y)
    >>> model.predict([[799], [801]]).tolist()
    ['benign', 'malignant']
    >>> model.get_depth(), model.get_n_leaves()
    (1, 2)
    """

    def _predict_proba(self, X: Floats) -> Floats:
        return self.tree_.predict(X)  # each class's share of the row's leaf


@dataclass(eq=False)
class DecisionTreeRegressor(_DecisionTree, Regressor):
    """Predicts a quantity by asking yes-or-no questions, each about one feature.

    A leaf predicts the mean of its examples, and the best question is the one that
    leaves the least squared error. Its settings, its rule for ties and what it learns
    are those of `DecisionTreeClassifier`, with variance in place of Gini impurity.

    >>> X, y = [[50], [60], [100], [120]], [200, 220, 390, 410]
    >>> DecisionTreeRegressor(max_depth=1).fit(X, y).predict([[70], [90]]).tolist()
    [210.0, 400.0]
    """

    def _predict(self, X: Floats) -> Floats:
        return self.tree_.predict(X)[:, 0]
