import json
import textwrap

import pytest

from sentsim_core import SentSimError, compare, diff
from sentsim_core.differences.parts.claims import claims
from sentsim_core.models.entailment import LARGE, SMALL
from sentsim_core.text.markup import lines
from sentsim_core.text.splitting import LONGEST, split

pytestmark = pytest.mark.usefixtures("language", "default_models")
POOL = "The pool opens at 7 am. Children must be with an adult. Towels cost $2."


def faults(found):
    return [(part.status, part.a, part.b) for part in found.parts if part.status != "kept"]


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("Dr. Lee paid $3.50. She left!", ["Dr. Lee paid $3.50.", "Dr. Lee: She left!"]),
        ("# Rules\n## Pool\n- No dogs\n## Gym\n1. Pay first.", ["Rules: Pool: No dogs.", "Rules: Gym: Pay first."]),
        ("The pool is shut\r\nuntil noon.\r\n\r\n---\r\nAsk Jo.", ["The pool is shut until noon.", "Ask Jo."]),
        (
            "Bring:\n- A hat\n  - of straw\n- Water\n\nWe leave at six.",
            ["Bring: A hat: of straw.", "Bring: Water.", "We leave at six."],
        ),
        ("Gold card\n9 euros a year\n\nIs it metal?\nNo", ["Gold card: 9 euros a year.", "Is it metal? No."]),
        ("|Plan|Seats|Fee|\n|-|-|-|\n|Duo||$4|", ["Plan Duo for Fee: $4."]),
        ("- [x] Tested\n- [ ] Shipped", ["Done: Tested.", "Not done: Shipped."]),
        ("Do this: 1. Stir it. 2. Bake it.", ["Do this: Stir it.", "Do this: Bake it."]),
        ("7.1 Rent is due.\n7.2 Pets are banned.", ["Rent is due.", "Pets are banned."]),
        ("<think>Is it tea?\n\nNo.</think>It is ~~not~~ **rum** [2].", ["It is rum."]),
        (
            "<html><head><title>Shop</title></head><body><h1>Hours</h1><p>Nine to&nbsp;five</p>",
            ["Hours: Nine to five."],
        ),
        ("Get 3.1. Then get 3.2. The output is [1].", ["Get 3.1.", "Then get 3.2.", "The output is [1]."]),
        ("Set <name> to 2*3*4 in __init__ now.", ["Set <name> to 2*3*4 in __init__ now."]),
        ("1990.", ["1990."]),
        ("- 5 degrees", ["- 5 degrees."]),
    ],
)
def test_each_claim_is_read_under_its_titles_and_without_its_form(text, read):
    assert [claim.alone for claim in claims(lines(text)).sentences] == read


def test_a_very_long_sentence_is_cut_into_pieces_and_loses_nothing():
    text = "one more word, " * 200 + "x" * 1500
    pieces = [text[start:end] for start, end in split(text)]
    assert max(map(len, pieces)) <= LONGEST and "".join(pieces).replace(" ", "") == text.replace(" ", "")


@pytest.mark.parametrize(
    ("sentence", "is_a_claim"),
    [
        ("Hi there!", False),
        ("I'm sorry about the wait.", False),
        ("Let me know if you need anything else.", False),
        ("Let me know by Friday if you need a refund.", True),
        ("Certainly not.", True),
        ("Is it heated? Of course.", True),
        ("- Enjoy!", True),
        ("Pets are welcome.", True),
        ("Questions are always encouraged!", True),
        ("Your dog is welcome.", True),
    ],
)
def test_courtesies_are_no_claims(sentence, is_a_claim):
    assert len(claims(lines(f"The pool is shut.\n\n{sentence}")).checked) == 1 + is_a_claim


def test_a_text_that_is_all_courtesy_is_taken_as_it_stands():
    assert not diff("Hello there! Welcome.", "Thanks! Goodbye.").same


def test_the_question_gives_a_reply_its_meaning():
    question = "Is the library open on Sundays?"
    assert diff("No.", "The library is closed on Sundays.", question=question).same
    assert not diff("Yes.", "The library is closed on Sundays.", question=question).same


def test_steps_have_an_order_and_other_numbered_lines_do_not():
    def swapped(*items):
        return ("\n".join(f"{at}. {item}" for at, item in enumerate(order, 1)) for order in (items, items[::-1]))

    found = diff(*swapped("Turn off the water.", "Remove the tap."))
    assert found.relation == "conflict" and found.tally == "1 changed, 1 kept"
    assert diff(*swapped("The rent is due monthly.", "The agent holds the deposit.")).same


def test_texts_that_differ_only_as_a_whole_say_so():
    first, then, other = "Cut the red wire.", "After that, cut the blue wire.", "Close the box."
    found = diff(f"{first} {then} {other}", f"{first} {other} {then}")
    assert not found.same and "as a whole" in found.summary and "as a whole" in found._repr_html_()


def test_json_is_data():
    assert diff('{"n": 1.0, "tags": ["a"]}', '```json\n{"tags": ["a"],\n "n": 1}\n```').same
    found = diff('{"to": {"city": "Bern"}, "paid": true, "n": 1}', '{"to": {"city": "BERN"}, "n": 1, "vip": null}')
    assert sorted(faults(found)) == [
        ("added", "", "vip: null"),
        ("changed", 'to.city: "Bern"', 'to.city: "BERN"'),
        ("missing", "paid: true", ""),
    ]


def test_a_renamed_title_is_read_once():
    body = "\n".join(f"- Locker {number} is free." for number in range(20))
    assert diff(f"# Men\n{body}", f"# Women\n{body}").tally == "1 changed, 19 kept"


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
    assert found.relation == "conflict" and found.tally.startswith("2 changed")


def test_long_revisions_ask_the_models_only_about_what_was_edited(monkeypatch):
    asked = []
    for model in (SMALL, LARGE):
        monkeypatch.setattr(
            model, "predict", lambda pairs, predict=model.predict: asked.extend(pairs) or predict(pairs)
        )
    old = [f"Locker {number} belongs to the swimming club." for number in range(300)]
    found = diff(" ".join(old), " ".join([*old[:150], "Locker 150 belongs to the chess club.", *old[151:]]))
    assert found.tally == "1 changed, 299 kept" and not found.same and 0 < len(set(asked)) <= 4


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
    assert code == 1 and "Parts: 1 added, 3 kept" in text and "B: Diving is forbidden." in text
    code, text, _ = sentsim("diff", "--files", old, new, "--format", "json")
    assert code == 0 and json.loads(text)["parts"][-1]["status"] == "added"
    new.write_text(f"Café rules\n\n{POOL}", encoding="cp850")
    assert sentsim("diff", "--files", new, new, "--encoding", "cp850", "--format", "json")[1].count("Café") > 1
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


@pytest.mark.parametrize(
    "written",
    [
        lambda text: "\n".join(textwrap.wrap(text, 34)),
        lambda text: textwrap.indent("\n".join(textwrap.wrap(text, 44)), "> "),
        lambda text: f"<!DOCTYPE html><html><head><style>p {{ }}</style></head><body><p>{text}</p></body></html>",
        lambda text: text.replace("Children", "Chil-\ndren"),
    ],
)
def test_wrapping_quoting_and_a_page_are_form(written):
    text = f"{POOL} Ask for them at the desk of Mrs Jones in the Main Building."
    assert diff(text, written(text)).score == 1


def test_too_many_lines_are_refused():
    with pytest.raises(SentSimError, match="sentences or lines, and the limit is 4,000"):
        diff("- A\n" * 5000, "- B\n" * 5000)
