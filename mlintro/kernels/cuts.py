"""The best cut of every node on one level of a tree.

Line up a node's examples by one feature, and score the cut after each of them. It is
quick because all the nodes lie end to end in one array, with a row for each feature,
so Python never visits a node.
"""

import numpy as np

from mlintro.core.types import Bools, Floats, Ints
from mlintro.kernels.batches import batches
from mlintro.kernels.cut_scores import add_row_starts, scorer_for
from mlintro.kernels.nodes import Nodes

AT_ONCE = 2**17  # cuts to try at a time: few enough to stay in the processor's cache
TIE = 1e-11  # scores this close differ only by rounding
NO_QUESTION = -2

Lines = tuple[Ints, Bools]  # an order for the examples, and where it can be cut
Questions = tuple[Ints, Floats]  # a feature and a threshold for each node


class RankedColumns:
    """The features of X, ranked once for trying every cut of many nodes.

    `ranks` has a row for each feature, and says how many different values lie below
    each one. Only that order matters to a tree, which is why it needs no scaling.

    >>> RankedColumns(np.array([[9.5], [0.1], [0.1]])).ranks.tolist()
    [[1, 0, 0]]
    """

    def __init__(self, X: Floats) -> None:
        ranks = np.zeros(X.T.shape, dtype=np.int32)
        for part in batches(X.shape[1], len(X), AT_ONCE):
            columns = np.ascontiguousarray(X.T[part])
            order = add_row_starts(columns.argsort(axis=1))
            rises = np.diff(columns.take(order)) > 0
            ranks[part].ravel()[order[:, 1:]] = rises.cumsum(axis=1)
        self.X, self.n_ranks = X, int(ranks.max()) + 1
        self.ranks = ranks.astype(np.min_scalar_type(-self.n_ranks))  # small is quick

    def best_cuts(self, nodes: Nodes, features: Ints, min_leaf: int) -> Questions:
        """For each node, the feature and threshold that leave the least impurity.

        That is Gini impurity if the targets are whole numbers, which stand for classes,
        and variance if they are floats. Each node's targets must vary. Column i of
        `features` lists those that node i may use, and of equal cuts the first wins. A
        node gets NO_QUESTION if no cut leaves `min_leaf` examples on each side.

        >>> columns = RankedColumns(np.array([[1.0], [2.0], [4.0]]))
        >>> root = Nodes.roots(np.array([0, 0, 1]), draws=np.array([[1, 1, 1]]))
        >>> feature, threshold = columns.best_cuts(root, np.array([[0]]), min_leaf=1)
        >>> feature.tolist(), threshold.tolist()
        ([0], [3.0])
        """
        place = np.arange(len(nodes.row)) - nodes.spread(nodes.starts)
        roomy = (place >= min_leaf - 1) & (place < nodes.spread(nodes.sizes - min_leaf))
        score_cuts = scorer_for(nodes, n_left=place + 1.0)
        best = np.full(len(nodes.sizes), 0.75)
        feature, below, above = chosen = np.zeros((3, len(best)), dtype=np.intp)
        for part in batches(len(features), len(place), AT_ONCE):
            order, can_part = self._line_up(features[part], nodes, place)
            scores = score_cuts(order)
            scores += can_part & roomy  # only a cut that is allowed can then beat 0.75
            won, score, cut = _beat(best, scores, nodes)
            best[won], feature[won] = score, features[part][cut // len(place), won]
            below[won], above[won] = order.take(cut), order.take(cut + 1)
        low, high = self.X[nodes.row.take(chosen[1:]), feature]
        middle = (low + high) / 2
        # Between neighbouring floats there is no middle, and it may round upwards.
        threshold = np.where(middle < high, middle, low)
        uncut = below == above  # it still has the zeros that it began with
        feature[uncut] = threshold[uncut] = NO_QUESTION
        return feature, threshold

    def _line_up(self, features: Ints, nodes: Nodes, place: Ints) -> Lines:
        """Each node's examples in each feature's order, and where the value changes."""
        # numpy sorts numbers five times as fast as it says what order they came in, so
        # number each (node, rank, place) as a clock numbers (hour, minute, second).
        minute = int(nodes.sizes.max())
        hour = minute * self.n_ranks
        kind = np.int32 if hour * len(nodes.sizes) < 2**31 else np.int64
        order = nodes.spread(features * len(self.X))
        order += nodes.row
        keys = np.multiply(self.ranks.take(order), minute, dtype=kind)
        keys += (np.multiply(nodes.node, hour, dtype=np.int64) + place).astype(kind)
        keys.sort()
        node_and_rank = keys.ravel() // minute
        keys -= (node_and_rank * minute).reshape(keys.shape)
        np.add(keys, nodes.spread(nodes.starts), out=order, casting="unsafe")
        differs = np.concatenate([node_and_rank[:-1] != node_and_rank[1:], [False]])
        return order, differs.reshape(keys.shape)


def _beat(best: Floats, scores: Floats, nodes: Nodes) -> tuple[Ints, Floats, Ints]:
    """Which nodes can beat their `best`, with what score, and by which cut first."""
    top = np.maximum.reduceat(np.maximum.reduce(scores), nodes.starts)
    good = (scores >= nodes.spread(top - TIE)).ravel().nonzero()[0][::-1]
    first = np.zeros(len(top), dtype=np.intp)
    first[nodes.node.take(good % len(nodes.row))] = good  # the last one written stays
    won = (top > best + TIE).nonzero()[0]
    return won, top[won], first[won]
