"""Fits `data/leftovers.json` on the model-labelled pairs of `data/differences.tsv`."""

import csv
import json
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.optimize import minimize
from scipy.special import expit

from sentsim_core import compare
from sentsim_core.differences.leftovers import Leftover
from sentsim_core.differences.reading.items import tokens_of
from sentsim_core.differences.survey import survey

ROOT = Path(__file__).parent.parent
PENALTY = 0.3


def labelled() -> Iterator[tuple[Leftover, bool]]:
    """A leftover with the marked word matters, and one in a pair that means the same does not."""
    with (ROOT / "data/differences.tsv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            for leftover in survey(compare(row["a"], row["b"], measures=["jaccard"]).pair).leftovers:
                words = {token.text for token in (*tokens_of(leftover.a), *tokens_of(leftover.b))}
                is_marked = row["marked"] in words
                if row["label"] == "1" or is_marked:
                    yield leftover, is_marked


def fit(examples: list[tuple[Leftover, bool]]) -> dict[str, float]:
    signs = pd.DataFrame([leftover.signs for leftover, _ in examples]).astype(float)
    values, matters = signs.to_numpy(), np.array([label for _, label in examples])

    def loss(weights):
        logits = values @ weights
        cost = np.logaddexp(0, logits).sum() - logits @ matters + PENALTY / 2 * weights @ weights
        return cost, values.T @ (expit(logits) - matters) + PENALTY * weights

    weights = minimize(loss, np.zeros(values.shape[1]), jac=True).x
    return {name: round(float(weight), 2) for name, weight in zip(signs.columns, weights, strict=True)}


if __name__ == "__main__":
    found = list(labelled())
    fitted = {kind: fit([one for one in found if one[0].kind == kind]) for kind in ("other", "extra")}
    (ROOT / "data/leftovers.json").write_text(json.dumps(fitted, indent=1) + "\n")
