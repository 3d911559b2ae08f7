import re
import sys

from driving import box, choose, go, is_chosen, menu, press, score, sees, settle, type_into
from playwright.sync_api import expect
from serving import serve

NURSE = {"a": "A doctor bought a large car.", "b": "The nurse purchased a big truck."}
MINE = "The dog chased two cats."


def test_type_explain_swap_and_share(visit, app):
    page = visit(**NURSE)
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
    type_into(page, "Sentence B", "A nurse thanked the farmer.")
    press(page, "Swap roles")
    sees(page, "The farmer thanked a nurse.")

    go(page, "Words")
    type_into(page, "First word", "doctor")
    type_into(page, "Second word", "nurse")
    score(page, "liu").click()
    sees(page, "“doctor” and “nurse” score 0.76 by Liu")
    type_into(page, "Second word", "hasty")
    page.reload()
    expect(box(page, "Second word")).to_have_value("hasty")


def test_words_opens_at_its_top_and_leads_back_after_a_reload(visit):
    page = visit(a="The cat slept on a warm mat.", b="The man slept under a cold tree.", m="ssv", size=(1280, 500))
    page.get_by_role("link", name="Aspects", exact=True).click()
    page.get_by_role("link", name="cat → man").click()
    expect(page.get_by_text("“cat” and “man” are close")).to_be_in_viewport()
    page.reload()
    score(page, "lin").click()
    press(page, "Use Lin in the sentence measures")
    sees(page, "word_method: lin")
    expect(box(page, "Sentence A")).to_have_value("The cat slept on a warm mat.")
    is_chosen(page, "Aspects")


def test_what_must_be_in_view_on_a_desk_on_a_phone_and_on_a_projector(visit):
    page = visit()
    sees(page, "No, they disagree")
    for picture in page.locator(".ss-track, .ss-glance").all():
        expect(picture).to_be_in_viewport(ratio=0.99)
    box(page, "Sentence B").press("Tab")
    page.get_by_role("link", name="Sentence embedding: 0.89").click()
    expect(page.get_by_role("heading", name="Sentence embedding: 0.89")).to_be_in_viewport()
    press(page, "Pick from a data set")
    type_into(page, "Search by words or id", "like running")
    press(page, "Young people like running.")
    sees(page, "Model-labelled: different meaning")
    expect(page.locator("h1")).to_be_in_viewport()

    page = visit(size=(390, 800), **NURSE)
    why = page.locator(".ss-table.reasons").get_by_text("both are kinds of").first
    expect(why).to_be_visible()
    settle(page)
    why.evaluate("why => why.scrollIntoView({block: 'center', inline: 'start'})")
    expect(why).to_be_in_viewport(ratio=0.99)
    assert page.locator(".ss-table.reasons").evaluate("table => table.parentElement.scrollWidth") <= 390
    press(page, "Settings")
    expect(menu(page, "Preset")).to_be_in_viewport()
    go(page, "Lists")
    page.get_by_role("button", name="Try it on an example: Match").click()
    sees(page, "Of 18 rows")
    expect(menu(page, "Preset")).to_be_attached()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    press(page, "Present")
    expect(page.get_by_test_id("stHeader")).to_be_hidden()

    page = visit("learn", lesson="blind-spots", data="examples", present=1)
    page.get_by_role("button", name="Edit 300 sentences").click()
    expect(page.get_by_role("rowheader", name="Sentence embedding")).to_be_visible()
    page.get_by_role("rowheader", name="BLEU").evaluate("row => row.scrollIntoView()")
    expect(page.get_by_role("columnheader", name="Negate")).to_be_in_viewport()


def test_a_deep_link_on_a_cold_server_that_streamlit_itself_started(visit):
    with serve([sys.executable, "-m", "streamlit", "run", "app.py", "--server.headless=true", "--server.port"]) as cold:
        page = visit("lists", cold.url, job="match")
        sees(page, "The FAQ, one a line")
        go(page, "Compare")
        expect(score(page, "jaccard")).to_have_text("0.600")  # Three of five words: waiter, brought and soup.
        type_into(page, "Sentence B", MINE)
        go(page, "Words")
        expect(page).to_have_url(re.compile(r"/words\?w1=car"))
        page.go_back()
        expect(box(page, "Sentence B")).to_have_value(MINE)
        page.go_back()
        page.go_back()
        sees(page, "The FAQ, one a line")
        expect(page).to_have_url(f"{cold.url}/lists?job=match")


def test_a_long_text_is_in_the_address_and_opens_in_another_tab(visit, app):
    text = " ".join(f"Locker {number} belongs to the swimming club." for number in range(100))
    page = visit(b="Locker 7 belongs to the swimming club.")
    type_into(page, "Sentence A", text)
    sees(page, "99 missing")
    other = visit(page.url.removeprefix(f"{app}/"))
    expect(box(other, "Sentence A")).to_have_value(text)
    other.reload()
    expect(box(other, "Sentence A")).to_have_value(text)
