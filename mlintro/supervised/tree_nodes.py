"""A grown tree, stored as flat arrays so that no depth is too deep for Python."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from mlintro.core.types import Floats, Ints
from mlintro.kernels.batches import batches
from mlintro.kernels.cuts import NO_QUESTION

NO_CHILD = -1
ROOT = np.zeros(1, dtype=np.intp)


@dataclass(eq=False)
class Tree:
    """The nodes of a tree, with one entry per node in each array.

    Node 0 is the root, and each node is followed by all of its left branch, then all
    of its right. A node asks whether `feature` is at most `threshold`: yes leads to
    `children_left` and no to `children_right`. A leaf has −1 for its children and −2
    for its feature and threshold.

    `n_node_samples` counts the training rows that reached a node, and
    `weighted_n_node_samples` counts a row again each time a forest drew it.
    `value[node, 0]` holds each class's share of them, or their mean if the target is
    a quantity. `impurity` is their Gini impurity, or their variance, and `depth` is
    the number of questions asked on the way there.

    >>> from mlintro import DecisionTreeClassifier
    >>> tree = DecisionTreeClassifier().fit([[1], [2], [4]], list("aab")).tree_
    >>> tree.children_left.tolist(), tree.threshold.tolist()
    ([1, -1, -1], [3.0, -2.0, -2.0])
    """

    children_left: Ints
    children_right: Ints
    feature: Ints
    threshold: Floats
    n_node_samples: Ints
    weighted_n_node_samples: Floats
    value: Floats
    impurity: Floats
    depth: Ints

    @property
    def node_count(self) -> int:
        """The number of nodes, leaves included."""
        return len(self.feature)

    def leaves(self, X: Floats) -> Ints:
        """The leaf that each row of X reaches by answering the questions."""
        return _walk(X, ROOT, self.feature, self.threshold, self.children_right)

    def predict(self, X: Floats) -> Floats:
        """The `value` of the leaf that each row of X reaches."""
        return self.value[:, 0].take(self.leaves(X), axis=0)

    def impurity_removed(self, n_features: int) -> Floats:
        """How much impurity the questions about each feature remove."""
        asks = (self.feature != NO_QUESTION).nonzero()[0]
        mess = self.weighted_n_node_samples * self.impurity
        after = mess[self.children_left[asks]] + mess[self.children_right[asks]]
        # A question that removes nothing must not be credited with rounding error.
        removed = np.where(after < mess[asks] * (1 - 1e-12), mess[asks] - after, 0)
        return np.bincount(self.feature[asks], removed, n_features).astype(float)


def predict_each(trees: list[Tree], X: Floats) -> Iterator[Floats]:
    """Each tree's `predict(X)`. Small trees are walked side by side, to save time.

    >>> from mlintro import DecisionTreeRegressor
    >>> tree = DecisionTreeRegressor().fit([[1], [2]], [10, 20]).tree_
    >>> [each.tolist() for each in predict_each([tree, tree], np.array([[5.0]]))]
    [[[20.0]], [[20.0]]]
    """
    sizes = np.array([tree.node_count for tree in trees])
    for part in batches(len(trees), len(X) + int(sizes.max()), 2**14):
        roots = sizes[part].cumsum() - sizes[part]
        arrays = [(t.feature, t.threshold, t.children_right) for t in trees[part]]
        feature, threshold, right = map(np.concatenate, zip(*arrays, strict=True))
        right += roots.repeat(sizes[part])
        leaves = _walk(X, roots, feature, threshold, right).reshape(len(roots), -1)
        for tree, leaf in zip(trees[part], leaves - roots[:, np.newaxis], strict=True):
            yield tree.value[:, 0].take(leaf, axis=0)


def _walk(X: Floats, roots: Ints, feature: Ints, limit: Floats, right: Ints) -> Ints:
    """From each root in turn, the leaf that each row of X reaches."""
    asks = feature != NO_QUESTION
    # The left child is the next node, and the right one later. A leaf stays put.
    column, left = feature * asks, np.arange(len(asks)) + asks
    reached = roots.repeat(len(X))
    rows = np.concatenate([np.arange(0, X.size, X.shape[1])] * len(roots))  # in X.flat
    while len(going := asks.take(reached).nonzero()[0]):
        node, row = reached.take(going), rows.take(going)
        for _ in range(3):  # asking who has arrived costs as much as a step
            no = X.take(row + column.take(node)) > limit.take(node)
            node = np.maximum(left.take(node), right.take(node) * no)
        reached[going] = node
    return reached


class Level(NamedTuple):
    """The nodes at one depth: left children first, and then their right siblings."""

    feature: Ints
    threshold: Floats
    size: Ints
    weight: Floats
    value: Floats
    impurity: Floats


def assemble(levels: list[Level]) -> list[Tree]:
    """Reorder nodes from level by level to tree by tree and branch by branch."""
    # Sort them by their start: how many examples end in leaves to the left of them.
    starts = [levels[0].size.cumsum() - levels[0].size]
    for parents, children in pairwise(levels):
        left = starts[-1][parents.feature != NO_QUESTION]
        starts.append(np.concatenate([left, left + children.size[: len(left)]]))
    start = np.concatenate(starts)
    depth = np.arange(len(levels)).repeat([len(each) for each in starts])
    columns = [*map(np.concatenate, zip(*levels, strict=True)), depth]
    order, trees = start.argsort(kind="stable"), []
    for root, end in pairwise([*start[order].searchsorted(starts[0]), len(order)]):
        nodes = order[root:end]
        feature, threshold, size, *rest = [column[nodes] for column in columns]
        # The left child comes next, and the right one starts where that one ends.
        left = np.where(feature == NO_QUESTION, NO_CHILD, np.arange(1, len(nodes) + 1))
        right = start[nodes].searchsorted(start[nodes] + size[left])
        right[left == NO_CHILD] = NO_CHILD
        trees.append(Tree(left, right, feature, threshold, size, *rest))
    return trees
