"""The kernels of a support vector machine: scores for how alike two examples are.

The examples and the points may each be one table, or a stack of tables.
"""

from collections.abc import Callable
from functools import reduce

import numpy as np

from mlintro.core.types import Floats
from mlintro.kernels.batches import batches
from mlintro.kernels.exponents import Exponents


class LinearKernel:
    """Likeness to some `examples`: multiply matching features, and add up.

    >>> LinearKernel(np.array([[3.0, 4.0]])).table(np.array([[1.0, 2.0]])).tolist()
    [[11.0]]
    """

    def __init__(self, examples: Floats) -> None:
        self.examples = examples

    def table(self, points: Floats) -> Floats:
        """How alike each point is to each example."""
        return points @ self.examples.mT

    def totals(self, points: Floats, weights: Floats) -> Floats:
        """`weights @ table(points)`, without ever holding the whole table."""
        return weights @ points @ self.examples.mT


class RBFKernel:
    """Likeness to some `examples`: 1 in the same spot, fading to 0 with distance.

    >>> kernel = RBFKernel(np.array([[0.0], [1.0], [3.0]]), gamma=1)
    >>> kernel.table(np.array([[0.0]])).round(3)
    array([[1.   , 0.368, 0.   ]])
    """

    def __init__(self, examples: Floats, gamma: float) -> None:
        self.exponents, self.count = Exponents(examples, gamma), examples[..., 0].size

    def table(self, points: Floats) -> Floats:
        """How alike each point is to each example: e^(−gamma × distance²)."""
        exponents = self.exponents.at(points)
        return np.exp(exponents, out=exponents)

    def totals(self, points: Floats, weights: Floats) -> Floats:
        """`weights @ table(points)`, without ever holding the whole table."""
        parts = batches(max(points.shape[-2], 1), self.count, at_least=8)
        sums = (weights[..., i] @ self.table(points[..., i, :]) for i in parts)
        return reduce(np.add, sums)


Kernel = Callable[[Floats], LinearKernel | RBFKernel]
