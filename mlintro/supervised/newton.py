"""How logistic regression finds its weights: gradient, Hessian, step.

Gradient descent knows only the slope of the loss, its *gradient*. Newton's method also
measures how that slope changes, the *Hessian*, and steps straight to the bottom of the
bowl that has both. The loss is not quite such a bowl, so it takes a few steps.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

import numpy as np

from mlintro.core.types import Floats, Ints
from mlintro.foundations.class_scores import cross_entropy, cross_entropy_gradient
from mlintro.kernels.line_search import largest_change, line_search
from mlintro.kernels.newton_step import NewtonSolver, uncertainty


@dataclass(eq=False)
class Loss:
    """The loss of logistic regression on one table, as a function of the weights.

    The weights have a row for each score and a column for each column of `X`. Each
    row's loss counts `importance` times, and `penalty` is what each column's weights
    are charged for being large.

    >>> loss = Loss(np.ones((2, 1)), np.array([0, 1]), np.ones((2, 1)), np.zeros(1))
    >>> round(loss.total(np.zeros((1, 1)), np.zeros((2, 1))), 3)
    1.386
    """

    X: Floats
    y: Ints
    importance: Floats
    penalty: Floats

    def scores(self, weights: Floats) -> Floats:
        """Each row's scores."""
        return (weights @ self.X.T).T  # X @ weights.T, but stored by columns

    def total(self, weights: Floats, scores: Floats) -> float:
        """The loss, penalty included."""
        charge = np.vdot(self.penalty * weights, weights) / 2
        return float(cross_entropy(scores, self.y) @ self.importance[:, 0] + charge)

    def gradient(self, weights: Floats, errors: Floats) -> Floats:
        """How fast the loss rises with each weight. An error is probability − truth."""
        return (self.importance * errors).T @ self.X + self.penalty * weights

    def hessian_times(self, errors: Floats, step: Floats) -> Floats:
        """How much the gradient would change over a small step of the weights."""
        change = self.scores(step)
        if len(step) == 1:  # the sigmoid's slope is p(1 − p)
            return self.gradient(step, change * uncertainty(errors))
        # A class's probability grows if its score gains on the average score. Measure
        # from the true class, or its probability near 1 would drown the others.
        change -= change[np.arange(len(self.y)), self.y, np.newaxis]
        change -= np.einsum("ik,ik->i", errors, change)[:, np.newaxis]
        return self.gradient(step, change * (errors + (errors < 0)))


def newton(
    loss: Loss, weights: Floats, tol: float, counts: Iterable[int]
) -> tuple[Floats, int, str]:
    """The best weights, the steps taken, and "settled", "separated" or "unfinished".

    >>> y = np.array([1] * 4 + [0] * 6)
    >>> loss = Loss(np.ones((10, 1)), y, np.ones((10, 1)), np.zeros(1))
    >>> weights, steps, ending = newton(loss, np.zeros((1, 1)), 1e-4, range(1, 9))
    >>> weights.round(4).tolist(), steps, ending
    ([[-0.4055]], 3, 'settled')
    """
    solver = NewtonSolver(loss.X, loss.importance, loss.penalty)
    scores, moved = loss.scores(weights), 1.0
    for count in counts:
        errors = cross_entropy_gradient(scores, loss.y)
        gradient = loss.gradient(weights, errors)
        hessian = partial(loss.hessian_times, errors)
        tolerance = min(max(moved, 0.01), 0.1)  # far from the bottom, roughly will do
        step = solver.solve(hessian, -gradient, errors, tolerance)
        change = loss.scores(step)
        moved = largest_change(scores, change, loss.y)
        if moved <= tol and tolerance <= 0.01:
            return weights + step, count, "settled"
        if not loss.penalty.any() and _runs_away(loss, gradient, step, change, moved):
            return weights, count, "separated"
        weights, scores = line_search(loss.total, weights, scores, step, change)
    return weights, count, "unfinished"


def _runs_away(
    loss: Loss, gradient: Floats, step: Floats, change: Floats, moved: float
) -> bool:
    """Scores that keep growing when there is nothing left to gain will never stop."""
    spent = -np.vdot(step, gradient) < 1e-11 * loss.importance.sum()
    return bool(spent and moved > 0.005 and np.abs(change).max() > 0.3)
