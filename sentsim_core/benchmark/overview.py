"""Views across data sets and across measures, and the points behind one measure's charts."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from sentsim_core.benchmark import reports
from sentsim_core.benchmark.judging import Policy
from sentsim_core.evaluation import metrics, thresholds
from sentsim_core.progress import Progress, quiet
from sentsim_core.scoring.run import Run
from sentsim_core.tables.exports import Table

Points = list[dict[str, Any]]
BINS = 25
MOST_POINTS = 150


def across(runs: Sequence[Run], policy: Policy, progress: Progress = quiet) -> Table:
    """Every report's rows in one table."""
    made = [reports.report(scored, policy, progress) for scored in runs]
    rows = [{"data": one.dataset.title, **row} for one, report in zip(runs, made, strict=True) for row in report.rows]
    return Table(
        "Measures by data sets",
        rows,
        {"data": "Data set", "name": "Measure", "threshold": "Threshold", **metrics.METRICS, "auc": "AUC"},
        " + ".join(report.signature for report in made),
        " && ".join(report.command for report in made),
        list(dict.fromkeys(note for report in made for note in report.notes)),
    )


def agreement(scored: Run) -> Table:
    """Spearman's correlation between every two measures' scores."""
    ranks = {name: metrics.ranks(scored.of(name)) for name in scored.scores}
    rows: Points = [
        {"measure": name, **{other: metrics.pearson(mine, ranks[other]) for other in ranks}}
        for name, mine in ranks.items()
    ]
    title = f"Rank correlation between measures on {scored.dataset.title}"
    return Table(
        title,
        rows,
        {"measure": "Measure"} | {name: name for name in ranks},
        scored.scorer.signature,
        scored.command("evaluate"),
    )


def distribution(scored: Run, measure: str) -> Points:
    """Counts of pairs by score band and gold label. A band includes its upper end, as a threshold does."""
    bands = np.clip(np.ceil(np.round(scored.of(measure) * BINS, 7)).astype(int) - 1, 0, BINS - 1)
    return [
        {"gold": label, "from": band / BINS, "to": (band + 1) / BINS, "pairs": count}
        for label, side in ((scored.dataset.positive, scored.gold), (scored.dataset.negative, ~scored.gold))
        for band, count in enumerate(np.bincount(bands[side], minlength=BINS).tolist())
    ]


def curve(scored: Run, measure: str) -> Points:
    """Precision, recall and the false-positive rate as the threshold rises, thinned for drawing."""
    cuts = thresholds.sweep(scored.of(measure), scored.gold)
    columns = {
        "threshold": cuts.low,
        "precision": cuts.get("precision"),
        "recall": cuts.get("recall"),
        "fallout": 1 - cuts.get("rejection"),
    }
    kept = np.unique(np.linspace(0, len(cuts.low) - 1, MOST_POINTS).astype(int))
    everything = {"threshold": -0.001, "precision": float(scored.gold.mean()), "recall": 1.0, "fallout": 1.0}
    return [everything, *({name: metrics.defined(values[cut]) for name, values in columns.items()} for cut in kept)]


def scatter(scored: Run, measure: str) -> Points:
    """Counts of pairs by grade and score, on a grid fine enough to read as a scatter plot."""
    grades = scored.dataset.grades[scored.rows]
    known = ~np.isnan(grades)
    step = float(np.ptp(grades[known])) / 50 or 1.0
    cells = np.column_stack([np.round(grades[known] / step) * step, np.round(scored.of(measure)[known] * 50) / 50])
    points, counts = np.unique(cells, axis=0, return_counts=True)
    return [
        {"grade": grade, "score": score, "pairs": count}
        for (grade, score), count in zip(points.tolist(), counts.tolist(), strict=True)
    ]
