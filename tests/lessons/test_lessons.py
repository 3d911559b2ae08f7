from pathlib import Path

import pytest

from sentsim_core import Scorer, Settings
from sentsim_core.extensions import Extensions
from sentsim_core.lessons import blind_spots, lesson_files
from sentsim_core.measures import registry
from sentsim_core.storage import paths

pytestmark = pytest.mark.usefixtures("language")


def test_blind_spots():
    table = blind_spots.blind_spots(
        "examples", Settings(), registry.from_environment().choose(["jaccard", "word_order", "sem"])
    )
    fall = {(row["measure"], row["edit"]): row["fall"] for row in table.rows}
    assert fall["jaccard", "roles"] < 0.03 < 0.2 < fall["word_order", "roles"]
    assert fall["sem", "synonym"] < 0.03 < 0.2 < fall["jaccard", "synonym"]


@pytest.mark.parametrize(
    "lesson", lesson_files.load(Extensions.from_environment())[0].values(), ids=lambda lesson: lesson.id
)
def test_each_lessons_claim_holds_on_live_scores(lesson):
    scorer = Scorer(measures=lesson.measures)
    values = lesson.values(scorer.compare(lesson.a, lesson.b))
    assert lesson_files.holds(lesson.claim, values), values
    assert "{" in lesson.explanation and "{" not in lesson_files.fill(lesson.explanation, values)
    for one in ({"a": lesson.a, "b": lesson.b}, *lesson.tries):
        values = lesson.values(scorer.compare(one["a"], one["b"]))
        assert sum(lesson_files.holds(claim, values) for claim in lesson.options.values()) == 1, (one, values)


def test_a_lecturer_adds_a_lesson(tmp_path, monkeypatch):
    (tmp_path / "mine.toml").write_bytes(paths.data_file("lessons", "1-overlap.toml").read_bytes())
    (tmp_path / "broken.toml").write_text("version = 1\ntitle = 3", encoding="utf-8")
    monkeypatch.setenv("SENTSIM_LESSONS", str(tmp_path))
    known, (problem,) = lesson_files.load(Extensions.from_environment())
    assert (len(known), list(known)[-1]) == (9, "mine") and "broken.toml" in problem
    assert not lesson_files.holds("x > 1 and x < 3", {"x": 3})


def test_a_lesson_of_format_1_opens_whole(monkeypatch):
    monkeypatch.setenv("SENTSIM_LESSONS", str(Path(__file__).parents[1] / "stored"))
    known, problems = lesson_files.load(Extensions.from_environment())
    lesson = known["lesson-1"]
    values = lesson.values(Scorer(measures=lesson.measures).compare(lesson.a, lesson.b))
    assert not problems and lesson.answer(values) == "Yes" and lesson_files.holds(lesson.claim, values)
    assert (
        lesson_files.fill(lesson.explanation, values) == "It is 0.50, and always saying similar has a recall of 1.00."
    )
    assert (lesson.words, lesson.tries[0]["b"]) == ([["cat", "man"]], "Snow fell.")
