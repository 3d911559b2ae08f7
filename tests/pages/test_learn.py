from sentsim_core.lessons import families, lesson_files
from sentsim_core.measures.extensions import Extensions


def test_every_lesson(tab):
    page = tab("learn", present=1)
    page.sees("Counting what is shared")
    assert not page.all("progress")
    for number, lesson in enumerate(lesson_files.load(Extensions())[0].values(), 1):
        page.press(f"{number}. {lesson.short_title}")
        page.sees(lesson.first.question)
        assert not page.all(".ss-score") and page.all(".ss-predicting [data-picture]")
        page.click(page.all("[data-option='1']")[0])
        assert page.all("[data-option='1'][aria-pressed=true]")
        page.press("Reveal")
        page.sees(lesson.first.explanation.partition("{")[0].strip())
        assert len(page.all(".ss-score")) == len(lesson.measures)


def test_a_pair_of_ones_own_and_a_pair_to_try(tab):
    page = tab("learn", lesson="differences", reveal=1)
    page.set("Sentence B", page.value("Sentence A"))
    assert page.score("sem") == "1.000"
    page.sees("This pair is your own")
    page.press("A swap")
    page.sees("does it see who sued whom?")
    page.press("Reveal")
    page.sees("who does what to whom")


def test_the_closing_picture(tab, monkeypatch):
    monkeypatch.setattr(families, "PAIRS_OF_A_KIND", 3)
    monkeypatch.setattr(families, "everyday_pairs", families.everyday_pairs.__wrapped__)
    page = tab("learn", lesson="families")
    page.press("Score the everyday pairs")
    page.sees("Flattered")
    (row,) = (row for row in page.all("tr") if row.text_content().startswith("Word overlap"))
    assert len(row.cssselect(".ss-cell")) == 12


def test_a_lesson_follows_its_threshold(tab):
    page = tab("learn", lesson="thresholds", reveal=1, t=0)
    page.sees("The answer is “They tie”.")
    page.set(page.all("[type=range]")[0].get("aria-label"), "1")
    page.sees("At a threshold of 1.00, Best match turns down 1.00")
    page.wait()
    # At a threshold of 1 nothing is similar, so the 390 dissimilar pairs of 800 are right.
    assert next(row for row in page.texts("tr") if row.startswith("Accuracy")).startswith("Accuracy0.487")


def test_a_picture_has_each_state_ready_and_the_address_keeps_the_chosen_one(tab):
    """By hand: with "bought" the sentences share 2 of 6 words, and with any other verb 1 of 7."""
    page = tab("learn", lesson="overlap")
    assert page.texts("[data-frame] .name.current:not(.until-revealed)") == [
        *("purchased 0.14", "bought 0.33", "sold 0.14", "painted 0.14")
    ]
    assert set(page.texts(".once-revealed .name")) == {"purchased 0.14", "purchased"}
    page.set("The word in B", "1")
    assert page.reloaded().texts("[data-frame]:not([hidden]) .name.current") == ["bought 0.33"]
    page.press("Reveal")
    assert page.value("The word in B") == "0"
