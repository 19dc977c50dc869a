import os
import pickle
import re
import sys
import threading

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import datasets, ensemble
from sklearn.model_selection import cross_val_score
from sklearn.tree import DecisionTreeClassifier as PeerTree

from mlintro import DecisionTreeClassifier, RandomForestClassifier, export_text
from mlintro.supervised.forest import RandomForestRegressor, bootstrap
from mlintro.supervised.tree import TreeGrower
from mlintro.supervised.tree_nodes import predict_each

CANCER = datasets.load_breast_cancer(return_X_y=True)
DIGITS = datasets.load_digits(return_X_y=True)


@pytest.mark.parametrize(
    ("data", "options"),
    [
        (CANCER, {}),
        (DIGITS, {}),
        (CANCER, {"max_depth": 2}),
        (CANCER, {"min_samples_leaf": 20}),
        (CANCER, {"max_features": 1}),
        (CANCER, {"max_features": None, "n_estimators": 30}),
    ],
)
def test_within_one_point_of_scikit_learn(data, options):
    ours, peer = (
        cross_val_score(Forest(**options, random_state=0), *data).mean()
        for Forest in (RandomForestClassifier, ensemble.RandomForestClassifier)
    )
    assert ours == pytest.approx(peer, abs=0.01)


def test_trees_grown_together_equal_scikit_learns_on_the_same_draws():
    X, y = datasets.make_classification(1500, 5, flip_y=0.2, random_state=0)
    X, random = X.astype(np.float32).astype(float), np.random.RandomState(0)
    draws = np.array([bootstrap(len(y), random) for _ in range(4)])
    grower = TreeGrower(X, DecisionTreeClassifier(max_depth=3, min_samples_leaf=40))
    for tree, weights in zip(grower.grow(y, draws), draws, strict=True):
        peer = PeerTree(max_depth=3, min_samples_leaf=40, random_state=0)
        peer.fit(X, y, sample_weight=weights)
        for name, array in vars(tree).items():
            if name != "depth":
                expected = getattr(peer.tree_, name)
                np.testing.assert_allclose(array, expected, atol=1e-12, err_msg=name)


def test_importances_and_tree_sizes_resemble_scikit_learns():
    X, y = datasets.make_classification(500, 9, n_redundant=0, random_state=0)
    ours = RandomForestClassifier(random_state=0).fit(X, y)
    peer = ensemble.RandomForestClassifier(random_state=0).fit(X, y)
    np.testing.assert_allclose(
        ours.feature_importances_, peer.feature_importances_, atol=0.03
    )
    a, b = (sum(t.get_n_leaves() for t in f.estimators_) for f in (ours, peer))
    assert a == pytest.approx(b, rel=0.08)


@pytest.mark.parametrize("max_features", [None, 1])
def test_copies_of_a_column_share_the_credit(max_features):
    forest = RandomForestClassifier(max_features=max_features, random_state=0)
    forest.fit(CANCER[0][:, [0, 0]], CANCER[1])
    np.testing.assert_allclose(forest.feature_importances_, 0.5, atol=0.1)


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.integers(1, 30), st.integers(1, 5), st.integers(1, 6), st.integers(0, 999))
def test_the_forest_is_the_average_of_its_trees(n_rows, n_features, n_trees, seed):
    random = np.random.RandomState(seed)
    X = random.randint(4, size=(n_rows, n_features)) + 1.7e9
    y = random.choice(["a", "b", "c"], n_rows)
    forest = RandomForestClassifier(n_trees, random_state=seed).fit(X, y)
    each = [tree.predict_proba(X) for tree in forest.estimators_]
    assert len(each) == n_trees
    np.testing.assert_allclose(forest.predict_proba(X), np.mean(each, axis=0))
    np.testing.assert_allclose(forest.predict_proba(X).sum(axis=1), 1)
    for tree in forest.estimators_:
        assert tree.tree_.weighted_n_node_samples[0] == n_rows


def test_many_rows_at_once_get_the_same_answers_as_few():
    X, y = CANCER
    forest = RandomForestClassifier(30, random_state=0).fit(X, y)
    many = forest.predict_proba(np.tile(X, (70, 1)))
    np.testing.assert_array_equal(many[-5:], forest.predict_proba(X[-5:]))


def test_a_tree_of_the_forest_prints_with_its_names():
    frame = pd.DataFrame({"area": range(20)})
    forest = RandomForestClassifier(3, random_state=0).fit(frame, sorted("ab" * 10))
    rules = export_text(forest.estimators_[0])
    assert rules.startswith("if area is at most") and "predict b" in rules


def test_the_seed_decides_the_forest_and_pickling_keeps_it():
    a, b, c = (
        RandomForestClassifier(5, random_state=s).fit(*CANCER) for s in (0, 0, 1)
    )
    expected = a.predict_proba(CANCER[0])
    assert (pickle.loads(pickle.dumps(b)).predict_proba(CANCER[0]) == expected).all()
    assert (c.predict_proba(CANCER[0]) != expected).any()


def test_progress_is_shown_only_on_request(capsys):
    RandomForestClassifier(3).fit(*CANCER)
    assert capsys.readouterr() == ("", "")
    RandomForestClassifier(3, verbose=True).fit(*CANCER)
    assert "3/3" in capsys.readouterr().err


@pytest.mark.parametrize(
    "name", ["n_estimators", "max_depth", "min_samples_leaf", "max_features"]
)
def test_a_bad_setting_is_named(name):
    with pytest.raises(ValueError, match=name):
        RandomForestClassifier(**{name: 0}).fit(*CANCER)


def test_a_row_drawn_twice_counts_twice_in_importances_and_rules():
    X = np.random.RandomState(1).randn(300, 3)
    y = X.sum(axis=1) > 0
    forest = RandomForestClassifier(1, max_depth=2, max_features=None, random_state=0)
    (tree,) = forest.fit(X, y).estimators_
    seed = np.random.RandomState(0).randint(2**31 - 1)
    draws = bootstrap(len(X), np.random.RandomState(seed))
    peer = PeerTree(max_depth=2, random_state=0).fit(X, y, sample_weight=draws)
    np.testing.assert_allclose(tree.feature_importances_, peer.feature_importances_)
    sizes = re.findall(r"of (\d+)\)", export_text(tree))
    leaves = peer.tree_.weighted_n_node_samples[peer.tree_.children_left < 0]
    assert list(map(int, sizes)) == leaves.tolist()


@pytest.mark.parametrize("options", [{}, {"max_features": 0.3, "min_samples_leaf": 5}])
def test_a_forest_for_quantities_resembles_scikit_learns(options):
    X, y = datasets.make_friedman1(1000, noise=1, random_state=0)
    ours, peer = (
        Forest(60, **options, random_state=0).fit(X[:400], y[:400])
        for Forest in (RandomForestRegressor, ensemble.RandomForestRegressor)
    )
    assert ours.score(X[400:], y[400:]) == pytest.approx(
        peer.score(X[400:], y[400:]), abs=0.025
    )
    np.testing.assert_allclose(
        ours.feature_importances_, peer.feature_importances_, atol=0.04
    )
    each = [tree.predict(X) for tree in ours.estimators_]
    np.testing.assert_allclose(ours.predict(X), np.mean(each, axis=0))


def test_the_forest_is_the_same_with_many_threads_or_none(monkeypatch):
    forest = RandomForestClassifier(60, max_depth=4, random_state=0)
    monkeypatch.setattr(os, "cpu_count", lambda: 4)
    expected = forest.fit(*DIGITS).predict_proba(DIGITS[0])
    monkeypatch.setattr(sys, "platform", "emscripten")
    monkeypatch.setattr(threading.Thread, "start", None)
    assert (forest.fit(*DIGITS).predict_proba(DIGITS[0]) == expected).all()


@pytest.mark.parametrize("n_rows", [1, 3000, 20_000])
def test_trees_walked_side_by_side_answer_as_they_do_alone(n_rows):
    random = np.random.RandomState(0)
    X, y, new = (
        random.randn(200, 3),
        random.randint(3, size=200),
        random.randn(n_rows, 3),
    )
    models = [DecisionTreeClassifier(depth).fit(X, y) for depth in (1, None, 4, 2, 7)]
    models.insert(2, DecisionTreeClassifier(min_samples_leaf=200).fit(X, y))  # a leaf
    found = predict_each([model.tree_ for model in models], new)
    for model, shares in zip(models, found, strict=True):
        np.testing.assert_array_equal(shares, model.predict_proba(new))
