import numpy as np
import pytest
from numpy.testing import assert_allclose

from mlintro.kernels.clusters import ClusterTotals, PreparedRows
from tests.naive_neighbours import naive_distances, naive_order

awkward = pytest.mark.parametrize(
    "distort",
    [
        lambda X: X,
        lambda X: X.round(1),
        lambda X: (X > 0) / 0.3,
        lambda X: 1.7e9 + X.round(),
        lambda X: np.where(X > 2.5, 1e30, X),
        lambda X: X * 1e-100,
    ],
)


@awkward
@pytest.mark.parametrize("k", [1, 4, 255, 256, 300])
def test_each_row_gets_its_nearest_centre(distort, k):
    X = distort(np.random.RandomState(k).randn(k + 120, 3))
    expected = [naive_order(naive_distances(X[:k], row))[0] for row in X[k:]]
    assert PreparedRows(X[k:]).nearest_centre(X[:k]).tolist() == expected


@awkward
@pytest.mark.parametrize("gap", [0, 1e3, 1.7e9])
def test_estimates_are_as_close_as_promised(distort, gap):
    X = distort(np.random.RandomState(0).randn(200, 3))
    X[::3] += gap
    rows, chosen = PreparedRows(X), np.array([0, 7, 7, 50])
    true = ((X[chosen, np.newaxis] - X) ** 2).sum(axis=-1)
    assert_allclose(rows.estimated_squares(chosen), true, rtol=0.02)
    assert rows.variance() == pytest.approx(X.var(axis=0).mean(), rel=1e-5, abs=0)


@awkward
def test_running_totals_match_adding_up_afresh(distort):
    random = np.random.RandomState(0)
    X = distort(random.randn(200, 3))
    totals, labels = ClusterTotals(PreparedRows(X), 4), random.randint(4, size=200)
    for _ in range(20):
        labels = np.where(random.rand(200) < 0.2, random.randint(4, size=200), labels)
        totals.update(labels)
        for cluster in range(4):
            members = X[labels == cluster] - totals.origin
            assert totals.sizes[cluster] == len(members)
            assert_allclose(
                totals.sums[cluster],
                members.sum(axis=0),
                atol=1e-13 * abs(members).max(),
            )
