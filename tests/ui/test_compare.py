import re

import pytest
from driving import box, choose, go, is_chosen, menu, press, score, sees, settle, type_into
from playwright.sync_api import expect
from serving import serve

MINE = "The dog chased two cats."


def test_type_explain_swap_and_share(visit, app):
    page = visit()
    expect(score(page, "sem")).to_have_text("0.934")
    type_into(page, "Sentence A", "The committee has approved two plans.")
    type_into(page, "Sentence B", "The committee has not approved six plans.")
    expect(score(page, "jaccard")).to_have_text("0.500")
    score(page, "word_order").click()
    sees(page, "Word order: 0.528")
    sees(page, "helping verb")
    page.get_by_role("button", name="Swap").dblclick()
    press(page, "Settings")
    choose(page, "Preset", "paper")
    expect(page).to_have_url(re.compile(r"a=The\+committee\+has\+not.*preset=paper"))
    other = visit(page.url.removeprefix(f"{app}/"))
    sees(other, "Word order: 0.528")
    expect(score(other, "aspects")).to_have_text("0.650")


def test_bad_input_keeps_what_was_typed_and_text_stays_text(visit):
    code = '<b>Sale</b> ![tag](tag.png) :red[now] $4 and $3 *today* "><img src=tag.png>'
    page = visit(a=code, b="?!", m="jacard")
    sees(page, "Sentence B has no words")
    sees(page, "Choose from: jaccard, overlap")
    expect(box(page, "Sentence A")).to_have_value(code)
    type_into(page, "Sentence B", code)
    expect(score(page, "jaccard")).to_have_text("1.000")
    assert re.sub(r"\s", "", code) == "".join(page.locator(".ss-words").first.locator("b, s").all_inner_texts())
    expect(page.locator("img[src*='tag.png']")).to_have_count(0)


def test_a_click_takes_the_text_that_is_being_typed(visit):
    page = visit(a=MINE)
    type_into(page, "Sentence B", "The dog chased six cats.")
    score(page, "jaccard").click()
    sees(page, "Jaccard: 0.600")
    page.go_back()
    sees(page, "Best match:")
    expect(box(page, "Sentence B")).to_have_value("The dog chased six cats.")

    press(page, "What if")
    sees(page, "The dog did not chase six cats.")
    type_into(page, "Sentence B", "A goat ate the hat.")
    press(page, "Swap roles")
    sees(page, "The hat ate a goat.")

    go(page, "Words")
    type_into(page, "First word", "doctor")
    type_into(page, "Second word", "nurse")
    score(page, "liu").click()
    sees(page, "“doctor” and “nurse” score 0.76 by Liu")


def test_text_survives_a_reload_straight_after_typing(visit):
    page = visit()
    sees(page, "Best match:")
    type_into(page, "Sentence B", MINE)
    page.reload()
    expect(box(page, "Sentence B")).to_have_value(MINE)


def test_a_fixed_tag_holds(visit):
    page = visit(a="Young people like running.", b="Old people like walking.", tab="tags")
    expect(score(page, "jaccard")).to_have_text("0.333")
    choose(page, "Word", "a2")
    choose(page, "Its tag", "IN")
    expect(score(page, "jaccard")).to_have_text("0.167")
    expect(page).to_have_url(re.compile("tags=a2%3AIN$"))
    type_into(page, "Sentence B", "Old people like dogs and tea.")
    # Young, people, running; old, people, like, dogs, tea.
    expect(score(page, "jaccard")).to_have_text("0.143")
    press(page, "What if")
    before = page.locator("[aria-roledescription=point][aria-label*='Jaccard'][aria-label*='Before']")
    expect(before).to_have_attribute("aria-label", re.compile(r"Score: 0\.1428"))


def test_a_typed_pair_gets_the_reference_idf(visit):
    page = visit(data="rte3")
    press(page, "Random pair")
    sees(page, "IDF from RTE3 test")
    press(page, "Swap")
    settle(page)
    sees(page, "IDF from RTE3 test")
    type_into(page, "Sentence A", MINE)
    sees(page, "IDF from the reference corpus")


def test_a_word_that_scored_nothing_says_why(visit):
    page = visit(a="A young doctor slept.", b="A tall nurse slept.")
    page.get_by_role("link", name="young", exact=True).click()
    sees(page, "“young” and “tall” score 0.00 by Lin: WordNet has no taxonomy for adjectives")


def test_words_opens_at_its_top_and_leads_back_after_a_reload(visit):
    page = visit(a="The cat slept on a warm mat.", b="The man slept under a cold tree.", m="ssv", size=(1280, 500))
    page.get_by_role("link", name="Aspects", exact=True).click()
    page.get_by_role("link", name="cat → man").click()
    expect(page.get_by_text("“cat” and “man” score")).to_be_in_viewport()
    page.reload()
    score(page, "lin").click()
    press(page, "Use Lin in the sentence measures")
    sees(page, "word_method: lin")
    expect(box(page, "Sentence A")).to_have_value("The cat slept on a warm mat.")
    is_chosen(page, "Aspects")


def test_a_picked_pair_shows_its_scores(visit):
    page = visit(size=(1280, 800))
    press(page, "Pick from a data set")
    type_into(page, "Search by words or id", "like running")
    press(page, "Young people like running.")
    sees(page, "Model-labelled: different meaning")
    expect(score(page, "jaccard")).to_have_text("0.333")
    expect(score(page, "pmi")).to_be_in_viewport()


def test_reset_and_a_bad_tag(visit):
    page = visit(tags="a40:NN,a1:VB", t="0.9,sem=0.2", idf="rte3", alpha=0.3, neural="")
    sees(page, "the tag a40:NN was dropped")
    sees(page, "You changed the tag of “doctor”")
    press(page, "Settings")
    press(page, "Reset these settings")
    sees(page, "above the threshold of 0.5")
    expect(page).to_have_url(re.compile(r"truck\.&tags=a1%3AVB$"))


@pytest.mark.parametrize("path", ["", "benchmarks"])
def test_the_settings_show_on_a_phone(visit, path):
    page = visit(path, size=(390, 800), data="examples")
    press(page, "Settings")
    expect(menu(page, "Preset")).to_be_in_viewport()


def test_a_phone_shows_every_why(visit):
    page = visit(size=(390, 800))
    why = page.locator(".ss-table.reasons").get_by_text("both are kinds of").first
    expect(why).to_be_visible()
    settle(page)
    why.evaluate("why => why.scrollIntoView({block: 'center', inline: 'start'})")
    expect(why).to_be_in_viewport(ratio=0.99)
    assert page.locator(".ss-table.reasons").evaluate("table => table.parentElement.scrollWidth") <= 390


def test_the_same_words_share_one_row(visit):
    page = visit(a="The old dog chased a cat.", b="The old dog chased a man.")
    rows = page.locator(".ss-table.reasons tbody tr")
    expect(rows).to_have_text([re.compile("cat → "), re.compile("man → "), re.compile("old, dog, chased.*0.750")])


def test_a_deep_link_on_a_cold_server(visit):
    with serve() as cold:
        page = visit("benchmarks", cold.url, data="examples")
        sees(page, "has the highest accuracy")
        go(page, "Compare")
        expect(score(page, "sem")).to_have_text("0.934")
