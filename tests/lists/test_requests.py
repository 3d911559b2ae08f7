from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest

from sentsim_core import Matcher, SentSimError, compare, dedupe, match
from sentsim_core.lists import boilerplate, duplicates
from sentsim_core.lists.text_list import open_list
from sentsim_core.measures.request import REQUEST
from sentsim_core.models.entailment import SMALL
from sentsim_core.scoring.runner import QUIET
from sentsim_core.storage import notes
from sentsim_core.tables.inputs import ReadOptions

pytestmark = pytest.mark.usefixtures("language", "encoder")


@pytest.mark.parametrize(
    ("a", "b", "is_one"),
    [
        ("I would like to cancel my order.", "How can I cancel my order?", True),
        ("Please cancel my order.", "How do I cancel my order?", True),
        ("How do I send money from Spain to Chile?", "I want to send money from Chile to Spain.", False),
        ("How do I lock my card?", "I need to unlock my card.", False),
    ],
)
def test_a_wish_and_its_question_are_one_request_and_a_conflict_scores_nothing(default_models, a, b, is_one):
    score = compare(a, b, measures=["request"]).scores["request"]
    assert score > 0.5 if is_one else score == 0


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("How do I reset my password?", "How do I reset my password on the tablet app?"),
        ("How do I cancel my order?", "I want to call off my order and delete my account."),
        ("The app crashes.", "The program crashes whenever I upload a large photo."),
    ],
)
def test_a_condition_a_second_request_or_a_fuller_statement_is_no_duplicate(default_models, a, b):
    assert compare(a, b, measures=["request"]).scores["request"] <= 0.5


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("Pause my subscription", "Cancel my subscription"),
        ("My order is lost", "My order is damaged"),
        ("Can I pay by card?", "Can I get paid by card?"),
        (
            "How do I send a message to the administrator of my group?",
            "Is there a way for me to send a message as the administrator of the group?",
        ),
        ("Do you sell my data?", "Please sell my data"),
        ("How do I see who I am following?", "How do I see who is following me?"),
    ],
)
def test_one_word_can_make_another_request(default_models, a, b):
    assert dedupe([a, b]).group.tolist() == [1, 2]


def test_a_label_from_the_whole_list_holds_within_a_column():
    frame = pd.DataFrame({"who": ["ann", "ann", "bo", "bo"], "text": ["Wind the clock", "Wind the clock!"] * 2})
    listed = open_list(frame, ReadOptions(text="text", within="who"))
    found = duplicates.search(listed.items, REQUEST, None, QUIET)
    marks = {notes.key("Wind the clock!", "Wind the clock"): notes.Mark(label=False)}
    assert found.labels(marks) == {0: False, 1: False}
    marks[notes.key(*found.pairs[1])] = notes.Mark(label=True)
    assert found.labels(marks) == {0: False, 1: True}


def test_a_conflict_is_named_and_joined_at_no_threshold():
    assert match(["How do I lock my card?"], ["How do I unlock my card?"])["relation"].tolist() == ["conflict"]
    texts = ["How do I lock my card?", "How do I unlock my card?"]
    assert dedupe(texts, threshold=0).group.tolist() == [1, 2]


def test_a_lower_threshold_reaches_looser_groups():
    texts = ["My parcel has not arrived.", "When does the courier deliver parcels?", "Owls hunt mice at night."]
    assert dedupe(texts).group.tolist() == [1, 2, 3]
    assert dedupe(texts, threshold=0.1).group.tolist() == [1, 1, 2]


def test_within_a_column_and_by_several_columns():
    frame = pd.DataFrame(
        {
            "customer": ["ann", "bo", "ann", "ann"],
            "subject": ["Reset my password", "Reset my password", "Please reset my password", "Reset my password"],
            "body": ["The link is broken.", "The link is broken.", "The link is broken.", "Owls hunt at night."],
        }
    )
    found = dedupe(frame, text="subject", within="customer")
    assert found.group.tolist() == [1, 2, 1, 1] and set(found.representative) == {"Reset my password"}
    assert dedupe(frame, text=["subject", "body"]).group.tolist() == [1, 1, 1, 2]
    found = match(frame[:2], frame[2:3], text="subject", within="customer")
    assert found.verdict.tolist() == ["accept", "none"] and "No entry" in found.differences[1]


def test_what_is_not_said_is_set_aside_and_named():
    found = dedupe(["Printer is jammed", "RE: Fwd: Printer is jammed", "[Bug]: Printer is jammed - BBC News"])
    assert found.group.tolist() == [1, 1, 1] and "“RE:” (1)" in found.attrs["set_aside"]
    prompt = "You are the assistant of a shop. Answer in plain and friendly words. " * 40
    questions = ["Do you sell seeds?", "Where is the cafe?", "Where's the cafe?"]
    assert dedupe([prompt + question for question in questions]).group.tolist() == [1, 2, 2]
    telling = ["[iOS] App crashes", "[Android] App crashes", "Invoice - March", "Invoice - April"]
    assert boilerplate.strip(telling).said == {text: text for text in telling}


def test_a_template_list_finds_the_same_numbers_with_few_questions_to_the_model(default_models, monkeypatch):
    model, asked = SMALL, set()
    predict = model.predict
    monkeypatch.setattr(model, "predict", lambda pairs: asked.update(pairs) or predict(pairs))
    numbers = np.random.default_rng(0).choice(np.arange(10_000, 11_000), 200, replace=False)
    texts = [f"Where is my order {n}?" for n in numbers] + [f"Where's order {n}, please?" for n in numbers[:5]]
    groups = dedupe(texts).group.tolist()
    assert groups == [*range(1, 201), *range(1, 6)] and len(asked) <= 30


def test_greetings_numbers_and_ligatures_are_not_what_a_row_says():
    pasted = ["1. Hi team, the oﬃce is shut. Thanks, Ana", "2. Owls hunt mice.", "3. BREAKING: The office is shut."]
    assert dedupe(pasted).group.tolist() == [1, 2, 1]
    kept = ["Hello world prints twice", "Thanks to you", "- 5 degrees", "1. FC Köln won"]
    assert boilerplate.strip(kept).said == {text: text for text in kept}


def test_a_pair_is_judged_alike_in_a_list_of_any_size():
    pair = ["How do I close my profile?", "Please close my profile.", "Close my profile", "How do I reopen my profile?"]
    crowd = [
        f"How do I {verb} my {thing}?"
        for verb in ("open", "edit", "share", "hide")
        for thing in ("profile", "page", "photo")
    ]
    filler = [f"Bin {number} is full." for number in range(320)]
    assert dedupe([*pair, *crowd, *filler]).group.tolist()[:4] == dedupe(pair).group.tolist() == [1, 1, 1, 2]


PLANS = [
    "How do I upgrade my plan?",
    "How do I cancel my subscription?",
    "Trains from Leeds to York",
    "Where is my bill?",
]


def test_a_refusal_shows_the_near_entry_and_the_words_in_conflict(default_models):
    found = match(["How do I downgrade my plan?", "Trains to Leeds from York", "where's the bill"], PLANS)
    assert found["match"].tolist() == [PLANS[0], *PLANS[2:]]
    assert found.verdict.tolist() == ["review", "review", "accept"] and "downgrade ↔ upgrade" in found.differences[0]
    assert match(["Trains to Leeds from York"], [*PLANS, "Trains from York to Leeds"]).verdict.tolist() == ["accept"]


def test_a_matcher_answers_as_match_does_from_any_thread():
    faq = pd.DataFrame({"question": PLANS, "answer": [*"wxyz"]})
    asked, matcher = ["I want a bigger plan", "Cancel my subscription please", "Owls hunt.", " "] * 2, Matcher(faq)
    with ThreadPoolExecutor(4) as pool:
        rows = pd.DataFrame(pool.map(matcher.match, asked))
    pd.testing.assert_frame_equal(rows, match(asked, faq).drop(columns="text"), atol=1e-6)
    assert rows.match_answer[1] == "x" and "blank" in rows.differences[3]
    scoped = Matcher(faq, within="answer")
    assert [scoped.match(PLANS[0], within=scope)["match"] for scope in "wz"] == [PLANS[0], PLANS[3]]
    with pytest.raises(SentSimError, match="as a string"):
        matcher.match(None)


def test_an_answer_with_one_entry_is_about_its_own_name_or_thing(default_models):
    assert match(["Do you ship to Peru?"], ["Do you ship to Chile?", *PLANS]).score.tolist() == [0]
    assert match(["How do I cancel my order?"], PLANS).verdict.tolist() == ["review"]


@pytest.mark.parametrize("command", [["dedupe"], ["match", "--against", "list.txt"]])
def test_the_commands_can_do_without_the_large_model(default_models, sentsim, tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "list.txt").write_text("\n".join(PLANS))
    signatures = [sentsim(*command, "list.txt", *more)[2] for more in ([], ["--set", "entailment_model=small"])]
    assert ["DeBERTa-v3-large" in said for said in signatures] == [True, False]


def test_a_word_that_is_replaced_in_a_reworded_near_copy_makes_another_request(default_models):
    ticket = "for the whole of our team on the company's premium plan before the end of this month"
    texts = [f"We would like to pause the subscription {ticket}.", f"Could we please cancel our subscription {ticket}?"]
    assert dedupe(texts).group.tolist() == [1, 2]


def test_what_varies_within_an_answer_does_not_choose_the_answer():
    wishes = {"return": "I want to return the {}", "price": "What does the {} cost?"}
    things = {"return": ["sofa", "bed", "desk", "lamp"], "price": ["garden parasol", "kettle", "rug", "mirror"]}
    rows = [(wish.format(thing), answer) for answer, wish in wishes.items() for thing in things[answer]]
    matcher = Matcher(pd.DataFrame(rows, columns=["question", "answer"]))
    assert matcher.match("Can I send back the garden parasol?")["match"].startswith("I want to return")


def test_numpy_strings_are_text():
    assert compare(*np.array(["A dog runs.", "A cat runs."]), measures=["sem", "jaccard"]).scores["jaccard"] == 1 / 3


@pytest.mark.parametrize(
    ("text", "entries"),
    [
        ("How do I cancel my order?", ["How do I cancel my subscription?", "End my membership", "Stop my plan"]),
        ("How do I change my email?", ["How do I change my address?", "I have moved house", "Update my address"]),
        ("Can I print my receipt?", ["Can I print my ticket?", "I want a paper ticket", "Ticket printing"]),
    ],
)
def test_a_few_entries_do_not_stretch_an_answer_to_another_thing(default_models, text, entries):
    others = ["Do you ship abroad?", "When do you open?"]
    faq = pd.DataFrame({"question": [*entries, *others], "answer": [*"aaabc"]})
    assert Matcher(faq).match(text)["verdict"] == "review"


def test_the_same_wording_has_no_differences():
    grouped = dedupe(["How do I cancel my plan?", "Please cancel my plan"])
    assert grouped.group.tolist() == [1, 1] and not grouped.differences[1]
