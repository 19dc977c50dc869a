"""Many nodes of a tree, side by side, so that one numpy call can serve them all."""

import numpy as np

from mlintro.core.types import Bools, Data, Floats, Ints


class Nodes:
    """The examples of some nodes, lying end to end. `sizes` says how many each has.

    An example has a `row` in X, a `target` to predict, and a `weight`, which is how
    many times it was drawn. `node` says where it is. No node is empty, and `weights`
    holds their total weights.

    >>> nodes = Nodes(np.array([2, 1]), *np.array([[7, 8, 3], [0, 1, 1], [1, 2, 4]]))
    >>> nodes.total(nodes.weight).tolist(), nodes.spread(np.array([5, 6])).tolist()
    ([3, 4], [5, 5, 6])
    """

    def __init__(self, sizes: Ints, row: Ints, target: Data, weight: Floats) -> None:
        self.sizes, self.starts = sizes, np.add.accumulate(sizes) - sizes
        self.row, self.target, self.weight = row, target, weight
        self.node = self.spread(np.arange(len(sizes)))
        self.weights = self.total(weight)
        self._moments: tuple[Floats, Floats, Floats] | None = None

    @staticmethod
    def roots(y: Data, draws: Ints) -> "Nodes":
        """A node for each row of `draws`. They share y, unless it has a row each."""
        drawn = draws > 0
        sizes, cell = drawn.sum(axis=1), drawn.ravel().nonzero()[0]
        row = cell - np.arange(0, draws.size, draws.shape[1]).repeat(sizes)
        target = y.take(cell if y.ndim == 2 else row)
        return Nodes(sizes, row, target, draws.take(cell).astype(float))

    def moments(self) -> tuple[Floats, Floats, Floats]:
        """Each node's mean and variance, and each example's weight times residual."""
        if self._moments is None:
            # Measuring from the first keeps all the digits of targets like 1e9 + 1.
            target = self.target.astype(float, copy=False)
            first = target[self.starts]
            residual = target - self.spread(first)
            mean_gap = self.total(self.weight * residual) / self.weights
            residual -= self.spread(mean_gap)
            weighted = self.weight * residual
            variance = self.total(weighted * residual) / self.weights
            self._moments = first + mean_gap, variance, weighted
        return self._moments

    def total(self, amounts: Data) -> Data:
        """From an amount for each example, the sum for each node."""
        return np.add.reduceat(amounts, self.starts)

    def spread(self, values: Data) -> Data:
        """From a value for each node, that value for each of its examples."""
        return values.repeat(self.sizes, -1)

    def running_total(self, amounts: Data) -> Data:
        """Overwrite the amounts with the sum so far in each node, along each row."""
        totals = self.total(amounts[0])
        so_far = np.add.accumulate(totals)
        amounts[1:, 0] -= so_far[-1]  # each row starts afresh
        np.add.accumulate(amounts.ravel(), out=amounts.ravel())  # flat, for the threads
        amounts -= self.spread(so_far - totals)
        return amounts

    def only(self, wanted: Bools) -> "Nodes":
        """Just the nodes marked True."""
        if np.count_nonzero(wanted) == len(wanted):
            return self
        return self._regroup(self.sizes[wanted], self.spread(wanted).nonzero()[0])

    def split(self, asks: Bools, answer_no: Bools) -> "Nodes":
        """The children of each node that `asks`: all the left ones, then the right."""
        goes_on = self.spread(asks)
        sides = (goes_on & ~answer_no).nonzero()[0], (goes_on & answer_no).nonzero()[0]
        n_right = self.total(answer_no)[asks]
        sizes = np.concatenate([self.sizes[asks] - n_right, n_right])
        return self._regroup(sizes, np.concatenate(sides))

    def _regroup(self, sizes: Ints, kept: Ints) -> "Nodes":
        columns = self.row.take(kept), self.target.take(kept), self.weight.take(kept)
        return Nodes(sizes, *columns)
