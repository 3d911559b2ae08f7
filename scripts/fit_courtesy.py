"""Fits `data/profiles/courtesy.json`, which tells a courtesy from a claim, to model-labelled sentences.

Some of STS-B's training sentences stand for claims of other kinds.
"""

import csv
import json
import re
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from sentsim_core import load_dataset
from sentsim_core.differences.parts.courtesy import features, may_be_one

ROOT = Path(__file__).parent.parent
PAIRS = ROOT / "benchmarks" / "pairs"
PENALTY, FOLDS = 0.03, 10
MARGIN = 0.3
"""In log odds. To pass over a claim is worse than to check a courtesy."""


def rows(name):
    with (PAIRS / name).open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def fit(vectors, labels):
    def loss(weights):
        logits = vectors @ weights
        value = np.sum(np.logaddexp(0, logits) - labels * logits) + PENALTY * weights @ weights / 2
        return value, vectors.T @ (expit(logits) - labels) + PENALTY * weights

    weights = minimize(loss, np.zeros(vectors.shape[1]), jac=True, method="L-BFGS-B").x
    weights[-1] -= MARGIN / vectors[0, -1]
    return weights


if __name__ == "__main__":
    labelled = {row["a"]: False for name in ("reworded-tuning.tsv", "twins-tuning.tsv") for row in rows(name)}
    for name in ("answers-tuning.jsonl", "paragraphs-tuning.jsonl"):
        references = (json.loads(line)["a"] for line in (PAIRS / name).read_text(encoding="utf-8").splitlines())
        labelled |= {part: False for text in references for part in re.split(r"(?<=\.) |\n", text) if " " in part}
    labelled |= {example.a: False for example in load_dataset("stsb:train").examples[::4]}
    labelled |= {row["sentence"]: row["courtesy"] == "1" for row in rows("courtesy-tuning.tsv")}
    sentences = [sentence for sentence in labelled if not sentence.endswith(":")]
    labels = np.array([labelled[sentence] for sentence in sentences])
    both = np.array(list(map(features, sentences)), float)
    vectors, folds, said = both[:, 0], np.arange(len(labels)) % FOLDS, np.zeros(len(labels), bool)
    for fold in range(FOLDS):
        said[folds == fold] = (both[folds == fold] @ fit(vectors[folds != fold], labels[folds != fold])).min(axis=1) > 0
    said &= np.array(list(map(may_be_one, sentences)))
    accuracy = {"courtesies found": said[labels].mean(), "claims passed over": said[~labels].mean()}
    fitted = {"cross-validated": accuracy, "weights": fit(vectors, labels).round(3).tolist()}
    (ROOT / "data" / "profiles" / "courtesy.json").write_text(json.dumps(fitted) + "\n")
    print(accuracy, *(one for one, wrong in zip(sentences, said & ~labels, strict=True) if wrong), sep="\n")
