import datetime
import zipfile

import openpyxl
import pandas as pd
import pytest
import xlwt

from mlintro.tables.reading.files import read_csv, read_excel
from mlintro.tables.reading.questions import UnclearSheet
from tests.tables.plain import as_lists


@pytest.fixture
def workbook(tmp_path):
    def workbook(**sheets):
        book = openpyxl.Workbook()  # its first sheet stays empty
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            sheet.sheet_state = "hidden" if name == "hidden" else "visible"
            for row in rows:
                sheet.append(row)
        book.save(tmp_path / "book.xlsx")
        return tmp_path / "book.xlsx"

    return workbook


def test_a_sheet_gives_the_table_that_its_owner_sees(workbook):
    day = datetime.datetime(2024, 2, 1, 9, 30)
    rows = [
        ["Flats"],
        [],
        [None, "sold", "area", "price", "lift", "zip", "remark"],
        [None, day, 1.234, 1500, True, "02134", 'a "b",\nc'],
        [None, day.date(), "#DIV/0!", "2 700 €", False, "94107", None],
        [None, None, 0.1 + 0.7, 3100, True, "10001", "d"],
        [None, "Summe", None, 7300],
    ]
    table = read_excel(workbook(flats=rows, hidden=[["x"], [1]]))
    assert as_lists(table) == {
        "sold": ["2024-02-01 09:30:00", "2024-02-01", None],
        "area": [1.234, None, 0.1 + 0.7],
        "price": [1500, 2700, 3100],
        "lift": [True, False, True],
        "zip": ["02134", "94107", "10001"],
        "remark": ['a "b",\nc', None, "d"],
    }
    assert table.dates("sold")[0] == day and "row 7" in table.notes[1]


def test_true_numbers_may_stand_among_numbers_typed_with_commas(workbook):
    table = read_excel(workbook(a=[["x", "y"], [1.234, 2.125], ["2,5", 1]]))
    assert as_lists(table) == {"x": [1.234, 2.5], "y": [2.125, 1]}


def test_a_merged_cell_belongs_to_each_row_that_it_covers(workbook):
    hours = [datetime.timedelta(hours=n) for n in (1.5, 30, 2)]
    rows = [["area", "took", "sold"], [None, None, "kg"]]
    rows += zip(["North", None, "South"], hours, [11, 25, 17], strict=True)
    book = openpyxl.load_workbook(path := workbook(a=rows))
    for cells in ("A1:A2", "B1:B2", "A3:A4"):
        book["a"].merge_cells(cells)
    book.save(path)
    table = read_excel(path)
    assert as_lists(table) == {
        "area": ["North", "North", "South"],
        "took": ["1:30:00", "30:00:00", "2:00:00"],
        "sold": [11, 25, 17],
    }
    assert table.notes[0].startswith("Merged cells")


def test_an_open_document_spreadsheet_is_read_too(tmp_path):
    columns = {"town": ["Köln", "Bonn"], "area": [51.5, 62]}
    pd.DataFrame(columns).to_excel(tmp_path / "a.ods", index=False)
    assert as_lists(read_excel(tmp_path / "a.ods")) == columns


def test_the_old_kind_of_excel_workbook_is_read_too(tmp_path):
    book, day = xlwt.Workbook(), xlwt.easyxf(num_format_str="DD.MM.YYYY")
    sheet = book.add_sheet("flats")
    sheet.write_merge(0, 0, 0, 4, "Flats")
    rows = [["area", "zip", "lift"], [51.5, "02134", True], [62, "94107", False]]
    for row, cells in enumerate(rows, start=2):
        for place, cell in enumerate(cells, start=2):
            sheet.write(row, place, cell)
    for row, cell in enumerate(["sold", datetime.date(2024, 2, 1), None], start=2):
        sheet.write(row, 1, cell, day)
    sheet.write(2, 0, "town")
    sheet.write_merge(3, 4, 0, 0, "Łódź")
    book.save(tmp_path / "a.xls")
    assert as_lists(read_excel(tmp_path / "a.xls")) == {
        "town": ["Łódź", "Łódź"],
        "sold": ["2024-02-01", None],
        "area": [51.5, 62],
        "zip": ["02134", "94107"],
        "lift": [True, False],
    }
    with pytest.raises(ValueError, match="read_excel"):
        read_csv(tmp_path / "a.xls")


def test_text_cells_that_differ_do_not_become_one_number(workbook):
    rows = [["part", "price"], ["1.1", "2.50"], [2, "3.5"], ["1.10", "2.50"]]
    table = read_excel(path := workbook(a=rows))
    assert as_lists(table) == {"part": ["1.1", "2", "1.10"], "price": [2.5, 3.5, 2.5]}
    assert "'1.1' and '1.10'" in table.notes[0]
    assert read_excel(path, decimal=".")["part"].tolist() == [1.1, 2, 1.1]


def test_several_filled_sheets_raise_a_question(workbook):
    path = workbook(old=[["x"], [1]], new=[["x"], [2]])
    with pytest.raises(UnclearSheet, match="sheet='old'") as asked:
        read_excel(path)
    assert read_excel(path, **asked.value.answers["new"])["x"].tolist() == [2]
    assert read_excel(path, 1)["x"].tolist() == [1]
    with pytest.raises(ValueError, match="no sheet 'New'"):
        read_excel(path, "New")


def test_the_wrong_sort_of_file_is_named(workbook, save):
    with pytest.raises(ValueError, match="use read_csv"):
        read_excel(save("a,b\n1,2\n"))
    with pytest.raises(ValueError, match="damaged"):
        read_excel(save(workbook().read_bytes()[:900]))
    with pytest.raises(ValueError, match="read_excel"):
        read_csv(workbook())
    with pytest.raises(ValueError, match="empty"):
        read_excel(workbook())


def test_a_workbook_past_the_limits_is_refused_unread(workbook, monkeypatch):
    path = workbook(a=[["x"], [1]])
    book = openpyxl.load_workbook(path)
    book["a"]["XFD1000000"] = "stray"
    book.save(path)
    with pytest.raises(ValueError, match="1,000,000 rows and 16,384 columns"):
        read_excel(path)
    monkeypatch.setattr("mlintro.tables.reading.workbook.MAX_UNPACKED", 2 * 10**6)
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/more.xml", b" " * 3 * 10**6)
    with pytest.raises(ValueError, match="unpacks to 3 MB, and the limit is 2 MB"):
        read_excel(path)
