"""Files as offices, banks, surveys and statistics programs really save them."""

import csv
import io
import pickle

import numpy as np
import pandas as pd
import pytest

from mlintro.tables.reading.files import read_csv
from mlintro.tables.reading.questions import (
    UnclearCell,
    UnclearDecimal,
    UnclearHeader,
    UnclearTable,
)
from tests.tables.plain import as_lists

SHOPS = {
    "shop": ["Ash", "Elm", "Oak", "Ash", "Elm", "Oak"],
    "sold": [12, 340, 56, 781, 90, 23],
    "takings": [10.5, 220.25, 38.0, 914.75, 61.5, 17.25],
}
YEARS = ["2020", "2021", "2022"]
HEADER = "shop,sold,takings\n"
BODY = "".join(f"{a},{b},{c}\n" for a, b, c in zip(*SHOPS.values(), strict=True))


@pytest.mark.parametrize(
    ("above", "below", "note"),
    [
        (HEADER + ",items,kg\n", "", "lines 1 and 2"),
        (HEADER + 'Which?,How many?,How much?\n"{""q"":1}",{q2},{q3}\n', "", "1 to 3"),
        ("Till report\nOpening balance,,99.5\n" + HEADER, "", "title"),
        ("Shop,All,Made by Ann\n\n" + HEADER, "", "title"),
        ("# saved on 2024-01-01\n# by hand\n" + HEADER, "", "title"),
        (HEADER, ",,\nFuente: Instituto,,\nActualizado en 2024,,\n", "footer"),
        ("# Tills, daily\n# ask: lab, room 3, floor 2\n#\n" + HEADER, "", "title"),
        ("LOG,Till,Mk,3,v2,x.bin,Day\n" + HEADER + "-,n,kg\n", "", "title"),
        (HEADER, "\nNotes:\n1,Final.\n2,Revised.\n\nCite as T17\n", "footer"),
        (HEADER, "____\n© Amt, 2024\nStand heute\nOhne Gewähr\n", "footer"),
        ("Made:,today\n" * 9 + "\n" + HEADER.replace("\n", ",,\n"), "", "title"),
        (HEADER + "*******,*******,*******\n", "******,,\n(6 rows)\n", "footer"),
        (HEADER, "(6 rows)\n", "footer"),
        (HEADER, "* Provisional,,\n", "footer"),
        (HEADER, ",31.03.2025,8204.1\n", "footer"),
        (HEADER, "Yhteensä,1302,1262.25\n", "sum"),
        (HEADER, ",,1262.25\n", "sum"),
        (HEADER, ",Σ,1262.25\n", "footer"),
        (HEADER, "Moyenne,217,210.38\n", "average"),
        (HEADER, "\n合計,1302,1262.25\n平均,217.0,210.4\n\nnote\n", "average"),
        (HEADER, "Total,9999,9999\n", "a total"),
        (HEADER + "All shops,1302,1262.25\n", "", "sum"),
        (HEADER + "Shop,Sold,Money\n", "", "lines 1 and 2"),
        (HEADER, HEADER, "header again"),
    ],
)
def test_what_is_no_example_is_left_out_with_a_note(save, above, below, note):
    table = read_csv(save(above + BODY + below))
    assert as_lists(table) == SHOPS
    assert note in " ".join(table.notes) and table.notes[0] in repr(table)


@pytest.mark.parametrize(
    "content",
    [
        "rating,votes\nGood,5\nPoor,1\nAverage,3\n",
        "a,b\nx,1\ny,2\nz,3\n",
        "n,fibonacci\n1,1\n2,1\n3,2\n4,3\n5,5\n",
        "a,b\nx,0\ny,0\nz,0\nw,0\n",
        "a,b\nx,0\ny,0\nz,50\nv,0\nw,50\n",
        "who,q1,q2,q3\nann,1,5,2\nbob,5,1,4\ncy,2,4,5\ndi,4,2,1\ned,3,3,3\n",
        HEADER + BODY + "Yew,,\n",
        HEADER + BODY + "Yew,4,\n",
        HEADER + BODY + "\nYew,4,\n",
        "state,cases,income\nTexas,21,34\na,6,41\nb,5,35\nc,4,26\nd,3,31\ne,2,27\nf,1,9\n",
        "who,paid\nann,500\nann,500\nbob,700\nbob,700\ncy,900\ncy,900\n",
        "name,,city\nann,x,york\nbob,y,3\n",
    ],
)
def test_examples_are_kept_however_they_look(save, content):
    assert len(read_csv(save(content))) == len(content.split()) - 1


@pytest.mark.parametrize("grand", ["", "Gesamt,,1250\n"])
def test_subtotals_are_left_out(read, grand):
    north, south = "N,a,120\nN,b,340\nN,c,75\n", "S,d,210\nS,e,505\n"
    content = f"area,rep,sales\n{north}N Summe,,535\n{south}S Summe,,715\n{grand}"
    assert read(content)["sales"] == [120, 340, 75, 210, 505]


def test_rows_that_await_a_prediction_are_no_footer(read):
    content = "said,stars\ngood film,5\nawful,1\nso so,3\n\nnice one,\nnot for me,\n"
    assert read(content)["stars"] == [5, 1, 3, None, None]


def test_a_long_table_is_not_taken_for_the_title_of_a_short_one(read):
    first = "day,sold\n" + "".join(f"{day},{day**2 % 17}\n" for day in range(25))
    assert read(first + "\nwho,town,age\nAnn,York,31\nBob,Hull,45\n") == read(first)


PEOPLE = "who,town,age,children\nAnn,York,31,2\nBob,Hull,45,0\nCy,Bath,28,1\n"
STAFF = "shop,staff,rent\nAsh,4,410.5\nElm,9,720.5\nOak,3,380.5\n"


@pytest.mark.parametrize(
    ("first", "between", "second"),
    [
        (HEADER + BODY, "\n", PEOPLE),
        (HEADER + BODY, "", PEOPLE),
        (PEOPLE, ",,,\n", HEADER + BODY),
        (STAFF, "\nSales\n", HEADER + BODY),
        (HEADER + BODY * 20, "\n\n", STAFF),
    ],
    ids=["wider", "touching", "narrower", "titled", "alike"],
)
def test_two_tables_raise_a_question(read, first, between, second):
    with pytest.raises(UnclearTable, match="2 tables") as asked:
        read(content := first + between + second)
    tables = [read(content, **answer) for answer in asked.value.answers.values()]
    assert tables == [read(first), read(second)]


@pytest.mark.parametrize("order", [1, -1])
def test_of_two_tables_a_far_larger_one_is_read_with_a_note(read, save, order):
    large = HEADER + BODY * 20
    content = "\n".join([large, PEOPLE][::order])
    table = read_csv(save(content))
    lines = content.splitlines().index(PEOPLE.split()[0])
    assert as_lists(table) == read(large) and f"header={lines}." in table.notes[0]
    assert read(content, header=lines) == read(PEOPLE)


def test_empty_lines_and_the_same_header_make_no_second_table(read):
    content = f"{HEADER}{BODY}\n{BODY}\n{HEADER}{BODY}"
    assert read(content) == read(HEADER + BODY * 3)


@pytest.mark.parametrize(
    ("top", "names"),
    [
        ("# time,temp,mass\ns,K,kg\n", ["# time", "temp", "mass"]),
        ("# time, temp, mass\n# s, K, kg\n", ["# time", "temp", "mass"]),
        ("# Lab 3\n# time,temp\n# s,K\n", ["# time", "temp"]),
        ("# time temp\n# s K\n", ["time", "temp"]),
        ("# Station,York\ntime,temp\n", ["time", "temp"]),
        ("# Made here, by hand, today\nt,x,y\n", ["t", "x", "y"]),
    ],
)
def test_a_header_may_start_like_a_comment(read, top, names):
    separator = "," if "," in top else " "
    rows = [[1, 2.5, 3], [2, 3.5, 4], [4, 1.5, 9]]
    lines = (separator.join(map(str, row[: len(names)])) + "\n" for row in rows)
    columns = map(list, zip(*rows, strict=True))
    assert read(top + "".join(lines)) == dict(zip(names, columns, strict=False))


@pytest.mark.parametrize("labels", [["shop"], ["year"], ["shop", "year"]])
def test_pandas_may_name_the_labels_below_a_header_of_several_levels(read, labels):
    frame = pd.DataFrame(SHOPS | {"year": [2020, 2021] * 3, "till": [*"abbaab"]})
    grouped = frame.groupby(labels)[["sold", "takings"]].agg(["min", "max"])
    pivoted = frame.pivot_table(["sold", "takings"], labels, "till", fill_value=0)
    for levels in (grouped, pivoted):
        flat = levels.set_axis(list(map(" ".join, levels)), axis=1)
        assert read(levels.to_csv()) == flat.reset_index().to_dict("list")


@pytest.mark.parametrize("top", [",a,b\nx,1,2\n", "who,a,b\ntext,kg,kg\n"])
def test_an_early_example_with_no_numbers_names_nothing(read, top):
    assert "y" in next(iter(read(top + "y,,\nz,3,4\nw,5,7\nv,2,2\n").values()))


def test_header_and_footer_can_be_overruled(read):
    content = "Shops\n" + HEADER + BODY + "All,1302,1262.25\n"
    assert read(content, footer=0)["sold"][-1] == 1302
    assert read(content, header=1, footer=2)["sold"] == SHOPS["sold"][:-1]
    assert read(content, header=True) == SHOPS
    assert read("1,2\n3,4\n", header=True) == {"1": [3], "2": [4]}
    for none in (None, False):
        assert read("a,b\nc,d\n", header=none)["unnamed 2"] == ["b", "d"]


@pytest.mark.parametrize(
    ("content", "names", "rows"),
    [
        (BODY, ["unnamed 1", "unnamed 2", "unnamed 3"], 6),
        ("1,2,3\n4,5,6\n", ["unnamed 1", "unnamed 2", "unnamed 3"], 2),
        ("2019,x\n2020,y\n", ["unnamed 1", "unnamed 2"], 2),
        ('"a","b"\n"Fiat",1,5\n"Volvo",2,6\n', ["unnamed 1", "a", "b"], 2),
        ("a\tb\n1\tx\t5\n2\ty\t6\n", ["unnamed 1", "a", "b"], 2),
        ('"a" "b"\n"1" 2.5 "x y"\n"2" 3.5 "z"\n', ["unnamed 1", "a", "b"], 2),
        ('"a" "b"\n"1" NA "x y"\n"2" 3.5 "z"\n', ["unnamed 1", "a", "b"], 2),
        ("# a b\n1.0e+00 2.5e+00\n2.0e+00 3.5e+00\n", ["a", "b"], 2),
        (",2020,2021,2022\nx,5,6,7\ny,9,2,4\n", ["unnamed 1", *YEARS], 2),
        ("a  b c\n 1 2 3\n 4 5 7\n", ["a", "b", "c"], 2),
        ("floor area\n84 m²\n90 m²\n", ["floor area"], 2),
        ("w,400,450,500\nx,1.5,2,7\ny,3,4,2\n", ["w", "400", "450", "500"], 2),
        ("id,age,sex\nID,Your age,Yours\nR1,33,m\nR2,44,f\n", ["id", "age", "sex"], 2),
        ("day,mass\n,kg\n2024-01-01,3\n2024-01-02,4\n", ["day", "mass"], 2),
        ("?,a\n1,b\n3,c\n", ["unnamed 1", "unnamed 2"], 3),
        ("People\nland,2019,2020\nx,5,6\ny,7,8\n", ["land", "2019", "2020"], 2),
        ("id,Uses,\n,Bus,Tram\n1,Bus,\n2,,Tram\n", ["id", "Uses Bus", "Uses Tram"], 2),
        (
            ",Men,,Women,\nland,n,%,n,%\nx,1,2,3,4\ny,5,6,7,9\n",
            ["land", "Men n", "Men %", "Women n", "Women %"],
            2,
        ),
    ],
)
def test_names(save, content, names, rows):
    table = read_csv(save(content))
    assert (table.columns, len(table)) == (names, rows)


def column(read, cells, **options):
    content = "n;x\n" + "".join(f"a;{cell}\n" for cell in cells)
    return read(content, **options)["x"]


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["7", "..", "#DIV/0!", "#WERT!", "k.A.", "***", "9"], [7, *[None] * 5, 9]),
        (["$5.50", "$-", " $ -   ", "($2.00)"], [5.5, 0, 0, -2]),
        (["292.374,-", "1.000,--", "12,50"], [292374, 1000, 12.5]),
        (["84 m²", "101,5 m²"], [84, 101.5]),
        (["292.373,53 EUR", "-5,00 EUR"], [292373.53, -5]),
        (["R$ 1.200,50", "R$ 3,00"], [1200.5, 3]),
        (["CHF 1'200.50", "CHF 3.00"], [1200.5, 3]),
        (["12,5 zł", "1 200 zł"], [12.5, 1200]),
        (["1 day", "12 days"], [1, 12]),
        (["5 kg", "7 lb"], ["5 kg", "7 lb"]),
        (["50-", "55-"], ["50-", "55-"]),
        (["Lot 5", "Lot 7"], ["Lot 5", "Lot 7"]),
        (["1st", "2nd", "3rd"], ["1st", "2nd", "3rd"]),
        (["02134", "94107"], ["02134", "94107"]),
        (["+441234567890", "+33123456789"], ["+441234567890", "+33123456789"]),
        (['="1.10"', '="1.1"', "7"], ["1.10", "1.1", "7"]),
        (["1,5", "#¡DIV/0!", "#ДЕЛ/0!", "-2,5"], [1.5, None, None, -2.5]),
        (["01", "12"], [1, 12]),
        (["AA", "Aa", "aa"], ["AA", "Aa", "aa"]),
        (["mW", "MW", "kW"], ["mW", "MW", "kW"]),
        (["No", "no", "No", "Si"], ["No", "No", "No", "Si"]),
        (['5" nail', "x" * 200_000], ['5" nail', "x" * 200_000]),
    ],
    ids=lambda cells: ascii(cells[0]),
)
def test_cells(read, cells, values):
    assert column(read, cells) == values


def test_a_time_zone_does_not_hide_a_date(save):
    times = "at\n2024/01/15 1:02:11 PM GMT+1\n2024/01/16 9:00:00 AM EST\n"
    assert [at.hour for at in read_csv(save(times)).dates("at").tolist()] == [13, 9]


def test_columns_of_many_shapes_are_read_whole(read):
    random = np.random.default_rng(0)
    ids = [f"{number:x}" for number in random.integers(2**40, 2**60, 20_000)]
    prices = (random.integers(-(10**6), 10**6, len(ids)) / 100).tolist()
    rows = (f"{i};{p}\n".replace(".", ",") for i, p in zip(ids, prices, strict=True))
    assert read("id;price\n" + "".join(rows)) == {"id": ids, "price": prices}


def test_gaps_are_found_among_words_of_many_shapes(read):
    ids = [f"k{n:x}" for n in np.random.default_rng(0).integers(2**60, size=6000)]
    assert column(read, [*ids, "#DIV/0!", "NA", " k "]) == [*ids, None, None, "k"]


def test_a_long_column_of_times_is_read_whole(save):
    times = np.datetime64("2024-01-01T00:00:00") + 601 * np.arange(45_000)
    assert (
        read_csv(save("at\n" + "\n".join(map(str, times)))).dates("at") == times
    ).all()


def test_text_keeps_cells_as_typed(read, save):
    cells = ["1.10", "1.1", "NA", "Yes", "yes"]
    assert column(read, cells, text=["x"]) == cells
    assert "text=['x']" in read_csv(save("x\n1.10\n1.1\n")).notes[0]
    with pytest.raises(ValueError, match="Did you mean 'x'"):
        column(read, cells, text=["X"])


def test_more_marks_can_be_called_gaps(read):
    assert column(read, ["1", "-200,0", "?!"], missing=[-200, "?!"]) == [1, None, None]
    assert column(read, ["a", "b"], missing={"x": ["a"]}) == [None, "b"]


@pytest.mark.parametrize(
    ("content", "question", "outcomes"),
    [
        ("x\n4\n6\n4\nrotary\n", UnclearCell, [[4, 6, 4, None], [*"464", "rotary"]]),
        ("x;y\n1,234;a\n", UnclearDecimal, [[1234], [1.234]]),
        ("x\ny\nx\n", UnclearHeader, [["y", "x"], ["x", "y", "x"]]),
    ],
)
def test_each_answer_to_a_question_settles_it(read, content, question, outcomes):
    with pytest.raises(question) as asked:
        read(content)
    error = pickle.loads(pickle.dumps(asked.value))
    tables = [read(content, **settings) for settings in error.answers.values()]
    assert [next(iter(table.values())) for table in tables] == outcomes
    assert all(f"{key}=" in str(error) for s in error.answers.values() for key in s)


def test_a_decimal_mark_that_the_file_contradicts_is_refused(read):
    with pytest.raises(UnclearCell, match=r"'1,5' .* decimal='\.'"):
        read("a;b\n1,5;2\n", decimal=".")


@pytest.mark.parametrize(
    ("name", "word", "encoding"),
    [
        ("Ciężar", "Świętochłowice", "cp1250"),
        ("Вес", "Новгород", "cp1251"),
        ("Βάρος", "Θεσσαλονίκη", "cp1253"),
        ("重さ", "さいたま市", "cp932"),
        ("m²", "Köln", "cp1252"),
    ],
)
def test_an_old_encoding_is_guessed_with_a_note(save, name, word, encoding):
    path = save(f"town;{name}\n{word};3\n".encode(encoding))
    guessed, told = read_csv(path), read_csv(path, encoding=encoding)
    assert "Windows-1252" in guessed.notes[0] and "encoding=" in guessed.notes[0]
    assert as_lists(told) == {"town": [word], name: [3]} and told.notes == []
    assert encoding != "cp1252" or as_lists(guessed) == as_lists(told)


@pytest.mark.parametrize("word", ["Lakh", "тыс.", "mn", "kg"])
def test_a_bare_number_is_in_the_unit_only_if_it_is_of_like_size(save, word):
    start = "n;x\n" + "".join(f"a;{n}.5 {word}\n" for n in range(11, 20))
    table = read_csv(save(start + "b;16\nc;0\n"))
    assert table["x"][-2:].tolist() == [16, 0] and "'16'" in table.notes[-1]
    with pytest.raises(UnclearCell, match=r"'95000' .* no unit"):
        read_csv(save(start + "b;95000\nc;0\n"))


def test_an_error_admits_that_the_encoding_was_a_guess(save):
    with pytest.raises(ValueError, match="encoding was guessed"):
        read_csv(save('店,売上\n東京,"75,606円"\n大阪,"1,200円"\n'.encode("cp932")))


@pytest.mark.parametrize("word", ["CR", "Dr.", "k", "PM", "BC"])
def test_a_word_that_changes_the_number_is_never_taken_as_implied(read, word):
    cells = [f"{n}.50 {word}" for n in range(11, 20)] + ["70.25"]
    assert read("n;x\n" + "".join(f"a;{cell}\n" for cell in cells))["x"] == cells


def test_one_bad_byte_spoils_only_itself(save):
    table = read_csv(save("a,b\nKöln,1\n".encode() + b"x\xe9,2\n"), encoding="utf-8")
    assert table["a"].tolist() == ["Köln", "x\ufffd"] and "line 3" in table.notes[0]


def test_an_accent_far_down_is_noticed(read):
    content = "a,b\n" + "Bonn,1\n" * 40_000 + "Düsseldorf,2\n"
    for encoding in ("utf-8", "cp1252"):
        assert read(content.encode(encoding))["a"][-1] == "Düsseldorf"


@pytest.mark.parametrize("seed", range(150))
def test_random_tables_in_random_dialects_are_read_back_whole(read, seed):
    random = np.random.default_rng(seed)

    def pick(*choices):
        return choices[random.integers(len(choices))]

    separator, mark = pick((",", "."), (";", ","), ("\t", "."), ("|", ","), (",", ","))
    thousands = pick("", " ", "'", ".,".replace(mark, ""))
    rows, unit = int(random.integers(8, 90)), pick("", " €", " kg", " EUR")
    words = ["Köln", "São Paulo", 'the "Ark"', "a;b", "c, d", "two\nlines"]

    def amount(value):
        if value is None:
            return pick("", "n/a", "..", "#DIV/0!")
        return f"{value:,.2f}".translate({44: thousands, 46: mark}) + unit

    amounts = random.uniform(-500, 9000, rows).round(2).tolist()
    amounts[random.integers(rows)] = None
    table = {
        "año": [f"{random.integers(13, 29)}.03.2024" for _ in range(rows)],
        "town": [pick(*words) for _ in range(rows)],
        "count": random.integers(0, 50, rows).tolist(),
    }
    table = {name: table[name] for name in list(table)[random.integers(2) :]}
    names = [str(name) for name in random.permutation([*table, "price"])]
    cells = table | {"price": list(map(amount, amounts))}
    total = {"town": pick("Summe", ""), "price": amount(sum(filter(None, amounts)))}
    lines = [
        *pick([], [["Sales, 2024"]], [["Report"], ["Made", "today"], []]),
        names,
        *zip(*(cells[name] for name in names), strict=True),
        *pick([], [[total.get(name, "") for name in names]]),
        *pick([], [[], ["Quelle: Amt"]], [["Figures for March are not yet final"]]),
    ]
    if pick(True, False):  # as a spreadsheet fills rows out
        lines = [[*line, *[""] * (len(names) + 1 - len(line))] for line in lines]
    text = io.StringIO()
    quoting, ending = pick(csv.QUOTE_MINIMAL, csv.QUOTE_ALL), pick("\n", "\r\n")
    csv.writer(
        text, delimiter=separator, quoting=quoting, lineterminator=ending
    ).writerows(lines)
    content = text.getvalue().encode(pick("utf-8", "utf-8-sig", "utf-16", "cp1252"))
    assert read(content) == table | {"price": amounts}
