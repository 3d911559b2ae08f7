import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from sentsim_core import Scorer, SentSimError, Settings, compare, evaluate, load_dataset
from sentsim_core.measures import registry
from sentsim_core.measures.learned import features, model
from sentsim_core.storage import paths

pytestmark = pytest.mark.usefixtures("language")

SHIPPED = sorted(paths.data_file("models").glob("*.json"))
SWAP = ("The dog chased the postman.", "The postman chased the dog.")


@pytest.mark.parametrize("path", SHIPPED, ids=lambda path: path.stem)
def test_a_shipped_model_is_small_and_keeps_its_signs(path):
    shipped = model.loads(path.read_bytes())
    assert len(shipped.curves) <= 30 and shipped.dumps() == path.read_text(encoding="utf-8")
    for name, curve in shipped.curves.items():
        assert (np.diff(curve.adds) * features.FEATURES[name].sign >= 0).all()


def test_format_1_opens_whole():
    # By hand: 0.5, plus 0.55 for sharing 4 words of 5, less 2 for the negation.
    stored = Path(__file__).parents[1] / "stored/model-1.json"
    assert compare("I can log in.", "I can log in not.", measures=[str(stored)]).scores["tiny"] == pytest.approx(
        1 / (1 + np.exp(0.95))
    )


def test_the_features_of_format_1_mean_what_they_did():
    """The stored values are what the release's models were fitted to. Every feature varies among the pairs."""
    stored = pd.read_csv(Path(__file__).parents[1] / "stored/features-1.csv", index_col="feature")
    pairs = [compare(*both.split(" / ")).pair for both in stored.columns]
    assert (stored.nunique(axis=1) > 1).all()
    for name, values in stored.iterrows():
        assert [features.observe(name, pair).value for pair in pairs] == pytest.approx(list(values), rel=0.02), name


@pytest.mark.parametrize(
    "change",
    [
        {"version": 3},
        {"curves": {"nothing": {"values": [0], "adds": [0]}}},
        {"intercept": "x"},
        {"trained_on": None},
        {"title": 3},
    ],
)
def test_a_bad_model_file_gets_a_message(change):
    with pytest.raises(SentSimError, match="sentsim train"):
        model.loads(json.dumps(json.loads(SHIPPED[0].read_bytes()) | change).encode())


def test_features_by_hand():
    pair = compare(*SWAP).pair
    seen = {name: features.observe(name, pair) for name in features.FEATURES}
    assert [seen[name].value for name in ("words:a", "bigrams:a", "in_order:min", "roles", "turned")] == [
        1,
        0.75,
        0.6,
        1,
        2,
    ]
    assert [token.word for token in seen["turned"].a] == ["dog", "postman"]
    general = compare("A poodle barked.", "A dog barked.").pair
    assert features.observe("implied:b", general).value == 1 > features.observe("implied:a", general).value


def test_added_content_is_told_from_replaced_content():
    pair = compare("The mayor opened a bridge in Leeds yesterday.", "The mayor opened a tunnel in Leeds.").pair
    assert [token.word for token in features.observe("added:a", pair).a] == ["yesterday"]
    assert [features.observe(name, pair).value for name in ("added:b", "ends:a", "ends:b")] == [0, 1, 0]
    # Two words changed sides, and two words are new: 2 / (1 + 2).
    reworded = compare("The dog chased the postman.", "The angry postman chased the brown dog.").pair
    assert features.observe("turned_alone", reworded).value == pytest.approx(2 / 3)


@pytest.mark.parametrize(
    ("feature", "a", "b", "words"),
    [
        ("heads", "She sold a red car and a blue van.", "She sold a blue car and a red van.", ["red", "blue"]),
        ("governors_traded", "He flew from Paris to Rome.", "He flew from Rome to Paris.", ["paris", "rome"]),
        ("governors_traded", "He flew from Paris to Rome.", "He flew to Rome from Paris.", []),
        ("moved_whole", "In 1990 the plant closed.", "The plant closed in 1990.", ["1990"]),
        ("reordered", "It opened on 5 May 1903.", "It opened on May 5 1903.", []),
        ("reordered", "They sell apples and pears.", "They sell pears and apples.", []),
        ("split_names", "We saw Ann Lee talk to Tom Day.", "We saw Tom Lee talk to Ann Day.", ["ann", "tom"]),
    ],
)
def test_harmless_and_harmful_changes_of_order(feature, a, b, words):
    assert [token.word for token in features.observe(feature, compare(a, b).pair).a] == words


def test_a_model_pins_its_settings_and_corpus():
    other = Scorer(
        Settings(preset="paper", first_sense=True, theta=0.9), measures=registry.learned(), corpus=load_dataset("rte3")
    )
    pair = ("A doctor bought a large car.", "The nurse purchased a big truck.")
    assert other.compare(*pair).scores == Scorer(measures=registry.learned()).compare(*pair).scores
    assert compare(*SWAP, measures=["learned_paraphrase"]).scores["learned_paraphrase"] < 0.5


def test_results_on_training_data_are_marked():
    assert evaluate("rte2:train", measures=["learned_entailment"])["learned_entailment"]["name"].endswith("†")
    assert not evaluate("examples", measures=["learned_entailment"])["learned_entailment"]["trained_on_this"]
    assert "msrp" in registry.from_environment().find("learned_similarity").trained_on


def test_learned_paraphrase_beats_the_papers_best(benchmark):
    row = evaluate(benchmark("msrp"), measures=["learned_paraphrase"])["learned_paraphrase"]
    assert row["accuracy"] > 0.736


@pytest.mark.parametrize(
    ("a", "opposite", "rewording"),
    [
        ("The door is locked.", "The door is unlocked.", "The door has been locked."),
        ("The soup is very hot.", "The soup is very cold.", "The soup is really hot."),
    ],
)
def test_learned_aligned_tells_an_opposite_from_a_rewording(a, opposite, rewording):
    scores = Scorer(measures=["learned_aligned"]).score([(a, opposite), (a, rewording)])["learned_aligned"]
    assert scores[0] < 0.5 < scores[1]
