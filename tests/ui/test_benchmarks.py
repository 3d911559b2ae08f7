import re

import pytest
from driving import choose, press, sees
from playwright.sync_api import expect

pytestmark = pytest.mark.usefixtures("language")


def test_threshold_slider_and_exports(visit):
    page = visit("benchmarks", data="examples", tab="measure", m="jaccard")
    sees(page, "jaccard above 0.5")
    page.get_by_role("slider").press("End")
    sees(page, "jaccard above 1")
    expect(page.locator("[data-kind=tp] b")).to_have_text("0")
    with page.expect_download() as download:
        press(page, "SVG")
    assert download.value.path().read_text(encoding="utf-8").startswith("<svg")
    press(page, "All measures")
    sees(page, "has the highest accuracy")
    with page.expect_download() as download:
        press(page, "LaTeX")
    assert "--threshold 1.0" in download.value.path().read_text(encoding="utf-8")


def test_adopt_the_tuned_weights_and_open_a_sample(visit, benchmark):
    benchmark("msrp:train")
    page = visit("benchmarks", tab="2009", part="samples")
    press(page, "198581/198842")
    sees(page, "Gold label: paraphrase")
    sees(page, "Aspects overall:")
    page = visit("benchmarks", tab="2009", part="training")
    page.get_by_role("button", name="Adopt a =").click()
    sees(page, "preset: paper")
    sees(page, "aspects above")


def test_the_charts_follow_the_controls(visit):
    # There are 25 score bands for each of two labels, and all of RTE3 test's 800 pairs lie in them.
    page = visit("benchmarks", tab="measure")
    bars = page.locator(".vega-embed").first.locator("[aria-roledescription='rect mark']")
    expect(bars).to_have_count(50)
    choose(page, "Measure", "Jaccard")
    page.get_by_role("slider").press("PageUp")
    expect(page.locator("[aria-roledescription='rule mark']")).to_have_attribute("aria-label", "Score: 0.6")
    counts = [int(re.search(r"pairs: (\d+)", bar.get_attribute("aria-label"))[1]) for bar in bars.all()]
    assert sum(counts) == 800
