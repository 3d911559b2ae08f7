"""Writes data/calibration.json, from the training splits of MSRP and BANKING77 alone. Name their folder."""

import json
import random
import re
import sys
from pathlib import Path

import numpy as np
import pandas as pd

from sentsim_core import Scorer, Settings, load_dataset
from sentsim_core.lists import duplicates
from sentsim_core.lists.text_list import open_list
from sentsim_core.measures import embeddings, registry
from sentsim_core.measures.calibration import THRESHOLDS
from sentsim_core.scoring.runner import QUIET
from sentsim_core.stats import metrics, thresholds
from sentsim_core.storage import paths
from sentsim_core.tables.inputs import ReadOptions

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


def list_thresholds(datasets):
    """For each measure, the threshold that accepts as many close pairs of a list as the cosine does at 0.9."""
    texts = pd.read_csv(datasets / "banking77/train.csv")["text"].drop_duplicates().sample(3000, random_state=0)
    close = duplicates.search(open_list(texts, ReadOptions()).items, embeddings.EMBEDDING, None, QUIET)
    pairs = [pair for pair, cosine in zip(close.pairs, close.cosines, strict=True) if cosine > 0.8]
    share = (close.cosines > 0.9).sum() / len(pairs)
    measures = [one for one in registry.from_environment().shown if one.id != "meaning"]
    scores = Scorer(measures=measures).score(pairs)
    # It is never looser than the threshold for pairs, and where many pairs have the top score it is just below that.
    return {
        one.id: round(float(np.quantile(scores[one.id], 1 - share).clip(one.threshold, 0.99)), 2) for one in measures
    }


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
        "list_thresholds": list_thresholds(Path(sys.argv[1])),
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
