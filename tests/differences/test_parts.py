import json

import pytest

from sentsim_core import SentSimError, compare, diff
from sentsim_core.differences.parts.claims import claims
from sentsim_core.models.entailment import SMALL
from sentsim_core.text.splitting import LONGEST, split

pytestmark = pytest.mark.usefixtures("language", "encoder")
POOL = "The pool opens at 7 am. Children must be with an adult. Towels cost $2."


def faults(found):
    return [(part.status, part.a, part.b) for part in found.parts if part.status != "kept"]


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        ("Dr. Lee paid $3.50. She left!", ["Dr. Lee paid $3.50.", "She left!"]),
        ("# Rules\n- No dogs\n- No glass\n\n1. Pay first.", ["Rules", "No dogs", "No glass", "Pay first."]),
        ("The pool is shut\r\nuntil noon.\r\n\r\n---\r\nAsk us.", ["The pool is shut\r\nuntil noon.", "Ask us."]),
    ],
)
def test_splitting(text, sentences):
    assert [text[start:end] for start, end, _ in split(text)] == sentences


def test_a_very_long_sentence_is_cut_into_pieces_and_loses_nothing():
    text = "one more word, " * 200 + "x" * 1500
    pieces = [text[start:end] for start, end, _ in split(text)]
    assert max(map(len, pieces)) <= LONGEST and "".join(pieces).replace(" ", "") == text.replace(" ", "")


def test_courtesies_are_no_claims():
    text = "Hi there! According to the documents, the pool is shut. Let me know if you need anything else."
    assert [one.text for one in claims(text)] == ["the pool is shut."]
    assert len(claims("The pool is shut. Let me know if you need a refund by Friday.")) == 2
    assert not diff("Hello there!", "Thanks!").same


def test_a_missing_sentence_and_its_mirror():
    shorter = "The pool opens at seven in the morning. A towel costs $2."
    found, back = diff(POOL, shorter), diff(shorter, POOL)
    assert faults(found) == [("missing", "Children must be with an adult.", "")]
    assert faults(back) == [("added", "", "Children must be with an adult.")]
    assert (found.relation, back.relation) == ("a_says_more", "b_says_more") and found.score == back.score <= 0.5
    assert compare(POOL, shorter, measures=["meaning"]).scores["meaning"] == found.score


def test_a_changed_part_has_its_words_marked_in_the_whole_text():
    found = diff(POOL, "**Towels** cost $4.\n\nThe pool opens at 7 am. Children must be with an adult.")
    assert faults(found) == [("changed", "Towels cost $2.", "Towels cost $4.")] and found.relation == "conflict"
    (one,) = found.differences
    assert ["".join(found.sentences[side].tokens[at].text for at in one.positions(side)) for side in (0, 1)] == [
        "$2",
        "$4",
    ]
    assert found.tally == "1 changed, 2 kept"


def test_merged_and_moved_sentences_are_kept():
    assert diff(POOL, "Towels cost $2. The pool opens at 7 am, and children must be with an adult.").same


@pytest.mark.parametrize(
    "layout", ["Allowed:\n- {}\n\nForbidden:\n- {}", "The red box is small. It holds {}. The tin is old. It holds {}."]
)
def test_a_sentence_that_moves_to_another_topic_has_changed(layout):
    found = diff(layout.format("nails", "matches"), layout.format("matches", "nails"))
    assert found.relation == "conflict" and found.tally == "2 changed, 2 kept"


def test_long_revisions_ask_the_model_only_about_what_was_edited(monkeypatch):
    model, asked = SMALL, set()
    predict = model.predict
    monkeypatch.setattr(model, "predict", lambda pairs: asked.update(pairs) or predict(pairs))
    old = [f"Locker {number} belongs to the swimming club." for number in range(300)]
    found = diff(" ".join(old), " ".join([*old[:150], "Locker 150 belongs to the chess club.", *old[151:]]))
    assert found.tally == "1 changed, 299 kept" and not found.same and 0 < len(asked) <= 4


def test_the_limit():
    with pytest.raises(SentSimError, match="50,000"):
        diff("Yes.", "word " * 10_001)
    with pytest.raises(SentSimError, match=r"limit is 2,000.*diff or check"):
        compare("Yes.", "word " * 500)


def test_two_files(sentsim, tmp_path):
    old, new = tmp_path / "old.md", tmp_path / "new.txt"
    old.write_text(f"# Café rules\n\n{POOL}\n", encoding="utf-8")
    new.write_text(f"Café rules\r\n\r\n{POOL}", encoding="utf-16")
    assert sentsim("diff", "--files", old, new, "--check")[0] == 0
    new.write_text(f"Café rules\n\n{POOL} Diving is forbidden.", encoding="utf-8")
    code, text, _ = sentsim("diff", "--files", old, new, "--check")
    assert code == 1 and "Parts: 1 added, 4 kept" in text and "B: Diving is forbidden." in text
    code, text, _ = sentsim("diff", "--files", old, new, "--format", "json")
    assert code == 0 and json.loads(text)["parts"][-1]["status"] == "added"
    new.write_bytes(b"PK\x03\x04 a Word file")
    code, _, message = sentsim("diff", "--files", old, new)
    assert code == 2 and "plain text" in message


def test_parts_draw_in_a_notebook_as_text():
    drawn = diff(POOL, f"{POOL} Press <img src=x> to pay.")._repr_html_()
    assert "1 added, 3 kept" in drawn and "&lt;img" in drawn and "<img" not in drawn


@pytest.mark.parametrize(
    ("kept", "lost"),
    [
        ("Take two tablets.", "Do not drive."),
        ("Use the stairs.", "Do not drive."),
        ("Take two tablets.", "Avoid alcohol."),
        ("Withdrawals are free.", "There is no minimum balance."),
    ],
)
def test_a_lost_warning_is_missing(kept, lost):
    parts = diff(f"{kept} {lost}", kept).parts
    assert [(part.status, part.a) for part in parts] == [("kept", kept), ("missing", lost)]


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("Refunds are issued within 14 days.", "Refunds are issued within 14 business days."),
        ("You get a refund if the item is unused.", "You get a refund."),
        ("The shop is open every day except Sunday.", "The shop is open every day."),
    ],
)
def test_another_deadline_or_a_lost_condition_is_a_change(a, b):
    assert [part.status for part in diff(a, b).parts] == ["changed"]


def test_too_many_lines_are_refused():
    with pytest.raises(SentSimError, match="24,000 sentences or lines, and the limit is 4,000"):
        diff("A\n" * 24_000, "B\n" * 24_000)
