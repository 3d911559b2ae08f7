"""Bounds on the verdict, with the default models, on model-labelled tuning pairs."""

import csv
from pathlib import Path

import numpy as np
import pytest

from sentsim_core import Scorer, diff

pytestmark = pytest.mark.usefixtures("default_models")
TUNING = Path(__file__).parents[2] / "benchmarks/pairs/reworded-tuning.tsv"


def test_a_difference_inside_a_rewording_is_found():
    lines = TUNING.read_text(encoding="utf-8").splitlines()
    rows = list(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE))
    rows = [row for label in "01" for row in [row for row in rows if row["label"] == label][::2]]
    gold = np.array([row["label"] == "1" for row in rows])
    same = Scorer(measures=["meaning"]).score((row["a"], row["b"]) for row in rows)["meaning"] > 0.5
    assert len(rows) == 150
    assert (same == gold).mean() >= 0.95
    assert (same & ~gold).sum() <= 4


@pytest.mark.parametrize(
    ("a", "b", "is_the_same"),
    [
        ("Can I pay by card?", "Can I get paid by card?", False),
        ("Can tutors pay in cash?", "Can tutors get paid in cash?", False),
        ("How do I change my nickname?", "How do I reset my passcode?", False),
        ("The guide is bored.", "The guide is boring.", False),
        ("Has my booking been cancelled?", "Cancel my booking.", False),
        ("How do I sign in?", "How do I log in?", True),
        ("The parcel was shipped today.", "The parcel shipped today.", True),
        ("The bank charged me twice.", "I was charged twice by the bank.", True),
    ],
)
def test_a_small_change_is_the_same_only_if_it_is_harmless(a, b, is_the_same):
    assert diff(a, b).same == is_the_same
