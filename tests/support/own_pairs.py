"""Model-labelled pairs with the cosine that a user's own model might give them."""

import csv
from functools import cache
from pathlib import Path

import pandas as pd

from sentsim_core import Scorer

TUNING = Path(__file__).parents[2] / "data" / "differences.tsv"


@cache
def with_cosines():
    frame = pd.read_csv(TUNING, sep="\t", quoting=csv.QUOTE_NONE)[["a", "b", "label"]].sample(240, random_state=0)
    return frame.assign(cosine=Scorer(measures=["embedding"]).score(zip(frame.a, frame.b, strict=True))["embedding"])
