import csv
import json

import pandas as pd
import pytest

from sentsim_core import Scorer, SentSimError, check, read_pairs

pytestmark = pytest.mark.usefixtures("language", "encoder")
OPENS, TOWELS = "The pool opens at 7 am.", "Towels cost $2."
BOTH = f"{OPENS} {TOWELS}"
ANSWERS = [f"Sure! {TOWELS} {OPENS}", OPENS, f"{BOTH} Diving is forbidden.", f"{OPENS} Towels cost $5."]


@pytest.mark.parametrize(
    ("allow", "passed"),
    [
        (None, [True, False, False, False]),
        ("missing", [True, True, False, False]),
        ("added", [True, False, True, False]),
        (["missing", "added"], [True, True, True, False]),
    ],
)
def test_what_is_allowed(allow, passed):
    frame = check(pd.DataFrame({"response": ANSWERS, "reference": BOTH}), allow=allow)
    assert frame["passed"].tolist() == passed == (frame["score"] > 0.5).tolist()
    assert list(frame)[2:] == ["passed", "score", "relation", "missing", "added", "changed"]
    assert (frame["missing"][1], frame["added"][2]) == (TOWELS, "Diving is forbidden.")
    assert frame["changed"][3] == f"{TOWELS} → Towels cost $5."


QUESTION = "When does the pool open?"
LAYOUTS = {
    "ragas.jsonl": {
        "user_input": QUESTION,
        "retrieved_contexts": [OPENS, TOWELS],
        "response": OPENS,
        "reference": BOTH,
    },
    "contexts.json": [{"question": QUESTION, "contexts": [OPENS, TOWELS], "answer": OPENS}],
    "deepeval.json": {
        "testCases": [{"input": QUESTION, "actualOutput": OPENS, "expectedOutput": BOTH}],
        "metricsScores": [{"metric": "x"}],
    },
    "promptfoo.json": {
        "evalId": "x",
        "results": {
            "results": [
                {
                    "vars": {"question": QUESTION},
                    "response": {"output": OPENS},
                    "testCase": {"assert": [{"type": "similar", "value": BOTH}]},
                }
            ]
        },
    },
}


@pytest.mark.parametrize("name", LAYOUTS)
def test_the_usual_layouts_need_no_flags(sentsim, tmp_path, name):
    (tmp_path / name).write_text(json.dumps(LAYOUTS[name]))
    code, text, messages = sentsim("check", tmp_path / name)
    (row,) = csv.DictReader(text.splitlines())
    assert (code, row["missing"]) == (1, TOWELS) and f"1: missing: {TOWELS}" in messages
    assert sentsim("check", tmp_path / name, "--allow", "missing")[0] == 0


@pytest.mark.parametrize("written", [json.dumps, repr, list])
def test_the_best_of_several_references(written):
    cells = [written(["Sydney", "Canberra"])] * 2
    answers = ["The capital of Australia is Canberra.", "The capital of Australia is Perth."]
    frame = check(pd.DataFrame({"references": cells, "answer": answers}), allow="added")
    assert frame["passed"].tolist() == [True, False] and frame["best_reference"][0] == "Canberra"

    pairs = read_pairs(pd.DataFrame({"a": [written(["Cats eat fish.", "Dogs eat meat."])], "b": ["Dogs eat rice."]}))
    scorer = Scorer(measures=["jaccard"])
    # Two of four words are shared with the second reference, and one of five with the first.
    assert scorer.score(pairs)["jaccard"].tolist() == [0.5] == [scorer.compare(*next(iter(pairs))).scores["jaccard"]]


def test_a_row_that_cannot_be_checked_fails_and_says_why():
    frame = check(pd.DataFrame({"reference": [OPENS, OPENS], "response": [OPENS, ""]}, index=[7, 9]))
    assert frame["passed"].to_dict() == {7: True, 9: False} and "blank" in frame["problem"][9]
    with pytest.raises(SentSimError, match="missing"):
        check(frame, allow="changed")


def promptfoo(*assertions, output=OPENS, **variables):
    return {"vars": variables, "response": {"output": output}, "testCase": {"assert": list(assertions)}}


def similar(value, **more):
    return {"type": "similar", "value": value, **more}


def lines(*records):
    return "\n".join(map(json.dumps, records))


GATE_FILES = {
    "blank answers": (lines(*[{"retrieved_contexts": [BOTH], "response": "", "reference": OPENS}] * 2), [False] * 2),
    "null records": (lines({"reference": OPENS, "output": OPENS}, {"output": None}, {}, None), [True] + [False] * 3),
    "a right answer beside the output": (lines({"reference": OPENS, "answer": OPENS, "output": TOWELS}), [False]),
    "an output that is a list": (lines({"reference": "Paris", "output": ["Paris", "Rome", "Oslo"]}), [False]),
    "NumPy's lists": (f"answer,ground_truths\n{OPENS},['{TOWELS}' '{OPENS}']", [True]),
    "deepeval without outputs": (lines({"testCases": [{"context": [OPENS], "expectedOutput": OPENS}]}), [False]),
    "deepeval's conversations": (
        lines({"testCases": [{"actualOutput": OPENS, "expectedOutput": OPENS}], "conversationalTestCases": [{}]}),
        [True, False],
    ),
    "promptfoo's JSON Lines": (
        lines(
            promptfoo(similar(OPENS), output=TOWELS, answer=OPENS),
            promptfoo(similar("{{ expected }}"), expected=OPENS),
            promptfoo(similar(OPENS), similar(TOWELS)),
            promptfoo(similar([TOWELS, OPENS])),
            promptfoo({"type": "assert-set", "assert": [similar(TOWELS)]}, similar(OPENS)),
            promptfoo(similar(OPENS), similar("file://expected.txt")),
            promptfoo(similar(OPENS, transform="output.trim()")),
            {"error": "The provider is down.", "testCase": {"assert": [similar(OPENS)]}},
        ),
        [False, True, False, True, False, False, False, False],
    ),
}


@pytest.mark.parametrize("name", GATE_FILES)
def test_a_gate_fails_what_it_did_not_check(tmp_path, name):
    content, passed = GATE_FILES[name]
    (tmp_path / "results").write_text(content)
    assert check(tmp_path / "results")["passed"].tolist() == passed


def test_deepevals_joined_contexts_are_one_source():
    frame = pd.DataFrame(
        {"actual_output": [TOWELS], "expected_output": [""], "retrieval_context": [f"{OPENS}|{TOWELS}"]}
    )
    assert check(frame, allow="missing")[["passed", "missing"]].values.tolist() == [[True, OPENS]]


@pytest.mark.parametrize(
    ("record", "message"),
    [
        (promptfoo({"type": "llm-rubric", "value": "Is polite"}, question=OPENS), "no reference"),
        ({"question": OPENS, "answer": OPENS}, "no reference"),
        ({"retrieved_contexts": OPENS, "reference": OPENS}, "no answers"),
        ({"user_input": QUESTION, "retrieved_contexts": [OPENS], "reference": OPENS}, "no answers"),
        ({"old": OPENS, "new": "", "remark": OPENS}, "“new” is blank"),
    ],
)
def test_no_other_column_stands_in(sentsim, tmp_path, record, message):
    (tmp_path / "results").write_text(lines(record))
    code, _, messages = sentsim("check", tmp_path / "results")
    assert code == 2 and message in messages
