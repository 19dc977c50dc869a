"""Tables that fool a shuffled test, and patterns that accuracy misses."""

import numpy as np
import pytest

from mlintro import Table, assess
from mlintro.assessment.clues.copies import twins
from mlintro.assessment.questions import OpenQuestion
from tests.assessment.examples import customers, dates, noise, people, said


def whole_people(report, who):
    held_out = np.isin(np.arange(len(who)), report.test_rows)
    return not set(who[held_out]) & set(who[~held_out])


@pytest.mark.parametrize(
    ("name", "visits", "question"),
    [
        ("subject", [8] * 40, "For new subjects, nothing beats"),
        ("q", [8] * 40, "For new values of 'q', nothing beats"),
        ("patient_id", [20] * 15, "only 15, which is too few"),
        ("patient_id", [1, 2, 3, 30, 9] * 8, "For new patients, nothing beats"),
    ],
)
@pytest.mark.parametrize("labels", [lambda who: who + 1, lambda who: who.astype(str)])
def test_repeated_people_are_held_out_whole(name, visits, question, labels):
    columns, who = people(visits)
    report = assess(Table(columns | {name: labels(who)}), "y")
    assert report.roles[name].kind == "group" and name not in report.features
    assert whole_people(report, who) and not report.beats_baseline
    assert question in said(report)


def test_people_are_found_when_their_column_is_dropped_or_absent():
    columns, who = people([6] * 40, blur=0.05)
    order = np.random.RandomState(0).permutation(len(who))
    table = Table(columns | {"who": who.astype(str)}).take(order)
    for report in assess(table, "y", drop=["who"]), assess(table.drop("who"), "y"):
        assert whole_people(report, who[order]) and not report.beats_baseline


@pytest.mark.parametrize("steady", [2, 3, 5])
def test_unnamed_people_are_found_by_the_few_columns_that_hardly_change(steady):
    random = np.random.RandomState(steady)
    who = random.permutation(np.arange(40).repeat(8))
    X = random.randn(len(who), 9)
    X[:, :steady] = random.randn(40, steady)[who] + 0.02 * X[:, :steady]
    columns = dict(zip("abcdefghi", X.T, strict=True))
    report = assess(Table(columns | {"y": random.permutation(40)[who] % 2}), "y")
    assert whole_people(report, who) and not report.beats_baseline


def test_one_measurement_in_two_units_makes_no_clumps():
    columns, random = noise(600)
    ounces = random.randint(60, 160, 600)
    y = (ounces + 5 * random.randn(600)) // 25 % 2
    table = Table(columns | {"ounces": ounces, "grams": ounces * 28.35, "y": y})
    assert assess(table, "y").question == "for new rows"


def test_a_real_sign_is_still_found_among_repeated_people():
    columns, who = people([5] * 60)
    columns["a"] += 3 * (columns["y"] == "ill")
    report = assess(Table(columns | {"patient": who.astype(str)}), "y")
    assert report.beats_baseline and report.question == "for new patients"


def test_the_owner_can_overrule_the_group():
    columns, who = people([8] * 30)
    table = Table(columns | {"who": who.astype(str), "ward": (who // 3).astype(str)})
    assert whole_people(assess(table, "y", group="ward"), who // 3)
    assert assess(table.drop("ward"), "y", keep=["who"]).score > 0.9
    assert assess(table.drop("ward", "who"), "y", group=False, time=False).score > 0.8


def test_copies_count_once():
    columns, random = noise(300)
    y = random.rand(300) < 0.1
    rows = random.permutation(np.arange(300).repeat(np.where(y, 11, 1)))
    report = assess(Table(columns | {"y": y}).take(rows), "y")
    assert f"Rows dropped: {10 * y.sum()} that repeat another row" in said(report)
    assert len(set(rows[report.test_rows])) == len(report.test_rows) == 75
    assert not report.beats_baseline and report.question == "for new rows"


def test_a_large_table_keeps_its_chance_repeats():
    columns = list(np.random.RandomState(0).randint(15, size=(5, 10_000)))
    assert len(np.unique(columns, axis=1).T) < 9960
    assert twins(columns).max() == 9999


def test_rows_that_match_by_coincidence_are_not_copies():
    random = np.random.RandomState(0)
    town = random.randint(30, size=400)
    y = (random.rand(30) < 0.5)[town] ^ (random.rand(400) < 0.1)
    report = assess(Table({"town": [f"t{t}" for t in town], "y": y}), "y")
    assert report.beats_baseline and len(report.test_rows) == 100
    assert report.model.predict(Table({"town": ["new"]})).dtype == bool


@pytest.mark.parametrize(
    "clock",
    [
        {"day": dates(240)},
        {"p": 2000 + np.arange(240) // 12, "q": 1 + np.arange(240) % 12},
        {},
    ],
)
def test_unrelated_walks_are_tested_on_later_rows(clock):
    random = np.random.RandomState(1)
    table = Table(clock | {name: random.randn(240).cumsum() for name in "aby"})
    order = random.permutation(240) if clock else np.arange(240)
    report = assess(table.take(order), "y")
    assert sorted(order[report.test_rows]) == list(range(180, 240))
    assert not report.beats_baseline and report.question.startswith("for later")
    assert {report.roles[name].kind for name in clock} <= {"time"}
    last = np.sqrt(np.mean((table["y"][180:] - table["y"][179]) ** 2))
    assert report.baseline_scores["last known value"] == pytest.approx(last)
    assert assess(table, "y", time=False, group=False).beats_baseline  # the trap


def test_a_wandering_price_cannot_be_foretold():
    price = 100 + np.random.RandomState(0).randn(450).cumsum()
    average = np.convolve(price, np.ones(20) / 20)[20:420]
    y = np.where(price[50:] > price[20:420], "up", "down")
    table = Table({"date": dates(400), "close": price[20:420], "avg": average, "y": y})
    assert "For later dates, nothing beats" in said(assess(table, "y"))


def test_each_shop_has_its_own_last_known_value():
    sales = np.random.RandomState(0).randn(80, 3).cumsum(axis=0) + np.array([0, 50, 99])
    shops = {"date": dates(80).repeat(3), "shop": list("pqr") * 80}
    report = assess(Table(shops | {"y": sales.ravel()}), "y", keep=["shop"])
    assert not report.beats_baseline and report.winner == "last known value"
    new = Table({"date": dates(82)[[-1] * 2], "shop": ["r", "p"]})
    assert report.model.predict(new).tolist() == sales[-1, [2, 0]].tolist()


def test_a_date_gives_its_weekday():
    sales = (
        100 + 40 * (np.arange(300) % 7 >= 5) + np.random.RandomState(0).randn(300) * 9
    )
    report = assess(Table({"date": dates(300), "y": sales}), "y")
    assert report.beats_baseline and report.question == "for later dates"
    friday, saturday = report.model.predict({"date": ["2021-11-05", "2021-11-06"]})
    assert (friday, saturday) == pytest.approx((100, 140), abs=8)


def test_a_file_sorted_by_its_target_or_by_shop_is_not_in_time():
    columns, random = noise(150)
    by_target = {"n": np.arange(150), "y": np.repeat([1, 2, 3], 50)}
    report = assess(Table(columns | by_target), "y")
    assert report.roles["n"].kind == "identifier" and not report.beats_baseline
    shop = np.arange(150) // 15
    by_shop = {
        "shop": shop.astype(str),
        "y": 3 * random.randn(10)[shop] + random.randn(150),
    }
    second = assess(Table(columns | by_shop), "y")
    assert (
        second.beats_baseline and report.question == second.question == "for new rows"
    )


def test_a_rare_class_is_judged_on_probabilities():
    table = Table(customers())
    report = assess(table, "y")
    assert report.beats_baseline and next(iter(report.importance)) == "complaints"
    held_out = table.take(report.test_rows)
    chance, left = report.model.predict_proba(held_out)[:, 1], held_out["y"] == "yes"
    assert chance[held_out["complaints"] >= 3].mean() > 5 * np.median(chance)
    named = report.model.predict(held_out) == "yes"
    assert (named == (chance > report.threshold)).all() and named.any()
    assert report.score == pytest.approx((named == left).mean())
    share = int(said(report).split("rows holds ")[1].split()[0])
    edge = np.sort(chance)[-40]
    assert left[chance > edge].sum() - 0.5 <= share / 100 * left.sum()
    assert share / 100 * left.sum() <= left[chance >= edge].sum() + 0.5


def test_the_threshold_follows_stated_costs():
    report = assess(Table(customers(800)), "y", costs={"YES": 19})
    assert report.threshold == pytest.approx(0.05)


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("year", np.arange(1970, 2020)),
        ("dose", np.arange(1, 51)),
        ("price_index", np.random.RandomState(0).permutation(900)[:50] + 100),
        ("balance_at_due_date", np.random.RandomState(0).randint(20_000, 50_000, 50)),
        ("lines_of_code", np.random.RandomState(0).randint(10, 900, 50)),
    ],
)
@pytest.mark.parametrize("blur", [0.02, 0.3])
def test_measurements_are_not_lost_for_their_names(name, values, blur):
    y = values / values.std() + blur * np.random.RandomState(1).randn(50)
    report = assess(Table({name: values, "y": y}), "y")
    assert report.features == [name] and report.beats_baseline
    assert report.score < 2 * blur


@pytest.mark.parametrize("labels", [lambda shop: shop, lambda shop: shop.astype(str)])
def test_all_of_200_shops_are_used(labels):
    random = np.random.RandomState(0)
    level, shop = random.randn(200), random.randint(200, size=1200)
    table = Table({"shop": labels(shop), "y": level[shop] + random.randn(1200) / 2})
    guess = assess(table, "y").model.predict({"shop": labels(np.arange(200))})
    assert np.corrcoef(guess, level)[0, 1] > 0.9


def test_a_mark_for_a_gap_is_named_and_asked_about():
    random = np.random.RandomState(0)
    level = random.gamma(4, 1, 200).round(1)
    reading = np.where(np.arange(200) % 10 == 3, -200, level)
    table = Table({"sensor": level + random.randn(200) / 2, "CO": reading})
    report = assess(table, "CO")
    assert report.beats_baseline and report.score < 1 and len(report.blank_rows) == 20
    assert "'CO' is -200 in 20 rows" in said(report)
    gap, real = (assess(table, "CO", **a.settings) for a in report.questions[0].answers)
    assert gap.score == report.score and real.score > 30
    assert gap.questions == real.questions == []


@pytest.mark.parametrize(("yes", "no"), [("yes", "no"), (1, 0), (True, "no")])
def test_a_target_that_is_yes_or_blank_is_asked_about(yes, no):
    columns, _ = noise(100)
    table = Table(columns | {"y": [yes if a > 1 else None for a in columns["a"]]})
    with pytest.raises(OpenQuestion, match=f"Does blank mean {no!r}") as asked:
        assess(table, "y")
    report = assess(table, "y", **asked.value.question.answers[0].settings)
    assert len(report.by_class) == 2 and len(report.test_rows) == 25


def test_a_reason_given_only_afterwards_is_a_giveaway():
    columns, random = customers(600), np.random.RandomState(1)
    given = (columns["y"] == "yes") & (random.rand(600) < 0.8)
    reason = np.where(given, random.choice(["price", "moved"], 600), None)
    table = Table(columns | {"reason": reason})
    report = assess(table, "y")
    assert report.leaks == ["reason"] and report.roles["reason"].kind == "giveaway"
    assert said(report).index("Without it:") < said(report).index("With it:")
    for use in (lambda: report.model, lambda: report.predict(table)):
        with pytest.raises(OpenQuestion, match=r"drop=\['reason'\].*keep=\['reason'\]"):
            use()
    dropped, kept = (
        assess(table, "y", **a.settings) for a in report.questions[0].answers
    )
    assert dropped.cv_scores == report.without_leaks.cv_scores
    assert (kept.score, kept.leaks) == (report.score, [])
    assert len(kept.predict(table)) == len(report.without_leaks.model.predict(table))


@pytest.mark.parametrize("formula", [np.add, np.multiply])
def test_a_target_made_from_two_columns_is_a_giveaway(formula):
    columns, random = noise(80)
    net, tax = random.uniform(10, 90, (2, 80)).round(2)
    table = Table(columns | {"net": net, "tax": tax, "y": formula(net, tax).round(2)})
    report = assess(table, "y")
    assert report.leaks == ["net", "tax"] and not report.without_leaks.beats_baseline


def test_a_column_that_only_grows_gives_no_wandering_target_away():
    level = np.random.RandomState(0).randn(400).cumsum().cumsum()
    table = Table({"day": dates(400), "people": np.arange(400) ** 1.1, "y": level})
    assert assess(table, "y").leaks == []
