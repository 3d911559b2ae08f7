import csv
import json

import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

from sentsim_core import SentSimError, errors, evaluate, read_pairs

pytestmark = pytest.mark.usefixtures("encoder")
FILE = """ticket_id,a,b,label,score,my gap
t1,Turn it on.,Switch it on.,1,91,-3
t2,Turn it on.,Turn it off.,0,95,-4
t3,Send two boxes.,Send 2 boxes.,1,88,1.5
t4,Send two boxes.,Owls hunt.,0,12,40
t5,Pay today.,Pay now.,1,70,8
t6,Pay today.,Ice melts.,0,,30
"""


@pytest.fixture
def file(tmp_path):
    (tmp_path / "mine.csv").write_text(FILE)
    return tmp_path / "mine.csv"


def counts(row):
    return [row[cell] for cell in ("tp", "fp", "fn", "tn")]


def test_any_range_and_direction_in_its_own_units(file):
    pairs = read_pairs(file, scores=["score", "my gap:lower"])
    assert pairs.problems == ("Line 7: the score “score” is blank, so the pair is left out of the metrics.",)
    report = evaluate(pairs, measures=["score", "my gap"], threshold="score=88,my gap=1.6")
    assert (counts(report["score"]), counts(report["my gap"])) == ([1, 1, 2, 1], [2, 1, 1, 1])
    assert report["my gap"]["auc"] == roc_auc_score([1, 0, 1, 0, 1], [3, 4, -1.5, -40, -8])
    assert not pairs.is_graded


def test_a_threshold_is_tuned_unless_one_is_given(file):
    report = evaluate(read_pairs(file, scores="my gap:lower"))
    assert report["my gap"]["threshold"] == (8 + 30) / 2
    assert len(report.rows) == 20 + 2


def test_a_threshold_past_one_is_for_own_scores_alone(file):
    with pytest.raises(SentSimError, match="write: score=80"):
        evaluate(read_pairs(file, scores="score"), measures=["jaccard"], threshold=80)


def test_errors_have_ids_and_kinds(file):
    found = errors(file, "score", scores="score", threshold=80)
    assert found[["ticket_id", "kind", "score"]].values.tolist() == [["t2", "fp", 95], ["t5", "fn", 70]]
    assert found["kinds"][0] == "opposite" and {"tags", "note"} <= set(found.columns)


def test_the_commands(file, sentsim):
    given = [file, "--scores", "score", "--scores", "my gap:lower", "--threshold", "score=80,my gap=10"]
    _, out, _ = sentsim("errors", *given, "-m", "score", "--against", "my gap", "--format", "json")
    assert [(row["ticket_id"], row["after"]) for row in json.loads(out)["rows"]] == [("t5", 8)]
    _, out, _ = sentsim("score", *given, "-m", "jaccard")
    rows = list(csv.DictReader(out.splitlines()))
    assert [row["my gap_verdict"] == "similar" for row in rows] == [True, True, True, False, True, False]
    assert rows[5]["score_verdict"] == "" and "score_2" not in rows[0]


@pytest.mark.parametrize(
    ("rule", "code"),
    [("precision>=0.66", 0), ("precision >= 67%", 1), ("fp<=1", 0), ("fp<1", 1), ("precision=1", 2), ("recal>0", 2)],
)
def test_require(file, sentsim, rule, code):
    assert sentsim("evaluate", file, "--scores=score", "-m", "score", "--threshold=80", "--require", rule)[0] == code


def test_an_undefined_metric_meets_nothing(file, sentsim):
    given = ["--scores=score", "-m", "score", "--threshold=99", "--require", "precision>=0"]
    code, _, said = sentsim("evaluate", file, *given)
    assert code == 1 and "undefined" in said


def test_range_warnings():
    rows = [
        (f"Where is parcel {n}?", "Track my parcel." if n % 2 else "Owls hunt.", n % 2, 5 - n % 2) for n in range(60)
    ]
    frame = pd.DataFrame(rows, columns=["a", "b", "label", "gap"])
    reverse, easy = read_pairs(frame, scores="gap").warnings
    assert reverse.endswith("gap:lower") and easy.startswith("100% of the dissimilar pairs look unrelated")
    assert not read_pairs(frame.assign(b="Where is my parcel?"), scores="gap:lower").warnings
    with pytest.raises(SentSimError, match="has no numbers"):
        read_pairs(frame.assign(gap="n/a"), scores="gap")
