import csv

from driving import box, download, go, press, sees, settle, type_into
from playwright.sync_api import expect


def test_from_pasted_lines_to_a_download(visit):
    page = visit("lists")
    lines = ["Mute the *bell* at noon", "Unmute the *bell* at noon", "Please mute the *bell* at noon", "Owls, mostly"]
    type_into(page, "Your texts, one a line", "\n".join(lines))
    sees(page, "1 of 4 rows would go")
    page.get_by_role("button", name="Pick", exact=True).first.press("Enter")
    expect(page.get_by_role("button", name="Picked")).to_be_focused()
    press(page, "Pick none")
    page.get_by_role("button", name="Take out").dblclick()
    sees(page, "No duplicates among 4 rows")
    page.get_by_role("link", name="Near misses").click()
    expect(page.locator("mark", has_text="Unmute").first).to_be_visible()
    press(page, "Undo")
    sees(page, "1 of 4 rows would go")
    page.get_by_role("slider", name="The same above").fill("1")
    sees(page, "No duplicates among 4 rows")
    page.get_by_role("slider", name="The same above").fill("0.5")
    sees(page, "1 of 4 rows would go")
    press(page, "Open in Compare")
    sees(page, "No, they disagree")
    page.reload()
    sees(page, "No, they disagree")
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
