import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from numpy.testing import assert_allclose
from sklearn import inspection, linear_model

import mlintro as ml

RANDOM = np.random.RandomState(0)
X = RANDOM.randn(300, 3)
y = X @ [3, 1, 0] + RANDOM.randn(300)


def test_agrees_with_scikit_learn():
    model = linear_model.LinearRegression().fit(X, y)
    ours, theirs = (
        library.permutation_importance(model, X, y, n_repeats=60, random_state=0)
        for library in (ml, inspection)
    )
    assert_allclose(ours.importances_mean, theirs.importances_mean, 0.04, 0.001)
    assert_allclose(ours.importances_std, theirs.importances_std, 0.3, 0.001)
    assert ours.importances.shape == theirs.importances.shape


@pytest.mark.parametrize(
    "make",
    [ml.Table, pl.DataFrame, pa.table, lambda c: pd.DataFrame(c, range(300, 0, -1))],
)
def test_a_column_of_words_is_shuffled_whole_in_any_kind_of_table(make):
    shop = np.array(["north", "south", "east"])[np.arange(300) % 3]
    columns = {"noise": X[:, 0], "shop": shop.tolist()}
    sales = 10.0 * (shop == "east") + X[:, 1]
    model = ml.make_pipeline(ml.TableEncoder(), ml.LinearRegression())
    model.fit(table := make(columns), sales)
    result = ml.permutation_importance(model, table, sales, random_state=0)
    assert result.feature_names == ["noise", "shop"]
    assert_allclose(result.importances_mean, [0, 1.9], atol=0.15)
    assert ml.Table({"shop": table["shop"]})["shop"].tolist() == shop.tolist()


def test_the_average_curve_is_the_partial_dependence_of_scikit_learn():
    rounded = X.round()
    model = linear_model.LogisticRegression().fit(rounded, y > 0)
    theirs = inspection.partial_dependence(model, rounded, [1])
    values, curves, label = ml.prediction_curves(model, rounded, 1)
    assert_allclose(values, theirs["grid_values"][0])
    assert_allclose(curves.mean(axis=0), theirs["average"][0])
    assert label is True


def test_a_category_with_gaps_can_be_moved():
    shop = ["north", "east", None] * 100
    table = ml.Table({"noise": X[:, 0], "shop": shop})
    model = ml.make_pipeline(ml.TableEncoder(), ml.LinearRegression())
    model.fit(table, [1, 5, 9] * 100)
    values, curves, _ = ml.prediction_curves(model, table, "shop")
    assert values.tolist() == ["east", "north"]
    assert_allclose(curves.mean(axis=0), [5, 1])
