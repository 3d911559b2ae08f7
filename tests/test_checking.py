import csv
import json
from xml.etree import ElementTree

import pandas as pd
import pytest

from sentsim_core import Scorer, SentSimError, assert_same, check, read_pairs
from sentsim_core.exceptions import ModelUnavailableError
from sentsim_core.models.entailment import LARGE

pytestmark = pytest.mark.usefixtures("language", "default_models")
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
    assert ("add --allow missing" in messages) == (name == "contexts.json")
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
    assert frame["passed"].to_dict() == {7: True, 9: False} and "The answer is blank" in frame["problem"][9]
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


DOSES = "# Adults\nTake 10 ml.\n\n# Children\nTake 5 ml."
SOFA = "You can return the sofa if it is still wrapped. Collection costs $30."


@pytest.mark.parametrize(
    ("question", "reference", "answer", "allow", "passes"),
    [
        ("How much do I give my child?", DOSES, "Happy to help! Give them **5 ml** [1].", "missing", True),
        ("How much do I give my child?", DOSES, "Take 10 ml.", "missing", False),
        ("", SOFA, "You can send the sofa back.", "missing", False),
        ("", SOFA, "As long as it's wrapped, the sofa can go back.", "missing", True),
        (
            "",
            "Members save up to 20% on tyres. The shop is in Hull.",
            "You save 20% on tyres as a member.",
            "missing",
            False,
        ),
        ("", "Repairs typically take a week. The shop is in Hull.", "Repairs take a week.", "missing", False),
        ("", "See the manual.", "See the [manual](https://example.org/x).", "missing", False),
        ("", "Ottawa", "People often say Ottawa, but it is Toronto.", "added", False),
        ("", "Ottawa", "The capital is Ottawa, not Toronto.", "added", True),
        ("Which metal is liquid?", "Mercury", "<think>Mercury? No.</think> Tin.", "added", False),
        ("Which metal is liquid?", "Mercury", "<think>It is mercury", "added", False),
    ],
)
def test_answers_are_read_in_context(question, reference, answer, allow, passes):
    frame = pd.DataFrame([{"question": question, "reference": reference, "answer": answer}])
    assert check(frame, allow=allow)["passed"].tolist() == [passes]


def answers_file(path, **prices):
    rows = [
        {"id": name, "question": "<b>Towels?</b>", "reference": TOWELS, "answer": f"- Towels\x07 cost ${price}."}
        for name, price in prices.items()
    ]
    path.write_text(lines(*rows))
    return path


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_a_baseline_fails_only_what_is_new(sentsim, tmp_path, suffix):
    old, new = tmp_path / f"old{suffix}", tmp_path / "new.jsonl"
    assert sentsim("check", answers_file(new, same=5, other=5, fixed=5, broken=2, sound=2), "-o", old)[0] == 1
    assert sentsim("check", new, "--baseline", old)[0] == 0
    answers_file(new, added=9, sound=2, broken=7, fixed=2, other=6, same=5)
    code, text, messages = sentsim("check", new, "--baseline", old)
    changes = [row["baseline"] for row in csv.DictReader(text.splitlines())]
    assert code == 1 and changes == ["new", "", "new", "fixed", "new", "as before"]
    assert "Id broken: changed: Towels cost [$2]. → Towels  cost [$7]." in messages and "Id same: " not in messages
    assert "3 of 6 rows newly fail" in messages and "Fixed: Id fixed" in messages
    assert sentsim("check", new, "--baseline", old, "-o", old)[0] == 2 == sentsim("check", new, "--baseline", new)[0]


def test_without_ids_a_baseline_goes_by_the_reference():
    frame = pd.DataFrame({"reference": [OPENS, TOWELS], "answer": [OPENS, "Towels cost $5."]})
    assert check(frame[::-1], baseline=check(frame))["baseline"].tolist() == ["as before", ""]


def test_the_reports(sentsim, tmp_path):
    html, xml = tmp_path / "report.html", tmp_path / "report.xml"
    assert sentsim("check", answers_file(tmp_path / "a.jsonl", sound=2, dear=5), "-o", html, "-o", xml)[0] == 1
    page = html.read_text(encoding="utf-8")
    assert page.index("Id dear") < page.index("Id sound") and "$5</mark>" in page and "<b>Towels" not in page
    (suite,) = ElementTree.parse(xml).getroot()
    assert (suite.get("tests"), suite.get("failures")) == ("2", "1")
    assert [(case.get("name"), len(case)) for case in suite] == [("Id sound", 0), ("Id dear", 1)]


def test_assert_same():
    assert_same(OPENS, BOTH, allow="missing")
    with pytest.raises(AssertionError, match="missing: Towels cost"):
        assert_same(OPENS, BOTH)


def test_assert_same_decides_nothing_without_its_model(monkeypatch):
    def fail(progress):
        raise ModelUnavailableError("There is no network.")

    monkeypatch.setattr(LARGE, "is_present", lambda: False)
    monkeypatch.setattr(LARGE, "load", fail)
    with pytest.raises(SentSimError, match="no network"):
        assert_same(OPENS, OPENS)


@pytest.mark.parametrize("answer", ["**Hours:**", "The pool has these hours:"])
def test_an_answer_that_breaks_off_fails(answer):
    frame = check(pd.DataFrame({"response": [answer], "reference": BOTH}), allow="missing")
    assert not frame["passed"][0] and "breaks off" in frame["problem"][0]


def test_a_baseline_holds_however_its_accents_were_saved():
    frame = pd.DataFrame({"reference": ["Caf\u00e9 towels cost $2."], "response": ["Caf\u00e9 towels cost $5."]})
    decomposed = check(frame).replace("\u00e9", "e\u0301", regex=True)
    assert check(frame, baseline=decomposed)["baseline"].tolist() == ["as before"]
