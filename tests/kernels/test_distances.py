import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from mlintro.kernels.distances import TIE, DistanceBounds, nearest_first
from tests.naive_neighbours import naive_order


@settings(derandomize=True, deadline=None, max_examples=200)
@given(
    seed=st.integers(0, 10**6),
    features=st.sampled_from([1, 2, 7, 300]),
    size=st.integers(-100, 100) | st.integers(-16, 16),
    spread=st.sampled_from([0, 1, 6]),
    precise=st.booleans(),
)
def test_the_true_square_lies_between_the_bounds(seed, features, size, spread, precise):
    random = np.random.RandomState(seed)
    X = random.randn(30, features) * 10 ** (size + spread * random.randn(30, 1))
    X = np.vstack([X, X * (1 + 1e-6 * random.randn(*X.shape))])  # close pairs
    true = ((X[:, np.newaxis] - X[:45]) ** 2).sum(axis=-1)

    bounds = DistanceBounds(X[:45], precise)
    weights = bounds.weights(X)
    low = weights @ bounds.columns
    underflow = (features + 8) * float(np.finfo(bounds.columns.dtype).tiny)
    assert (low <= true + underflow).all()
    with_ties = true * (1 + TIE) ** 2
    assert (with_ties <= bounds.upper(low, bounds.squares)).all()
    assert (with_ties <= bounds.upper(low, weights[:, -2:-1])).all()


@settings(derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 5), st.integers(-4, 4)), min_size=1))
def test_rounding_never_breaks_a_tie(pairs):
    exact, slips = np.array(pairs).T
    rounded = exact * (1 + slips * 2.0**-52)
    expected = np.argsort(exact, kind="stable").tolist()
    assert nearest_first(rounded).tolist() == naive_order(rounded) == expected


def test_a_small_real_difference_is_not_a_tie():
    assert nearest_first(np.hypot(1e6, [1, 0])).tolist() == [1, 0]
