"""The step of Newton's method for a linear model: Hessian × step = −gradient."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from mlintro.core.types import Floats
from mlintro.kernels.batches import batches, row_blocks

Map = Callable[[Floats], Floats]

JITTER = 1e-12  # a trace of extra curvature, so that a flat valley still has a bottom
ONE_BLOCK = 64  # so few weights that a table of all their pairs costs next to nothing
WIDEST = 2000  # beyond this many columns, a table of all their pairs is too large


def uncertainty(errors: Floats) -> Floats:
    """p(1 − p) for each probability: the loss curves most where the model is unsure.

    >>> uncertainty(np.array([0.5, -0.25])).tolist()
    [0.25, 0.1875]
    """
    size = np.abs(errors)  # this is p or 1 − p, and either will do
    return size * (1 - size)


class NewtonSolver:
    """Solves for one Newton step after another, on the same rows and `penalty`.

    The first column of X must be all 1s, for the intercept.

    It is quick because it puts off writing the Hessian down. Conjugate gradients
    refine a guess that comes from a rough inverse (a *preconditioner*). That is at
    first only the diagonal's; a better one is made when the old one has wasted about
    as much time as making it would take, which with few weights is at once.

    >>> solver = NewtonSolver(np.ones((8, 1)), np.ones((8, 1)), penalty=np.zeros(1))
    >>> errors = np.full((8, 1), 0.5)
    >>> solver.solve(lambda step: 2 * step, np.array([[6.0]]), errors, 0.1).round(6)
    array([[3.]])
    """

    def __init__(self, X: Floats, importance: Floats, penalty: Floats) -> None:
        self.X, self.importance, self.penalty = X, importance, penalty
        self.inverse: Map | None = None
        rows, columns = X.shape
        self.patience = int(columns * (1 + 2 * columns / rows)) // 24

    def solve(
        self, hessian: Map, target: Floats, errors: Floats, tolerance: float
    ) -> Floats:
        """The step with hessian(step) = target, to within the share `tolerance`."""
        tries = self.patience
        if len(target) > 1 and self.inverse:  # even a new one would need several tries
            tries = 4 * (tries + 1)
        if tries > 2:
            inverse = self.inverse or self._diagonal_inverse(errors)
            step, found = self._refine(hessian, target, inverse, tolerance, tries)
            if found or self.X.shape[1] > WIDEST:
                return step
        blocks = self._blocks(errors)
        diagonal = np.einsum("kjj->kj", blocks)  # a view: changing it changes blocks
        self._padded(diagonal.reshape(target.shape))
        size = np.sqrt(diagonal)  # in these units, no weight drowns another
        blocks /= size[:, :, np.newaxis] * size[:, np.newaxis]
        if len(blocks) > 1:
            self.inverse, tries = _inverse_of(blocks, size), 4 * target.size
            return self._refine(hessian, target, self.inverse, tolerance, tries)[0]
        self.inverse = _inverse_of(blocks, size) if self.patience > 2 else None
        step = np.linalg.solve(blocks[0], target.ravel() / size[0]) / size
        return _level(step.reshape(target.shape))

    def _refine(
        self, hessian: Map, target: Floats, inverse: Map, tolerance: float, tries: int
    ) -> tuple[Floats, bool]:
        """Conjugate gradients: a step, and whether it met the tolerance in time."""
        step, residual = np.zeros_like(target), _level(target)
        direction = _level(inverse(residual))
        error = first_error = np.vdot(residual, direction)
        for _ in range(tries):
            effect = _level(hessian(direction) + self.jitter * direction)
            if (rise := np.vdot(direction, effect)) <= 0:  # only rounding remains
                return step, True
            step = step + error / rise * direction
            residual = residual - error / rise * effect
            guess = _level(inverse(residual))
            error, last_error = np.vdot(residual, guess), error
            if error <= tolerance**2 * first_error:
                return step, True
            direction = guess + error / last_error * direction
        return step, False

    def _diagonal_inverse(self, errors: Floats) -> Map:
        """Treats each weight as if it were alone, but for its link to the intercept."""
        X, curvature = self.X, (self.importance * uncertainty(errors)).T
        parts = batches(X.shape[1], len(X), 2**16, at_least=8)  # of whole columns
        squares = np.hstack([curvature @ X[:, part] ** 2 for part in parts])
        diagonal, links = self._padded(squares), curvature @ X
        # Measured from its mean, a column would have no such link.
        links[:, 0] = 0
        means = links / diagonal[:, :1]
        diagonal -= means * links

        def inverse(residual: Floats) -> Floats:
            step = (residual - means * residual[:, :1]) / diagonal
            step[:, 0] -= np.vecdot(means, step)
            return step

        return inverse

    def _blocks(self, errors: Floats) -> Floats:
        """Each class's own block of the Hessian, or one block for all, if it fits."""
        classes, columns = errors.shape[1], self.X.shape[1]
        if classes == 1 or classes * columns > ONE_BLOCK:
            roots = np.sqrt(self.importance * uncertainty(errors)).T[:, np.newaxis]
            return np.array([_products(self.X, root) for root in roots])
        # Two classes are linked by −p × p, and a class's own block cancels its links.
        roots = np.sqrt(self.importance) * (errors + (errors < 0))
        whole = -_products(self.X, roots.T)
        links = whole.reshape(classes, columns, classes, columns)
        own = np.einsum("kikj->kij", links)  # a view: changing it changes the whole
        own[:] = 0
        own -= links.sum(axis=2)
        return whole[np.newaxis]

    def _padded(self, diagonal: Floats) -> Floats:
        """The Hessian's diagonal, with the penalty and the jitter added in place."""
        diagonal += self.penalty
        diagonal[diagonal == 0] = 1
        self.jitter = JITTER * diagonal
        diagonal += self.jitter
        return diagonal


def _products(X: Floats, factors: Floats) -> Floats:
    """The total product of each pair of columns: those of X, times each factor."""
    total: Any = 0
    for rows in row_blocks(X, at_least=4 * X.shape[1]):
        columns = factors[:, np.newaxis, rows] * X[rows].T
        columns = columns.reshape(-1, columns.shape[2])
        total += columns @ columns.T
    return total


def _inverse_of(blocks: Floats, size: Floats) -> Map:
    """Undoes the blocks, by way of their square roots: that keeps twice the digits."""
    safe = 1e-10 * np.eye(size.shape[1])  # more than rounding can take away
    roots = cache(lambda: np.linalg.inv(np.linalg.cholesky(blocks + safe)))

    def inverse(residual: Floats) -> Floats:
        evened = residual.reshape(size.shape) / size
        step = (roots().mT @ (roots() @ evened[..., np.newaxis]))[..., 0] / size
        return step.reshape(residual.shape)

    return inverse


def _level(step: Floats) -> Floats:
    """Raising every class's score alike changes nothing, so leave that part out."""
    return step if len(step) == 1 else step - step.sum(axis=0) / len(step)
