from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn import linear_model

from mlintro import LinearRegression


def problem(rows=40, columns=3, seed=0):
    random = np.random.RandomState(seed)
    X = random.randn(rows, columns) + 2
    return X, X @ random.randn(columns) + 5 + random.randn(rows)


def exact_fit(X, y):
    """Intercept and weights from the normal equations, solved in fractions."""
    table = np.vectorize(Fraction)(np.column_stack([np.ones(len(X)), X, y]))
    equations = table[:, :-1].T @ table
    for i in range(len(equations)):
        pivot = equations[i] / equations[i, i]
        equations -= np.outer(equations[:, i], pivot)
        equations[i] = pivot
    return equations[:, -1].astype(float)


def right_digits(X, y):
    model = LinearRegression().fit(X, y)
    found = np.append(model.intercept_, model.coef_)
    return -np.log10(np.abs(found / exact_fit(X, y) - 1).max() + 1e-16)


@pytest.mark.parametrize("fit_intercept", [True, False])
@pytest.mark.parametrize("shape", [(5, 1), (40, 3), (3000, 25)])
def test_matches_scikit_learn(fit_intercept, shape):
    X, y = problem(*shape)
    ours = LinearRegression(fit_intercept).fit(X, y)
    theirs = linear_model.LinearRegression(fit_intercept=fit_intercept, tol=0).fit(X, y)
    assert_allclose(ours.coef_, theirs.coef_, rtol=1e-9)
    assert_allclose(ours.intercept_, theirs.intercept_, rtol=1e-9)
    assert_allclose(ours.predict(X + 1), theirs.predict(X + 1), rtol=1e-9)


@pytest.mark.parametrize("noise", [0, 1, 100, 10_000])
@pytest.mark.parametrize("seed", range(5))
def test_wampler_polynomials_in_any_row_order(noise, seed):
    """1 + x + ... + x⁵, plus residuals that no such polynomial can explain."""
    random = np.random.RandomState(seed)
    residuals = np.convolve(random.randint(-99, 99, 15), [1, -6, 15, -20, 15, -6, 1])
    x = random.permutation(21)
    X = x[:, np.newaxis] ** np.arange(1.0, 6)
    y = 1 + X.sum(axis=1) + noise * residuals[x]
    assert exact_fit(X, y).tolist() == [1] * 6
    assert right_digits(X, y) > 7


@pytest.mark.parametrize("seed", range(3))
def test_a_tenth_degree_polynomial_is_as_accurate_as_its_data(seed):
    """Changing the last bit of X moves the exact answer. We stay within a digit."""
    random = np.random.RandomState(seed)
    x = random.uniform(-9, -3, 82)
    y = np.tanh(x + 6) + 0.01 * random.randn(82)
    X = x[:, np.newaxis] ** np.arange(1, 11)
    nudged = np.nextafter(X, random.choice([-np.inf, np.inf], X.shape))
    possible = -np.log10(np.abs(exact_fit(nudged, y) / exact_fit(X, y) - 1).max())
    assert right_digits(X, y) > possible - 1


@pytest.mark.parametrize("closeness", [1e-1, 1e-2, 1e-3, 3e-4, 1e-4, 1e-5])
def test_no_dip_in_accuracy_where_the_quick_way_hands_over(closeness):
    X, y = problem()
    X[:, 2] = X[:, 1] + closeness * X[:, 2]
    assert right_digits(X, y) > 9


def test_timestamps():
    X = 1.7e9 + np.array([[0], [1], [3], [6]])
    model = LinearRegression().fit(X, [1, 3, 7, 13])
    assert_allclose(model.coef_, [2], rtol=1e-12)
    assert_allclose(model.predict([[1.7e9 + 10]]), [21], rtol=1e-6)


@pytest.mark.parametrize("rows", [5, 1000])
@pytest.mark.parametrize(("times", "plus"), [(1, 0), (1.8, 32), (1, 273.15), (3, 1e6)])
def test_a_column_repeated_in_other_units_takes_half(rows, times, plus):
    X, y = problem(rows, 1)
    (alone,) = LinearRegression().fit(X, y).coef_
    model = LinearRegression().fit(np.hstack([X, times * X + plus]), y)
    assert_allclose(model.coef_ * [1, times], [alone / 2] * 2)


@pytest.mark.parametrize("constant", [[0, 0], [14.62, 14.62], [0.3, 0.1 + 0.2]])
def test_a_constant_column_gets_no_weight(constant):
    X, y = problem(1000)
    model = LinearRegression().fit(np.column_stack([X, constant * 500]), y)
    assert_allclose(model.coef_, [*LinearRegression().fit(X, y).coef_, 0])


def test_one_hot_columns_predict_each_group_mean():
    group, y = np.arange(40) % 3, problem()[1]
    model = LinearRegression().fit(np.eye(3)[group], y)
    assert_allclose(model.predict(np.eye(3)), [y[group == g].mean() for g in range(3)])


@pytest.mark.parametrize("shape", [(1, 1), (1, 3), (4, 4), (5, 20)])
def test_too_few_rows_are_fitted_exactly_with_modest_weights(shape):
    X, y = problem(*shape)
    model = LinearRegression().fit(X, y)
    assert_allclose(model.predict(X), y)
    assert np.abs(model.coef_).max() < 100


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.integers(0, 999), st.lists(st.integers(-200, 130), min_size=3, max_size=3))
def test_units_do_not_matter_and_the_error_has_no_slope(seed, powers):
    (X, y), units = problem(seed=seed), 10.0 ** np.array(powers)
    model = LinearRegression().fit(X * units, y)
    assert_allclose(model.coef_ * units, LinearRegression().fit(X, y).coef_)
    misses = y - model.predict(X * units)
    assert_allclose([misses.sum(), *misses @ X], 0, atol=1e-9)


def test_fit_intercept_is_true_or_false():
    with pytest.raises(ValueError, match="fit_intercept"):
        LinearRegression("no").fit(*problem())


@pytest.mark.parametrize("repeated_row", [False, True])
def test_a_wide_table_gets_the_smallest_weights_that_fit_best(repeated_row):
    random = np.random.RandomState(0)
    X, y = random.randn(20, 70) * 10 ** random.uniform(-3, 3, 70), random.randn(20)
    if repeated_row:  # with another y, so that no fit is exact
        X[1] = X[0]
    even = (X - X.mean(axis=0)) / X.std(axis=0)
    expected = np.linalg.pinv(even, rtol=1e-10) @ (y - y.mean())
    weights = LinearRegression().fit(X, y).coef_
    np.testing.assert_allclose(weights * X.std(axis=0), expected, atol=1e-12)


@pytest.mark.parametrize("digits", [2, 6, 10, 12])
def test_a_wide_table_whose_rows_nearly_repeat_is_fitted_as_well_as_by_numpy(digits):
    random = np.random.RandomState(0)
    left, _, right = np.linalg.svd(random.randn(15, 40), full_matrices=False)
    X, y = left * np.logspace(0, -digits, 15) @ right, random.randn(15)
    possible = np.abs(X @ np.linalg.lstsq(X, y)[0] - y).max()
    model = LinearRegression(fit_intercept=False).fit(X, y)
    assert_allclose(model.predict(X), y, atol=10 * possible, rtol=0)
