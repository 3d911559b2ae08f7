from pathlib import Path

import pytest

from sentsim_core import Scorer, Settings, compare
from sentsim_core.evaluation.policy import Policy
from sentsim_core.lessons import claims, lesson_files
from sentsim_core.lessons.lesson import OTHER_SETTINGS, OWN_PAIR, SEE_THE_WORKING
from sentsim_core.lessons.picture import Picture
from sentsim_core.measures.extensions import Extensions
from sentsim_core.storage import paths

pytestmark = pytest.mark.usefixtures("language")
STORED = Path(__file__).parents[1] / "stored"
LESSONS, PROBLEMS = lesson_files.load(Extensions())
EXERCISES = {f"{lesson.id}-{n}": (lesson, one) for lesson in LESSONS.values() for n, one in enumerate(lesson.exercises)}


def live(lesson, exercise, threshold=None, settings=None):
    comparison = Scorer(settings, measures=lesson.measures).compare(exercise.a, exercise.b)
    return lesson.values(comparison, Policy(threshold))


def load(folder, monkeypatch):
    monkeypatch.setenv("SENTSIM_LESSONS", str(folder))
    return lesson_files.load(Extensions.from_environment())


def test_the_course_is_in_order():
    assert not PROBLEMS
    assert list(LESSONS)[7:] == ["failure", "ngrams", "word-vectors", "embeddings", "differences", "entailment"]


@pytest.mark.parametrize(("lesson", "exercise"), EXERCISES.values(), ids=EXERCISES)
def test_every_claim_holds_on_live_scores(default_models, lesson, exercise):
    values = live(lesson, exercise)
    assert claims.holds(exercise.claim, values), values
    assert sum(claims.holds(claim, values) for claim in exercise.options.values()) == 1, values
    assert "{" in exercise.explanation and "{" not in exercise.explained(values)
    assert lesson.exercise(exercise.a, exercise.b) is exercise
    assert [one.question for one in lesson.exercises].count(exercise.question) == 1


def test_what_lessons_say_of_other_pairs(encoder):
    def score(name, number, measure):
        return live(LESSONS[name], LESSONS[name].exercises[number])[measure]

    assert score("overlap", 1, "jaccard") > score("overlap", 0, "jaccard")
    assert score("order", 2, "word_order") == pytest.approx(score("order", 0, "word_order"), abs=0.1)
    assert 0 < score("thresholds", 1, "sem") - score("thresholds", 0, "sem") < 0.1
    assert all(score("ngrams", 1, one) > score("ngrams", 0, one) + 0.4 for one in LESSONS["ngrams"].measures)
    assert score("embeddings", 1, "embedding") < score("embeddings", 0, "embedding")
    three = LESSONS["failure"].tries[1].a
    assert compare(three, three.replace("3", "4"), measures=["sem"]).scores["sem"] == score("failure", 2, "sem")
    banks = LESSONS["embeddings"].tries[1]
    links = compare(banks.a, banks.b, measures=["bertscore"]).strongest_links("bertscore")
    assert [link.score < 0.9 for link in links if link.word == link.partner == "bank"] == [True]


@pytest.mark.parametrize("threshold", [0, 0.2, 0.35, 0.5, 0.8])
def test_the_threshold_lesson_follows_the_slider(threshold):
    lesson = LESSONS["thresholds"]
    values = live(lesson, lesson.first, threshold)
    ours, always = values["sem.f1"], values["always_similar.f1"]
    assert always == pytest.approx(2 * 410 / (2 * 410 + 390))
    expected = "They tie" if ours == always else "Best match" if ours > always else "Always similar"
    assert lesson.first.answer(values) == expected
    assert f"At a threshold of {threshold:.2f}" in lesson.first.explained(values)
    assert f"an F1 of {ours:.3f}" in lesson.first.explained(values)
    assert threshold > 0.35 or ours > 0.65


def test_an_explanation_is_given_only_where_it_holds():
    lesson = LESSONS["wordnet"]
    strict = live(lesson, lesson.first, settings=Settings(min_word_similarity=1))
    assert lesson.first.explained(strict) == OTHER_SETTINGS
    own = lesson.exercise("Rain fell.", "Rain fell.")
    assert (own.answer(live(lesson, own)), own.explained(live(lesson, own))) == ("0.9 or more", OWN_PAIR)


def test_a_lecturer_adds_a_lesson(tmp_path, monkeypatch):
    (tmp_path / "mine.toml").write_bytes(paths.data_file("lessons", "1-overlap.toml").read_bytes())
    (tmp_path / "broken.toml").write_text("version = 1\ntitle = 3", encoding="utf-8")
    known, (problem,) = load(tmp_path, monkeypatch)
    assert (len(known), list(known)[-1]) == (14, "mine") and "broken.toml" in problem
    assert not claims.holds("x > 1 and x < 3", {"x": 3})


@pytest.mark.parametrize(
    ("right", "wrong", "said"),
    [
        ("{jaccard},", "{jacard},", "jacard"),
        ("so it is {jaccard}", "so it is { jaccard }", " jaccard "),
        ("jaccard < 0.34", "sem < 0.34", "sem"),
        ("jaccard >= 0.5", "jaccard => 0.5", "Cannot read the claim"),
    ],
)
def test_a_mistyped_name_is_reported_on_loading(tmp_path, monkeypatch, right, wrong, said):
    text = (STORED / "lesson-2.toml").read_text(encoding="utf-8")
    (tmp_path / "mine.toml").write_text(text.replace(right, wrong), encoding="utf-8")
    known, (problem,) = load(tmp_path, monkeypatch)
    assert "mine" in known and "mine.toml" in problem and said in problem


def test_a_lesson_of_format_1_opens_whole(monkeypatch):
    known, problems = load(STORED, monkeypatch)
    lesson = known["lesson-1"]
    values = live(lesson, lesson.first)
    assert not problems and lesson.first.answer(values) == "Yes"
    assert lesson.first.explained(values) == "It is 0.50, and always saying similar has a recall of 1.00."
    (tried,) = lesson.tries
    assert (lesson.words, tried.b, tried.question) == ([["cat", "man"]], "Snow fell.", "is it half?")
    assert (tried.answer(live(lesson, tried)), tried.explained(values)) == ("No", SEE_THE_WORKING)


def test_a_lesson_of_format_2_opens_whole(monkeypatch):
    lesson = load(STORED, monkeypatch)[0]["lesson-2"]
    said = [(one.answer(live(lesson, one)), one.explained(live(lesson, one))) for one in lesson.exercises]
    assert said == [("No", "It is 0.50, against 0.50."), ("One", "One, so it is 0.33.")]


def test_a_lesson_of_format_3_opens_whole(monkeypatch):
    lesson = load(STORED, monkeypatch)[0]["lesson-3"]
    states, asked = lesson.picture.states(lesson.first.b, Settings())
    assert [one.b for one in states] == ["Order six boxes.", "Order two boxes.", "Order six more boxes."] and asked == 0
    assert (lesson.lecture, lesson.picture.measures, lesson.picture.beside[:3]) == (
        "Stored lessons",
        ("jaccard",),
        "Buy",
    )


def test_the_states_of_an_order_and_of_a_weight():
    orders, _ = Picture("order", pieces=("dogs", "chase", "Tom")).states("Dogs chase Tom!", Settings())
    assert len(orders) == 6 and orders[-1].b == "Tom chase dogs!"
    weights, asked = Picture("weight", weight="properties").states("Rain.", Settings(weights=(0.6, 0.2, 0.2)))
    assert asked == 4 and weights[12].settings.weights == pytest.approx((0.3, 0.6, 0.1))


@pytest.mark.parametrize(
    ("right", "wrong", "said"),
    [
        ('"word"\n', '"wheel"\n', "must be one of"),
        ('word = "six"', 'word = "seven"', "stands once in b"),
        ('word = "six"', "word = 6", "cannot have word = 6"),
        ('"word"\n', '"threshold"\n', "needs a dataset"),
        ('"word"\n', '"order"\npieces = ["boxes", "six"]\n', "pieces that make up b"),
        ('["jaccard"]', '["sem"]', "must be among them"),
    ],
)
def test_a_picture_that_cannot_be_drawn_is_named(tmp_path, monkeypatch, right, wrong, said):
    text = (STORED / "lesson-3.toml").read_text(encoding="utf-8")
    (tmp_path / "mine.toml").write_text(text.replace(right, wrong), encoding="utf-8")
    (problem,) = load(tmp_path, monkeypatch)[1]
    assert said in problem
