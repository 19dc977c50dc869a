"""The kernels behind the SVC, against naive versions."""

from itertools import combinations, product

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import minimize
from scipy.spatial.distance import cdist

from mlintro.foundations.likeness import LinearKernel, RBFKernel
from mlintro.kernels import class_pairs
from mlintro.kernels.bounded import bounded_newton_step
from mlintro.kernels.smo import FAR, WorkingSet, neediest


def lowest(hessian, downhill, low, high):
    """A general minimiser's answer, between the limits and adding up to 0."""
    return minimize(
        lambda w: (w @ hessian @ w / 2 - downhill @ w, hessian @ w - downhill),
        np.zeros(len(low)),
        jac=True,
        bounds=np.transpose([low, high]),
        constraints={"type": "eq", "fun": np.sum},
        tol=1e-14,
    ).x


@pytest.mark.parametrize("seed", range(8))
def test_a_bounded_step_reaches_a_general_minimisers_answer(seed):
    random = np.random.RandomState(seed)
    X, start, pull = random.randn(3, 30, 7), random.rand(3, 7), 10 * random.randn(3, 7)
    hessian, room = X.mT @ X, np.array([-start, 1 - start])
    expected = list(map(lowest, hessian, pull, *room))
    assert_allclose(bounded_newton_step(hessian, pull, room), expected, atol=1e-5)


def test_a_bounded_step_survives_a_flat_valley():
    room = np.array([-np.ones((1, 3)), np.ones((1, 3))])
    step = bounded_newton_step(np.ones((1, 3, 3)), np.array([[1.0, 0, -1]]), room)
    assert (np.abs(step) <= 1).all()


@pytest.mark.parametrize(("pairs", "C"), list(product([1, 2, 5], [0.1, 10])))
def test_a_working_set_reaches_a_general_minimisers_answer(pairs, C):
    random = np.random.RandomState(pairs)
    tables = np.exp([-cdist(X, X, "sqeuclidean") for X in random.randn(pairs, 15, 2)])
    sides = np.tile(np.resize([1.0, -1.0], 15), (pairs, 1))
    sides[1:, -3:] = 0  # padding
    limits = C * np.minimum(sides, 0), C * np.maximum(sides, 0)
    work = WorkingSet(tables, np.zeros(sides.shape), sides, *limits)
    work.improve(1e-9, max_steps=9999)
    assert_allclose(work.weights, list(map(lowest, tables, sides, *limits)), atol=1e-4)
    residuals = sides - np.einsum("pij,pj->pi", tables, work.weights)
    assert_allclose(work.residuals[sides != 0], residuals[sides != 0], atol=1e-10)


def test_the_neediest_rows_are_few_and_hold_the_extremes_and_the_free():
    residuals = np.random.RandomState(0).randn(2, 5000)
    kind = np.arange(5000) % 100  # 0 is free
    takers = np.where(kind < 50, residuals, -FAR)
    givers = np.where((kind == 0) | (kind >= 50), residuals, FAR)
    for up, down, rows in zip(takers, givers, neediest(takers, givers)[1], strict=True):
        ends = {*np.argsort(-up)[:128], *np.argsort(down)[:128]}
        assert set(rows) >= ends | set(range(0, 5000, 100))
        assert len(set(rows)) == len(rows) <= 306


@pytest.mark.parametrize("most_rows", [1, 100, 2**14])
def test_every_pair_of_classes_comes_once_with_its_own_rows(most_rows, monkeypatch):
    monkeypatch.setattr(class_pairs, "MOST_ROWS", most_rows)
    y = np.repeat(np.arange(6), [3, 40, 1, 8, 9, 25])
    y, seen = np.random.RandomState(0).permutation(y), []
    for stack in class_pairs.pairs_of_classes(y, 2):
        for (a,), (b,), rows, sides in zip(*stack, strict=True):
            assert rows[sides == 1].tolist() == np.flatnonzero(y == a).tolist()
            assert rows[sides == -1].tolist() == np.flatnonzero(y == b).tolist()
            assert np.mean(sides == 0) < 0.5
            seen.append((a, b))
    assert sorted(seen) == list(combinations(range(6), 2))


def test_kernel_totals_are_the_weighted_table():
    random = np.random.RandomState(0)
    A, B, weights = random.randn(300, 3), random.randn(900, 3), random.randn(2, 300)
    radial = np.exp(-0.5 * cdist(A, B, "sqeuclidean"))
    for kernel, table in [(LinearKernel(B), A @ B.T), (RBFKernel(B, 0.5), radial)]:
        assert_allclose(kernel.table(A), table, atol=1e-12)
        assert_allclose(kernel.totals(A, weights), weights @ table, atol=1e-11)


@pytest.mark.parametrize("far", [0, 1e3, 1e6, 1.7e9])
def test_a_stack_of_rbf_tables_is_right_far_from_the_origin(far):
    random = np.random.RandomState(0)
    A, B = (
        random.randn(3, n, 2) + far * random.choice([-1, 1], (3, n, 1)) for n in (7, 9)
    )
    expected = np.exp([-cdist(a, b, "sqeuclidean") for a, b in zip(A, B, strict=True)])
    assert_allclose(RBFKernel(B, 1).table(A), expected, atol=1e-9)
