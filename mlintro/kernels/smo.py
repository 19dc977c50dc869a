"""Sequential minimal optimisation: the inner loop of the support vector machine.

`supervised/svm.py` says what the weights and their residuals are. Each weight stays
between `low` and `high`, and is *free* while it touches neither. Arrays have a line
for each pair of classes in a stack, and a column for each of the pair's examples.
"""

from typing import Any

import numpy as np

from mlintro.core.cells import EPSILON
from mlintro.core.types import Bools, Floats, Ints
from mlintro.kernels.bounded import bounded_newton_step

FAR, TINY = np.float64(1e100), 1e-100  # like infinity and 0, but safe to multiply
OVERSHOOT = 1.3  # moves this much too long need fewer in all ("over-relaxation")
ALL_AT_ONCE = 800  # up to this many examples make a single working set
MOST_FREE = 1000  # with more free weights than this, a working set cannot hold them all


def movable(weights: Floats, residuals: Floats, low: Floats, high: Floats) -> Any:
    """The residuals of the examples that can take weight, and of those that can give.

    The others are put far out of reach of a `max` and of a `min`, in that order.

    >>> takers, givers = movable(*np.array([[0.0, 0], [1, -1], [0, -9], [9, 0]]))
    >>> takers.tolist(), givers.tolist()
    ([1.0, -1e+100], [1e+100, -1.0])
    """
    takers = np.where(weights < high, residuals, -FAR)
    return takers, np.where(weights > low, residuals, FAR)


def neediest(takers: Floats, givers: Floats) -> Any:
    """An index to the weights that most need to rise or to fall, and the free ones.

    Working on only these is quick, and bounds the size of their kernel table.

    >>> takers, givers = np.array([[1.0, -FAR]]), np.array([[FAR, -1.0]])
    >>> takers[neediest(takers, givers)].shape
    (1, 2)
    """
    if takers.shape[1] <= ALL_AT_ONCE:
        return np.s_[:, :]
    chosen, each = takers == givers, 128
    if chosen.sum(axis=1).max() > MOST_FREE:
        chosen[:], each = False, MOST_FREE // 4
    for order in (-takers).argpartition(each), givers.argpartition(each):
        np.put_along_axis(chosen, order[:, :each], True, axis=1)
    return _index_of(chosen)


def _index_of(chosen: Bools) -> tuple[Ints, Ints]:
    """The chosen places in each line, made up to one length with some of the others."""
    lines, most = np.arange(len(chosen))[:, np.newaxis], chosen.sum(axis=1).max()
    return lines, (~chosen).argsort(kind="stable")[:, :most]


class WorkingSet:
    """A few examples, whose weights are improved while all the others stay still.

    `tables` holds the kernel between them, and `state` is their weights, residuals,
    low limits and high limits. `improve` leaves its answer in `weights` and
    `residuals`. It is quick because it mixes two kinds of step, and takes each for a
    whole stack at once. Moves between two examples cheaply find the support vectors. A
    Newton step then settles the free weights together, where moves alone could zigzag
    for millions of steps. Neither ever raises the loss, so it always converges.

    >>> state = np.array([[[0.0, 0]], [[-1, 1]], [[-9, 0]], [[0, 9]]])
    >>> work = WorkingSet(np.eye(2)[np.newaxis], *state)
    >>> steps = work.improve(1e-3, max_steps=99)
    >>> work.weights.round(6).tolist()
    [[-1.0, 1.0]]
    """

    def __init__(self, tables: Floats, *state: Floats) -> None:
        # Half of each example's likeness to itself, and a shade more for rounding.
        halves = tables.diagonal(0, 1, 2) * (0.5 + 1e-9) + TINY
        self.table = tables.reshape(-1, tables.shape[2])
        self.state = np.array([*state, halves])
        self.weights, self.residuals = self.state[:2]
        self.caution = np.full(len(tables), 0.12)

    def improve(self, target: float, max_steps: int) -> int:
        """Close each gap to `target` if `max_steps` allow, and say how many it took."""
        (weights, _, low, high, halves), width = self.state, self.table.shape[1]
        busy, steps, waited = np.arange(len(weights)), 0, 0
        while len(busy) and steps < min(max_steps, 1000 + 10 * width):
            state = self.state.take(busy, axis=1)
            moves = min(12 + width // 100, max_steps - steps)
            free, gap = self._move_pairs(state, busy, moves)
            steps, waited = steps + moves, waited + moves
            # A Newton step is dear, so the more weights it would move, the rarer it is.
            size = np.count_nonzero(free) / len(busy)
            if 0 < size**2 < waited * (250 / len(busy) + width / 50):
                self._move_together(state, busy, _index_of(free), gap)
                waited = 0
            self.state[:2, busy] = state[:2]
            takers, givers = movable(*state[:4])
            busy = busy[takers.max(axis=1) - givers.min(axis=1) >= target]
        # Whether an example is a support vector must not hang on a rounding error.
        near = 1e-12 * min(high.max(), 1 / halves.max())
        np.copyto(weights, high, where=weights > high - near)
        np.copyto(weights, low, where=weights < low + near)
        return steps

    def _move_pairs(self, state: Floats, busy: Ints, moves: int) -> tuple[Bools, Any]:
        """Again and again, pass weight to the example with the largest residual.

        It says which weights are then free, and how wide the last gap was.
        """
        # Squeezed, a stack of one has plain numbers for i, j and move, which is quick.
        (takers, givers), half = movable(*state[:4].squeeze()), state[4].squeeze()
        least: Any = np.minimum if len(busy) > 1 else min
        weights, residuals, low, high, halves = state.reshape(5, -1)
        up, down = takers.ravel(), givers.ravel()
        # Where each pair's examples begin: in those flat arrays, and in the table.
        start, first = np.squeeze([np.arange(len(busy)), busy]) * len(half.T)
        for _ in range(moves):
            i = takers.argmax(-1)
            row, i = self.table.take(first + i, 0), start + i
            # It comes from where it gains most: the gap squared, over the curvature.
            j = ((up[i] - givers.T) / np.sqrt((half - row).T + halves[i])).argmax(0)
            row -= self.table.take(first + j, 0)
            j, effect = start + j, row.ravel()
            down[i], up[j] = top, bottom = up[i], down[j]  # each can now go back
            room_i, room_j = high[i] - weights[i], weights[j] - low[j]
            gap = (top - bottom) * (top > bottom)
            best = OVERSHOOT * gap / (abs(effect[i] - effect[j]) + TINY)
            move = least(best, least(room_i, room_j))
            weights[i] += move
            weights[j] -= move
            up[i] = top - FAR * (move >= room_i)
            down[j] = bottom + FAR * (move >= room_j)
            row = (row.T * move).T
            takers -= row
            givers -= row
        residuals[:] = np.where(up > -FAR / 2, up, down)
        return (up == down).reshape(len(busy), -1), gap

    def _move_together(self, state: Floats, busy: Ints, free: Any, gap: Any) -> None:
        """Take a Newton step for the free weights, wherever it lowers the loss."""
        weights, downhill, *_ = chosen = state[:4, *free]
        rows = self.table.take(busy[:, np.newaxis] * state.shape[2] + free[1], axis=0)
        hessian, largest = rows.mT[free], np.abs(weights).max(axis=1) + TINY
        # Extra curvature gives a flat valley a bottom. It fades as the gap closes.
        diagonal = np.einsum("pii->ip", hessian)
        diagonal *= 1 + 16 * len(diagonal) * EPSILON
        diagonal += self.caution[busy] * np.minimum(gap, 2) / largest + TINY
        step = bounded_newton_step(hessian, downhill, chosen[2:] - weights)
        effect = (step[:, np.newaxis] @ rows)[:, 0]
        gain = np.vecdot(step, 2 * downhill - effect[free])
        better = (gain > 0) & (np.abs(step.sum(axis=1)) <= 1e-10 * largest)
        self.caution[busy] *= np.where(better, 0.9, 3)  # bolder, or much more careful
        state[0][free] += step * better[:, np.newaxis]
        state[1] -= effect * better[:, np.newaxis]
