"""The reader's own file, from choosing it to the report."""

import os

import numpy as np
import openpyxl
import pytest
from playwright.sync_api import expect

import mlintro
from _literate.picker import MOST_BYTES
from mlintro.assessment.telling.layout import as_html
from mlintro.assessment.telling.wording import sections
from tests.browser.visiting import DESKTOP, PHONE, scrolls_sideways, serious_findings

SCRIPT = "<script>alert(1)</script>"
IMAGE = "<img src=x onerror=alert(1)>"
FLATS = f"area;{IMAGE};sold\n" + "".join(
    f"{30 + n},5;{n % 7};{SCRIPT if n < 30 else 'Café'}\n" for n in range(60)
)


@pytest.fixture
def picker(python_visit):
    return python_visit.page.locator(".picker")


def press(picker, name):
    picker.get_by_role("button", name=name).click()


def choose(picker, path):
    with picker.page.expect_file_chooser() as chooser:
        press(picker, "Choose a file")
    chooser.value.set_files(path)
    expect(picker.locator(".file-name")).to_have_text(path.name)


def report(picker, target):
    picker.get_by_label("Column to predict").select_option(target)
    press(picker, "Get the report")
    expect(picker.locator(".drop button").first).to_be_enabled(timeout=120_000)
    assert picker.locator(".report").is_visible(), picker.locator(
        ".status"
    ).inner_text()
    return picker.locator(".report").inner_html()


def native_report(picker, path, target):
    parts = sections(mlintro.assess(mlintro.read_csv(path), target))
    parts.pop("Questions for you", None)
    html = as_html(parts)
    normalise = "innerHTML => Object.assign(document.createElement('div'), {innerHTML})"
    return picker.page.evaluate(f"html => ({normalise})(html).innerHTML", html)


def test_the_penguins_get_the_same_report_as_in_ordinary_python(picker):
    press(picker, "Try the penguins")
    expect(picker.locator(".preview")).to_contain_text("344 rows, 8 columns")
    path = mlintro.datasets.penguins_file()
    assert report(picker, "species") == native_report(picker, path, "species")

    picker.page.set_viewport_size(PHONE)
    assert not scrolls_sideways(picker.page)
    for scheme in ("slate", "default"):
        assert serious_findings(picker.page, scheme) == []
    picker.page.set_viewport_size(DESKTOP)


def test_the_reader_can_overrule_the_task(picker):
    press(picker, "Try the penguins")
    assert "classification" in report(picker, "year")
    picker.get_by_label("Task").select_option("regression")
    expect(picker.locator(".report")).to_be_hidden()
    press(picker, "Get the report")
    expect(picker.locator(".report")).to_contain_text("as you asked")
    assert "as you asked" not in report(picker, "sex")


def test_a_semicolon_file_stays_text_and_stays_in_the_browser(
    picker, sampler, tmp_path
):
    press(picker, "Try the penguins")
    expect(picker.get_by_label("Column to predict")).to_be_visible()
    sampler.asked.clear()
    path = tmp_path / "my flats.csv"
    path.write_bytes(FLATS.encode("cp1252"))
    choose(picker, path)
    expect(picker.locator(".preview td").first).to_have_text("30.5")
    expect(picker.locator(".preview")).to_contain_text(SCRIPT)
    expect(picker.get_by_label("Column to predict").locator("option")).to_have_text(
        ["area", IMAGE, "sold"]
    )
    assert report(picker, "sold") == native_report(picker, path, "sold")
    expect(picker.locator("script, img")).to_have_count(0)
    assert [file for file in sampler.asked if not file.endswith(".woff2")] == []


@pytest.mark.parametrize(("written", "read"), [("1,5", "1.234"), ("1.5", "1234")])
def test_a_dropped_file_with_a_doubtful_comma_asks(picker, written, read):
    dropped = picker.page.evaluate_handle(
        """text => {
          const transfer = new DataTransfer();
          transfer.items.add(new File([text], "dropped.csv"));
          return transfer;
        }""",
        "size;kind\n1,234;a\n5,678;b\n",
    )
    expect(picker.locator(".drop")).to_be_visible()
    picker.dispatch_event("drop", {"dataTransfer": dropped})
    expect(picker).to_contain_text("nothing in the file settles")
    press(picker, written)
    expect(picker.locator(".preview td").first).to_have_text(read)


@pytest.mark.parametrize(
    ("content", "message"),
    [(b"", "The file is empty"), (b"PK\x03\x04", "damaged")],
)
def test_a_bad_file_gets_a_plain_message(picker, tmp_path, content, message):
    (tmp_path / "bad.csv").write_bytes(content)
    choose(picker, tmp_path / "bad.csv")
    expect(picker.get_by_role("status")).to_contain_text(message)
    expect(picker.get_by_role("status")).not_to_contain_text("Error")
    expect(picker.get_by_label("Column to predict")).to_be_hidden()


def test_stopping_leaves_the_picker_ready_for_more(picker):
    press(picker, "Try the penguins")
    expect(picker.get_by_label("Column to predict")).to_be_enabled()
    # With no wait between, so that the report cannot get in first.
    picker.evaluate(
        """panel => ["assess", "stop"].forEach(
          name => panel.querySelector(`[data-do=${name}]`).click())"""
    )
    expect(picker.get_by_role("status")).to_have_text("Stopped.")
    assert "Adelie" in report(picker, "species")


def test_an_oversize_file_is_refused_before_python_starts(
    python_visit, visit, sampler, tmp_path
):
    path = tmp_path / "huge.csv"
    with path.open("wb") as file:
        file.truncate(MOST_BYTES + 1)
    picker = visit(python_visit.page.url).page.locator(".picker")
    choose(picker, path)
    expect(picker.get_by_role("status")).to_contain_text("the page takes 50 MB")
    assert not [each for each in picker.page.workers if "python" in each.url]


@pytest.mark.parametrize("target", ["kind", "price"])
def test_a_long_file_needs_nothing_that_the_page_lacks(picker, tmp_path, target):
    """Large problems take other paths through the package, which may want SciPy."""
    sizes = np.random.default_rng(0).uniform(size=(30_000, 2)).round(4)
    rows = (
        f"{a},{b},{'big' if a + b > 1 else 'small'},{a * b:.3f}\n" for a, b in sizes
    )
    path = tmp_path / f"long {target}.csv"
    path.write_text("width,depth,kind,price\n" + "".join(rows), encoding="utf-8")
    choose(picker, path)
    expect(picker.locator(".preview")).to_contain_text("30,000 rows")
    assert "beats the baseline" in report(picker, target)


def download(picker, name, folder):
    with picker.page.expect_download() as saved:
        picker.get_by_role("link", name=name).click()
    saved.value.save_as(path := folder / saved.value.suggested_filename)
    return path


def messy_workbook(path):
    """Members who left if they complained. The last three have no answer yet."""
    random = np.random.default_rng(0)
    book = openpyxl.Workbook()
    book.active.append(["See the next sheet"])
    sheet = book.create_sheet("members")
    sheet.append(["Members, 2024"])
    sheet.append([])
    sheet.append(["member", "complaints", "spend", "reason", "left"])
    spends = random.uniform(10, 900, 123).round(2)
    for row, spend in enumerate(spends):
        complaints = int(random.integers(6)) if row < 120 else [0, 5, 40][row - 120]
        left = (complaints > 2) != (random.random() < 0.15)
        answer = ["moved" if left else "none given", "yes" if left else "no"]
        cell = "ask Ann" if row == 7 else f"{spend:.2f} €".replace(".", ",")
        sheet.append([f"K-{row}", complaints, cell, *answer * (row < 120)])
    sheet.append(["Summe", None, spends.sum() - spends[7]])
    book.save(path)
    return path


def test_a_messy_workbook_becomes_a_file_of_predictions(picker, tmp_path):
    choose(picker, messy_workbook(tmp_path / "club.xlsx"))
    press(picker, "members")
    press(picker, "Count 'ask Ann' as missing")
    expect(picker.locator(".preview")).to_contain_text("123 rows, 5 columns")
    expect(picker.locator(".preview")).to_contain_text("the sum of the other rows")
    report(picker, "left")
    expect(picker.locator(".questions").nth(1)).to_contain_text("reason")
    expect(picker.get_by_text("Predict new rows")).to_be_hidden()
    picker.get_by_text("Change what a column is for").click()
    picker.get_by_label("Role of reason").select_option("leave it out")

    press(picker, "Predict the 3 rows with no 'left'")
    predicted = mlintro.read_csv(download(picker, "Download", tmp_path))
    assert predicted["member"].tolist() == ["K-120", "K-121", "K-122"]
    assert predicted["predicted left"].tolist() == ["no", "yes", "yes"]
    assert predicted.codes("unlike the training rows")[1].tolist() == [-1, -1, 0]
    page = download(picker, "Save the report", tmp_path)
    assert page.name == "club report.html" and "<svg" in page.read_text("utf-8")

    picker.get_by_label("complaints", exact=True).fill("5")
    picker.get_by_label("spend", exact=True).fill("120,5 €")
    press(picker, "Predict this row")
    expect(picker.locator(".predicted")).to_contain_text("120.5")
    expect(picker.locator(".predicted td").first).to_have_text("yes")
    (tmp_path / "new.csv").write_text("spend,complaints\n50,0\n60,1\n")
    picker.locator("form [type=file]").set_input_files(tmp_path / "new.csv")
    expect(picker.locator(".predicted")).to_contain_text("2 rows")
    picker.page.set_viewport_size(PHONE)
    assert not scrolls_sideways(picker.page)
    assert serious_findings(picker.page, "default") == []
    picker.page.set_viewport_size(DESKTOP)


def test_a_blank_may_mean_no_and_a_guess_can_be_overruled(picker, tmp_path):
    rows = (f"{n * 37 % 60};{'yes' * (n * 37 % 60 > 30)}\n" for n in range(90))
    (tmp_path / "a.csv").write_bytes(f"yaş;left\n{''.join(rows)}".encode("cp1254"))
    choose(picker, tmp_path / "a.csv")
    picker.get_by_text("Read it differently").click()
    picker.get_by_label("Alphabet").select_option("Turkish")
    expect(picker.locator(".preview th").first).to_have_text("yaş")
    press(picker, "Get the report")
    picker.locator(".questions button:visible").first.click()
    expect(picker.locator(".report")).to_be_visible()


def test_a_file_saved_again_gets_a_clear_message(picker, tmp_path):
    (path := tmp_path / "flats.csv").write_text(FLATS, encoding="utf-8")
    choose(picker, path)
    expect(picker.locator(".preview")).to_contain_text("60 rows")
    path.write_text(FLATS + "1;2;Café\n", encoding="utf-8")
    os.utime(path, (0, path.stat().st_mtime + 60))
    press(picker, "Get the report")
    expect(picker.get_by_role("status")).to_contain_text("has been saved again")
    choose(picker, path)
    expect(picker.locator(".preview")).to_contain_text("61 rows")


def test_an_exercise_does_not_cancel_a_report(picker):
    press(picker, "Try the penguins")
    press(picker, "Get the report")
    picker.page.locator('[data-do="run"]').first.click()
    expect(picker.locator(".report")).to_be_visible()
