"""The solvers behind the linear models, against naive versions."""

from itertools import product

import numpy as np
import pytest
from numpy.testing import assert_allclose

from mlintro.kernels.least_squares import least_squares, solve_normal_equations


@pytest.mark.parametrize(("rows", "rank"), list(product([4, 9, 200], [1, 3, 9])))
def test_least_squares_is_the_pseudo_inverse(rows, rank):
    random = np.random.RandomState(0)
    X, y = random.randn(rows, rank) @ random.randn(rank, 9), random.randn(rows)
    X /= np.linalg.norm(X, axis=0)
    expected = np.linalg.pinv(X, rtol=1e-10) @ y
    assert_allclose(least_squares(X, y, np.zeros(9)), expected, atol=1e-9)


def test_a_stack_of_normal_equations_is_solved_one_by_one():
    random = np.random.RandomState(0)
    Xs, ys = random.randn(5, 8, 3), random.randn(5, 8)
    found = solve_normal_equations(Xs.mT @ Xs, np.einsum("sij,si->sj", Xs, ys), 4)
    for X, y, weights in zip(Xs, ys, found, strict=True):
        padded = np.vstack([X, 2 * np.eye(3)]), np.append(y, np.zeros(3))
        assert_allclose(weights, np.linalg.lstsq(*padded)[0])
