from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from sentsim_core import Scorer, Settings, read_pairs
from sentsim_core.datasets.dataset import Dataset, Example
from sentsim_core.evaluation import advice
from sentsim_core.evaluation.sampling import MEASURE, Sample
from sentsim_core.measures import registry
from sentsim_core.scoring.run import Run
from sentsim_core.scoring.runner import QUIET

pytestmark = pytest.mark.usefixtures("language")


def test_warnings():
    foreign, unknown = advice.weaknesses([("Das Wetter ist schön.", "Der Zug ist nicht hier.")])
    assert "English" in foreign and "zug" in unknown
    assert not advice.weaknesses([("The weather is fine.", "The train is late.")])


def simulated(size=20_000):
    """A pair with score s is similar with chance s, and s has density 2(1 − s). Above t, precision is (1 + 2t) ÷ 3."""
    draw = np.random.default_rng(3)
    scores = 1 - np.sqrt(draw.random(size))
    examples = tuple(Example(str(n), f"a{n}", "b", bool(gold)) for n, gold in enumerate(draw.random(size) < scores))
    return Run(
        Dataset("x", "x", examples),
        Scorer(measures=[MEASURE, "sem"]),
        {MEASURE: scores, "sem": draw.random(size)},
        {},
    )


def test_a_precision_target_and_its_bands():
    scored = simulated()
    adviser = advice.Adviser.of(scored)
    choice = adviser.recommend(0.8)
    assert choice.measure.id == MEASURE and choice.answer.startswith("Use")
    assert 0.69 < choice.threshold < 0.8
    assert choice.advice.precision.low < (1 + 2 * choice.threshold) / 3 < choice.advice.precision.high
    bands = advice.bands(scored, advice.Rule(choice.measure, 0.2, 0.7), adviser.labels)
    assert [band.pairs / 20_000 for band in bands] == pytest.approx([0.09, 0.55, 0.36], abs=0.01)
    hopeless = adviser.recommend(0.98, "sem")
    assert "cannot be had with Best match" in hopeless.answer and hopeless.threshold is None


def test_a_sample_is_weighted_back_to_the_whole():
    scored = simulated()
    sample = Sample(scored)
    blank = replace(scored.dataset, examples=tuple(one._replace(label=None) for one in scored.dataset.examples))

    def after(count):
        labels = {row: scored.dataset.examples[row].label for row in sample.order[:count]}
        return replace(scored, dataset=blank.with_labels(labels))

    assert sample.progress(blank) == (0, 20)
    labels = after(1000).weighted_labels(sample.weights(after(1000).dataset))
    share = labels.share(labels.gold, np.ones(1000, dtype=bool))
    assert share.low < 1 / 3 < share.high < labels.gold.mean()
    assert sample.next_row(after(1000).dataset, set()) == sample.order[1000]


def test_the_advice_on_own_scores_is_the_same_whether_or_not_they_were_chosen():
    """Thirty pairs show that one column ranks well, but would not show it for the best of many measures."""
    gold = [0] * 9 + [1] * 5 + [0] * 3 + [1] * 5 + [0] * 3 + [1] * 5
    rows = [(f"Box {n}.", f"Crate {n + 50}.", label, n / 30) for n, label in enumerate(gold)]
    dataset = read_pairs(pd.DataFrame(rows, columns=["a", "b", "label", "mine"]), scores="mine")
    adviser = advice.Adviser.of(QUIET.run(dataset, Settings(), [*dataset.own_measures, *registry.CLASSICAL[:7]]))
    assert adviser.recommend(0.5).threshold is not None
    assert adviser.recommend(0.5).answer == adviser.recommend(0.5, "mine").answer
