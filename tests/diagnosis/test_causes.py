import csv

import pandas as pd
import pytest
from scipy.stats import binomtest

from sentsim_core import SentSimError, causes, errors, evaluate, read_pairs, save_figure

pytestmark = pytest.mark.usefixtures("language", "encoder")
BASE = "The council approved the plan"
FALSE_POSITIVES = [
    ("a_says_more", f"{BASE}, although 3 members did not come.", f"{BASE}."),
    ("b_says_more", f"{BASE}.", f"{BASE} after a long and bitter debate."),
    ("each_adds", f"{BASE}, and work will start soon.", f"Despite loud protests from farmers, {BASE.lower()}."),
    ("opposite", "Turn the fan on.", "Turn the fan off."),
    ("opposite", "Turn the lamp on.", "Turn the lamp off."),
    ("quantity", "Order two red boxes.", "Order six red boxes."),
    ("unrelated", "Owls hunt at night.", "The senate raised the tax on steel."),
    ("none", "She began the essay.", "She started the essay."),
]
FALSE_NEGATIVES = [
    ("synonyms", "The doctor bought a car.", "The physician purchased a car."),
    ("order", "On Monday we left the town.", "We left the town on Monday."),
    ("form", "It weighs 2 kg.", "It weighs 2000 g."),
    ("length", "The shop is shut.", "I am sorry to have to say that the shop is shut."),
]


def frame(label="label", yes=1, no=0):
    rows = [(a, b, no, 0.9) for _, a, b in FALSE_POSITIVES] + [(a, b, yes, 0.1) for _, a, b in FALSE_NEGATIVES]
    return pd.DataFrame([*rows, ("It is big.", "It is large.", yes, 0.9)], columns=["a", "b", label, "mine"])


def test_each_error_has_one_cause():
    found = errors(frame(), "mine", scores="mine", threshold=0.5)
    assert found["cause"].tolist() == [cause for cause, _, _ in FALSE_POSITIVES + FALSE_NEGATIVES]


def cause_of(a, b, label="no"):
    given = pd.DataFrame({"a": [a], "b": [b], "label": [label], "mine": [0.9]})
    return errors(given, "mine", scores="mine", threshold=0.5).iloc[0]


@pytest.mark.parametrize(
    ("a", "b", "cause", "words"),
    [
        ("Sam, a baker aged 41, lost the vote.", "Sam lost the vote, with 12 percent.", "each_adds", None),
        (
            "Bob Hill opened the shop and hired a cook.",
            "Robert Hill opened the shop.",
            "a_says_more",
            "and hired a cook",
        ),
        ("The fort fell on May 3rd.", "The fort fell on 3 May 1811, after a long siege.", "b_says_more", None),
        ("Shares rose 2.9 percent after the merger.", "Shares rose 2.86 percent.", "a_says_more", "after the merger"),
        (
            "The flood, the worst in living memory, covered 91,000 acres of farmland.",
            "Officials in the capital said that water stood on 78,000 acres.",
            "quantity",
            "91,000 acres ↔ 78,000 acres",
        ),
    ],
)
def test_a_conflict_is_named_only_where_both_speak_of_one_thing(default_models, a, b, cause, words):
    found = cause_of(a, b)
    assert found["cause"] == cause and found["words"] == (words or found["words"])


def test_a_claim_that_is_not_implied_has_a_cause_though_it_has_no_word_of_its_own(default_models):
    assert cause_of("Acme is owned by Bolt.", "Acme owns Bolt.", "not_entailment")["cause"] != "none"


def test_a_veto_stops_every_pair_that_has_its_cause(sentsim, tmp_path):
    frame().to_csv(tmp_path / "pairs.csv", index=False)
    command = ["errors", tmp_path / "pairs.csv", "--scores", "mine", "--threshold", 0.5, "--format", "csv"]
    fixed = csv.DictReader(sentsim(*command, "--veto-kind", "quantity", "--veto-kind", "extra")[1].splitlines())
    assert [row["cause"] for row in fixed] == ["a_says_more", "b_says_more", "each_adds", "quantity"]


def test_the_causes_add_up_commonest_first(tmp_path):
    table = causes(frame(), ["mine", "jaccard"], scores="mine", threshold=0.5)
    mine = table.frame[table.frame["measure"] == "mine"]
    assert (mine["false_positives"].sum(), mine["true_positives"].sum()) == (8, 1)
    first, interval = table.rows[0], binomtest(2, 8).proportion_ci(method="wilson")
    assert (first["cause"], first["false_positives"], first["words"]) == ("opposite", 2, "")
    assert (first["false_positives_low"], first["false_positives_high"]) == pytest.approx(tuple(interval), abs=1e-4)
    save_figure(table, tmp_path / "causes.svg")
    assert "Opposite (n = 2)" in (tmp_path / "causes.svg").read_text(encoding="utf-8")
    with pytest.raises(SentSimError, match="png"):
        save_figure(table, tmp_path / "causes.pdf")


def test_on_a_directed_set_only_what_b_adds_is_a_cause():
    found = errors(frame(yes="entailment", no="not_entailment"), "mine", scores="mine", threshold=0.5, kind="fp")
    assert found["cause"].tolist()[:3] == ["none", "b_says_more", "b_says_more"]


@pytest.fixture
def two_models(tmp_path):
    """Both are right on billing. On shipping, `weak` accepts 12 of 20 wrongly, and on returns 1 of 2."""
    wrong = {"billing": [0] * 20, "returns": [1, 0], "shipping": [1] * 12 + [0] * 8}
    rows = [
        (f"Is {topic} item {number} here?", "Where is it?", 0, topic, 0.1, 0.1 + 0.8 * is_wrong)
        for topic, of_topic in wrong.items()
        for number, is_wrong in enumerate(of_topic)
    ]
    pd.DataFrame(rows, columns=["a", "b", "label", "topic", "good", "weak"]).to_csv(tmp_path / "two.csv", index=False)
    return tmp_path / "two.csv"


def test_the_largest_reliable_gap_comes_first(two_models):
    data = read_pairs(two_models, scores=["good", "weak"])
    table = evaluate(data, measures=["good", "weak"], threshold=0.5, by="topic")
    weak = [(row["slice"], row["n"], row["fp"], row["reliable"]) for row in table.rows if row["measure"] == "weak"]
    assert weak == [("shipping", 20, 12, True), ("returns", 2, 1, False), ("billing", 20, 0, False)]
    assert table.rows[0]["p_gap"] == pytest.approx(3 * 2 * 0.5**12)
    assert "60.0 points ahead" in table.summary
    with pytest.raises(SentSimError, match="topic"):
        evaluate(data, measures=["good"], by="topik")


def test_a_requirement_holds_for_each_slice(sentsim, two_models, tmp_path):
    command = [
        "evaluate",
        two_models,
        "--scores",
        "weak",
        "-m",
        "weak",
        "--threshold",
        0.5,
        "--require",
        "accuracy>0.6",
    ]
    assert sentsim(*command)[0] == 0
    code, text, messages = sentsim(*command, "--by", "topic", "--format", "csv", "--figure", tmp_path / "slices.png")
    assert code == 1 and "for weak on “shipping” it is 0.4" in messages
    assert len(list(csv.DictReader(text.splitlines()))) == 3
    assert (tmp_path / "slices.png").read_bytes().startswith(b"\x89PNG")


def test_the_causes_of_a_slice(sentsim, two_models):
    command = ["errors", two_models, "--scores", "weak", "--threshold", "weak=0.5,bleu=0.3", "--summary"]
    for name, wrong in (("shipping", 12), ("returns", 1)):
        _, text, _ = sentsim(*command, "--by", "topic", "--slice", name, "--format", "csv")
        rows = list(csv.DictReader(text.splitlines()))
        assert sum(int(row["false_positives"]) for row in rows) == wrong
        assert f"--slice={name}" in rows[0]["command"] and "bleu" not in rows[0]["command"]
    code, _, messages = sentsim(*command, "--veto-kind", "roles")
    assert code == 2 and "Leave it out" in messages


def test_the_round_trip_of_a_behavioural_test(sentsim, tmp_path):
    (tmp_path / "mine.txt").write_text("\n".join(f"The shop sold {count} boxes on Monday." for count in range(12, 52)))
    code, _, messages = sentsim("blind-spots", tmp_path / "mine.txt", "-o", tmp_path / "edited.csv")
    pairs = pd.read_csv(tmp_path / "edited.csv")
    assert code == 0 and list(pairs) == ["a", "b", "label", "edit"] and "switch (0)" in messages
    assert "negate (" not in messages and set(pairs[pairs["label"] == 1]["edit"]) == {"shuffle"}
    pairs.assign(mine=pairs["edit"].isin(["negate", "shuffle"]) * 0.9).to_csv(tmp_path / "scored.csv", index=False)
    table = evaluate(read_pairs(tmp_path / "scored.csv", scores="mine"), measures="mine", threshold=0.5, by="edit")
    assert [(row["slice"], row["fp"]) for row in table.rows if row["error_rate"]] == [("negate", 40)]
