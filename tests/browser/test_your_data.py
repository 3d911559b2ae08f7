import csv

from driving import box, choose, download, give, go, menu, press, sees, settle, type_into
from playwright.sync_api import expect

from sentsim_core import load_dataset

ROWS = [f"{one.a};{one.b};{'close' if one.label else 'far'}" for one in load_dataset("examples").examples]


def test_from_upload_to_download(visit, home):
    page = visit("your_data")
    give(page, "*mine*.csv", "\r\n".join(["Q1;Q2;Class", "=1+1 Quixotry;Café;far", ";Blank;far", *ROWS]))
    sees(page, "Which count as similar?")
    page.get_by_role("button", name="close", exact=True).click()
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
    expect(page.locator(".handle")).to_have_text("0.75")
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
