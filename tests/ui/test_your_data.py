import csv
import re
import shlex

from driving import box, choose, download, give, go, menu, press, sees, settle, type_into
from playwright.sync_api import expect

from sentsim_core import load_dataset

ROWS = [f"{one.a};{one.b};{'close' if one.label else 'far'}" for one in load_dataset("examples").examples]


def test_from_upload_to_download(visit, home):
    page = visit("your_data")
    give(page, "*mine*.csv", "\r\n".join(["Q1;Q2;Class", "=1+1 Quixotry;Café;far", ";Blank;far", *ROWS]))
    sees(page, "Which count as similar?")
    page.get_by_role("link", name="close").click()
    go(page, "Words")
    go(page, "Your data")
    sees(page, "Rows with a problem: 1")
    press(page, "Score 66 pairs")
    sees(page, "*mine*.csv: 65 of 66 rows can be scored")
    choose(page, "Measure", "jaccard")
    sees(page, "a verdict by jaccard")
    page.get_by_role("slider", name="Accept above").fill("0.75")
    sees(page, "jaccard: accept above 0.75")

    press(page, "Open in Errors")
    sees(page, "threshold 0.75")
    expect(menu(page, "Data set")).to_have_value("yours")
    expect(menu(page, "Measure")).to_have_value("jaccard")
    go(page, "Your data")
    scored = list(csv.DictReader(download(page, "Download CSV").splitlines()))
    assert (len(scored), scored[0]["Q1"], scored[0]["Q2"]) == (66, "'=1+1 Quixotry", "Café")
    assert "blank" in scored[1]["problem"]
    assert all((row["verdict"] == "accept") == (float(row["jaccard"]) > 0.75) for row in scored[2:])
    press(page, "Open in Compare")
    expect(box(page, "Sentence A")).to_have_value("=1+1 Quixotry")
    sees(page, "Jaccard: 0.000")
    press(page, "Swap")
    type_into(page, "Sentence A", "Tea")
    settle(page)
    page.reload()
    expect(box(page, "Sentence B")).to_have_value("=1+1 Quixotry")
    assert "Quixotry" not in page.url + page.evaluate("JSON.stringify(history.state)")
    sees(page, "the threshold of 0.75")

    sees(visit("errors", data="yours"), "Give it again on Your data")
    files = [path for path in home.rglob("*") if path.is_file() and "language" not in path.parts]
    assert not any(b"Quixotry" in path.read_bytes() for path in files)


def test_the_advice_goes_along_and_the_command_takes_a_name_with_a_dash(visit, sentsim, tmp_path, monkeypatch):
    text = "\n".join(["a;b;label", *ROWS]).replace(";close", ";1").replace(";far", ";0")
    page = visit("your_data", precision=50)
    give(page, "-my pairs.csv", text)
    press(page, "Score 64 pairs")
    measure, threshold = re.search(
        r"\((\w+)\) above ([\d.]*\d)", page.locator(".ss-notice.answer").inner_text()
    ).groups()
    press(page, "Open in Benchmarks")
    press(page, "Signature, and the command that repeats this")
    words = shlex.split(page.locator("code.command").inner_text())[1:]
    assert f"{measure}={threshold}" in words
    monkeypatch.chdir(tmp_path)
    (tmp_path / "-my pairs.csv").write_text(text, encoding="cp1252")
    assert sentsim(*words, "--format", "json")[1] == download(page, "JSON")


def test_cancel(visit):
    page = visit("your_data")
    give(page, "long.csv", "a,b\n" + "".join(f"Order {n} boxes today.,Send {n} red crates.\n" for n in range(6_000)))
    press(page, "Score 6,000 pairs")
    sees(page, "of 6,000 pairs")
    go(page, "Words")
    go(page, "Your data")
    press(page, "Cancel")
    sees(page, "Scoring long.csv was cancelled")


def test_choices_survive_labelling(visit):
    page = visit("your_data")
    type_into(page, "Or paste rows from a spreadsheet", "Ice melts fast.\tIce melts fast.\nOwls hunt.\tTaxes rose.")
    press(page, "Score 2 pairs")
    page.get_by_role("slider", name="Accept above").fill("0.8")
    page.get_by_role("button", name="Similar", exact=True).dblclick()
    settle(page)
    sees(page, "1 labelled")
    page.get_by_role("button", name="Not similar").click()
    sees(page, "I need this precision")
    sees(page, ": accept above 0.8")


def test_roles_can_change_after_scoring(visit):
    page = visit("your_data")
    give(page, "mine.csv", "Q1;Q2;Seen\nIce melts.;Ice melts.;yes\nOwls hunt.;Café taxes rose.;no")
    sees(page, "Which column holds the labels: Seen, or none?")
    sees(page, "Owls hunt.")
    choose(page, "Column of labels", "none")
    sees(page, "which gives “Café”")
    press(page, "Score 2 pairs")
    page.get_by_role("button", name="Not similar").click()
    sees(page, "1 labelled")
    choose(page, "Column of labels", "3")
    sees(page, "Open in Errors")
    choose(page, "Column of labels", "none")
    sees(page, "1 labelled")
