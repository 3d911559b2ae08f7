"""Guards that earlier releases trained, against the decisions that those releases gave on other pairs."""

import csv
from pathlib import Path

import pandas as pd
import pytest
from own_pairs import TUNING

from sentsim_core import Scorer, load_model, read_pairs

pytestmark = pytest.mark.usefixtures("encoder")
STORED = Path(__file__).parents[1] / "stored"


@pytest.mark.parametrize("data", ["tuning", "msrp"])
@pytest.mark.parametrize("release", ["b6c15e5", "7f67e95"])
def test_a_guard_keeps_nine_decisions_in_ten(benchmark, release, data):
    if data == "msrp":
        texts = pd.DataFrame(list(benchmark("msrp")), columns=["a", "b"])
    else:
        texts = pd.read_csv(TUNING, sep="\t", quoting=csv.QUOTE_NONE)[["a", "b"]]
    decided = pd.read_csv(STORED / f"guard-decisions-{data}.csv").join(texts, on="row")
    guard = load_model(STORED / f"guard-{release}-{data}.json").model
    pairs = read_pairs(decided[["a", "b", "cosine"]], scores="cosine")
    accepted = Scorer(measures=[guard.measure()]).score(pairs)[guard.id] > guard.threshold
    assert 0.4 < decided[release].mean() < 0.6
    assert (accepted == decided[release]).mean() >= 0.9
