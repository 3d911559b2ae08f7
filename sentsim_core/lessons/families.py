"""Every family of measures against every kind of difference, on everyday pairs."""

import csv
import random
from collections.abc import Iterable
from functools import cache

import numpy as np
import pandas as pd

from sentsim_core.corpus.corpus import REFERENCE
from sentsim_core.datasets.dataset import Dataset, Example
from sentsim_core.differences.kinds import HARMLESS, MATTERING
from sentsim_core.measures.definition import Measure
from sentsim_core.scoring.runner import QUIET, Runner
from sentsim_core.settings import Settings
from sentsim_core.stats.metrics import is_similar
from sentsim_core.storage import paths
from sentsim_core.tables.exports import Table

PAIRS_OF_A_KIND = 20
_METHOD = (
    f"Each kind has a seeded draw of {PAIRS_OF_A_KIND} model-labelled pairs, so a cell can be off by 20 points. "
    "A family's figure is the mean of its measures, each at its default threshold."
)


@cache
def everyday_pairs() -> Dataset:
    with paths.data_file("differences.tsv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    examples: list[Example] = []
    for kind in (*MATTERING, *HARMLESS):
        of_this_kind = [row for row in rows if row["kind"] == kind]
        for row in random.Random(0).sample(of_this_kind, PAIRS_OF_A_KIND):
            examples.append(Example(str(len(examples)), row["a"], row["b"], kind in HARMLESS, group=kind))
    return Dataset("everyday pairs", "everyday pairs", tuple(examples), may_be_stored=True)


def wrong_verdicts(settings: Settings, measures: Iterable[Measure], runner: Runner = QUIET) -> Table:
    """A row for each family and kind: the share of its pairs that the family's measures judge wrongly."""
    pairs = everyday_pairs()
    scored = runner.run(pairs, settings, measures, REFERENCE)
    kinds = np.array([one.group for one in pairs.examples])
    rows = []
    for measure in scored.measures.values():
        is_wrong = is_similar(scored.scores[measure.id], measure.threshold) != (pairs.labels == 1)
        for kind in (*MATTERING, *HARMLESS):
            rows.append({"family": measure.family, "kind": kind, "wrong": is_wrong[kinds == kind].mean()})
    headings = {"family": "Family", "kind": "Kind of difference", "wrong": "Judged wrongly"}
    frame = pd.DataFrame(rows, columns=list(headings)).groupby(["family", "kind"], sort=False).mean().reset_index()
    title = "How often each family is fooled"
    return Table(title, frame, headings, scored.scorer.signature, notes=[_METHOD], failures=scored.failure_messages)
