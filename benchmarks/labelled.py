"""The pairs that the verdict is fitted to and judged on."""

import csv
from pathlib import Path

from sentsim_core import load_dataset
from sentsim_core.datasets.dataset import Example

PAIRS = Path(__file__).parent / "pairs"


def rows_of(path):
    return list(csv.DictReader(path.read_text(encoding="utf-8").splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE))


def public(split):
    """Labelled by people. Of STS-B, a grade of 4.5 or more stands against one from 2 to 3.2."""
    sets = {name: list(load_dataset(f"{name}:{split}").examples) for name in ("msrp", "paws", "stsb")}
    clear = (example for example in sets["stsb"] if example.grade >= 4.5 or 2 <= example.grade <= 3.2)
    return sets | {"stsb": [example._replace(label=example.grade >= 4.5) for example in clear]}


def by_a_model(ending=""):
    """Model-labelled. The sets for tuning end in "-tuning". An example's group is its relation, if the set has one."""

    def example(row):
        label = row.get("relation") or row["label"]
        return Example("", row["a"], row["b"], label in ("1", "same"), group=row.get("relation", ""))

    names = ("reworded", "relations", "twins")
    return {name: list(map(example, rows_of(PAIRS / f"{name}{ending}.tsv"))) for name in names}
