"""Writes data/verdict.json, from training splits alone. `make models` runs it."""

import json
import random
import sys
from pathlib import Path

import etpc
from sklearn.linear_model import LogisticRegression

from sentsim_core import Scorer, load_dataset
from sentsim_core.differences import marks, relation, verdict
from sentsim_core.differences.entailment import BothWays
from sentsim_core.differences.rules import apply_rules
from sentsim_core.measures import meaning
from sentsim_core.scoring.workers import batches, tune_process
from sentsim_core.storage import paths
from sentsim_core.text.tagger import tag_all

PAIRS_OF_A_SET = 1200


def read(examples):
    """Each example that the model is asked about, with its pair, the rules' findings and the model's answers."""
    scorer = Scorer()
    for batch in batches(examples, 100):
        tagged = tag_all([text for one in batch for text in (one.a, one.b)])
        pairs = [scorer.pair(a, b) for a, b in zip(tagged[::2], tagged[1::2], strict=True)]
        meaning.warm(pairs)
        for example, pair in zip(batch, pairs, strict=True):
            if asked := verdict.questions(pair):
                yield (
                    example,
                    pair,
                    apply_rules(verdict.plain_pair(pair)),
                    BothWays(*pair.entailment.predict(asked[:2])),
                )


def fit(rows, labels):
    model = LogisticRegression(C=10, fit_intercept=False, max_iter=2000)
    model.fit([list(row.values()) for row in rows], labels)
    return dict(zip(rows[0], model.coef_[0].round(3).tolist(), strict=True))


def marking(datasets):
    rows, labels = [], []
    for example, pair, found, both in read(one for one in etpc.load(datasets, "train") if one.has_words):
        for side in (0, 1):
            for token, features in marks.word_features(found, side, both.implied[side]).items():
                rows.append(features)
                labels.append(example.is_marked(side ^ verdict.is_swapped(pair), token))
    return fit(rows, labels)


def likeness():
    """Each set has an intercept of its own while fitting, since each draws its line elsewhere. Their mean is kept."""
    sets = {name: load_dataset(f"{name}:train").examples for name in ("msrp", "paws", "stsb")}
    sets["stsb"] = [one for one in sets["stsb"] if one.grade >= 4.5 or 2 <= one.grade <= 3.2]
    rows, labels = [], []
    for name, examples in sets.items():
        for example, _, found, both in read(random.Random(0).sample(examples, PAIRS_OF_A_SET)):
            features = relation.likeness_features(found, both)
            del features["always"]
            rows.append({other: other == name for other in sets} | features)
            labels.append(example.label)
    fitted = fit(rows, labels)
    return {"always": round(sum(fitted.pop(name) for name in sets) / len(sets), 3)} | fitted


if __name__ == "__main__":
    tune_process()
    fitted = {"marks": marking(Path(sys.argv[1])), "likeness": likeness()}
    paths.data_file("verdict.json").write_text(json.dumps(fitted, indent=1) + "\n", encoding="utf-8")
