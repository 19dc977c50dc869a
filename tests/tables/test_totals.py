"""Totals are left out, and examples that only happen to add up are not."""

import numpy as np
import pytest

from mlintro.tables.reading.files import read_csv

MARKS = "name,mark,age\nA,71,30\nB,82,41\nC,64,25\nD,90,38\nE,55,61\n"


@pytest.mark.parametrize(
    "below",
    [
        ",,\nMittel,72.4,39\nMin,55,25\nMax,90,61\n",
        "Min,55,25\nMax,90,61\nn,5,5\nSuma,362,195\n",
        "Net,362,\nTax,68.78,\nGross,430.78,\n",
        "Summe,362,195\nMittelwert,72.4,39\n",
    ],
)
def test_a_block_of_summaries_is_left_out(read, below):
    assert read(MARKS + below) == read(MARKS)


@pytest.mark.parametrize("grand", ["", "Gesamt,551\n"])
def test_a_pivot_table_may_put_each_total_above_its_group(read, grand):
    east, west = "East,355\nfigs,120\nnuts,235\n", "West,196\nfigs,85\nnuts,111\n"
    assert read("what,sold\n" + east + west + grand)["sold"] == [120, 235, 85, 111]


@pytest.mark.parametrize(
    "content",
    [
        "flat,area,price\nA,50,150000\nB,70,210000\nC,120,360000\n",
        "x,y\n1,2500\n2,5000\n3,7500\n4,10000\n5,12500\n",
        "day,paid\n2024-01-01,125.50\n2024-01-02,374.25\n2024-01-03,499.75\n",
        "a,b\n1.0,0.84\n0.67,-0.17\n-0.43,0.11\n0.11,-0.07\n-0.2,0.3\n1.15,0.5\n",
        MARKS + "F,90,61\n",
    ],
)
def test_rows_that_add_up_by_accident_are_kept(save, content):
    assert len(read_csv(save(content))) == content.count("\n") - 1


FIRMS = "firm,land,sales\nShell,UK,386\nBP,UK,248\nEni,IT,132\n"


@pytest.mark.parametrize(
    "last", ["Total,FR,281", "Total,FR,402", "Sum,US,9\nOMV,AT,62"]
)
def test_an_example_may_be_called_total(save, last):
    table = read_csv(save(FIRMS + last))
    assert table["firm"].tolist()[3:] == [row.split(",")[0] for row in last.split()]
    assert table.notes[0].startswith("Kept as an example: line 5")


@pytest.mark.parametrize("last", ["Total,all,990", "Total,,300", "Total,,"])
def test_a_total_need_not_add_up_if_it_is_like_no_example(read, last):
    assert read(FIRMS + last) == read(FIRMS)


def test_four_digits_with_a_unit_are_an_amount_unless_they_stand_alone(read):
    birds = "bird,mass\nA1,3200 g\nA2,3700 g\nA3,?\nG1,5400 g\nTotal,12300 g\n"
    assert read(birds)["mass"] == [3200, 3700, None, 5400]
    assert list(read("1,2019 sales\n2,5\n3,9\n")) == ["1", "2019 sales"]


def written(columns):
    rows = zip(*columns, strict=True)
    header = ",".join("abcd"[: len(columns)]) + "\n"
    return header + "".join(",".join(map(str, row)) + "\n" for row in rows)


def test_small_tables_of_round_numbers_keep_every_row(save):
    random = np.random.default_rng(0)
    for _ in range(200):
        rows = random.integers(3, 9)
        labels = [f"Shop {n}" for n in range(rows)], random.choice(["x", "y"], rows)
        columns = [labels[random.integers(2)]] + [
            random.integers(1, 10, rows) * random.choice([1, 50, 1000, 25_000])
            for _ in range(random.integers(1, 4))
        ]
        assert len(read_csv(save(written(columns)))) == rows, written(columns)


def test_a_sum_of_five_or_more_prices_is_always_found(save):
    random = np.random.default_rng(0)
    for _ in range(100):
        rows = random.integers(5, 70)
        prices = random.integers(100, 90_000, rows) / random.choice([1, 100])
        columns = [[*map(chr, range(1072, 1072 + rows)), "Итого"]]
        columns.append([*prices, prices.sum().round(2)])
        assert len(read_csv(save(written(columns)))) == rows, written(columns)
