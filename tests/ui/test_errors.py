from driving import box, cancel_work, choose, download, go, is_chosen, menu, press, score, sees, type_into
from playwright.sync_api import expect


def verdicts(page):
    rows = page.locator(".ss-score").evaluate_all("rows => rows.map(row => [row.dataset.measure, row.innerText])")
    return {measure: text.split()[-2:] for measure, text in rows}


def test_from_a_benchmarks_cell_to_evidence_to_a_saved_note(visit):
    page = visit("benchmarks", data="examples", tab="measure", m="sem_idf")
    count = page.locator("[data-kind=fp] b").inner_text()
    page.locator("[data-kind=fp]").click()
    sees(page, f"1–7 of {count}")
    card = page.locator(".ss-card").nth(2)
    listed = card.locator("b").inner_text()
    card.click()
    expect(card).to_have_attribute("aria-current", "true")
    sees(page, f"False positive: {listed}")
    sees(page, "The matches that added most")
    type_into(page, "Note", "*Not* an <b>entailment</b>")
    sees(page, "Saved.")
    page.reload()
    expect(box(page, "Note")).to_have_value("*Not* an <b>entailment</b>")
    type_into(page, "Add a tag", "my tag")
    press(page, "Export")
    report = download(page, "Report as HTML")
    assert "*Not* an &lt;b&gt;" in report and "my tag" in report
    press(page, "Pairs")
    press(page, "Open in Compare")
    sees(page, "How it came about")
    expect(score(page, "sem_idf")).to_have_text(listed)


def test_a_note_and_a_tuned_threshold_survive_another_page(visit):
    page = visit("errors", data="examples", t="tuned", kind="tn")
    type_into(page, "Note", "typed in haste")
    go(page, "Words")
    go(page, "Errors")
    is_chosen(page, "Tuned")
    expect(box(page, "Note")).to_have_value("typed in haste")


def test_compare_gives_the_same_verdicts(visit):
    page = visit("errors", data="rte3", m="sem", t="tuned", q="710")
    page.locator(".ss-notice .ss-chip, .ss-card").first.click()
    sees(page, "id 710")
    on_errors = verdicts(page)
    cancel_work(page)
    press(page, "Open in Compare")
    sees(page, "How it came about")
    assert verdicts(page).items() >= on_errors.items()  # Errors may still be waiting for the slower measures.
    assert {verdict for _, verdict in on_errors.values()} == {"yes", "no"}


def test_a_filter_on_pairs_does_not_hide_what_a_fix_breaks(visit):
    page = visit("errors", data="examples", veto="negation")
    choose(page, "Cue", "roles")
    press(page, "Try a fix")
    press(page, "The pairs that it breaks")
    is_chosen(page, "The pairs that it breaks")
    expect(page.locator(".ss-card").first).to_contain_text("not")
    press(page, "Pairs")
    expect(menu(page, "Cue")).to_have_value("roles")


def test_typing_straight_after_a_click_goes_to_the_pair_that_was_clicked(visit):
    page = visit("errors", data="examples", kind="tp")
    first, second = (page.locator(".ss-card").nth(at) for at in (0, 1))
    expect(box(page, "Note")).to_be_visible()
    second.click()
    box(page, "Note").click(force=True)
    page.keyboard.type("on the second")
    expect(box(page, "Note")).to_have_value("on the second")
    expect(second).to_contain_text("has a note")
    expect(first).not_to_contain_text("has a note")


def test_back_returns_to_the_view_that_was_left(visit):
    page = visit("errors", data="examples", t="tuned", kind="tn")
    sees(page, "True negative:")
    left = page.url
    press(page, "Open in Compare")
    sees(page, "How it came about")
    page.go_back()
    sees(page, "True negative:")
    expect(page).to_have_url(left)
    page.go_forward()
    sees(page, "How it came about")


def test_the_controls_show_the_view_on_another_page(visit):
    page = visit("errors", data="examples", m="ssv", t=0.6)
    sees(page, "False positive:")
    for title, text in (("Benchmarks", "has the highest"), ("Errors", "False positive:")):
        go(page, title)
        sees(page, text)
        expect(menu(page, "Data set")).to_have_value("examples")
        is_chosen(page, "One for all")
