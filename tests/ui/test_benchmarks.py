import re

import pytest
from driving import choose, download, go, press, sees, settle
from playwright.sync_api import expect


def test_a_slider_moves_one_measures_threshold(visit):
    page = visit("benchmarks", data="examples", tab="measure", m="jaccard")
    sees(page, "Jaccard above 0.5")
    page.get_by_role("slider").press("End")
    sees(page, "Jaccard above 1")
    expect(page.locator("[data-kind=tp] b")).to_have_text("0")
    assert download(page, "SVG").startswith("<svg")
    choose(page, "Measure", "overlap")
    sees(page, "Simple overlap above 0.5")
    press(page, "All measures")
    sees(page, "has the highest accuracy")
    assert "--threshold jaccard=1.0" in download(page, "LaTeX")


def test_adopt_the_tuned_weights_and_open_a_sample(visit, benchmark):
    benchmark("msrp:train")
    page = visit("benchmarks", tab="2009", part="samples")
    press(page, "198581/198842")
    sees(page, "Gold label: paraphrase")
    sees(page, "Aspects overall:")
    page = visit("benchmarks", tab="2009", part="training")
    adopt = page.get_by_role("button", name="Adopt a =")
    eta = adopt.inner_text().rpartition("η = ")[2]
    adopt.click()
    sees(page, "preset: paper")
    go(page, "Compare")
    assert eta != "0.4"
    sees(page, f"the threshold of {eta}")
    expect(page).to_have_url(re.compile(f"&t=aspects%3D{eta}&"))


def test_the_charts_follow_the_controls(visit):
    # There are 25 score bands for each of two labels, and all of RTE3 test's 800 pairs lie in them.
    page = visit("benchmarks", tab="measure")
    bars = page.locator(".vega-embed").first.locator("[aria-roledescription='rect mark']")
    expect(bars).to_have_count(50)
    choose(page, "Measure", "jaccard")
    sees(page, "Jaccard above 0.5")
    page.get_by_role("slider").press("PageUp")
    expect(page.locator("[aria-roledescription='rule mark']")).to_have_attribute("aria-label", "Score: 0.6")
    counts = [int(re.search(r"pairs: (\d+)", bar.get_attribute("aria-label"))[1]) for bar in bars.all()]
    assert sum(counts) == 800


@pytest.mark.parametrize("query", [{"data": "examples"}, {"tab": "2009", "part": "samples"}])
def test_no_column_is_cut_off(visit, query):
    table = visit("benchmarks", size=(1280, 800), **query).locator(".ss-table.results")
    assert table.evaluate("table => table.parentElement.scrollWidth - table.parentElement.clientWidth") == 0


def test_scoring_survives_a_change_of_page_and_can_be_cancelled(visit):
    query = {"data": "rte2", "theta": 0.123}
    page, other = visit("benchmarks", **query), visit("benchmarks", **query)
    sees(other, "Scoring RTE2 test")
    press(page, "Cancel")
    sees(page, "was cancelled")
    go(other, "Words")
    sees(other, "score 0.78 by Lin")
    press(page, "Start again")
    sees(page, "has the highest accuracy")
    go(other, "Benchmarks")
    sees(other, "has the highest accuracy")


def test_the_chart_is_ranked_anew_with_its_table(visit):
    page = visit("benchmarks", data="examples")
    sees(page, "has the highest accuracy")
    settle(page)
    in_table = page.locator("tbody tr > :first-child").filter(has_not_text="Always similar")
    in_chart = page.locator("[aria-label^=Y-axis] .role-axis-label text")
    by_default = in_table.all_text_contents()
    expect(in_chart).to_have_text(by_default)
    press(page, "Tuned")
    expect(in_table).not_to_have_text(by_default)
    settle(page)
    expect(in_chart).to_have_text(in_table.all_text_contents())
