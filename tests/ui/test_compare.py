import re

import pytest
from driving import choose, press, score, sees, type_into
from playwright.sync_api import expect
from serving import serve

pytestmark = pytest.mark.usefixtures("language")


def test_type_explain_swap_and_share(visit, app):
    page = visit()
    expect(score(page, "sem")).to_have_text("0.934")
    type_into(page, "Sentence A", "The committee has approved two plans.")
    type_into(page, "Sentence B", "The committee has not approved six plans.")
    expect(score(page, "jaccard")).to_have_text("0.500")
    score(page, "word_order").click()
    sees(page, "Word order: 0.528")
    sees(page, "helping verb")
    press(page, "Swap")
    press(page, "Settings")
    press(page, "paper")
    expect(page).to_have_url(re.compile(r"a=The\+committee\+has\+not.*preset=paper"))
    other = visit(page.url.removeprefix(f"{app}/"))
    sees(other, "Word order: 0.528")
    expect(score(other, "aspects")).to_have_text("0.650")


def test_bad_input_keeps_what_was_typed_and_text_stays_text(visit):
    code = "<b>Sale</b> ![tag](tag.png) :red[now] $4 and $3 *today*"
    page = visit(a=code, b="?!", m="jacard")
    sees(page, "Sentence B has no words")
    sees(page, "Choose from: jaccard, overlap")
    expect(page.get_by_role("textbox", name="Sentence A")).to_have_value(code)
    type_into(page, "Sentence B", code)
    expect(score(page, "jaccard")).to_have_text("1.000")
    assert re.sub(r"\s", "", code) == "".join(page.locator(".ss-words").first.locator("b, s").all_inner_texts())
    expect(page.locator("img[src*='tag.png']")).to_have_count(0)


def test_pick_a_pair_and_override_a_tag(visit):
    page = visit(tab="tags")
    press(page, "Pick from a data set")
    type_into(page, "Search by words or id", "like running")
    expect(page.locator(".st-key-picked a")).to_have_count(1)
    press(page, "Young people like running.")
    sees(page, "Model-labelled: different meaning")
    expect(score(page, "jaccard")).to_have_text("0.333")
    choose(page, "Word", "A, word 3: like")
    choose(page, "Its tag", "IN: preposition")
    expect(score(page, "jaccard")).to_have_text("0.167")


def test_a_deep_link_on_a_cold_server(visit):
    with serve() as cold:
        page = visit("benchmarks", cold.url, data="examples")
        sees(page, "has the highest accuracy")
        expect(page.get_by_test_id("stDataFrame")).to_be_visible()
        page.get_by_role("link", name="Compare").first.click()
        expect(score(page, "sem")).to_have_text("0.934")
