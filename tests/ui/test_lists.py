import csv

from driving import box, download, give, go, press, sees, settle, type_into
from playwright.sync_api import expect


def test_from_pasted_lines_to_a_download(visit):
    page = visit("lists")
    lines = ["Mute the *bell* at noon", "Unmute the *bell* at noon", "Please mute the *bell* at noon", "Owls, mostly"]
    type_into(page, "Your texts, one a line", "\n".join(lines))
    sees(page, "1 of 4 rows would go")
    page.get_by_role("button", name="Take out").dblclick()
    sees(page, "No duplicates among 4 rows")
    page.get_by_role("link", name="Near misses").click()
    expect(page.locator("mark", has_text="Unmute").first).to_be_visible()
    press(page, "Undo")
    sees(page, "1 of 4 rows would go")
    page.get_by_role("slider", name="The same above").fill("1")
    sees(page, "No duplicates among 4 rows")
    page.get_by_role("slider", name="The same above").fill("0.5")
    press(page, "Open in Compare")
    sees(page, "(opposite)")
    page.reload()
    sees(page, "(opposite)")
    assert "bell" not in page.url + page.evaluate("JSON.stringify(history.state)")
    go(page, "Lists")
    expect(box(page, "Your texts, one a line")).to_have_value("\n".join(lines))
    type_into(page, "Name", "bells")
    press(page, "Keep this list")
    page.get_by_role("slider", name="The same above").fill("0.45")
    settle(page)
    page = visit("lists")
    page.get_by_role("button", name="Open bells").click()
    expect(page.get_by_role("slider", name="The same above")).to_have_value("0.45")
    rows = list(csv.reader(download(page, "Download all rows as CSV").splitlines()))[1:]
    assert [row[:2] for row in rows] == [[line, group] for line, group in zip(lines, "1213", strict=True)]
    assert len(download(page, "Download without duplicates as CSV").splitlines()) == 1 + 3
    press(page, "Open the pairs on Your data")
    sees(page, "candidates.csv: 3 of 3 rows")


def test_a_split_parts_every_member_and_is_undone_at_once(visit):
    page = visit("lists")
    type_into(
        page, "Your texts, one a line", "I cannot wind the clock\nI can't wind the clock\nI cannot wind the clock!"
    )
    sees(page, "2 of 3 rows would go")
    press(page, "Split the group")
    sees(page, "No duplicates among 3 rows")
    press(page, "Undo all")
    sees(page, "2 of 3 rows would go")


def test_matching_on_a_phone(visit):
    page = visit("lists", size=(390, 800), job="match")
    press(page, "Try an example")
    sees(page, "Of 18 rows")
    sees(page, "(opposite)")
    before = page.get_by_role("link", name="Accepted").inner_text()
    page.get_by_role("button", name="Accept", exact=True).first.click()
    expect(page.get_by_role("link", name="Accepted")).not_to_have_text(before)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_the_limit_and_cancel(visit):
    page = visit("lists")
    give(page, "long.csv", "text\n" + "Owls hunt.\n" * 50_001)
    sees(page, "over 50,000 rows")
    sees(page, "sentsim dedupe")
    press(page, "Give another")
    expect(box(page, "Your texts, one a line")).to_be_visible()
    give(page, "long.csv", "text\n" + "".join(f"Order {n} boxes.\n" for n in range(20_000)))
    press(page, "Cancel")
    sees(page, "Searching was cancelled")
