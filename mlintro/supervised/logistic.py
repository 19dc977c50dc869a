"""Logistic regression: a weighted sum of the features, turned into a probability.

`sigmoid`, `softmax` and the loss are in `foundations/class_scores.py`. The book goes
down that loss by `gradient_descent`; this model reaches the same bottom in fewer steps,
by the method in `newton.py`.
"""

import warnings
from dataclasses import dataclass
from typing import Any

import numpy as np

from mlintro.core.base import ProbabilityClassifier
from mlintro.core.errors import ConvergenceWarning
from mlintro.core.progress import progress
from mlintro.core.settings import as_random, check_choice, check_number, check_whole
from mlintro.core.types import Data, Floats, Ints
from mlintro.foundations.class_scores import (
    baseline_scores,
    best_class,
    class_probabilities,
)
from mlintro.kernels.columns import even_columns
from mlintro.supervised.newton import Loss, newton

ADVICE = {
    "separated": (
        "Perfect separation: a straight boundary splits some or all of these examples "
        "from the other classes with no mistakes. With no penalty, larger weights then "
        "always fit better, so there is no best answer, and the probabilities are "
        "overconfident. Use a penalty, such as C=1."
    ),
    "unfinished": (
        "LogisticRegression had not settled after max_iter={} steps. Raise max_iter, "
        "or strengthen the penalty with a smaller C."
    ),
}


@dataclass(eq=False)
class LogisticRegression(ProbabilityClassifier):
    """Give each class a score that is a weighted sum of the features.

    With two classes there is one score, for the second of `classes_`, and `sigmoid`
    turns it into a probability: 1 / (1 + e^−score). With more, each has a score, and
    `softmax` does. A row's loss is −log of the probability given to its true class,
    and `fit` finds the weights with the smallest total of loss and penalty. `coef_`
    holds a row of weights for each score, and `intercept_` the value it starts from.

    Large weights pay a penalty: the sum of their squares, divided by 2 × `C`. So a
    smaller `C` makes a more cautious model, and `C=np.inf` means no penalty.

    `class_weight="balanced"` makes every class count as much in the loss, however
    rare it is. More of the rare class is then caught, at the price of more false
    alarms, and the probabilities are those of a world where the classes are equally
    common. A dict such as `{"fraud": 10}` says how many times a class's rows count.

    The search ends when a step changes no score by more than the share `tol`, or
    with a warning after `max_iter` steps. `n_iter_` holds the number it took, and
    `verbose=True` shows its progress. Columns that repeat each other share their
    weight, and one that never changes gets 0.

    >>> hours, result = [[1], [2], [3], [4]], ["fail", "pass", "fail", "pass"]
    >>> model = LogisticRegression().fit(hours, result)
    >>> model.predict([[5]]).tolist(), model.predict_proba([[5]]).round(2).tolist()
    (['pass'], [[0.24, 0.76]])
    """

    C: float = 1.0
    tol: float = 1e-4
    max_iter: int = 100
    verbose: bool = False
    class_weight: str | dict[Any, float] | None = None

    def decision_function(self, X: Data) -> Floats:
        """Each row's score: one number with two classes, otherwise one per class."""
        scores = self._scores(self._new_features(X))
        return scores[:, 0] if scores.shape[1] == 1 else scores

    def _scores(self, X: Floats) -> Floats:
        return self.intercept_ + (self.coef_ @ X.T).T

    def _predict_proba(self, X: Floats) -> Floats:
        return class_probabilities(self._scores(X))

    def _predict(self, X: Floats) -> Ints:
        return best_class(self._scores(X))

    def _fit(self, X: Floats, y: Ints) -> None:
        check_number("C", self.C, above=0, infinite=True)
        check_number("tol", self.tol, at_least=0)
        check_whole("max_iter", self.max_iter)
        self._check_two_classes()
        # Rescale the columns, and the penalty of 1/C to match. The table gains a first
        # column of 1s, whose weight is the intercept and pays no penalty.
        table, middle, size = even_columns(X, smallest=self.C**-0.5)
        penalty = np.append(0, (self.C**-0.5 / size) ** 2)
        loss = Loss(table, y, self._class_weights(y)[y, np.newaxis], penalty)
        turns = progress(range(1, self.max_iter + 1), "Fitting", self.verbose)
        tol = max(self.tol, 1e-10)  # any finer would be chasing rounding error
        # Step downhill, as far each time as the loss's slope and curvature suggest.
        weights, steps, ending = newton(loss, _first_guess(loss), tol, turns)
        self.coef_ = weights[:, 1:] / size
        self.intercept_ = weights[:, 0] - self.coef_ @ middle
        self.n_iter_ = np.array([steps])
        if ending != "settled":
            advice = ADVICE[ending].format(self.max_iter)
            warnings.warn(advice, ConvergenceWarning, stacklevel=3)

    def _class_weights(self, y: Ints) -> Floats:
        """How many times a row of each class counts."""
        if isinstance(self.class_weight, dict):
            return _listed_weights(self.class_weight, self.classes_.tolist())
        check_choice("class_weight", self.class_weight, [None, "balanced"])
        counts = np.bincount(y)
        return counts.mean() / counts if self.class_weight else np.ones(len(counts))


def _listed_weights(listed: dict[Any, float], classes: list[Any]) -> Floats:
    for label, weight in listed.items():
        check_choice("A class in class_weight", label, classes)
        check_number(f"class_weight[{label!r}]", weight, above=0)
    return np.array([listed.get(label, 1) for label in classes], dtype=float)


def _first_guess(loss: Loss) -> Floats:
    """Start from how common each class is, and on a long table from a sample too."""
    intercepts = baseline_scores(np.bincount(loss.y, loss.importance[:, 0]))
    weights = np.outer(intercepts, np.arange(loss.X.shape[1]) == 0)
    long = len(loss.y) >= 1000 * max(weights.size, 10)
    return _fit_a_sample(loss, weights) if long else weights


def _fit_a_sample(loss: Loss, weights: Floats) -> Floats:
    """One row in twenty gets most of the way, for little."""
    rows = np.sort(as_random(0).randint(len(loss.y), size=len(loss.y) // 20))
    # A little extra penalty keeps the weights modest where the sample says little.
    X, penalty = loss.X.T.take(rows, axis=1).T, loss.penalty / 20 + 0.01
    sample = Loss(X, loss.y[rows], loss.importance[rows], penalty)
    return newton(sample, weights, 0.01, range(6))[0]
