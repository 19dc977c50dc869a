"""The middle, size and spread of each column of a large table."""

from typing import Any

import numpy as np

from mlintro.core.types import Floats
from mlintro.kernels.batches import row_blocks


def shift_into(out: Floats, X: Floats, origin: Floats) -> Floats:
    """Write X − origin into `out`, which is quickest to use if stored by columns.

    >>> X = np.array([[5.0], [7.0]])
    >>> shift_into(np.empty(X.shape, order="F"), X, X[0]).tolist()
    [[0.0], [2.0]]
    """
    for rows in row_blocks(X):
        np.subtract(X[rows].T, origin[:, np.newaxis], out=out[rows].T)
    return out


def largest_size(X: Floats) -> Floats:
    """How far each column gets from zero.

    >>> largest_size(np.array([[1.0, -5.0], [2.0, 3.0]])).tolist()
    [2.0, 5.0]
    """
    return np.maximum(X.max(axis=0), -X.min(axis=0))


def from_the_mean(X: Floats) -> tuple[Floats, Floats]:
    """Each value's gap from its column's mean, and those means.

    >>> gaps, means = from_the_mean(np.array([[5.0], [7.0]]))
    >>> gaps.tolist(), means.tolist()
    ([[-1.0], [1.0]], [6.0])
    """
    # Taking away the first row first keeps the digits of values like 1.7e9 + 1, and
    # leaves exact zeros in a column that never changes.
    gaps = shift_into(np.empty(X.shape, order="F"), X, X[0])
    mean_gap = gaps.sum(axis=0) / len(X)
    # Drop the digits of the mean that its gaps have no room for: whole numbers then
    # lose nothing to rounding.
    room = 4 * largest_size(gaps[:: len(X) // 1000 + 1])  # a sample shows their size
    mean_gap = (mean_gap + room) - room
    gaps -= mean_gap
    return gaps, X[0] + mean_gap


def even_columns(X: Floats, smallest: float) -> tuple[Floats, Floats, Floats]:
    """A column of 1s beside (X − middle) / size, and then that middle and size.

    Columns of like size keep the digits of the sums that follow, and are stored one
    after another, which makes those sums quick. No size is less than `smallest`.

    >>> even_columns(np.array([[10.0], [30.0], [40.0]]), 1)[0].tolist()
    [[1.0, -1.0], [1.0, 0.0], [1.0, 0.5]]
    """
    table, middle = np.empty((len(X), X.shape[1] + 1), order="F"), middle_of(X)
    table[:, 0] = 1
    gaps = shift_into(table[:, 1:], X, middle)
    size = np.maximum(largest_size(gaps), smallest)
    size[size == 0] = 1
    gaps /= size
    return table, middle, size


def mean_and_variance(X: Floats) -> tuple[Floats, Floats]:
    """Each column's average, and its average squared distance from that.

    >>> mean, variance = mean_and_variance(np.array([[1.0], [5.0]]))
    >>> mean.tolist(), variance.tolist()
    ([3.0], [4.0])
    """
    # Measuring from a middling value keeps the digits of values like 1.7e9 + 1.
    origin, total, squares = middle_of(X), np.zeros(X.shape[1]), np.zeros(X.shape[1])
    for rows in row_blocks(X):
        gaps = np.subtract(X[rows].T, origin[:, np.newaxis], order="C")
        total += gaps.sum(axis=1)
        # Not a matrix product, whose last digit would depend on the processor.
        squares += np.square(gaps, out=gaps).sum(axis=1)
    mean_gap = total / len(X)
    return origin + mean_gap, (squares - total * mean_gap) / len(X)


def middle_of(values: Floats) -> Any:
    """The median of a sample: quick, and a few wild rows cannot drag it away.

    >>> middle_of(np.array([[1.0, 7.0], [2.0, 5.0], [900.0, 6.0]])).tolist()
    [2.0, 6.0]
    """
    sample = np.sort(values[:: len(values) // 32 + 1], axis=0)
    return sample[len(sample) // 2]
