"""Putting every feature on one scale, so that none counts for more by its units."""

from dataclasses import dataclass
from math import isqrt

import numpy as np

from mlintro.core.base import Transformer
from mlintro.core.cells import LARGEST
from mlintro.core.settings import check_choice, check_number
from mlintro.core.types import Data, Floats
from mlintro.kernels.batches import row_blocks
from mlintro.kernels.columns import mean_and_variance


def standardise(X: Floats, mean: Floats, deviation: Floats) -> Floats:
    """How many standard deviations each value lies above the mean.

    >>> standardise(np.array([40, 50, 75]), mean=50, deviation=10).tolist()
    [-1.0, 0.0, 2.5]
    """
    return (X - mean) / deviation


def min_max(X: Floats, smallest: Floats, span: Floats) -> Floats:
    """How far each value lies along the way from the smallest (0) to the largest (1).

    `span` is the largest value minus the smallest.

    >>> min_max(np.array([20, 30, 60]), smallest=20, span=40).tolist()
    [0.0, 0.25, 1.0]
    """
    return (X - smallest) / span


def _extreme(pick: np.ufunc, X: Floats) -> Floats:
    """Each column's smallest value, or its largest, as `pick` chooses."""
    # numpy is slow going down columns, so fold the table into one block of rows first.
    height = isqrt(len(X))
    blocks = X[len(X) % height :].reshape(-1, height, X.shape[1])
    return pick.reduce(pick(X[:height], pick.reduce(blocks)))


def _divisor(spread: Floats, size: Floats) -> Floats:
    """The spread, or 1 where it is only rounding, as between 0.1 + 0.2 and 0.3."""
    rounding = np.maximum(4 * np.spacing(np.abs(size)), 1 / LARGEST)
    return np.where(spread > rounding, spread, 1.0)


@dataclass(eq=False)
class StandardScaler(Transformer):
    """Shifts and stretches each column to have mean 0 and standard deviation 1.

    Set `with_mean=False` to skip the shift, or `with_std=False` to skip the stretch.

    `fit` learns each column's mean (`mean_`), its variance (`var_`) and what to divide
    by (`scale_`): the standard deviation, or 1 for a column that never changes. New
    rows are scaled with those same numbers.

    >>> scaler = StandardScaler().fit([[40], [60]])
    >>> scaler.mean_.tolist(), scaler.scale_.tolist()
    ([50.0], [10.0])
    >>> scaler.transform([[40], [75]]).tolist()
    [[-1.0], [2.5]]
    """

    with_mean: bool = True
    with_std: bool = True

    _layout = "K"

    def _fit(self, X: Floats) -> None:
        check_choice("with_mean", self.with_mean, [True, False])
        check_choice("with_std", self.with_std, [True, False])
        self.mean_, self.var_ = mean_and_variance(X)
        deviation = _divisor(np.sqrt(self.var_), self.mean_)
        self.scale_ = deviation if self.with_std else np.ones_like(deviation)
        self._shift = self.mean_ if self.with_mean else np.zeros_like(deviation)

    def _transform(self, X: Floats) -> Floats:
        scaled = np.empty_like(X)
        for rows in row_blocks(X):  # so that no table-sized working copy is needed
            scaled[rows] = standardise(X[rows], self._shift, self.scale_)
        return scaled

    def inverse_transform(self, X: Data) -> Floats:
        """Turn scaled values back into the original units.

        >>> StandardScaler().fit([[40], [60]]).inverse_transform([[2.5]]).tolist()
        [[75.0]]
        """
        return self._new_features(X) * self.scale_ + self._shift


@dataclass(eq=False)
class MinMaxScaler(Transformer):
    """Shifts and stretches each column to run from 0 to 1, or over `feature_range`.

    `fit` learns each column's smallest value (`data_min_`), its largest (`data_max_`)
    and the gap between them (`data_range_`). In effect each value is multiplied by
    `scale_`, and then `min_` is added. A column that never changes goes to the bottom
    of the range. New values beyond the ones it learned from fall outside the range.

    >>> scaler = MinMaxScaler().fit([[20], [60]])
    >>> scaler.transform([[20], [30], [100]]).tolist()
    [[0.0], [0.25], [2.0]]
    >>> MinMaxScaler(feature_range=(-1, 1)).fit_transform([[20], [30], [60]]).tolist()
    [[-1.0], [-0.5], [1.0]]
    """

    feature_range: tuple[float, float] = (0, 1)

    _layout = "K"

    def _fit(self, X: Floats) -> None:
        self._bottom, self._width = _bottom_and_width(self.feature_range)
        self.data_min_ = _extreme(np.minimum, X)
        self.data_max_ = _extreme(np.maximum, X)
        self.data_range_ = self.data_max_ - self.data_min_
        self._span = _divisor(self.data_range_, self.data_min_)
        self.scale_ = self._width / self._span
        self.min_ = self._bottom - self.data_min_ * self.scale_

    def _transform(self, X: Floats) -> Floats:
        scaled = np.empty_like(X)
        for rows in row_blocks(X):
            scaled[rows] = min_max(X[rows], self.data_min_, self._span)
        if (self._bottom, self._width) != (0, 1):
            scaled *= self._width
            scaled += self._bottom
        return scaled

    def inverse_transform(self, X: Data) -> Floats:
        """Turn scaled values back into the original units.

        >>> MinMaxScaler().fit([[20], [60]]).inverse_transform([[0.25]]).tolist()
        [[30.0]]
        """
        share = (self._new_features(X) - self._bottom) / self._width
        return share * self._span + self.data_min_


def _bottom_and_width(feature_range: tuple[float, float]) -> tuple[float, float]:
    try:
        bottom, top = feature_range
    except (TypeError, ValueError):
        raise ValueError(
            "feature_range must be two numbers, such as (-1, 1), "
            f"but it is {feature_range!r}."
        ) from None
    check_number("The bottom of feature_range", bottom)
    check_number("The top of feature_range", top, above=bottom)
    return float(bottom), float(top) - float(bottom)
