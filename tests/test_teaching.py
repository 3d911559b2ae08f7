import os
from pathlib import Path

import pytest

from sentsim_core import Scorer, Settings, compare
from sentsim_core.measures import registry
from sentsim_core.resources import paths
from sentsim_core.teaching import blind_spots, lessons, what_if

DICE = Path(__file__).parent.parent / "docs/examples/dice.py"


@pytest.mark.parametrize(
    ("edit", "text", "expected"),
    [
        ("negate", "The nurse bought a truck.", "The nurse did not buy a truck."),
        ("negate", "She likes tea.", "She does not like tea."),
        ("negate", "A man is singing.", "A man is not singing."),
        ("negate", "I can’t log in.", "I can log in."),
        ("negate", "Where is the station?", None),
        ("negate", "Nobody came.", None),
        ("roles", "The dog chased two cats.", "Two cats chased the dog."),
        ("roles", "The dog is chasing two cats.", None),
        ("roles", "She saw him.", None),
        ("number", "Order two boxes.", "Order six boxes."),
        ("number", "Order one box.", None),
        ("name", "The summit was held in Vienna.", "The summit was held in Norway."),
        ("antonym", "He has a young dog.", "He has an old dog."),
        ("synonym", "She has a big house.", "She has a large house."),
        ("shuffle", "The school closed because it snowed.", "Because it snowed, the school closed."),
        ("shuffle", "They rely on luck.", None),
        ("clause", "Rain fell.", "Rain fell, although several neighbours complained about the noise."),
        ("clause", "Did rain fall?", None),
    ],
)
def test_edits_are_grammatical_or_not_offered(edit, text, expected):
    assert what_if.edits(text).get(edit) == expected


def test_leave_one_out():
    falls = what_if.leave_one_out(compare("Order two boxes.", "Order six boxes.").pair, registry.find("jaccard"))
    assert [falls[0, at] for at in range(3)] == pytest.approx([1 / 2 - 1 / 4, 1 / 2 - 2 / 3, 1 / 2 - 1 / 4])


def test_blind_spots():
    table = blind_spots.blind_spots("examples", Settings(), registry.choose(["jaccard", "word_order", "sem"]))
    fall = {(row["measure"], row["edit"]): row["fall"] for row in table.rows}
    assert fall["jaccard", "roles"] < 0.03 < 0.2 < fall["word_order", "roles"]
    assert fall["sem", "synonym"] < 0.03 < 0.2 < fall["jaccard", "synonym"]


@pytest.mark.parametrize("lesson", lessons.load()[0].values(), ids=lambda lesson: lesson.id)
def test_each_lessons_claim_holds_on_live_scores(lesson):
    scorer = Scorer(measures=lesson.measures)
    values = lesson.values(scorer.compare(lesson.a, lesson.b))
    assert lessons.holds(lesson.claim, values), values
    assert "{" in lesson.explanation and "{" not in lessons.fill(lesson.explanation, values)
    for one in ({"a": lesson.a, "b": lesson.b}, *lesson.tries):
        values = lesson.values(scorer.compare(one["a"], one["b"]))
        assert sum(lessons.holds(claim, values) for claim in lesson.options.values()) == 1, (one, values)


def test_a_lecturer_adds_a_lesson(tmp_path, monkeypatch):
    (tmp_path / "mine.toml").write_bytes(paths.data_file("lessons", "1-overlap.toml").read_bytes())
    (tmp_path / "broken.toml").write_text("version = 1\ntitle = 3", encoding="utf-8")
    monkeypatch.setenv("SENTSIM_LESSONS", str(tmp_path))
    known, (problem,) = lessons.load()
    assert (len(known), list(known)[-1]) == (9, "mine") and "broken.toml" in problem
    assert not lessons.holds("x > 1 and x < 3", {"x": 3})


def test_the_plug_in_in_the_docs_and_failing_ones(sentsim, tmp_path, monkeypatch):
    (tmp_path / "typo.py").write_text("def (", encoding="utf-8")
    (tmp_path / "bad.py").write_text(
        "from sentsim_core import measure\n@measure\ndef too_big(pair): return 7\n@measure\ndef sem(pair): return 0",
        encoding="utf-8",
    )
    monkeypatch.setenv("SENTSIM_PLUGINS", os.pathsep.join(map(str, tmp_path.glob("*.py"))))
    code, out, messages = sentsim("compare", "Order two boxes.", "Order six boxes.", "--plugin", DICE, "--explain")
    assert code == 0 and "dice = 0.6667" in out and "2 × 2 / 6" in out and "jaccard" in out
    assert all(text in messages for text in ("typo.py did not load", "“too_big” failed", "“sem”, but that id is taken"))
    out = sentsim("evaluate", "examples")[1]
    assert "\ndice " in out and "“too_big” failed" in out
    assert DICE.read_text(encoding="utf-8") in (DICE.parent.parent / "teaching.md").read_text(encoding="utf-8")


def test_an_entry_point(tmp_path, monkeypatch):
    (tmp_path / "course-1.dist-info").mkdir()
    (tmp_path / "course-1.dist-info/METADATA").write_text("Name: course\nVersion: 1\n", encoding="utf-8")
    (tmp_path / "course-1.dist-info/entry_points.txt").write_text(
        "[sentsim.measures]\ndice = course:dice\n", encoding="utf-8"
    )
    (tmp_path / "course.py").write_bytes(DICE.read_bytes())
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("SENTSIM_PLUGINS", os.pathsep)  # A value not seen before, so that the registry looks again.
    assert compare("Order two boxes.", "Order six boxes.").scores["dice"] == pytest.approx(2 / 3)


def test_a_lesson_of_format_1_opens_whole(monkeypatch):
    monkeypatch.setenv("SENTSIM_LESSONS", str(Path(__file__).parent / "stored"))
    known, problems = lessons.load()
    lesson = known["lesson-1"]
    values = lesson.values(Scorer(measures=lesson.measures).compare(lesson.a, lesson.b))
    assert not problems and lesson.answer(values) == "Yes" and lessons.holds(lesson.claim, values)
    assert lessons.fill(lesson.explanation, values) == "It is 0.50, and always saying similar has a recall of 1.00."
    assert (lesson.words, lesson.tries[0]["b"]) == ([["cat", "man"]], "Snow fell.")
