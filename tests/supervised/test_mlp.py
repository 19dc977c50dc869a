import warnings

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn import neural_network

from mlintro import ConvergenceWarning, MLPClassifier, datasets, train_test_split
from mlintro.foundations.class_scores import cross_entropy
from mlintro.supervised.network import ACTIVATIONS, backward, forward
from tests.slopes import measured_slope


def quadrants(rows=250, seed=0):
    X = np.random.RandomState(seed).uniform(-1, 1, (rows, 2))
    return X, X[:, 0] * X[:, 1] > 0


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize(
    "options",
    [
        {},
        *({"activation": name, "hidden_layer_sizes": (5, 4)} for name in ACTIVATIONS),
        {"hidden_layer_sizes": 7, "alpha": 2.0},
        {"hidden_layer_sizes": (), "batch_size": 32},
        {"learning_rate_init": 0.05, "tol": 0.02, "n_iter_no_change": 2},
    ],
    ids=str,
)
def test_follows_scikit_learn_step_for_step(classes, options):
    X, y = quadrants()
    y = y + (classes == 3) * (X[:, 0] > 0.5)
    options = {"max_iter": 15, "random_state": 0, **options}
    with warnings.catch_warnings(action="ignore"):  # most stop at max_iter
        ours = MLPClassifier(**options).fit(X, y)
        theirs = neural_network.MLPClassifier(**options).fit(X, y)
    assert_allclose(ours.loss_curve_, theirs.loss_curve_)
    assert ours.t_ == theirs.t_
    assert (ours.n_iter_, ours.loss_) == pytest.approx((theirs.n_iter_, theirs.loss_))
    for name in ["coefs_", "intercepts_"]:
        for a, b in zip(getattr(ours, name), getattr(theirs, name), strict=True):
            assert_allclose(a, b, rtol=1e-6, atol=1e-12)
    assert_allclose(ours.predict_proba(X), theirs.predict_proba(X))


@pytest.mark.parametrize("activation", ACTIVATIONS)
@settings(derandomize=True, deadline=None, max_examples=10)
@given(
    sizes=st.lists(st.integers(1, 4), min_size=2, max_size=4), seed=st.integers(0, 99)
)
def test_backpropagation_matches_finite_differences(activation, sizes, seed):
    random, depth = np.random.RandomState(seed), len(sizes) - 1
    X, y = random.randn(6, sizes[0]), random.randint(max(2, sizes[-1]), size=6)
    weights = [random.randn(*sizes[i : i + 2]) for i in range(depth)]
    biases = [random.randn(units) for units in sizes[1:]]
    by_weight, by_bias = backward(
        forward(X, weights, biases, activation), y, weights, activation
    )
    for i, slope in enumerate(by_weight + by_bias):

        def loss(changed, i=i):
            parts = weights + biases
            parts[i] = changed
            scores = forward(X, parts[:depth], parts[depth:], activation)[-1]
            return cross_entropy(scores, y).sum()

        assert_allclose(slope, measured_slope(loss, (weights + biases)[i]), atol=1e-6)


def test_reads_held_out_digits():
    digits = datasets.digits()
    X, X_test, y, y_test = train_test_split(digits.X, digits.y, random_state=0)
    assert MLPClassifier(random_state=0).fit(X, y).score(X_test, y_test) >= 0.96


def test_a_hidden_layer_solves_what_a_line_cannot():
    def score(hidden):
        model = MLPClassifier(
            hidden, learning_rate_init=0.05, max_iter=1000, random_state=0
        )
        return model.fit(*quadrants()).score(*quadrants(2500, seed=1))

    assert score(()) < 0.65
    assert score((16,)) > 0.95


def test_warns_when_unfinished_and_shows_progress_only_if_asked(capsys):
    for verbose in [False, True]:
        with pytest.warns(ConvergenceWarning, match="Raise max_iter") as caught:
            MLPClassifier(max_iter=2, verbose=verbose).fit(*quadrants())
        assert caught[0].filename == __file__
        assert ("Training" in capsys.readouterr().err) == verbose


@pytest.mark.parametrize("shift", [1e4, 1.7e9])
def test_warns_when_unscaled_features_defeat_it(shift):
    X, y = quadrants()
    with pytest.warns(ConvergenceWarning, match="StandardScaler"):
        MLPClassifier(random_state=0).fit(X + shift, y)


@pytest.mark.parametrize(
    "bad",
    [
        {"hidden_layer_sizes": (4, 0)},
        {"hidden_layer_sizes": 2.5},
        {"hidden_layer_sizes": "10"},
        {"activation": "sigmoid"},
        {"alpha": -1},
        {"batch_size": "all"},
        {"learning_rate_init": 0},
        {"max_iter": 0},
        {"tol": -1},
        {"n_iter_no_change": 0},
        {"random_state": -1},
    ],
    ids=str,
)
def test_bad_settings(bad):
    with pytest.raises(ValueError, match=f"{next(iter(bad))} must be"):
        MLPClassifier(**bad).fit(*quadrants())


@pytest.mark.parametrize("seed", [0, 6])
@pytest.mark.parametrize("unit", [1, 1e-9])
def test_stopping_at_the_baseline_on_unscaled_features_says_to_scale(unit, seed):
    penguins = datasets.penguins()
    X = penguins.X * unit
    with pytest.warns(ConvergenceWarning, match="needs them scaled"):
        model = MLPClassifier(random_state=seed).fit(X, penguins.y)
    assert model.score(X, penguins.y) <= np.mean(penguins.y == "Adelie")
