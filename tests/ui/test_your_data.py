import csv

import pytest
from driving import choose, press, sees, type_into
from playwright.sync_api import expect

from sentsim_core import load_dataset

pytestmark = pytest.mark.usefixtures("language")


def give(page, name, text):
    page.locator("input[type=file]").set_input_files(
        {"name": name, "mimeType": "text/csv", "buffer": text.encode("cp1252")}
    )


def test_from_upload_to_download(visit, home):
    rows = [f"{one.a};{one.b};{'close' if one.label else 'far'}" for one in load_dataset("examples").examples]
    page = visit("your_data")
    give(page, "*mine*.csv", "\r\n".join(["Q1;Q2;Class", "=1+1 Quixotry;Café;far", ";Blank;far", *rows]))
    sees(page, "Which count as similar?")
    choose(page, "Classes that count as similar", "close")
    page.keyboard.press("Escape")
    sees(page, "Rows with a problem: 1")
    press(page, "Score 66 pairs")
    sees(page, "*mine*.csv: 65 of 66 rows scored")
    sees(page, "Of them similar")
    choose(page, "Measure", "Jaccard")
    sees(page, "a verdict by jaccard")
    with page.expect_download() as download:
        press(page, "Download CSV")
    scored = list(csv.DictReader(download.value.path().read_text(encoding="utf-8-sig").splitlines()))
    assert (len(scored), scored[0]["Q1"], scored[0]["Q2"], scored[0]["verdict"]) == (
        66,
        "'=1+1 Quixotry",
        "Café",
        "reject",
    )
    assert "blank" in scored[1]["problem"]
    press(page, "Open in Errors")
    sees(page, "False positive:")
    expect(page.get_by_role("combobox", name="Data set")).to_have_value("Yours: *mine*.csv")
    sees(visit("errors", data="yours"), "Unknown data set “yours”")
    assert not any(
        b"Quixotry" in path.read_bytes() for path in home.rglob("*") if path.is_file() and "language" not in path.parts
    )


def test_cancel(visit):
    page = visit("your_data")
    give(page, "long.csv", "a,b\n" + "".join(f"Order {n} boxes today.,Send {n} red crates.\n" for n in range(30_000)))
    press(page, "Score 30,000 pairs")
    sees(page, "of 30,000 pairs")
    press(page, "Cancel")
    sees(page, "Scoring was cancelled")


def test_label_a_sample(visit):
    page = visit("your_data")
    type_into(page, "Or paste rows from a spreadsheet", "Ice melts fast.\tIce melts fast.\nOwls hunt.\tTaxes rose.")
    press(page, "Score 2 pairs")
    page.get_by_role("button", name="Similar").first.click()
    sees(page, "1 labelled")
    page.get_by_role("button", name="Not similar").click()
    sees(page, "I need this precision")
