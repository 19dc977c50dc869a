import numpy as np
import pytest
from numpy.testing import assert_allclose

from mlintro.kernels.signed_step import signed_newton_step


@pytest.mark.parametrize("rows", [5, 40])
@pytest.mark.parametrize("seed", range(10))
def test_it_goes_downhill_to_the_bottom_for_the_weights_that_are_left(rows, seed):
    random = np.random.RandomState(seed)
    X, start = random.randn(rows, 12), random.randn(12) * (np.arange(12) > 1)
    hessian, downhill = X.T @ X, 9 * random.randn(rows) @ X - np.sign(start)
    weights = signed_newton_step(start, hessian, downhill)
    move, left = weights - start, weights != 0
    assert (np.sign(weights[left]) == np.sign(start[left])).all()
    assert move @ hessian @ move / 2 < move @ downhill
    assert_allclose((hessian @ move)[left], downhill[left], atol=1e-8)
