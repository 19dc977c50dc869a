"""The exponents of the RBF kernel, for every point and example at once."""

import numpy as np

from mlintro.core.cells import EPSILON
from mlintro.core.types import Floats
from mlintro.kernels.batches import batches


class Exponents:
    """−gamma × the squared distance from any point to each of some `examples`.

    It is quick because |x − p|² = |x|² − 2 x·p + |p|², so one matrix product compares
    every point with every example. Both may be stacks of tables.

    >>> Exponents(np.array([[0.0], [3.0]]), gamma=2).at(np.array([[1.0]])).tolist()
    [[-2.0, -8.0]]
    """

    def __init__(self, examples: Floats, gamma: float) -> None:
        self.examples, self.gamma = examples, gamma
        squares = np.vecdot(examples, examples)[..., np.newaxis]
        self.error = gamma * float(squares.max()) * 8 * examples.shape[-1] * EPSILON
        parts = [examples, np.full(squares.shape, -0.5), -0.5 * squares]
        self.columns = (np.concatenate(parts, axis=-1) * (2 * gamma)).mT

    def at(self, points: Floats) -> Floats:
        """A row for each point, with a column for each example."""
        squares = np.vecdot(points, points)[..., np.newaxis]
        rows = np.concatenate([points, squares, np.ones(squares.shape)], axis=-1)
        exponents = rows @ self.columns
        return exponents if self.error < 1e-9 else self._mended(exponents, points)

    def _mended(self, exponents: Floats, points: Floats) -> Floats:
        """Far from the origin the product's rounding shows, so subtract instead."""
        negligible = exponents < -40 - 4 * self.error  # never true after an overflow
        doubtful = np.flatnonzero(~negligible)
        for part in batches(len(doubtful), points.shape[-1]):
            *stack, point, example = np.unravel_index(doubtful[part], exponents.shape)
            gaps = points[*stack, point] - self.examples[*stack, example]
            exponents[*stack, point, example] = -self.gamma * np.vecdot(gaps, gaps)
        return exponents
