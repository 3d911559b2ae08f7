import sys

import pytest
from driving import press, score, sees, type_into
from playwright.sync_api import expect
from serving import serve

pytestmark = pytest.mark.usefixtures("language")


def test_from_a_benchmarks_cell_to_evidence_to_a_saved_note(visit):
    page = visit("benchmarks", data="rte3", tab="measure", m="sem_idf")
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
    expect(page.get_by_role("textbox", name="Note")).to_have_value("*Not* an <b>entailment</b>")
    press(page, "Export")
    with page.expect_download() as download:
        press(page, "Report as HTML")
    assert "*Not* an &lt;b&gt;" in download.value.path().read_text(encoding="utf-8")
    press(page, "Pairs")
    press(page, "Open in Compare")
    sees(page, "How it came about")
    expect(score(page, "sem_idf")).to_have_text(listed)


def test_every_view(visit):
    page = visit("errors", data="examples")
    for tab, text in {
        "Cues": "differences, not causes",
        "By length and overlap": "WordNet coverage",
        "Hard for all": "measures get wrong",
        "Head to head": "to jaccard above 0.5 fixes",
        "Try a fix": "Never similar when",
    }.items():
        press(page, tab)
        sees(page, text)


def test_visitors_of_a_shared_server_keep_their_notes_apart(visit):
    # The server stays on loopback, and is only told that it is shared.
    script = (
        "import sys; from sentsim_core.ui import launch; launch.is_shared = lambda: True; from streamlit.web "
        "import cli; cli.main()"
    )
    with serve([sys.executable, "-c", script, "run", "app.py", "--server.headless=true", "--server.port"]) as shared:
        first = visit("errors", shared.url, data="examples")
        type_into(first, "Note", "mine alone")
        sees(first, "Saved.")
        first.reload()
        expect(first.get_by_role("textbox", name="Note")).to_have_value("mine alone")
        second = visit("errors", shared.url, data="examples")
        expect(second.get_by_role("textbox", name="Note")).to_have_value("")


def test_back_returns_to_the_view_that_was_left(visit):
    page = visit("errors", data="examples", t="tuned", kind="tn")
    sees(page, "True negative:")
    left = page.url
    press(page, "Open in Compare")
    sees(page, "measures say similar")
    page.go_back()
    sees(page, "True negative:")
    expect(page).to_have_url(left)
    page.go_forward()
    sees(page, "measures say similar")


def test_the_controls_show_the_view_on_another_page(visit):
    page = visit("errors", data="rte2", m="ssv", t=0.6)
    sees(page, "False positive:")
    for menu, text in (("Benchmarks", "has the highest"), ("Errors", "False positive:")):
        press(page, menu)
        sees(page, text)
        expect(page.get_by_role("combobox", name="Data set")).to_have_value("RTE2 test")
        expect(page.get_by_role("radio", name="Fixed")).to_be_checked()
