"""Distances: measuring them, putting them in order, and estimating many at once."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from mlintro.core.cells import EPSILON
from mlintro.core.types import Floats, Ints
from mlintro.kernels.columns import middle_of, shift_into

TIE = 1e-13  # distances that differ by less than this share differ only by rounding
SMALLEST, LARGEST = 1e-20, 1e30  # squares that a float32 holds with room to spare


def euclidean_distance(a: Floats, b: Floats) -> Floats:
    """The straight-line distance between two points, by Pythagoras.

    The features run along the last axis, so either may hold many points.

    >>> print(euclidean_distance(np.array([1, 1]), np.array([5, 4])))
    5.0
    """
    gaps = a - b
    return np.sqrt(np.sum(gaps**2, axis=-1))


def nearest_first(distances: Floats) -> Ints:
    """The positions that put each list of distances in order, the earlier in a tie.

    Rounding does not break a tie, since it can fall differently on another computer.

    >>> nearest_first(np.array([0.1 + 0.2, 0.3, 0.1])).tolist()
    [2, 0, 1]
    """
    ascending = np.sort(distances).ravel()
    farther = np.append(False, ascending[1:] > ascending[:-1] * (1 + TIE))
    # Give each a rank, which tied ones share. Then sort by rank and position at once.
    ranks = distances.shape[-1] * farther.cumsum(dtype=np.int64)
    ranks = ranks.reshape(distances.shape)
    return (np.sort(ranks + distances.argsort()) - ranks).astype(np.intp, copy=False)


class DistanceBounds:
    """Squared distances to the rows of X that may be a little low, but never high.

    It is quick because |x − p|² = |x|² − 2 x·p + |p|², so one matrix product,
    `weights(points) @ columns`, compares every point with every row. It works in
    float32, which is twice as quick again, unless `precise` is set or X needs more.

    >>> bounds = DistanceBounds(np.array([[0.0], [3.0]]))
    >>> low = bounds.weights(np.array([[1.0]])) @ bounds.columns
    >>> print(low <= [1, 4], bounds.upper(low, bounds.squares) >= [1, 4])
    [[ True  True]] [[ True  True]]
    """

    def __init__(self, X: Floats, precise: bool = False) -> None:
        rows, features = X.shape
        # Rounding grows with distance from the origin, so move that into the crowd.
        self.X, self.origin = X, middle_of(X)
        centred = shift_into(np.empty(X.shape, order="F"), X, self.origin).T
        squares = np.einsum("ij,ij->j", centred, centred)
        fits = features < 10_000 and SMALLEST < squares.max() < LARGEST
        limits = np.finfo(np.float32 if fits and not precise else np.float64)
        # Rounding moves an answer by less than error × (|x|² + |p|²) + tiny.
        self.error = (features + 8) * (float(limits.eps) + 3 * EPSILON)
        self._tiny = (features + 8) * float(limits.tiny)
        self.stretch = (1 + 3 * TIE) / (1 - 4 * self.error)

        self.columns = np.empty((features + 2, rows), limits.dtype)
        np.multiply(centred, -2, out=self.columns[:-2])
        self.columns[-2] = 1 - self.error
        self.columns[-1] = (1 - self.error) * squares
        self.squares = self.columns[-1]

    def weights(self, points: Floats) -> NDArray[Any]:
        """For each point p, the numbers p, |p|² and 1, to multiply `columns` by."""
        centred = points - self.origin
        squares = np.vecdot(centred, centred)
        kind = self.columns.dtype if squares.max() < LARGEST else float
        weights = np.empty((len(points), len(self.columns)), kind)
        weights[:, :-2] = centred
        weights[:, -2] = squares
        weights[:, -1] = 1
        return weights

    def upper(self, low: Any, square: NDArray[Any]) -> NDArray[Any]:
        """The most that a squared distance d², or one tied with it, can be.

        `low` is its lower bound, and `square` is |x|² for either one of its ends. The
        bound falls short by at most 2 × error × (|x|² + |p|²), and |p|² is at most
        2|x|² + 2d². Leaving the other end out means that an outlier harms no other row.
        """
        return (low + 7 * self.error * square + 4 * self._tiny) * self.stretch
