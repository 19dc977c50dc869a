import csv
import io
from importlib.resources import files

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mlintro.tables.reading.files import MAX_BYTES, read_csv
from tests.tables.plain import as_lists

PENGUINS = files("mlintro.datasets") / "files" / "penguins.csv"
PLAIN = "name,area\nZoë,1.5\nJosé €,20\n"
TABLE = {"name": ["Zoë", "José €"], "area": [1.5, 20]}
quick = settings(derandomize=True, deadline=None, max_examples=60)


@pytest.mark.parametrize(
    "content",
    [
        PLAIN,
        PLAIN.replace(",", ";"),
        PLAIN.replace(",", "\t"),
        PLAIN.replace(",", "|"),
        PLAIN.replace("\n", "\r\n"),
        PLAIN.replace("\n", "\r"),
        PLAIN.rstrip(),
        PLAIN.encode("utf-8-sig"),
        PLAIN.encode("utf-16"),
        ("\ufeff" + PLAIN).encode("utf-16-be"),
        PLAIN.encode("cp1252"),
        PLAIN.replace("ë", "e\u0308"),
        "sep=;\n" + PLAIN.replace(",", ";"),
        "name;area\nZoë;1,5\nJosé €;20\n",
        ' name , area \n "Zoë" , 1.5 \nJosé € ,"20" \n',
        "Flats\n\n" + PLAIN,
        "Flats,\n,\n" + PLAIN,
        "Flats, 2024\n" + PLAIN.replace(",", ";"),
        "name,area\n\nZoë,1.5\n,\n  \nJosé €,20\n,\n\n",
        "name,area\n---,---\nZoë,1.5\nJosé €,20\n",
        PLAIN.replace("\n", ",,\n"),
        "name,area\nZoë,1.5,\nJosé €,20,\n",
        ",name,area\n,Zoë,1.5\n,José €,20\n",
    ],
)
def test_ways_of_saving_give_the_same_table(read, content):
    assert read(content) == TABLE


@pytest.mark.parametrize(
    ("content", "table"),
    [
        ("area;price\n1,5;2,25\n", {"area": [1.5], "price": [2.25]}),
        ("area, m2;price, €\n1,5;2,25\n", {"area, m2": [1.5], "price, €": [2.25]}),
        ('a,b\n"x, y","1;\r\n""2"" , z"\n', {"a": ["x, y"], "b": ['1;\n"2" , z']}),
        ("a,b\n1,x;y\n2,z;w\n", {"a": [1, 2], "b": ["x;y", "z;w"]}),
        ("area\n1.5\n2\n", {"area": [1.5, 2]}),
        ("area\n1,5\nn/a\n2,25\n", {"area": [1.5, None, 2.25]}),
        ("Flats\n\narea\n1\n2\n", {"area": [1, 2]}),
        ("name\nAnn\nSmith, Bo\nCy\n", {"name": ["Ann", "Smith, Bo", "Cy"]}),
        ("Saved,today\n\na,b,c\n1,2,3\n", {"a": [1], "b": [2], "c": [3]}),
        ("Who,,Size\na,b,c\n1,2,3\n", {"a": [1], "b": [2], "c": [3]}),
        (",a\n0,x\n1,y\n", {"unnamed 1": [0, 1], "a": ["x", "y"]}),
        ("0,1\n5,6\n", {"0": [5], "1": [6]}),
        ("town,2024\nx,6\n", {"town": ["x"], "2024": [6]}),
        ("a,b\n1,\n2,\n", {"a": [1, 2], "b": [None, None]}),
        ("a;b\n1,234;2,5\n", {"a": [1.234], "b": [2.5]}),
        ("a;b\n1.234;2,5\n", {"a": [1234], "b": [2.5]}),
        ('a,b\n"1,234",2.5\n', {"a": [1234], "b": [2.5]}),
        ('a,b\n1.234,"x"\n', {"a": [1.234], "b": ["x"]}),
    ],
)
def test_layouts(read, content, table):
    assert read(content) == table


def column(read, cells):
    return read("n;x\n" + "".join(f"1;{cell}\n" for cell in cells))["x"]


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1", "", "NA", "n/a", "?", "-", "NaN"], [1] + [None] * 6),
        (["FR", "NA", "DE", ""], ["FR", "NA", "DE", None]),
        (["male", "NA", "None"], ["male", None, "None"]),
        (["YES", "NO", "NA"], ["YES", "NO", None]),
        (["yes", "Yes", " YES", "Yes", "No"], ["Yes"] * 4 + ["No"]),
        (["Master's", "Master’s", "Master's", "PhD"], ["Master's"] * 3 + ["PhD"]),
        (["18-24", "18–24", "18–24", "25–34"], ["18–24"] * 3 + ["25–34"]),
        (["２５．５", "－３", "7", "１，２００", "-４"], [25.5, -3, 7, 1200, -4]),
        (["４５", "１２０"], [45, 120]),
        (["４０％", "5%"], [0.4, 0.05]),
        (["٤٢٣٨", "١٢٫٥", "۱۲۰", "१२"], [4238, 12.5, 120, 12]),
        (["\u200f5,507.00 \u200f₪", "\u200f\u200e-3.50 \u200f₪"], [5507, -3.5]),
        (["22.5", "\u200e-90.5"], [22.5, -90.5]),
        (["north\u200b", "north", "north"], ["north"] * 3),
        (["%63,5", "-%5"], [0.635, -0.05]),
        (["45.41%", "-81.1%", "5.%", "(.5%)"], [0.4541, -0.811, 0.05, -0.005]),
        (["5e1%", "25%"], [0.5, 0.25]),
        (["USD 82", "USD 1,200.50", "-USD 3"], [82, 1200.5, -3]),
        (["Rp99.599.000", "Rp47.222.000"], [99599000, 47222000]),
        (["Rs.500", "Rs. 20"], [500, 20]),
        (["INR1", "INR2"], ["INR1", "INR2"]),
        (["Lot 82", "Lot 12"], ["Lot 82", "Lot 12"]),
        (["‑313.50", "640.50"], [-313.5, 640.5]),
        (["023 545 487", "612 345 678"], ["023 545 487", "612 345 678"]),
        (["123 545 487", "1 200", "0"], [123545487, 1200, 0]),
        (["414:-", "1 200:-"], [414, 1200]),
        (["０２１３４", "１０００１"], ["０２１３４", "１０００１"]),
        (["TRUE", "false", ""], [True, False, None]),
        (["1,234.5", "12,34,567", "1e3", "+.5"], [1234.5, 1234567, 1000, 0.5]),
        (["1.234,5", "1\u00a0234,5", "1'000"], [1234.5, 1234.5, 1000]),
        (["0,125", "1,250"], [0.125, 1.25]),
        (["−1", "(2)", "3-", "-$4", "$-5", "6"], [-1, -2, -3, -4, -5, 6]),
        (["12,5 %", "50%"], [0.125, 0.5]),
        (["1", "2", "3+", "3+", "1"], ["1", "2", "3+", "3+", "1"]),
        (["31.01.2024", "2024-02-01"], ["31.01.2024", "2024-02-01"]),
        (["9007199254740993", "1"], ["9007199254740993", "1"]),
        (["<script>", "$x_1$"], ["<script>", "$x_1$"]),
    ],
)
def test_cells(read, cells, values):
    assert column(read, cells) == values


def test_whole_numbers_are_integers_however_they_are_written(save):
    table = read_csv(save("a,b,c\n1.0,1,1\n2,2.5,\n"))
    assert [table[name].dtype.kind for name in table] == ["i", "f", "f"]


def test_decimal_settles_what_the_file_does_not(read):
    content = 'price,n\n"1,234",1\n'
    with pytest.raises(ValueError, match=r"Line 2 .*'1,234' .*'price'.*decimal="):
        read(content)
    assert read(content, decimal=".")["price"] == [1234]
    assert read(content, decimal=",")["price"] == [1.234]
    with pytest.raises(ValueError, match="decimal must be one of"):
        read(content, decimal=";")


NUMBERS = "a,b\n" + "".join(f"{i},{i}.5\n" for i in range(500))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (NUMBERS + "1,oops\n", "Line 502 has 'oops' in column 'b'"),
        (NUMBERS + "1,unknown\n" * 300, "Line 502 has 'unknown'"),
        (NUMBERS + "1,inf\n", "Line 502 has 'inf'"),
        (NUMBERS + "1,1e999\n", "Line 502 .* too large"),
        (NUMBERS + "1\n", "Line 502, .* has 1 cell, but the header has 2"),
        (NUMBERS + "1,2,3\n", "Line 502, .* has 3 cells, but the header has 2"),
        ('a,b\n"x\ny",1\nz\n', "Line 4, which starts 'z'"),
        ("a,b\nx,1,5\nu,2,25\n", "Line 2, .* has 3 cells"),
        ("a,b\n1\n2\n3\n", "Line 2, .* has 1 cell"),
        ('a,b\n1,"x\n2,y\n', "line 2 .* quotation mark"),
        ('a,b\n1,"x\n2,"y\n3,z\n', "line 2 .* quotation mark"),
        ("a;b\n1.234;5\n", "Line 2 has '1.234' .*decimal="),
        ("a;b\n1,5;1\n2,5;1\n3.5;1\n", "Line 4 has '3.5' .* other decimal mark"),
        ("a,b\n$1,1\n$2,1\n€3,1\n", "Line 4 has '€3' .* different unit"),
        ("a,b\n1%,1\n2%,1\n3,1\n,1\n", "Line 4 has '3' .* different unit"),
        ("a,b,a\n1,2,3\n", "Line 1 has 2 columns called 'a'"),
        ("a,b\n", "no rows below"),
        ("", "empty"),
        ("\n,,\n", "empty"),
        (b"PK\x03\x04\x14\0", r"\.xlsx"),
        (b"\x89PNG\r\n\x1a\n\0\0", "not plain text"),
        (",".join(f"c{i}" for i in range(20_001)), "20,001 columns.* limit is 20,000"),
    ],
    ids=lambda value: ascii(value[-25:]),
)
def test_faults_are_named(read, content, message):
    with pytest.raises(ValueError, match=message):
        read(content)


def test_a_missing_or_oversized_file_is_refused_unread(tmp_path):
    path = tmp_path / "big.csv"
    with pytest.raises(FileNotFoundError, match=r"big\.csv"):
        read_csv(path)
    with path.open("wb") as file:
        file.truncate(MAX_BYTES + 10**6)
    with pytest.raises(ValueError, match="251 MB, and the limit is 250 MB"):
        read_csv(path)


def test_penguins_agree_with_pandas():
    frame = pd.read_csv(PENGUINS)
    expected = frame.astype(object).where(frame.notna(), None).to_dict("list")
    assert as_lists(read_csv(PENGUINS)) == expected


def written(rows, separator=",", **options):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, **options).writerows(rows)
    return text.getvalue()


def test_resaved_penguins_give_the_same_table(save):
    text = PENGUINS.read_text(encoding="utf-8")
    rows = list(csv.reader(text.splitlines()))
    expected = as_lists(read_csv(PENGUINS))
    for content in [
        written(rows, ";").replace(".", ",").encode("cp1252"),
        written(rows, "\t").encode("utf-16"),
        written(rows, quoting=csv.QUOTE_ALL).encode("utf-8-sig"),
        "sep=;\r\nPenguins;;\r\n\r\n" + written([[*row, ""] for row in rows], ";"),
        text.replace("NA", "").replace(",", " , ") + ",,,,,,,\n",
        text.replace("female", "FEMALE", 9),
        pd.read_csv(PENGUINS).to_csv(index=False),
    ]:
        assert as_lists(read_csv(save(content))) == expected


WORDS = st.text('abé€ß–,;\t"\n ', max_size=6).map(lambda text: f"w{text}w")
VALUES = st.none() | st.floats(-1e9, 1e9) | st.integers(-999, 999)


@quick
@given(
    st.lists(
        st.tuples(WORDS, VALUES),
        min_size=1,
        max_size=8,
        unique_by=lambda row: " ".join(row[0].split()),
    ),
    st.sampled_from([(",", "."), (",", ","), (";", ","), ("\t", "."), ("\t", ",")]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
)
def test_what_is_written_is_read_back(read, rows, marks, encoding):
    separator, mark = marks
    cells = [(w, "" if v is None else repr(v).replace(".", mark)) for w, v in rows]
    content = written([("café", "size"), *cells], separator).encode(encoding)
    words, values = map(list, zip(*rows, strict=True))
    assert read(content, decimal=mark) == {
        "café": words,
        "size": values,
    }


PIECES = [*',,;\t\n\n\r" .-%$(0123ae', "NA", "sep=", "1,234", "é", "true", "Total"]


@settings(quick, max_examples=300)
@given(st.binary(max_size=30) | st.lists(st.sampled_from(PIECES)).map("".join))
def test_anything_gives_a_table_or_our_own_error(save, content):
    try:
        table = read_csv(save(content))
    except ValueError as error:
        assert str(error).startswith(("Line", "The file", "A cell", "'data.csv'"))
    else:
        assert min(table.shape) > 0 and table._repr_html_()


CELLS = ["1", "-2.5", "1.234", "1,234", "2,5", " 3 ", "1e3", "", "", " ", "NA", "FR"]
CELLS += ["nan", "inf", "1_0", "9" * 17, "٣", "Total"]


@settings(quick, max_examples=80)
@given(
    st.lists(st.tuples(*[st.sampled_from(CELLS)] * 3), max_size=4),
    st.sampled_from([("1.5", "2", "x"), ("1,5", "", "DE"), ("NA", "7", "NA")]),
    st.sampled_from(",;"),
)
def test_quotation_marks_change_nothing(read, rows, usual, separator):
    def outcome(quoting):
        table = [("a", "b", "c"), ("1", "2", ""), *[usual] * 30, *rows]
        try:
            return read(written(table, separator, quoting=quoting))
        except ValueError as error:
            return str(error)

    assert outcome(csv.QUOTE_MINIMAL) == outcome(csv.QUOTE_ALL)


def test_every_digit_survives(save):
    numbers = np.random.RandomState(0).randn(200) * 1e-3
    for separator in ",;":
        content = written([("n", "x"), *enumerate(numbers.tolist())], separator)
        assert (read_csv(save(content))["x"] == numbers).all()


def test_accounting_brackets_may_follow_the_currency(tmp_path):
    path = tmp_path / "accounts.csv"
    path.write_text("item,sum\na,$ (12.50)\nb,$(3.00)\nc,$4.25\n", encoding="utf-8")
    assert read_csv(path)["sum"].tolist() == [-12.5, -3, 4.25]


def test_a_category_called_average_may_come_last(tmp_path):
    path = tmp_path / "marks.csv"
    path.write_text("grade,mark\naverage,5\ngood,8\naverage,6\n")
    assert read_csv(path)["grade"].tolist() == ["average", "good", "average"]


def test_long_codes_keep_their_last_digits(tmp_path):
    codes = ["9007199254740992", "9007199254740993"]  # the same, as floats
    path = tmp_path / "cards.csv"
    path.write_text("card,spent\n" + "".join(f"{code},5\n" for code in codes))
    assert read_csv(path)["card"].tolist() == codes


@pytest.mark.parametrize("block", [1, 7, 64])
def test_sharing_out_the_work_changes_nothing(read, monkeypatch, block):
    body = '"x\ny",1.5,\n\n,-2,"a,b"\nz,NA,c\n' * 9
    expected = read(content := f"Title\n\na,b,c\n{body}\nSource: us\n")
    assert expected["a"] == ["x\ny", None, "z"] * 9
    monkeypatch.setattr("mlintro.tables.reading.splitting.BLOCK", block)
    monkeypatch.setattr("mlintro.tables.reading.grid.ROWS_TO_A_JOB", block)
    assert read(content) == expected
    assert read("a\n1\n\n\n2\n") == {"a": [1, 2]}
    with pytest.raises(ValueError, match="Line 47, which starts 'q'"):
        read(f"a,b,c\n{body}q,1\n{body}")


@pytest.mark.parametrize("mark", ".,")
def test_the_order_of_the_rows_does_not_change_a_number(read, mark):
    values = {"2.5": 2.5, "7": 7, "1.234": 1.234, "1e3": 1000, "007": 7, "(4.5)": -4.5}
    values |= {"1,234.5": 1234.5, "NA": None, "": None, "nan": None, " +3": 3}
    swap = str.maketrans(".,", mark + ".,".replace(mark, ""))
    random = np.random.default_rng(0)
    for _ in range(20):
        cells = ["1", *random.permutation(list(values)).tolist()]
        read_back = column(read, [cell.translate(swap) for cell in cells])
        assert read_back[1:] == [values[cell] for cell in cells[1:]]


def test_files_joined_end_to_end_are_one_table(read):
    assert read(PLAIN.encode("utf-8-sig") * 2)["area"] == TABLE["area"] * 2
