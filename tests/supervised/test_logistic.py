import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from mlintro import ConvergenceWarning, LogisticRegression, datasets
from mlintro.foundations.class_scores import cross_entropy_gradient
from mlintro.kernels.newton_step import NewtonSolver
from mlintro.supervised.newton import Loss
from tests.slopes import measured_slope
from tests.their_logistic import their_logistic


def labelled(X, classes, seed=0):
    random = np.random.RandomState(seed)
    scores = X @ random.randn(X.shape[1], classes)
    scores = (scores - scores.mean(axis=0)) / scores.std()
    return X, (scores + random.gumbel(size=scores.shape)).argmax(axis=1)


def problem(rows=200, columns=3, classes=2, seed=1):
    return labelled(np.random.RandomState(seed).randn(rows, columns) + 1, classes)


def assert_close(ours, theirs):
    assert ours.shape == theirs.shape
    assert np.abs(ours - theirs).max() <= 1e-6 * np.abs(theirs).max()


def assert_matches_scikit_learn(X, y, C=1.0, **options):
    ours = LogisticRegression(C=C, **options).fit(X, y)
    # Rounding can defeat their search on raw columns. A shift moves only the intercept.
    theirs = their_logistic(C, solver="newton-cholesky", tol=1e-12, **options)
    theirs.fit(X - X.mean(axis=0), y)
    theirs.intercept_ -= theirs.coef_ @ X.mean(axis=0)
    assert_close(ours.coef_, theirs.coef_)
    assert_close(ours.intercept_, theirs.intercept_)
    assert_close(ours.decision_function(X), theirs.decision_function(X))
    assert_close(ours.predict_proba(X), theirs.predict_proba(X))
    assert_array_equal(ours.predict(X), theirs.predict(X))


def assert_at_the_bottom(model, X, y):
    """Each weight's pull from the data is balanced by its penalty."""
    errors = model.predict_proba(X) - (y[:, np.newaxis] == model.classes_)
    errors = errors[:, -len(model.coef_) :]
    slope = errors.T @ X + model.coef_ / model.C
    assert (np.abs(slope) <= 1e-6 * np.abs(X).sum(axis=0)).all()
    assert_allclose(errors.mean(axis=0), 0, atol=1e-6)


@pytest.mark.parametrize("C", [0.001, 1, 1000, np.inf])
@pytest.mark.parametrize("classes", [2, 3, 5])
def test_matches_scikit_learn(C, classes):
    assert_matches_scikit_learn(*problem(classes=classes), C)


@pytest.mark.parametrize("load", ["tumours", "breast_cancer", "penguins"])
def test_converges_on_raw_features(load):
    data = getattr(datasets, load)()
    assert_matches_scikit_learn(data.X, data.y)


@pytest.mark.parametrize(
    "shape",
    [(300, 30, 5), (400, 120, 2), (400, 120, 3), (60, 150, 3), (20_000, 2, 3)],
)
def test_long_and_wide_tables_match_scikit_learn(shape):
    assert_matches_scikit_learn(*problem(*shape))


@pytest.mark.parametrize("classes", [2, 3])
def test_thousands_of_columns(classes):
    X, y = problem(40, 2500, classes)
    assert_at_the_bottom(LogisticRegression().fit(X, y), X, y)


def test_one_row_of_each_class():
    X, y = problem(3, 15)[0], np.arange(3)
    assert_at_the_bottom(LogisticRegression().fit(X, y), X, y)


def test_hundreds_of_one_hot_columns_and_ten_classes():
    picks = np.random.RandomState(0).randint(30, size=(1500, 10))
    X, y = labelled(np.eye(30)[picks].reshape(1500, 300), 10)
    model = LogisticRegression().fit(X, y)
    assert model.n_iter_[0] < 15
    assert_at_the_bottom(model, X, y)


def test_wide_columns_that_nearly_repeat_each_other():
    X, y = problem(150, 120, 3)
    X = 100 * X.cumsum(axis=1)
    assert_at_the_bottom(LogisticRegression().fit(X, y), X, y)


def test_a_class_too_rare_to_be_sampled():
    X, y = problem(20_000, 2)
    y[:2] = 2
    assert_matches_scikit_learn(X, y)


@pytest.mark.parametrize("classes", [2, 5])
@pytest.mark.parametrize("wild", [999_999, -1e9])
def test_one_wild_value(classes, wild):
    X, y = problem(classes=classes)
    X[0, 0] = wild
    assert_at_the_bottom(LogisticRegression().fit(X, y), X, y)


@pytest.mark.parametrize("C", [1, np.inf])
@pytest.mark.parametrize("classes", [2, 3])
def test_timestamps(C, classes):
    X, y = problem(classes=classes)
    X = X.round()
    near, far = LogisticRegression(C).fit(X, y), LogisticRegression(C).fit(X + 1.7e9, y)
    assert_allclose(far.coef_, near.coef_, rtol=1e-9)
    assert_allclose(far.predict_proba(X + 1.7e9), near.predict_proba(X), atol=1e-6)


@pytest.mark.parametrize("C", [1, np.inf])
@pytest.mark.parametrize("classes", [2, 3])
def test_repeated_and_constant_columns(C, classes):
    X, y = problem(columns=1, classes=classes)
    odd = np.column_stack([X, X, np.full(len(X), 14.62)])
    model, alone = (
        LogisticRegression(C).fit(odd, y),
        LogisticRegression(2 * C).fit(X, y),
    )
    assert_allclose(model.predict_proba(odd), alone.predict_proba(X))
    assert_allclose(model.coef_, alone.coef_ * [0.5, 0.5, 0], rtol=1e-2)


@pytest.mark.parametrize("shape", [(2000, 30, 5), (3000, 60, 2), (600, 4, 3)])
def test_many_repeated_columns_share_their_weight_with_no_penalty(shape):
    X, y = problem(*shape)
    alone = LogisticRegression(np.inf).fit(X, y).coef_
    twice = LogisticRegression(np.inf).fit(np.hstack([X, X]), y).coef_
    assert_allclose(twice, np.hstack([alone, alone]) / 2, atol=2e-3)


def test_identical_rows_give_the_class_shares():
    model = LogisticRegression(np.inf).fit([[3]] * 10, [1] * 4 + [0] * 6)
    assert_allclose(model.predict_proba([[3]]), [[0.6, 0.4]])


def separated(X, y):
    with pytest.warns(ConvergenceWarning, match="Perfect separation") as caught:
        model = LogisticRegression(C=np.inf).fit(X, y)
    assert [warning.filename for warning in caught] == [__file__]
    assert np.isfinite(model.coef_).all()
    return model


def test_perfect_separation():
    model = separated([[1], [2], [3], [4]], [0, 0, 1, 1])
    assert -model.intercept_[0] / model.coef_[0, 0] == pytest.approx(2.5)


def test_separation_with_a_tie_on_the_boundary():
    model = separated([[1], [2], [2], [2], [3]], [0, 0, 1, 1, 1])
    assert model.predict_proba([[2]])[0, 1] == pytest.approx(2 / 3)


@pytest.mark.parametrize("load", ["breast_cancer", "penguins"])
def test_real_data_that_separates(load):
    data = getattr(datasets, load)()
    assert separated(data.X, data.y).score(data.X, data.y) == 1


@pytest.mark.parametrize("shape", [(200, 3, 3), (50_000, 2, 2), (2000, 40, 3)])
def test_a_rare_category_separates_only_if_it_lacks_a_class(shape):
    X, y = problem(*shape)
    X = np.column_stack([X, np.arange(len(X)) < 3])
    y[:3] = 1
    separated(X, y)
    y[:3] = np.arange(3) % shape[2]
    assert_at_the_bottom(LogisticRegression(np.inf).fit(X, y), X, y)


def test_a_faint_penalty_is_enough_to_settle():
    model = LogisticRegression(C=1e12).fit([[-1], [1]], [0, 1])
    weight = model.coef_.item()
    assert weight / 1e12 * (1 + np.exp(weight)) == pytest.approx(2)


def test_max_iter_tol_and_verbose(capsys):
    X, y = problem()
    with pytest.warns(ConvergenceWarning, match="Raise max_iter"):
        assert LogisticRegression(max_iter=2).fit(X, y).n_iter_.tolist() == [2]
    steps = [LogisticRegression(tol=tol).fit(X, y).n_iter_[0] for tol in (0.1, 0)]
    assert steps[0] < steps[1]
    assert capsys.readouterr().err == ""
    LogisticRegression(verbose=True).fit(X, y)
    assert "Fitting" in capsys.readouterr().err


@pytest.mark.parametrize("scores", [1, 3])
@pytest.mark.parametrize("columns", [3, 16, 35, 105])
def test_gradient_hessian_and_step_match_finite_differences(columns, scores):
    X, y = problem(60, columns, max(scores, 2))
    X[:, 0] = 1
    importance = np.linspace(0.5, 2, 60)[:, np.newaxis]
    loss = Loss(X, y, importance, penalty=np.linspace(1, 2, columns))
    weights = 0.1 * np.random.RandomState(0).randn(scores, columns)
    weights -= weights.mean(axis=0) if scores > 1 else 0
    errors = cross_entropy_gradient(loss.scores(weights), y)

    def gradient(w):
        return loss.gradient(w, cross_entropy_gradient(loss.scores(w), y))

    def hessian(step):
        return loss.hessian_times(errors, step)

    measured = measured_slope(lambda w: loss.total(w, loss.scores(w)), weights)
    assert_allclose(gradient(weights), measured, atol=1e-6)
    solver = NewtonSolver(X, importance, loss.penalty)
    step = solver.solve(hessian, -measured, errors, 1e-10)
    change = measured_slope(lambda t: gradient(weights + t * step), 0)
    assert_allclose(hessian(step), change, atol=1e-6)
    # The naive way: write the whole Hessian down, and solve.
    units = np.eye(weights.size).reshape(-1, *weights.shape)
    whole = np.array([hessian(unit).ravel() for unit in units])
    assert_allclose(step.ravel(), np.linalg.solve(whole, -measured.ravel()), atol=1e-6)


@pytest.mark.parametrize("class_weight", ["balanced", {1: 7.5}])
@pytest.mark.parametrize("C", [0.01, 1, np.inf])
@pytest.mark.parametrize("shape", [(300, 3, 2), (400, 6, 4), (12_000, 2, 2)])
def test_class_weights_match_scikit_learn(shape, C, class_weight):
    X, y = problem(*shape)
    kept = (y != 1) | (np.arange(len(y)) % 6 == 0)
    y = np.where(kept, y, 0)
    assert_matches_scikit_learn(X, y, C, class_weight=class_weight)


def test_balanced_classes_start_even_and_a_dict_takes_words():
    X, y = [[3]] * 10, ["fraud"] + ["fine"] * 9
    for class_weight in ["balanced", {"fraud": 9}]:
        model = LogisticRegression(class_weight=class_weight).fit(X, y)
        assert_allclose(model.predict_proba([[3]]), [[0.5, 0.5]])


@pytest.mark.parametrize("bad", ["even", 2, [1, 2], {"typo": 2}, {1: 0}, {1: "2"}])
def test_a_bad_class_weight_is_named(bad):
    with pytest.raises(ValueError, match="class_weight"):
        LogisticRegression(class_weight=bad).fit(*problem())


@settings(derandomize=True, deadline=None, max_examples=50)
@given(
    st.integers(0, 999),
    st.integers(2, 4),
    st.sampled_from([0.01, 1, 100]),
    st.lists(st.integers(-4, 5), min_size=1, max_size=5),
)
def test_reaches_the_bottom_in_any_units(seed, classes, C, powers):
    X, y = problem(30, len(powers), classes, seed)
    X = X * 10.0 ** np.array(powers)
    assert_at_the_bottom(LogisticRegression(C).fit(X, y), X, y)


@pytest.mark.parametrize("bad", [{"C": 0}, {"C": "1"}, {"tol": -1}, {"max_iter": 0}])
def test_bad_settings(bad):
    with pytest.raises(ValueError, match=f"{next(iter(bad))} must be"):
        LogisticRegression(**bad).fit(*problem())


def test_needs_two_classes():
    with pytest.raises(ValueError, match="only one class"):
        LogisticRegression().fit([[0], [1]], ["a", "a"])


@pytest.mark.parametrize(("rows", "columns", "classes"), [(10, 60, 3), (30, 150, 5)])
def test_a_wide_table_of_huge_values_settles(rows, columns, classes):
    X = np.random.RandomState(0).randn(rows, columns) * 1e9
    y = np.arange(rows) % classes
    model = LogisticRegression().fit(X, y)
    # At the bottom, the pull of the penalty balances the slope of the loss.
    errors = model.predict_proba(X)
    errors[np.arange(rows), y] = 0
    errors[np.arange(rows), y] = -errors.sum(axis=1)
    assert_allclose(errors.T @ X, -model.coef_, atol=1e-3 * abs(model.coef_).max())


def test_even_odds_go_to_the_first_class():
    model = LogisticRegression().fit([[0], [0]], ["yes", "no"])
    assert model.decision_function([[0]]).tolist() == [0]
    assert model.predict([[0]]).tolist() == ["no"]
