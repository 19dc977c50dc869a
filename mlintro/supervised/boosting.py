"""Gradient boosting: each small tree learns what the trees before it left over."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from mlintro.core.base import ProbabilityClassifier, Regressor
from mlintro.core.model import Model
from mlintro.core.progress import progress
from mlintro.core.settings import as_random, check_number, check_whole
from mlintro.core.types import Data, Floats, Ints, Labels, Seed
from mlintro.foundations.class_scores import (
    baseline_scores,
    class_probabilities,
    cross_entropy,
    cross_entropy_gradient,
)
from mlintro.kernels.batches import batches
from mlintro.kernels.threads import on_every_core
from mlintro.supervised.tree import DecisionTreeRegressor, TreeGrower
from mlintro.supervised.tree_nodes import Tree, predict_each


@dataclass(eq=False)
class _Boosting(Model, ABC):
    """The loop that both kinds share. A table of scores has a column per example."""

    n_estimators: int = 100
    learning_rate: float = 0.1
    max_depth: int | None = 3
    min_samples_leaf: int = 1
    max_features: int | float | str | None = None
    subsample: float = 1.0
    random_state: Seed = None
    verbose: bool = False

    def _boost(self, X: Floats, y: Data, first_guess: Floats) -> None:
        check_whole("n_estimators", self.n_estimators)
        check_number("learning_rate", self.learning_rate, at_least=0)
        check_number("subsample", self.subsample, above=0, at_most=1)
        grower = TreeGrower(X, self)
        random = as_random(self.random_state)
        shuffler = random if grower.n_choices < X.shape[1] else None
        self.first_guess_, self.learning_rate_ = first_guess, self.learning_rate
        self.n_estimators_, self.max_features_ = self.n_estimators, grower.n_choices
        self.estimators_ = np.empty((self.n_estimators, len(first_guess)), dtype=object)
        self.train_score_ = np.empty(self.n_estimators)
        used = np.arange(len(X)) < max(1, int(self.subsample * len(X)))

        correction = np.zeros((len(first_guess), len(X)))
        for stage in progress(range(self.n_estimators), "Boosting", self.verbose):
            if self.subsample < 1:
                used = used[random.permutation(len(X))]
            residuals = self._residuals(y, correction)
            draws = np.array([used] * len(residuals), dtype=np.intp)
            for k, tree in enumerate(grower.grow(residuals, draws, shuffler)):
                leaf = tree.leaves(X)
                self._adjust_leaves(tree, leaf[used], residuals[k][used])
                correction[k] += self.learning_rate * tree.value.take(leaf)
                self.estimators_[stage, k] = DecisionTreeRegressor.member_of(self, tree)
            self.train_score_[stage] = self._losses(y, correction)[used].mean()

    def _staged_scores(self, X: Floats) -> Iterator[Floats]:
        correction = np.zeros((len(self.first_guess_), len(X)))
        answers = predict_each([model.tree_ for model in self.estimators_.flat], X)
        for _ in self.estimators_:
            for k in range(len(correction)):
                correction[k] += self.learning_rate_ * next(answers)[:, 0]
            yield self.first_guess_ + correction

    def _scores(self, X: Floats) -> Floats:
        def last_stage(rows: slice) -> Floats:
            return deque(self._staged_scores(X[rows]), maxlen=1).pop()

        return np.hstack(list(on_every_core(last_stage, batches(len(X), 1, 2**13))))

    @property
    def feature_importances_(self) -> Floats:
        """Each feature's share of the impurity that all the trees removed."""
        self._check_fitted()
        trees = [model.tree_ for model in self.estimators_.flat]
        total = np.sum([t.impurity_removed(self.n_features_in_) for t in trees], axis=0)
        return total / (total.sum() or 1.0)

    @abstractmethod
    def _residuals(self, y: Data, correction: Floats) -> Floats: ...

    @abstractmethod
    def _losses(self, y: Data, correction: Floats) -> Floats: ...

    @abstractmethod
    def _adjust_leaves(self, tree: Tree, leaf: Ints, residuals: Floats) -> None: ...


@dataclass(eq=False)
class GradientBoostingRegressor(_Boosting, Regressor):
    """Predicts a quantity by adding up many small trees.

    It starts by guessing the mean. Then, again and again, it grows a tree to predict
    the residuals (what is still left over), and adds a little of that tree's answer.

    - `n_estimators` is the number of trees.
    - `learning_rate` is how much of each tree's answer is added, from 0 to 2.
    - `max_depth`, `min_samples_leaf` and `max_features` limit each tree, as in
      `DecisionTreeClassifier`.
    - `subsample` is the share of the rows, drawn afresh, that each tree learns from.
    - `random_state` seeds the draws. With all rows and features, nothing is random.
    - `verbose` shows a progress bar.

    After `fit`, `estimators_[i, 0]` is tree i, and `train_score_[i]` is the mean
    squared error just after it was added, on the rows that it learned from.

    >>> model = GradientBoostingRegressor(n_estimators=3, learning_rate=0.5)
    >>> model = model.fit([[1], [2]], [10, 26])
    >>> [guesses.tolist() for guesses in model.staged_predict([[1], [2]])]
    [[14.0, 22.0], [12.0, 24.0], [11.0, 25.0]]
    """

    def _fit(self, X: Floats, y: Floats) -> None:
        # Past 2, each step would overshoot by more than it mends.
        check_number("learning_rate", self.learning_rate, at_least=0, at_most=2)
        self._boost(X, y, first_guess=np.array([[y.mean()]]))

    def _residuals(self, y: Floats, correction: Floats) -> Floats:
        return (y - self.first_guess_) - correction

    def _losses(self, y: Floats, correction: Floats) -> Floats:
        return self._residuals(y, correction)[0] ** 2

    def _adjust_leaves(self, tree: Tree, leaf: Ints, residuals: Floats) -> None:
        """For squared error, a leaf's mean is already the best that it can say."""

    def _predict(self, X: Floats) -> Floats:
        return self._scores(X)[0]

    def staged_predict(self, X: Data) -> Iterator[Floats]:
        """The predictions after one tree, after two, and so on."""
        return (scores[0] for scores in self._staged_scores(self._new_features(X)))


@dataclass(eq=False)
class GradientBoostingClassifier(_Boosting, ProbabilityClassifier):
    """Predicts a class by adding up many small trees into a score for each class.

    Softmax turns the scores into probabilities. An example's residual for a class is
    1 if it belongs and 0 if not, minus that probability. Each stage grows a tree for
    each class; but two classes need only one, for the log-odds of the second.

    The settings are those of `GradientBoostingRegressor`. After `fit`,
    `estimators_[i]` holds stage i's trees, and `train_score_[i]` is the log loss just
    after it (doubled for two classes, as in scikit-learn).

    >>> X, y = [[1], [2], [5], [9]], ["small", "small", "middling", "big"]
    >>> GradientBoostingClassifier().fit(X, y).predict([[0], [10]]).tolist()
    ['small', 'big']
    """

    def _fit(self, X: Floats, y: Ints) -> None:
        self._check_two_classes()
        self._boost(X, y, baseline_scores(np.bincount(y))[:, np.newaxis])

    def _residuals(self, y: Ints, correction: Floats) -> Floats:
        return -cross_entropy_gradient((self.first_guess_ + correction).T, y).T

    def _losses(self, y: Ints, correction: Floats) -> Floats:
        losses = cross_entropy((self.first_guess_ + correction).T, y)
        return 2 * losses if len(self.classes_) == 2 else losses

    def _adjust_leaves(self, tree: Tree, leaf: Ints, residuals: Floats) -> None:
        """Make each leaf a Newton step: its gradient divided by its curvature."""
        miss, n_classes = np.abs(residuals), len(self.classes_)
        gradient = np.bincount(leaf, residuals, tree.node_count)
        curvature = np.bincount(leaf, miss * (1 - miss), tree.node_count)
        # Where the model is already certain, the curvature is 0 and there is no step.
        step = gradient / np.where(curvature > 1e-150, curvature, np.inf)
        if n_classes > 2:  # all the classes step at once, so each goes less far
            step *= (n_classes - 1) / n_classes
        tree.value[leaf, 0, 0] = step[leaf]

    def _predict_proba(self, X: Floats) -> Floats:
        return class_probabilities(self._scores(X).T)

    def decision_function(self, X: Data) -> Floats:
        """Each class's score for each row; with two classes, the second's log-odds."""
        scores = self._scores(self._new_features(X))
        return scores[0] if len(scores) == 1 else scores.T

    def staged_predict_proba(self, X: Data) -> Iterator[Floats]:
        """The probabilities after one stage, after two, and so on."""
        stages = self._staged_scores(self._new_features(X))
        return (class_probabilities(scores.T) for scores in stages)

    def staged_predict(self, X: Data) -> Iterator[Labels]:
        """The predicted labels after one stage, after two, and so on."""
        return (self.classes_[p.argmax(axis=1)] for p in self.staged_predict_proba(X))
