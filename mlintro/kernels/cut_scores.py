"""How good every cut of a line of examples is, from running totals.

As the cut moves along, one example at a time crosses it, so each score follows from
the one before. The totals are whole numbers, which numpy adds up ten times as fast as
floats, and with no rounding: the order of adding cannot change a tree.
"""

from collections.abc import Callable

import numpy as np

from mlintro.core.types import Floats, Ints
from mlintro.kernels.nodes import Nodes

UNIT = 2.0**-60  # quantities are counted in whole multiples of this
TINY = 1e-30  # saves dividing by 0 at a node's last place, where no cut is allowed

Scorer = Callable[[Ints], Floats]
"""Given rows of orders for the examples, it scores the cut after each place."""


def scorer_for(nodes: Nodes, n_left: Floats) -> Scorer:
    """Scores from 0 to ½, which are higher where a cut leaves less impurity.

    >>> root = Nodes.roots(np.array([0, 1, 2, 2]), draws=np.ones((1, 4), dtype=int))
    >>> scorer_for(root, np.arange(1.0, 5))(np.array([[0, 1, 2, 3]])).round(2).tolist()
    [[0.33, 0.38, 0.25, 0.19]]
    """
    whole, weight = nodes.spread(nodes.weights), nodes.weight.astype(np.int64)
    # The Gini impurity of two classes is twice the variance of their labels, 0 and 1.
    if nodes.target.dtype.kind == "i" and np.count_nonzero(nodes.target > 1):
        return _gini_scorer(nodes, whole, weight)
    return _variance_scorer(nodes, whole, weight, n_left)


def _variance_scorer(nodes: Nodes, whole: Floats, weight: Ints, size: Floats) -> Scorer:
    """Half the share of its node's variance that each cut removes.

    `size` counts the examples on each cut's left, which will do if all weigh 1.
    """
    _, variance, residual = nodes.moments()
    unit = UNIT * nodes.weights
    amounts = (residual * nodes.spread(variance**-0.5 / unit)).astype(np.int64)
    # Residuals add up to 0, so the total on the right is minus that on the left. With
    # the rounding made good, one running total can pass through every node and row.
    amounts[nodes.starts] -= nodes.total(amounts)
    factor, weighted = nodes.spread(unit * unit / 2), np.count_nonzero(weight > 1)

    def score(order: Ints) -> Floats:
        left = nodes.running_total(weight.take(order)) * 1.0 if weighted else size
        crossed = np.add.accumulate(amounts.take(order.ravel()))
        scores = crossed.reshape(order.shape).astype(float)
        scores *= scores
        scores *= factor / (left * (whole - left) + TINY)
        return scores

    return score


def _gini_scorer(nodes: Nodes, whole: Floats, weight: Ints) -> Scorer:
    """Half of 1 minus each cut's `split_impurity`, in a time that no class adds to.

    A side's impurity needs only its size and the sum of its squared class counts. An
    example that crosses changes one count, so that sum is a running total too.
    """
    label = nodes.target.astype(np.min_scalar_type(nodes.target.max()))
    group = nodes.target * len(nodes.sizes) + nodes.node
    counts = np.bincount(group, nodes.weight).astype(np.int64)
    in_earlier_groups = (counts.cumsum() - counts).repeat(np.bincount(group))
    alike = weight * counts.take(group)
    squares, weighted = nodes.spread(nodes.total(alike)), np.count_nonzero(weight > 1)

    def score(order: Ints) -> Floats:
        # Sorted by class, a running total tells how much of each class has crossed.
        by_class = add_row_starts(label.take(order).argsort(axis=1, kind="stable"))
        lined_up = weight.take(order if weighted else order[:1])
        step = lined_up.take(by_class) if weighted else lined_up
        crossed = step.cumsum(axis=1) - in_earlier_groups
        growth = np.empty(order.shape, dtype=np.int64)
        growth.ravel()[by_class] = step * (2 * crossed - step)  # c² − (c − step)²
        # The right has the rest of each class: (all − c)² = all² − 2 all c + c².
        right = nodes.running_total((-2 * alike).take(order) + growth) + squares
        n_left = nodes.running_total(lined_up).astype(float)
        scores = nodes.running_total(growth) / n_left
        scores += right / (whole - n_left + TINY)
        scores *= 0.5 / whole
        return scores

    return score


def add_row_starts(places: Ints) -> Ints:
    """Turn places within each row of a table into places in the flattened table.

    >>> add_row_starts(np.array([[1, 0], [0, 1]])).tolist()
    [[1, 0], [2, 3]]
    """
    places += np.arange(0, places.size, places.shape[1])[:, np.newaxis]
    return places
