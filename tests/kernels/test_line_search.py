import numpy as np
import pytest

from mlintro.kernels.line_search import line_search


@pytest.mark.parametrize("step", [0.4, 1, 3, 7, 11, 1e3, 1e9])
def test_it_takes_the_best_of_double_the_step_and_its_halvings(step):
    def loss(weights, scores):
        return float(np.abs(scores[0] - 10) ** 1.5)

    start, steps = np.zeros(1), np.array([step])
    weights, scores = line_search(loss, start, start, 2 * steps, steps)
    options = step / 2.0 ** np.arange(-1, 60) if step > 0.5 else [step]
    assert scores[0] == min(options, key=lambda score: loss(None, [score]))
    assert weights[0] == 2 * scores[0]
