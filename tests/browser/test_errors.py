import re

from driving import box, download, press, score, sees, settle, slow_server, type_into
from playwright.sync_api import expect


def test_from_a_benchmarks_cell_to_evidence_to_a_saved_note(visit):
    page = visit("benchmarks", data="examples", tab="measure", m="sem_idf")
    count = page.locator("[data-kind=fp] b").inner_text()
    page.locator("[data-kind=fp]").click()
    sees(page, f"1–7 of {count}")
    card = page.locator(".ss-case").nth(2)
    card.click()
    expect(card).to_have_attribute("aria-current", "true")
    listed = re.search(r"False positive: ([\d.]+)", page.locator("#case h2").first.inner_text())[1]
    sees(page, "The matches that added most")
    type_into(page, "Note", "*Not* an <b>entailment</b>")
    sees(page, "Saved.")
    page.reload()
    expect(box(page, "Note")).to_have_value("*Not* an <b>entailment</b>")
    type_into(page, "Add a tag", "my tag")
    press(page, "Report")
    report = download(page, "Report as HTML")
    assert "*Not* an &lt;b&gt;" in report and "my tag" in report
    press(page, "Causes")
    card.click()
    press(page, "Open in Compare")
    sees(page, "How it came about")
    expect(score(page, "sem_idf")).to_have_text(listed)


def test_typing_straight_after_a_click_goes_to_the_pair_that_was_clicked(visit):
    page = visit("errors", data="examples", kind="tp", size=(1366, 1800))
    sees(page, "What each difference costs")
    first, second = (page.locator(".ss-case").nth(at) for at in (0, 1))
    first.click()
    expect(box(page, "Note")).to_be_visible()
    settle(page)
    with slow_server(page):
        second.click()
        box(page, "Note").click(force=True)
        page.keyboard.type("on the")
    page.keyboard.type(" second")
    expect(box(page, "Note")).to_have_value("on the second")
    expect(second).to_contain_text("has a note")
    expect(first).not_to_contain_text("has a note")


def test_back_returns_to_the_view_that_was_left(visit):
    page = visit("errors", data="examples", t="tuned", kind="tn")
    page.locator(".ss-case").first.click()
    sees(page, "True negative:")
    type_into(page, "Note", "typed in haste")
    left = page.url
    press(page, "Open in Compare")
    sees(page, "How it came about")
    page.go_back()
    sees(page, "True negative:")
    expect(page).to_have_url(left)
    expect(box(page, "Note")).to_have_value("typed in haste")
    page.go_forward()
    sees(page, "How it came about")
