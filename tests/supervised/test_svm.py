import tracemalloc
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial.distance import cdist
from sklearn import datasets, svm
from sklearn.preprocessing import scale

from mlintro import SVC, ConvergenceWarning

RAW, DIAGNOSIS = datasets.load_breast_cancer(return_X_y=True)
CANCER = scale(RAW), DIAGNOSIS
KERNELS = ["linear", "rbf"]


def invented(n_rows, n_classes):
    return datasets.make_classification(
        n_rows, 5, n_informative=5, n_redundant=0, n_classes=n_classes, random_state=0
    )


def assert_optimal(model, X, y):
    """The conditions that hold for the best street, and for no other."""
    side = np.where(y == model.classes_[1], 1, -1)
    margin = side * model.decision_function(X)
    size = np.zeros(len(y))
    size[model.support_] = model.dual_coef_[0] * side[model.support_]
    assert ((size >= 0) & (size <= model.C)).all()
    assert size @ side == pytest.approx(0, abs=1e-9 * model.C)
    assert (margin[size < model.C] > 1 - 1.01 * model.tol).all()
    assert (margin[size > 0] < 1 + 1.01 * model.tol).all()


@pytest.mark.parametrize("data", [CANCER, invented(200, 4), invented(1500, 2)])
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"C": 0.001},
        {"C": 30},
        {"gamma": 0.5},
        {"kernel": "linear"},
        {"kernel": "linear", "C": 0.01},
    ],
)
def test_the_numbers_equal_scikit_learns(data, options):
    X, y = data[0] + 0.5, data[1]
    ours, peer = (Model(**options, tol=1e-8).fit(X, y) for Model in (SVC, svm.SVC))
    close = {"atol": 1e-3, "rtol": 0}  # scikit-learn keeps its kernel in float32
    new = X * 0.9
    np.testing.assert_allclose(
        ours.decision_function(new), peer.decision_function(new), **close
    )
    np.testing.assert_array_equal(ours.predict(new), peer.predict(new))
    for name in ("support_", "support_vectors_", "n_support_"):
        np.testing.assert_array_equal(getattr(ours, name), getattr(peer, name))
    np.testing.assert_allclose(ours.dual_coef_, peer.dual_coef_, atol=2e-3 * ours.C)
    np.testing.assert_allclose(ours.intercept_, peer.intercept_, **close)
    assert ours.n_iter_.shape == peer.n_iter_.shape
    if ours.kernel == "linear":
        np.testing.assert_allclose(ours.coef_, peer.coef_, **close)
    else:
        assert not hasattr(ours, "coef_")


@pytest.mark.parametrize("kernel", KERNELS)
def test_classes_of_unequal_sizes_get_the_streets_that_they_would_alone(kernel):
    random = np.random.RandomState(0)
    y = random.permutation(np.repeat(np.arange(7), [1, 150, 2, 9, 40, 11, 30]))
    X = random.randn(len(y), 3) + random.randn(7, 3)[y]
    options = {"kernel": kernel, "gamma": 0.5}
    ours = SVC(**options, tol=1e-9).fit(X, y)
    peer = svm.SVC(**options, tol=1e-6).fit(X, y)
    np.testing.assert_allclose(ours.intercept_, peer.intercept_, atol=1e-3)
    if kernel == "linear":  # a lone example in a crowd has many equally good weights
        np.testing.assert_allclose(ours.coef_, peer.coef_, atol=1e-3)
    else:
        np.testing.assert_allclose(ours.dual_coef_, peer.dual_coef_, atol=1e-3)
    for (a, b), intercept in zip(
        combinations(range(7), 2), ours.intercept_, strict=True
    ):
        rows = np.isin(y, [a, b])
        alone = SVC(**options, tol=1e-9).fit(X[rows], y[rows])
        assert intercept == pytest.approx(-alone.intercept_[0], abs=1e-6)


@pytest.mark.parametrize("kernel", KERNELS)
def test_several_large_classes_agree_with_scikit_learn(kernel):
    X, y = datasets.make_blobs([420, 500, 460], 3, cluster_std=4, random_state=0)
    ours, peer = (M(kernel=kernel, tol=1e-7).fit(X, y) for M in (SVC, svm.SVC))
    np.testing.assert_array_equal(ours.support_, peer.support_)
    np.testing.assert_allclose(ours.intercept_, peer.intercept_, atol=1e-3)


@pytest.mark.parametrize("seed", range(24))
def test_awkward_tables_settle(seed):
    random = np.random.RandomState(seed)
    X = random.randn(120, 4)
    y = X[:, 0] + random.randn(120) > random.rand()
    X = [
        X * [1e-3, 1, 30, 1e3],
        np.vstack([X[:1] * 1e3, X[1:]]),
        X[random.randint(15, size=120)],
        X[:, :2] @ random.randn(2, 9),
    ][seed % 4]
    model = SVC(kernel=KERNELS[seed // 12], C=[1e-6, 1, 1e3][seed % 3]).fit(X, y)
    assert_optimal(model, X, y)


def test_a_point_on_the_middle_line_goes_to_the_second_class():
    X, y = [[-1], [1]], ["a", "b"]
    for model in SVC(kernel="linear", C=0.25), svm.SVC(kernel="linear", C=0.25):
        assert model.fit(X, y).predict([[0]]).tolist() == ["b"]


@pytest.mark.parametrize("kernel", KERNELS)
def test_a_tol_that_needs_no_steps_still_predicts(kernel):
    model = SVC(kernel=kernel, tol=3).fit(*CANCER)
    assert not model.support_.size
    assert not model.decision_function(CANCER[0]).any()


@pytest.mark.parametrize("kernel", KERNELS)
def test_default_settings_agree_with_scikit_learn_on_digits(kernel):
    X, y = datasets.load_digits(return_X_y=True)
    ours, peer = (M(kernel=kernel).fit(X[:900], y[:900]) for M in (SVC, svm.SVC))
    assert np.mean(ours.predict(X[900:]) == peer.predict(X[900:])) > 0.997


@settings(derandomize=True, deadline=None, max_examples=200)
@given(
    n_rows=st.sampled_from([2, 3, 10, 60, 150, 500]),
    n_features=st.sampled_from([1, 2, 5, 30]),
    n_values=st.sampled_from([1, 2, 5, 100]),
    kernel=st.sampled_from(KERNELS),
    C=st.sampled_from([0.01, 1, 100]),
    seed=st.integers(0, 999),
)
def test_the_street_is_the_best_one(n_rows, n_features, n_values, kernel, C, seed):
    random = np.random.RandomState(seed)
    X = random.randint(n_values, size=(n_rows, n_features))
    y = X[:, 0] + random.normal(size=n_rows) * n_values / 2 > n_values / 2
    y[:2] = True, False
    assert_optimal(SVC(C=C, kernel=kernel).fit(X, y), X, y)


@pytest.mark.parametrize("tol", [0.1, 1e-3, 1e-9])
def test_tol_is_met(tol):
    assert_optimal(SVC(tol=tol).fit(*CANCER), *CANCER)


@pytest.mark.parametrize("C", [1, 100])
def test_raw_features_settle_in_few_steps(C):
    model = SVC(kernel="linear", C=C).fit(RAW, DIAGNOSIS)
    assert_optimal(model, RAW, DIAGNOSIS)
    assert model.n_iter_[0] < 20_000


@pytest.mark.parametrize(("unit", "C"), [(1e9, 1), (1e100, 1), (1, 1e300)])
def test_a_hopeless_scale_ends_soon_with_advice(unit, C):
    X, y = invented(200, 2)
    with pytest.warns(ConvergenceWarning, match="StandardScaler"):
        model = SVC(kernel="linear", C=C).fit(X * unit, y)
    assert np.isfinite(model.decision_function(X * unit)).all()
    assert model.n_iter_[0] < 20_000


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_a_gamma_that_overflows_still_memorises():
    X, y = invented(40, 2)
    assert SVC(gamma=1e200).fit(X * 1e100, y).score(X * 1e100, y) == 1


def test_a_huge_c_gives_the_hard_margin():
    model = SVC(kernel="linear", C=1e12).fit([[0, 0], [2, 2], [5, 3]], [0, 1, 1])
    np.testing.assert_allclose(model.coef_, [[0.5, 0.5]])
    np.testing.assert_allclose(model.intercept_, [-1])


def test_running_out_of_steps_warns_the_caller():
    with pytest.warns(ConvergenceWarning, match="after 5 steps") as caught:
        model = SVC(max_iter=5).fit(*CANCER)
    assert model.n_iter_.tolist() == [5]
    assert caught[0].filename == __file__


@pytest.mark.parametrize("kernel", KERNELS)
def test_timestamps_give_the_same_street(kernel):
    X, y = invented(120, 3)
    X = X.round()
    near, far = (SVC(kernel=kernel, tol=1e-9).fit(X + t, y) for t in (0, 1.7e9))
    np.testing.assert_allclose(
        far.decision_function(X + 1.7e9 + 0.3), near.decision_function(X + 0.3), 0, 1e-5
    )


def test_rbf_tells_seconds_apart_among_decades():
    X = np.array([0, 1, 2, 3, 1.7e9, 1.7e9 + 1, 1.7e9 + 2, 1.7e9 + 3])[:, np.newaxis]
    y = [0, 0, 1, 1, 1, 0, 0, 1]
    table = np.exp(-cdist(X, X, "sqeuclidean"))
    expected = svm.SVC(kernel="precomputed", tol=1e-9).fit(table, y)
    found = SVC(gamma=1, tol=1e-9).fit(X, y).decision_function(X)
    np.testing.assert_allclose(found, expected.decision_function(table), atol=1e-5)


@pytest.mark.parametrize("kernel", KERNELS)
def test_only_the_support_vectors_matter(kernel):
    X, y = invented(150, 2)
    whole = SVC(kernel=kernel, gamma=0.1, tol=1e-9).fit(X, y)
    few = SVC(kernel=kernel, gamma=0.1, tol=1e-9)
    few.fit(whole.support_vectors_, y[whole.support_])
    np.testing.assert_allclose(
        few.decision_function(X), whole.decision_function(X), atol=1e-6
    )


def test_memory_does_not_grow_with_the_square_of_the_rows():
    X, y = invented(6000, 2)  # the whole kernel table would take 288 MB
    tracemalloc.start()
    SVC().fit(X, y).predict(X)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20e6


@pytest.mark.parametrize("kernel", KERNELS)
def test_predicting_many_classes_takes_bounded_memory(kernel):
    X, y = datasets.make_blobs(120, 3, centers=40, random_state=0)
    model, new = SVC(kernel=kernel, tol=1e-9).fit(X, y), np.tile(X, (50, 1))
    tracemalloc.start()
    found = model.predict(new)  # every pair's scores for every row would take 37 MB
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 15e6
    np.testing.assert_array_equal(found, np.tile(model.predict(X), 50))
    assert (
        np.mean(found == svm.SVC(kernel=kernel, tol=1e-9).fit(X, y).predict(new)) > 0.98
    )


def test_progress_is_shown_only_on_request(capsys):
    SVC().fit(*CANCER)
    assert capsys.readouterr() == ("", "")
    SVC(verbose=True).fit(*CANCER)
    assert "street" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *[("C", value) for value in (0, np.inf, "1")],
        *[("gamma", value) for value in (-1, "large", None)],
        *[("max_iter", value) for value in (0, -2, 1.5)],
        ("kernel", "poly"),
        ("tol", 0),
    ],
)
def test_a_bad_setting_is_named(name, value):
    with pytest.raises(ValueError, match=name):
        SVC(**{name: value}).fit(*CANCER)


def test_one_class_is_refused():
    with pytest.raises(ValueError, match="only one class"):
        SVC().fit([[1], [2]], ["a", "a"])
