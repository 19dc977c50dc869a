"""The lasso: least squares, with a price on the size of each weight.

The errors pull on each weight, and the price pulls it back towards 0 with a steady
force, `alpha`. A weight that is pulled less hard than that stays at exactly 0.
"""

import warnings
from dataclasses import dataclass

import numpy as np

from mlintro.core.errors import ConvergenceWarning
from mlintro.core.settings import check_number, check_whole
from mlintro.core.types import Floats
from mlintro.kernels.signed_step import signed_newton_step
from mlintro.supervised.linear import LinearModel, best_weights


def soft_threshold(pull: float, alpha: float) -> float:
    """What is left of a pull once `alpha` has held it back; 0 if it was weaker.

    >>> soft_threshold(5, 2), soft_threshold(-5, 2), soft_threshold(1, 2)
    (3, -3, 0)
    """
    return pull - max(-alpha, min(pull, alpha))


def coordinate_descent(
    products: Floats, pulls: Floats, weights: Floats, alpha: float
) -> None:
    """Give each weight in turn its best value, and keep the `pulls` up to date.

    `products` holds the average product of each pair of features.

    >>> pulls, weights = np.array([5.0, 1.0]), np.zeros(2)
    >>> coordinate_descent(np.eye(2), pulls, weights, alpha=2)
    >>> weights.tolist(), pulls.tolist()
    ([3.0, 0.0], [2.0, 1.0])
    """
    for j, weight in enumerate(weights.tolist()):
        square = products.item(j, j)
        best = soft_threshold(pulls.item(j) + square * weight, alpha) / square
        if best != weight:
            weights[j] = best
            pulls -= (best - weight) * products[j]


@dataclass(eq=False)
class Lasso(LinearModel):
    """Linear regression that sets the weights of its least useful features to 0.

    `fit` finds the weights, `coef_`, with the smallest sum of half the mean squared
    error and `alpha` times the total of their sizes. A larger `alpha` keeps fewer
    features, and `alpha=0` is plain linear regression. The starting value,
    `intercept_`, pays nothing; with `fit_intercept=False` it is 0.

    Standardise the features first, or the price of a weight depends on its units.

    The search ends when the pull on every weight is balanced to within the share
    `tol` of `alpha`, or with a warning after `max_iter` rounds. `n_iter_` holds the
    number it took.

    >>> X, y = [[-1, 1], [-1, -1], [1, 1], [1, -1]], [7.5, 6.5, 13.5, 12.5]
    >>> Lasso(alpha=1).fit(X, y).coef_.round(6).tolist()
    [2.0, 0.0]
    """

    alpha: float = 1.0
    fit_intercept: bool = True
    max_iter: int = 1000
    tol: float = 1e-4

    def _weights(self, X: Floats, y: Floats, means: Floats) -> Floats:
        check_number("alpha", self.alpha, at_least=0)
        check_number("tol", self.tol, at_least=0)
        check_whole("max_iter", self.max_iter)
        alpha, weights, self.n_iter_ = float(self.alpha), np.zeros(X.shape[1]), 0
        if alpha == 0:
            return best_weights(X, y, means)
        pulls = y @ X / len(X)
        rounding = 1e-13 * np.sqrt(np.vecdot(X.T, X.T)) * np.sqrt(y @ y) / len(X)
        tolerance = self.tol * alpha + rounding
        while self.n_iter_ < self.max_iter:
            self.n_iter_ += 1
            excess = _imbalance(pulls, weights, alpha) - tolerance
            if excess.max() <= 0:
                return weights
            # Most weights stay at 0, so take on only the keenest few newcomers. No
            # more weights than there are rows are ever needed.
            active = weights != 0
            count = np.count_nonzero(active)
            room = min(max(len(X) - count, 5), 40 + count)
            keenest = np.argsort(np.where(active, 0, -excess), kind="stable")[:room]
            active[keenest] |= excess[keenest] > 0
            columns = X if active.all() else X[:, active]
            weights[active] = _improve(columns, pulls[active], weights[active], alpha)
            pulls = (y - columns.dot(weights[active])) @ X / len(X)
        _warn_unfinished(self.max_iter)
        return weights


def _imbalance(pulls: Floats, weights: Floats, alpha: float) -> Floats:
    """How far the pull on each weight is from being cancelled by the price."""
    # At 0 the price can resist any pull up to alpha, in either direction.
    return np.abs(pulls - alpha * np.sign(weights)) - alpha * (weights == 0)


def _improve(X: Floats, pulls: Floats, weights: Floats, alpha: float) -> Floats:
    """Move the weights one at a time, and then all together."""
    products = X.T @ X / len(X)
    coordinate_descent(products, pulls, weights, alpha)
    # While no weight changes sign, the loss is a plain bowl: jump to its bottom.
    return signed_newton_step(weights, products, pulls - alpha * np.sign(weights))


def _warn_unfinished(max_iter: int) -> None:
    warnings.warn(
        f"Lasso had not settled after max_iter={max_iter} rounds. Standardise the "
        "features with StandardScaler, or raise max_iter or alpha.",
        ConvergenceWarning,
        stacklevel=5,
    )
