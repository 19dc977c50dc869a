"""The tuned search for cuts, against trying each cut in turn."""

import numpy as np
import pytest

from mlintro.kernels import cuts
from mlintro.kernels.nodes import Nodes
from mlintro.supervised.tree_splits import split_impurity


def gini_left(y, weight, yes):
    return split_impurity(*[np.bincount(y, weight * side) for side in (yes, ~yes)])


def variance_left(y, weight, yes):
    return sum(
        weight[s] @ (y[s] - np.average(y[s], weights=weight[s])) ** 2
        for s in (yes, ~yes)
    )


def naive_cut(X, y, weight, features, min_leaf):
    impurity_left = gini_left if y.dtype.kind == "i" else variance_left
    lowest, best = np.inf, (-2, -2)
    for feature in features:
        values = np.unique(X[:, feature])
        for threshold in (values[1:] + values[:-1]) / 2:
            yes = X[:, feature] <= threshold
            if min(yes.sum(), (~yes).sum()) >= min_leaf:
                impurity = impurity_left(y, weight, yes)
                if impurity < lowest - 1e-10:
                    lowest, best = impurity, (feature, threshold)
    return best


@pytest.mark.parametrize("n_classes", [2, 3, 12, 300, None])
@pytest.mark.parametrize("most_draws", [1, 4])
@pytest.mark.parametrize("seed", range(6))
def test_every_node_gets_the_cut_that_a_plain_search_finds(
    monkeypatch, n_classes, most_draws, seed
):
    random = np.random.RandomState(seed)
    monkeypatch.setattr(cuts, "AT_ONCE", [1, 300, 10**6][seed % 3])
    X = random.randint([2, 5, 1000, 1, 5], size=(40, 5)).astype(float)
    sizes = random.randint(2, 25, size=6)
    rows = [random.permutation(len(X))[:size] for size in sizes]
    ys = [
        random.randint(n_classes or 4, size=size) * (1 if n_classes else 0.1)
        for size in sizes
    ]
    for y in ys:
        y[:2] = 0, 1
    weights = [1.0 + random.randint(most_draws, size=size) for size in sizes]
    features = np.array([random.permutation(5)[:3] for _ in sizes])
    nodes, min_leaf = (
        Nodes(sizes, *map(np.concatenate, (rows, ys, weights))),
        1 + seed // 2,
    )

    found = cuts.RankedColumns(X).best_cuts(nodes, features.T, min_leaf)
    each = zip(rows, ys, weights, features, strict=True)
    expected = [naive_cut(X[row], *rest, min_leaf) for row, *rest in each]
    assert list(zip(*found, strict=True)) == expected


@pytest.mark.parametrize("n_values", [127, 128, 129, 2**15, 2**15 + 1, 70_000])
def test_ranks_and_keys_never_outgrow_their_type(n_values):
    X = np.random.RandomState(0).permutation(n_values)[:, np.newaxis] * 1.0
    columns = cuts.RankedColumns(X)
    assert (columns.ranks == X.T).all()
    y = (X[:, 0] == n_values - 1).astype(int)
    nodes = Nodes.roots(y, np.ones((2, n_values), dtype=int))
    _, threshold = columns.best_cuts(nodes, np.array([[0, 0]]), 1)
    assert threshold.tolist() == [n_values - 1.5] * 2
