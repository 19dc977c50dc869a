"""A random forest: many trees that make different mistakes, averaged."""

from dataclasses import dataclass
from itertools import chain
from typing import Any, ClassVar

import numpy as np

from mlintro.core.base import ProbabilityClassifier, Regressor
from mlintro.core.model import Model
from mlintro.core.progress import progress
from mlintro.core.settings import as_random, check_whole
from mlintro.core.types import Floats, Ints, Seed
from mlintro.kernels.batches import batches
from mlintro.kernels.threads import on_every_core
from mlintro.supervised.tree import (
    DecisionTreeClassifier,
    DecisionTreeRegressor,
    TreeGrower,
)
from mlintro.supervised.tree_nodes import Tree, predict_each

CUTS_AT_ONCE = 2**19  # small trees grow side by side, to give numpy plenty to do


def bootstrap(n_rows: int, random: "np.random.RandomState") -> Ints:
    """Draw as many rows as there are, putting each back: how often each one came up.

    >>> bootstrap(6, np.random.RandomState(0)).tolist()
    [1, 0, 0, 3, 1, 1]
    """
    return np.bincount(random.randint(n_rows, size=n_rows), minlength=n_rows)


@dataclass(eq=False)
class _Forest(Model):
    """What forests for classes and forests for quantities have in common."""

    _member: ClassVar[type[DecisionTreeClassifier | DecisionTreeRegressor]]

    n_estimators: int = 100
    max_depth: int | None = None
    min_samples_leaf: int = 1
    max_features: int | float | str | None = "sqrt"
    random_state: Seed = None
    verbose: bool = False

    def _fit(self, X: Floats, y: Ints | Floats) -> None:
        check_whole("n_estimators", self.n_estimators)
        grower = TreeGrower(X, self)
        self.max_features_ = grower.n_choices
        seeds = as_random(self.random_state).randint(2**31 - 1, size=self.n_estimators)

        def grow(batch: slice) -> list[Tree]:
            # With its own seed, a batch is the same whichever core grows it, and when.
            random = as_random(seeds[batch.start])
            draws = np.array([bootstrap(len(X), random) for _ in seeds[batch]])
            return grower.grow(y, draws, random)

        together = self.n_estimators
        while together > 1 and together * len(X) * grower.n_choices > CUTS_AT_ONCE:
            together = (together + 1) // 2  # halves keep the cores evenly loaded
        jobs = batches(self.n_estimators, 1, together)
        trees = chain.from_iterable(on_every_core(grow, jobs))
        self.estimators_: list[Any] = [
            self._member.member_of(self, next(trees))
            for _ in progress(range(self.n_estimators), "Growing trees", self.verbose)
        ]

    def _average(self, X: Floats) -> Floats:
        trees = [model.tree_ for model in self.estimators_]

        def total(rows: slice) -> Any:
            return sum(predict_each(trees, X[rows]))

        totals = on_every_core(total, batches(len(X), 1, 2**14))
        return np.concatenate(list(totals)) / len(trees)

    @property
    def feature_importances_(self) -> Floats:
        """Each feature's share of the impurity removed, averaged over the trees."""
        self._check_fitted()
        total = np.sum([tree.feature_importances_ for tree in self.estimators_], axis=0)
        return total / (total.sum() or 1.0)


@dataclass(eq=False)
class RandomForestClassifier(_Forest, ProbabilityClassifier):
    """Averages the class probabilities of many decision trees.

    Two things make the trees differ. Each learns from its own random draw of the
    rows, and each of its questions may choose among only a few random features.

    - `n_estimators` is the number of trees.
    - `max_features` is how many features a question may choose from. The default,
      "sqrt", is the square root of the number of features.
    - `max_depth` and `min_samples_leaf` limit each tree, as in
      `DecisionTreeClassifier`. A row drawn twice counts once towards a leaf's size.
    - `random_state` seeds the draws, and `verbose` shows a progress bar.

    The trees grow on all of the processor's cores. How many there are makes no
    difference to the result.

    After `fit`, `estimators_` lists the trees, each a `DecisionTreeClassifier`, and
    `feature_importances_` is the average of theirs.

    >>> X, y = [[1], [2], [3], [7], [8], [9]], ["small"] * 3 + ["large"] * 3
    >>> forest = RandomForestClassifier(random_state=0).fit(X, y)
    >>> forest.predict([[0], [10]]).tolist(), len(forest.estimators_)
    (['small', 'large'], 100)
    """

    _member = DecisionTreeClassifier

    def _predict_proba(self, X: Floats) -> Floats:
        return self._average(X)


@dataclass(eq=False)
class RandomForestRegressor(_Forest, Regressor):
    """Averages the predictions of many trees, each a `DecisionTreeRegressor`.

    Its settings and what it learns are those of `RandomForestClassifier`, except that
    by default a question may choose from all the features.

    >>> X, y = [[1], [2], [3], [7], [8], [9]], [10, 10, 10, 50, 50, 50]
    >>> forest = RandomForestRegressor(random_state=0).fit(X, y)
    >>> forest.predict([[0], [10]]).round(-1).tolist()
    [10.0, 50.0]
    """

    _member = DecisionTreeRegressor

    max_features: int | float | str | None = 1.0

    def _predict(self, X: Floats) -> Floats:
        return self._average(X)[:, 0]
