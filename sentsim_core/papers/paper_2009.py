"""The 2009 paper's tables beside ours, always under the paper preset."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd

from sentsim_core.datasets import catalogue
from sentsim_core.evaluation.policy import Policy
from sentsim_core.evaluation.verdicts import judge
from sentsim_core.exceptions import unknown
from sentsim_core.measures import registry
from sentsim_core.measures.baselines import LIU
from sentsim_core.papers import aspect_tuning, paper_2008, published
from sentsim_core.papers.aspect_tuning import GridPoint
from sentsim_core.scoring.runner import QUIET, Runner
from sentsim_core.scoring.scorer import Scorer
from sentsim_core.stats.metrics import is_similar
from sentsim_core.tables.exports import Table
from sentsim_core.text.sentence import ASPECTS

PARTS = ("training", "results", "samples")
_TITLES = {measure.id: measure.title for measure in (*registry.CLASSICAL, LIU)}
_SCORES = (*ASPECTS, "aspects")


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class WeightSearch(Table):
    trials: Sequence[GridPoint]
    """Every setting, the best first. There are none without MSRP."""


def training(runner: Runner = QUIET) -> WeightSearch:
    """Table 2."""
    scored = published.paper_run("msrp:train", list(ASPECTS), runner)
    settings = aspect_tuning.search(scored) if scored else []
    ours = {(trial.a, trial.b, trial.c, trial.eta): trial.f1 for trial in settings}
    theirs = {tuple(row[:4]): row[4] for row in published.figures()["paper_2009"]["table2"]}
    rows = [
        {
            "whose": whose,
            **dict(zip(("a", "b", "c", "eta"), key, strict=True)),
            "f1_published": theirs.get(key),
            "f1": ours.get(key),
            "f1_gap": published.gap(ours.get(key), theirs[key]) if key in theirs else None,
            "rank": 1 + sum(f1 > ours[key] for f1 in ours.values()) if ours else None,
        }
        for whose, keys in (("the paper's best", list(theirs)), ("our best", list(ours)[:5]))
        for key in keys
    ]
    headings = {
        "whose": "Setting",
        "a": "a",
        "b": "b",
        "c": "c",
        "eta": "η",
        "f1_published": "F1, paper",
        "f1": "F1, ours",
        "f1_gap": "Gap",
        "rank": "Our rank",
    }
    note = f"The optimum is flat: {aspect_tuning.flatness(settings)}" if scored else published.missing_note("msrp")
    return WeightSearch(
        "2009, Table 2: weights on MSRP train",
        pd.DataFrame(rows),
        headings,
        published.signature(scored),
        published.command("2009", "training"),
        [note],
        trials=settings,
    )


def results(runner: Runner = QUIET) -> Table:
    """Table 3."""
    scored = published.paper_run("msrp", ["pmi", "li2006", "liu2008", "aspects"], runner)
    verdicts = judge(scored, Policy()) if scored else {}
    metrics = ("precision", "recall", "f1", "accuracy")
    rows = []
    for name, figures in published.figures()["paper_2009"]["table3"].items():
        row: dict[str, Any] = {"measure": name, "title": _TITLES[name]}
        for metric, theirs in zip(metrics, figures, strict=True):
            ours = verdicts[name].counts.get(metric) if name in verdicts else None
            row |= {f"{metric}_published": theirs, metric: ours, f"{metric}_gap": published.gap(ours, theirs)}
        rows.append(row)
    notes = [
        "No reading of the aspects that we tried reaches the published F-measure, even when tuned on the test split.",
        "pmi counts co-occurrence in WordNet's glosses and the reference corpus; the original counted web pages.",
        "Neither paper defines Liu's sentence measure, so liu2008 is our reconstruction, tuned on the training split.",
    ]
    return published.BesideOurs(
        "2009, Table 3: MSRP test",
        pd.DataFrame(rows),
        paper_2008.headings(*metrics),
        published.signature(scored),
        published.command("2009", "results"),
        notes if scored else [published.missing_note("msrp")],
        metric="f1",
    )


def samples() -> Table:
    """Table 4. Each row has the pair's sentences if MSRP is here."""
    present = catalogue.is_present("msrp")
    examples = {one.id: one for one in catalogue.load_dataset("msrp").examples} if present else {}
    scorer = Scorer(published.PAPER, measures=_SCORES)
    eta = scorer.measures[-1].threshold
    rows, agreed = [], 0
    for number, (ids, (label, *figures)) in enumerate(published.figures()["paper_2009"]["table4"].items(), 1):
        example = examples.get(ids)
        scores = scorer.compare(example.a, example.b).scores if example else {}
        row: dict[str, Any] = {"sample": number, "id": ids, "label": label}
        for name, theirs in zip(_SCORES, figures, strict=True):
            row |= {f"{name}_published": theirs, name: scores.get(name)}
        rows.append(row)
        if scores and is_similar(scores["aspects"], eta) == is_similar(figures[-1], eta):
            agreed += 1
    headings = {"sample": "Sample", "id": "MSRP ids", "label": "Label"}
    headings |= {
        name + side: f"{name.capitalize()}, {who}"
        for name in _SCORES
        for side, who in (("_published", "paper"), ("", "ours"))
    }
    note = (
        f"Our verdict is the paper's on {agreed} of {len(rows)}. The paper's chunker differs from ours: it takes "
        "“Iraqi” and “northern” for objects, where we take them for properties."
    )
    return Table(
        "2009, Table 4: eight samples",
        pd.DataFrame(rows),
        headings,
        scorer.signature,
        published.command("2009", "samples"),
        [note if present else published.missing_note("msrp")],
    )


def part(name: str, runner: Runner = QUIET) -> Table:
    if name not in PARTS:
        raise unknown("table of the 2009 paper", name, PARTS)
    if name == "training":
        return training(runner)
    return results(runner) if name == "results" else samples()
