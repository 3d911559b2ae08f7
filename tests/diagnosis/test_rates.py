"""How often each cause fools a measure, what it costs, and people's check of the causes."""

import csv
import io

import pandas as pd
import pytest
from scipy.stats import binomtest, fisher_exact
from sklearn.metrics import cohen_kappa_score

from sentsim_core import causes, errors
from sentsim_core.diagnosis import repairs
from sentsim_core.diagnosis.causes import Cause
from sentsim_core.stats.significance import kappa

pytestmark = pytest.mark.usefixtures("language", "encoder")
THINGS = "boxes pens cups hats maps keys mugs rugs pots jars nets oars".split()


def pairs(added=10, numbers=1):
    """Of 12 pairs with an addition and 12 with another number, `mine` accepts so many. `other` is 0.1 lower."""
    rows = [
        (f"Order {one}.", f"Order {one} for the big party.", 0, 0.9 if at < added else 0.2)
        for at, one in enumerate(THINGS)
    ]
    rows += [
        (f"Order two {one}.", f"Order six {one}.", 0, 0.9 if at < numbers else 0.2) for at, one in enumerate(THINGS)
    ]
    rows += [(f"Order {one}.", f"Order {one}!", 1, 0.6 + at / 40) for at, one in enumerate(THINGS)]
    rows.append(("Order one.", "", 0, 0.5))
    frame = pd.DataFrame(rows, columns=["a", "b", "label", "mine"])
    return frame.assign(other=frame["mine"] - 0.1)


@pytest.fixture
def command(sentsim, tmp_path):
    pairs().to_csv(tmp_path / "pairs.csv", index=False)
    return lambda *more: sentsim("errors", tmp_path / "pairs.csv", "--scores", "mine", "--threshold", 0.5, *more)


def test_a_rate_is_of_the_dissimilar_pairs_with_that_cause():
    table = causes(pairs(), "mine", scores="mine", threshold=0.5)
    rows = {row["cause"]: row for row in table.rows}
    assert [(rows[name]["dissimilar"], rows[name]["false_positives"]) for name in ("b_says_more", "quantity")] == [
        (12, 10),
        (12, 1),
    ]
    interval = binomtest(10, 12).proportion_ci(method="wilson")
    figures = [rows["b_says_more"][f"fooled_rate{end}"] for end in ("", "_low", "_high")]
    assert figures == pytest.approx([10 / 12, *interval])
    p = 2 * fisher_exact([[10, 2], [1, 11]]).pvalue
    assert "fooled most when one sentence says more" in str(table)
    assert f"It accepts 83% of such dissimilar pairs, and 8% of the rest (p = {p:.3f})" in str(table)
    assert "1 of 37 rows" in str(table) and "b_says_more" not in str(table) + table.to_latex()


def test_no_finding_is_stated_that_a_test_does_not_bear_out():
    assert "No cause stands out" in str(causes(pairs(7, 4), "mine", scores="mine", threshold=0.5))


def test_a_threshold_that_accepts_nearly_everything_is_named_with_a_better_one():
    """Between 0.2 and 0.6 every similar pair is found, and 13 of the 24 others are turned down."""
    said = str(causes(pairs(), "mine", scores="mine", threshold=0.1))
    assert "accepts nearly everything" in said and "0.4 balances" in said


def test_false_negatives_are_the_mirror():
    table = causes(pairs(), "mine", scores="mine", threshold=0.69, kind="fn")
    assert [(row["similar"], row["false_negatives"], row["fooled_rate"]) for row in table.rows[:1]] == [(12, 4, 4 / 12)]


def test_at_equal_recall_a_shifted_score_is_as_good():
    options = {"scores": ["mine", "other"], "threshold": 0.71}
    for equal_recall, found in ((False, [7, 3]), (True, [7, 7])):
        frame = causes(pairs(), ["mine", "other"], equal_recall=equal_recall, **options).frame
        assert frame.groupby("measure")["true_positives"].sum().tolist() == found


def test_a_repair_takes_out_what_one_side_adds_and_makes_a_conflict_the_same():
    cause = Cause("", ("We met, after lunch, at 3.", "We met at 4 in town."), (((8, 19), None), ((24, 25), (10, 11))))
    assert repairs.repaired(cause) == ("We met, at 3.", "We met at 3 in town.")
    a, b = repairs.at_random(cause)
    assert a.endswith("3.") and "after lunch" in a and "4" in b
    assert (len(a.replace(",", " ").split()), len(b.rstrip(".").split())) == (6 - 3, 6 - 1)


def test_the_cost_of_a_difference():
    """By hand: Jaccard is 2 of 4 words with either difference, and 1 without it."""
    listed = errors(pairs(), "jaccard", threshold=0.4, kind="fp")
    assert set(zip(listed["score"], listed["score_without"], strict=True)) == {(0.5, 1)}
    costs = {row["cause"]: (row["cost"], row["cost_at_random"]) for row in causes(pairs(), "jaccard").rows}
    assert costs["quantity"][0] == costs["b_says_more"][0] == 0.5 and costs["quantity"][1] < 0


def test_the_round_trip_of_repaired_pairs(command, tmp_path):
    assert command("--repairs", "-o", tmp_path / "repaired.csv")[0] == 0
    assert "no score under mine" in command("--repaired", tmp_path / "repaired.csv")[2]
    given = pd.read_csv(tmp_path / "repaired.csv")
    assert list(given) == ["id", "version", "a", "b", "mine"] and len(given) == 2 * 24
    given.assign(mine=(given["a"] == given["b"]) * 0.95).to_excel(tmp_path / "scored.xlsx", index=False)
    text = command("--repaired", tmp_path / "scored.xlsx", "--kind", "fp", "--format", "csv")[1]
    assert {row["score_without"] for row in csv.DictReader(text.splitlines())} == {"0.95"}


def test_a_blind_sheet_and_the_agreement_on_it(command, tmp_path):
    code, text, definitions = command("--sample", 4)
    sheet = pd.read_csv(io.StringIO(text))
    assert code == 0 and command("--sample", 4)[1] == text and "B has a fact that A lacks" in definitions
    assert list(sheet) == ["id", "a", "b", "your_cause"] and sheet["b"].str.contains("six").sum() == 1
    truth = sheet["b"].map(lambda b: "quantity" if "six" in b else "B says more")
    slip = truth.where(truth.index != truth[truth != "quantity"].index[0], "Other".lower())
    sheet.assign(your_cause=truth).to_excel(tmp_path / "ann.xlsx", index=False)
    sheet.assign(your_cause=slip).to_csv(tmp_path / "bo.csv", index=False, sep=";", encoding="utf-16")
    both = ["--validate", tmp_path / "ann.xlsx", "--validate", tmp_path / "bo.csv"]
    rows = pd.read_csv(io.StringIO(command(*both, "--format", "csv")[1]))
    assert rows["agreement"].tolist() == [1, 0.75, 0.75]
    assert rows["kappa"].tolist() == pytest.approx([1, *[cohen_kappa_score(truth, slip)] * 2])
    assert "Disagreements: 1" in command(*both)[1]
    assert command(*both, "-o", tmp_path / "report.html")[0] == 0
    report = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "Kappa" in report and "nli-deberta" in report and "Head to head" not in report


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"your_cause": "numbr"}, "Choose from"),
        ({"your_cause": "none", "a": "Rain."}, "is no pair of"),
        ({}, "Fill that in"),
    ],
)
def test_a_sheet_that_cannot_be_used_says_why(command, tmp_path, change, said):
    pd.read_csv(io.StringIO(command("--sample", 2)[1])).assign(**change).to_csv(tmp_path / "sheet.csv", index=False)
    code, _, message = command("--validate", tmp_path / "sheet.csv")
    assert code == 2 and said in message


def test_kappa_has_an_interval_and_is_undefined_without_variety():
    first, second = tuple("aabbccaabb" * 4), tuple("aabbcaaabc" * 4)
    found = kappa(first, second)
    assert found.low < found.value == pytest.approx(cohen_kappa_score(first, second)) and found.value < found.high < 1
    assert kappa(("a", "a"), ("a", "a")) is None
