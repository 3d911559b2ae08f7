from driving import choose, download, press, sees, settle, slow_server
from playwright.sync_api import expect

CUT_OFF = "table => table.parentElement.scrollWidth - table.parentElement.clientWidth"


def test_the_counts_follow_the_threshold_before_the_server_does(visit):
    page = visit("benchmarks", data="examples", tab="measure")
    choose(page, "Measure", "jaccard")
    sees(page, "Jaccard above 0.5")
    settle(page)
    with slow_server(page):
        page.get_by_role("slider").press("End")
        expect(page.locator(".ss-spread [data-kind] b")).to_have_text(["0", "25", "0", "39"])
    sees(page, "Jaccard above 1")
    page.go_back()
    expect(page.locator(".handle")).to_have_text("0.5")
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
    press(page, "Options")
    press(page, "Tuned")
    expect(in_table).not_to_have_text(by_default)
    settle(page)
    expect(in_chart).to_have_text(in_table.all_text_contents())
    page = visit("benchmarks", size=(1280, 800), tab="2009", part="samples")
    assert page.locator(".ss-table.results").evaluate(CUT_OFF) == 0
