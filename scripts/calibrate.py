"""Writes data/calibration.json, from MSRP's training split alone."""

import json
import random
import re

import numpy as np

from sentsim_core import Scorer, Settings, load_dataset
from sentsim_core.evaluation import metrics, thresholds
from sentsim_core.measures.calibration import THRESHOLDS
from sentsim_core.storage import paths

STEP = 0.05


def best_threshold(scores, gold):
    return round(round(thresholds.tune(scores, gold) / STEP) * STEP, 2)


def liu_mix(msrp, gold):
    """The share of meaning, against word order, that is most accurate at its own best threshold."""
    parts = Scorer(Settings(word_method="liu"), measures=["sem", "word_order"]).score(msrp)
    mixed = {round(mix, 2): mix * parts["sem"] + (1 - mix) * parts["word_order"] for mix in np.arange(0, 1.01, STEP)}

    def accuracy(mix):
        return (metrics.is_similar(mixed[mix], best_threshold(mixed[mix], gold)) == gold).mean()

    mix = max(mixed, key=accuracy)
    return mix, mixed[mix]


def percentiles(scores):
    return np.percentile(scores, range(101)).round(3).tolist()


def main():
    msrp = load_dataset("msrp:train")
    gold = msrp.labels == 1
    placed = ["embedding", "bertscore"]
    scores = Scorer(measures=[*THRESHOLDS, *placed]).score(msrp)
    mix, scores["liu2008"] = liu_mix(msrp, gold)
    firsts, seconds = map(list, zip(*random.Random(0).sample(list(msrp), 1000), strict=True))
    unrelated = Scorer(measures=placed).score(zip(firsts, seconds[1:] + seconds[:1], strict=True))
    figures = {
        "thresholds": {name: best_threshold(scores[name], gold) for name in THRESHOLDS},
        "liu2008_mix": mix,
        "typical": {
            name: {"unrelated pairs": percentiles(unrelated[name]), "paraphrases": percentiles(scores[name][gold])}
            for name in placed
        },
    }
    text = re.sub(r"\[[^]]*]", lambda found: json.dumps(json.loads(found[0])), json.dumps(figures, indent=1))
    paths.data_file("calibration.json").write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
