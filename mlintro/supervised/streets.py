"""The bookkeeping for a support vector machine's search. Read `svm.py` first."""

from typing import Any

import numpy as np

from mlintro.core.cells import EPSILON
from mlintro.core.types import Floats
from mlintro.foundations.likeness import Kernel, LinearKernel
from mlintro.kernels.smo import WorkingSet


class Streets:
    """The `weights` and `residuals` of a stack of streets, while they are being laid.

    X holds a table of examples for each pair of classes, and the other arrays hold a
    row for each pair. The weights start at 0, so each residual starts as its side.

    >>> X, sides = np.array([[[0.0], [2.0]]]), np.array([[1.0, -1.0]])
    >>> streets = Streets(X, sides, LinearKernel, C=9)
    >>> streets.improve(np.s_[:, :], gap=2, target=1e-3, max_steps=99)
    >>> streets.weights.round(6).tolist()
    [[0.5, -0.5]]
    """

    def __init__(self, X: Floats, sides: Floats, kernel: Kernel, C: float) -> None:
        self.X, self.kernel, self.likeness = X, kernel, kernel(X)
        self.limits = np.array([np.minimum(0, C * sides), np.maximum(0, C * sides)])
        self.weights, self.residuals = np.zeros(sides.shape), sides.copy()
        self.steps = 0

    def rounding(self) -> float:
        """How much of a residual may be rounding error, if features or C are huge."""
        sizes = np.vecdot(self.X, self.X) if self.kernel is LinearKernel else 1.0
        return float(EPSILON * (np.abs(self.weights) * sizes).sum(axis=1).max())

    def improve(self, rows: Any, gap: float, target: float, max_steps: int) -> None:
        """Pass weight among these rows, to bring their `gap` down towards `target`."""
        part, before = self.X[rows], self.weights[rows]
        everyone = part.shape == self.X.shape
        tables = (self.likeness if everyone else self.kernel(part)).table(part)
        work = WorkingSet(tables, before, self.residuals[rows], *self.limits[:, *rows])
        # It is wasteful to polish a few weights while the rest are far from right.
        target = target if everyone else max(target, gap / 3)
        self.steps += work.improve(target, max_steps - self.steps)
        if not everyone:  # the weights that moved have changed the others' scores too
            moved = (work.weights != before).any(axis=0)
            change = (work.weights - before)[:, np.newaxis, moved]
            self.residuals -= self.likeness.totals(part[:, moved], change)[:, 0]
        self.weights[rows], self.residuals[rows] = work.weights, work.residuals
