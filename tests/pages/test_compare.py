"""Compare and Words."""

import re
import threading

import pytest
import streamlit as st
from lxml import html

NURSE = {"a": "A doctor bought a large car.", "b": "The nurse purchased a big truck."}


def test_compare_leads_with_what_differs(tab):
    page = tab(a="Rest one hour before meals.", b="Rest one hour <b>after</b> meals.")
    page.set("Sentence B", "Rest 60 minutes after meals.")
    page.sees("“before” and “after” are opposites.")
    assert page.texts("h1") == ["No, they disagree"] and page.texts(".ss-answer mark") == ["before", "after"]
    (dropped,) = (
        one for one in page.all(".ss-why") if "Dropped" in one.text_content() and "with IDF" in one.text_content()
    )
    page.click(next(link for link in dropped.cssselect("a") if link.text == "Best match with IDF"))
    page.sees("It goes against the verdict. Dropped")
    page.press("How do we know?")
    assert page.texts(".ss-linked b") == ["opposite"]
    page.set("Sentence B", "Rest 60 minutes before meals.")
    page.sees("Same meaning, written another way")


@pytest.mark.parametrize(("row", "label"), [(5, "implies"), (6, "does not imply")])
def test_a_directed_label_is_set_against_the_implication(tab, default_models, benchmark, row, label):
    example = benchmark("rte3").examples[row]
    page = tab(data="rte3", a=example.a, b=example.b)
    page.sees(f"The label says that A {label} B, and the verdict agrees.")


def test_a_typed_pair_gets_the_reference_idf(tab):
    page = tab(data="rte3")
    for button in ("Random pair", "Swap"):
        page.press(button)
        page.sees("IDF from RTE3 test")
    page.set("Sentence A", "The dog chased two cats.")
    page.sees("IDF from the reference corpus")


def test_reset_and_a_bad_tag(tab):
    page = tab(**NURSE, tags="a40:NN,a1:VB", t="0.9,sem=0.2", idf="rte3", alpha=0.3, neural="")
    page.sees("the tag a40:NN was dropped")
    page.sees("You changed the tag of “doctor”")
    page.press("Settings")
    page.press("Reset these settings")
    page.sees("above the threshold of 0.5")
    assert page.address.endswith("truck.&tags=a1%3AVB")


def test_the_same_words_share_one_row(tab):
    rows = tab(a="The old dog chased a cat.", b="The old dog chased a man.").texts(".ss-table.reasons tbody tr")
    for row, pattern in zip(rows, ("cat → ", "man → ", "old, dog, chased.*0.750"), strict=True):
        assert re.search(pattern, row)


def test_a_word_leads_to_its_senses_even_if_it_scored_nothing(tab):
    page = tab(a="A young doctor slept.", b="A tall nurse slept.")
    page.press("young")
    page.sees("“young” and “tall” score 0.00 by Lin: WordNet has no taxonomy for adjectives")
    page = tab(a="The cat slept.", b="The man slept.")
    page.press("cat → man")
    page.sees("score 0.78 by Lin")
    page.sees("Up to the common ancestor")
    page.press("laptop / computer")
    page.sees("no corpus count")
    page.sees("By Vectors they score 0.")


def test_what_if_and_word_by_word(tab):
    page = tab(tab="what_if", b="The nurse thanked a young doctor.")
    page.sees("The nurse did not thank a young doctor.")
    page.click(page.all("[data-measure=jaccard]")[0])
    page.press("Swap roles")
    # No word is shared with the waiter's soup, whatever the edit.
    assert page.texts(".ss-scale .name.current") == ["Swap roles 0.00"]
    page.sees("A young doctor thanked the nurse.")
    page.press("Word by word")
    page.sees("when a word is left out")


def test_embedding_is_explained(tab):
    page = tab(m="embedding")
    for text in ("Each word pair's share of the cosine", "when a word is left out", "Most paraphrases"):
        page.sees(text)


def test_texts_past_the_measures_limit_get_their_parts_and_a_part_opens_as_a_pair(tab):
    page = tab("")
    rules = " ".join(f"Locker {number} belongs to the swimming club." for number in range(100))
    page.set("Sentence A", f"{rules} Towels cost $2.")
    page.set("Sentence B", f"{rules} Towels cost $4.")
    page.sees("Parts: 1 changed, 100 kept")
    assert "up to 2,000 characters" in page.text and len(page.address.partition("#")[0]) < 200
    page.press("Share")
    assert "Towels cost $4." in html.fromstring(page.download("Web page, with every working")).text_content()
    assert "Parts: 1 changed" in page.download("Image (SVG)")
    page.click(page.all("a.ss-part.changed")[0])
    assert page.value("Sentence B") == "Towels cost $4." and page.all(".ss-score")


def test_the_front_door_and_share(tab):
    page = tab("")
    page.sees("No, they disagree")
    page.press("Semantic vectors ›")
    page.sees("° apart")
    page.press("an addition")
    page.sees("No, B says more")
    page.press("Share")
    assert "b=The+museum+opens" in page.texts("code.command")[0]
    assert "children get in free" in page.download("Web page, with every working")


@pytest.mark.parametrize("sentences", [25, 300])
def test_leaving_the_page_stops_a_long_comparison(tab, monkeypatch, sentences):
    """The shorter has the other measures' scores too."""
    steps, has_begun, has_left, has_ended = [], threading.Event(), threading.Event(), threading.Event()

    def judge(pair, obstacle="", progress=None, implied_sides=(), question=""):
        try:
            has_begun.set()
            has_left.wait(60)
            progress(0.5, "Comparing")
            steps.append("went on")
        finally:
            has_ended.set()

    monkeypatch.setattr("sentsim_core.differences.texts.judge", judge)
    monkeypatch.setattr("pages.compare.wait", lambda outcomes: st.stop())
    page = tab(a="Owls hunt mice. " * sentences, b="Rain fell. " * sentences)
    assert has_begun.wait(60)
    page.press("Words")
    has_left.set()
    assert has_ended.wait(60) and not steps


def test_the_three_cards_have_the_papers_vectors(tab):
    """By hand: hot and cold are adjectives, which WordNet does not relate, so each is 0 in the other's vector."""
    semantic, order, aspects = (card.cssselect("td") for card in tab("").all(".ss-glance"))
    assert [cell.text for cell in semantic[1:]] == list("1111011011")
    assert [cell.text for cell in order[1:]] == list("1234012043")
    assert [cell.text for cell in aspects if cell.get("class") == "differs"] == ["hot", "cold"]


def test_long_vectors_show_what_differs_first(tab):
    start = "The old farmer drove the red tractor across the muddy field on a"
    page = tab(a=f"{start} hot day.", b=f"{start} cold day.")
    assert page.texts(".ss-glance th[scope=col]")[:2] == ["hot", "cold"]


def test_an_aspect_that_neither_sentence_has_is_no_verdict(tab):
    page = tab(a="Dogs chase cats.", b="Dogs chase cats.", tab="aspects")
    assert page.texts("[data-measure=properties]") == ["Propertiesnone in either"]
    page.sees("the weight of the objects, rescaled from 0.45")
    assert not page.all(".ss-track .ss-dot.wrong")
    page.sees("Every measure agrees")


def test_the_heading_counts_the_measures_that_miss_a_rewording(tab, default_models):
    page = tab(a="You can pay by card.", b="Card payments are accepted.")
    missing = len(page.all(".ss-track .ss-dot.dissimilar.wrong"))
    assert missing > 10 and f"Yet {missing} of 34 measures miss" in page.text


def test_a_fixed_tag_holds_through_an_edit_of_the_other_sentence(tab):
    page = tab(a="Young people like running.", b="Old people like walking.", tab="tags")
    assert page.score("jaccard") == "0.333"
    page.set("Word", "a2")
    page.set("Its tag", "IN")
    assert page.score("jaccard") == "0.167" and page.address.endswith("tags=a2%3AIN")
    page.set("Sentence B", "Old people like two dogs.")
    # Young, people, running; old, people, like, two, dogs.
    assert page.score("jaccard") == "0.143"
    page.press("What if")
    assert re.search(r"Score: 0\.1428\d*; row: Jaccard; who: Before", page.download("SVG"))
