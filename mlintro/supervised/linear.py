"""Linear regression: the line, or flat surface, with the least squared error."""

from abc import abstractmethod
from dataclasses import dataclass

import numpy as np

from mlintro.core.base import Regressor
from mlintro.core.cells import EPSILON
from mlintro.core.settings import check_choice
from mlintro.core.types import Floats
from mlintro.kernels.columns import from_the_mean, largest_size
from mlintro.kernels.least_squares import least_squares


class LinearModel(Regressor):
    """A starting value, `intercept_`, plus a weight from `coef_` times each feature.

    Linear regression, ridge and the lasso differ only in how they choose the weights.

    >>> isinstance(LinearRegression(), LinearModel)
    True
    """

    fit_intercept: bool

    def _fit(self, X: Floats, y: Floats) -> None:
        check_choice("fit_intercept", self.fit_intercept, [True, False])
        # With an intercept, the best line passes through the average example.
        X, X_mean = self._centred(X)
        y, y_mean = self._centred(y[:, np.newaxis])
        self.coef_ = self._weights(X, y[:, 0], X_mean)
        self.intercept_ = float(y_mean[0] - X_mean @ self.coef_)

    def _predict(self, X: Floats) -> Floats:
        return self.intercept_ + X @ self.coef_  # @ multiplies in pairs, and adds up

    def _centred(self, X: Floats) -> tuple[Floats, Floats]:
        if self.fit_intercept:
            return from_the_mean(X)
        return X.copy(order="F"), np.zeros(X.shape[1])

    @abstractmethod
    def _weights(self, X: Floats, y: Floats, means: Floats) -> Floats:
        """The weights for X and y, from which their `means` have been taken away."""


@dataclass(eq=False)
class LinearRegression(LinearModel):
    """Predict a quantity as a starting value plus a weight times each feature.

    `fit` finds the weights, `coef_`, and the starting value, `intercept_`, with the
    smallest total squared error. With `fit_intercept=False` the starting value is 0.

    Sometimes many sets of weights fit equally well. Then a column that never changes
    leaves its work to the starting value, if there is one, and columns that repeat
    each other, in whatever units, each make an equal share of the prediction.

    >>> model = LinearRegression().fit([[1], [2], [3]], [12, 14, 16])
    >>> model.coef_.round(6).tolist(), round(model.intercept_, 6)
    ([2.0], 10.0)
    >>> model.predict([[10]]).round(6).tolist()
    [30.0]
    """

    fit_intercept: bool = True

    def _weights(self, X: Floats, y: Floats, means: Floats) -> Floats:
        return best_weights(X, y, means)


def best_weights(X: Floats, y: Floats, means: Floats) -> Floats:
    """Least squares, on columns brought to one size so that units cannot matter.

    At the best weights, a small change to any one of them leaves the error as it is.
    That gives an equation for each weight, and `least_squares` solves them together.
    X may be overwritten. `means` are what its columns were measured from.

    >>> best_weights(np.array([[-1e-9], [1e-9]]), np.array([-2.0, 2.0]), np.zeros(1))
    array([2.e+09])
    """
    size, rounding = largest_size(X), 4 * EPSILON * np.abs(means)
    varies = size > rounding  # or else the column counts as constant
    weights = np.zeros(len(size))
    if varies.any():
        columns = X if varies.all() else X[:, varies]
        size = 2.0 ** np.frexp(size[varies])[1]  # a power of 2 divides exactly
        columns /= size
        weights[varies] = least_squares(columns, y, rounding[varies] / size) / size
    return weights
