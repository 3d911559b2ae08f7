import pytest
from driving import press, score, sees, type_into
from playwright.sync_api import expect

from sentsim_core.extensions import Extensions
from sentsim_core.lessons import lesson_files

pytestmark = pytest.mark.usefixtures("language")


def test_every_lesson(encoder, visit):
    page = visit("learn", present=1)
    sees(page, "The course")
    for number, lesson in enumerate(lesson_files.load(Extensions())[0].values(), 1):
        press(page, f"{number}. {lesson.short_title}")
        sees(page, lesson.first.question)
        expect(page.locator(".ss-score")).to_have_count(0)
        page.locator("[data-option='1']").click()
        expect(page.locator("[data-option='1']")).to_have_attribute("aria-current", "true")
        press(page, "Reveal")
        sees(page, lesson.first.explanation.partition("{")[0])
        expect(page.locator(".ss-score")).to_have_count(len(lesson.measures))
    expect(page.get_by_test_id("stHeader")).to_be_hidden()
    type_into(page, "Sentence B", lesson.first.a)
    expect(score(page, "sem")).to_have_text("1.000")
    sees(page, "This pair is your own")
    press(page, "A swap")
    sees(page, "does it see who sued whom?")
    press(page, "Reveal")
    sees(page, "Same meaning compares who does what to whom")
    page = visit("learn", lesson="families")
    expect(page.get_by_role("row", name="Word overlap").locator(".ss-cell")).to_have_count(12)
    sees(page, "Flattered")


def test_a_lesson_follows_its_threshold(visit):
    page = visit("learn", lesson="thresholds", reveal=1, t=0)
    sees(page, "The answer is “They tie”.")
    page.get_by_role("slider").press("End")
    sees(page, "At a threshold of 1.00, Best match turns down 1.00")
    # At a threshold of 1 nothing is similar, so the 390 dissimilar pairs of 800 are right.
    expect(page.get_by_role("row", name="Best match").first.get_by_role("cell").last).to_have_text("0.487")


def test_from_a_word_match_to_its_senses_and_what_if(visit):
    page = visit(a="The cat slept.", b="The man slept.")
    page.get_by_role("link", name="cat → man").click()
    sees(page, "score 0.78 by Lin")
    sees(page, "Up to the common ancestor")
    press(page, "laptop / computer")
    sees(page, "no corpus count")
    page = visit(tab="what_if")
    sees(page, "The nurse did not purchase a big truck.")
    press(page, "Swap roles")
    sees(page, "A big truck purchased the nurse.")
    press(page, "Word by word")
    sees(page, "when a word is left out")
