import re

from driving import choose, download, press, sees, settle
from playwright.sync_api import expect

CUT_OFF = "table => table.parentElement.scrollWidth - table.parentElement.clientWidth"


def test_the_charts_follow_the_controls(visit):
    # There are 25 score bands for each of two labels, and all of the examples' 64 pairs lie in them.
    page = visit("benchmarks", data="examples", tab="measure")
    bars = page.locator(".vega-embed").first.locator("[aria-roledescription='rect mark']")
    expect(bars).to_have_count(50)
    choose(page, "Measure", "jaccard")
    sees(page, "Jaccard above 0.5")
    page.get_by_role("slider").press("PageUp")
    expect(page.locator("[aria-roledescription='rule mark']")).to_have_attribute("aria-label", "Score: 0.6")
    counts = [int(re.search(r"pairs: (\d+)", bar.get_attribute("aria-label"))[1]) for bar in bars.all()]
    assert sum(counts) == 64
    assert download(page, "SVG").startswith("<svg")


def test_the_chart_is_ranked_anew_with_its_table(visit):
    page = visit("benchmarks", data="examples", size=(1280, 800))
    sees(page, "has the highest accuracy")
    settle(page)
    assert page.locator(".ss-table.results").evaluate(CUT_OFF) == 0
    in_table = page.locator("tbody tr > :first-child").filter(has_not_text="Always similar")
    in_chart = page.locator("[aria-label^=Y-axis] .role-axis-label text")
    by_default = in_table.all_text_contents()
    expect(in_chart).to_have_text(by_default)
    press(page, "Tuned")
    expect(in_table).not_to_have_text(by_default)
    settle(page)
    expect(in_chart).to_have_text(in_table.all_text_contents())
    page = visit("benchmarks", size=(1280, 800), tab="2009", part="samples")
    assert page.locator(".ss-table.results").evaluate(CUT_OFF) == 0
