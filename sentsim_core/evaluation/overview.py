"""Views across data sets and across measures, and the points behind one measure's charts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from sentsim_core.evaluation import reports
from sentsim_core.evaluation.policy import Policy
from sentsim_core.exceptions import InputError, unknown
from sentsim_core.scoring.run import Run
from sentsim_core.scoring.runner import QUIET, Runner
from sentsim_core.stats import metrics, thresholds
from sentsim_core.tables.commands import command_line
from sentsim_core.tables.exports import Table

SHOWN_METRICS = {**metrics.METRICS, "auc": "AUC"}
BINS = 25
MOST_POINTS = 150


class Overview(Table):
    """Its last heading is the metric."""


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Agreement(Table):
    titles: Mapping[str, str]
    """The measures', by id."""


def across(runs: Sequence[Run], policy: Policy, metric: str, runner: Runner = QUIET) -> Table:
    """One metric of every measure on every data set."""
    if metric not in SHOWN_METRICS:
        raise unknown("metric", metric, SHOWN_METRICS)
    if not runs:
        raise InputError("There is no data set to show. Give at least one.")
    made = [reports.report(scored, policy, runner) for scored in runs]
    frame = pd.concat(report.frame.assign(data=scored.dataset.title) for scored, report in zip(runs, made, strict=True))
    data = [word for scored in runs for word in scored.dataset.arguments]
    policy = policy.only(runs[0].measures)
    command = command_line(["overview", *data, *runs[0].options, *policy.options, "--metric", metric])
    return Overview(
        f"{SHOWN_METRICS[metric]} of every measure on every data set",
        frame[["data", "measure", "title", "threshold", metric, "trained_on_this"]],
        {"data": "Data set", "title": "Measure", "threshold": "Threshold", metric: SHOWN_METRICS[metric]},
        " + ".join(report.signature for report in made),
        command if all(scored.dataset.arguments for scored in runs) else "",
        list(dict.fromkeys(note for report in made for note in report.notes)),
    )


def agreement(scored: Run) -> Table:
    """Spearman's correlation between every two measures' scores."""
    scores = pd.DataFrame({name: scored.rising(name) for name in scored.scores})
    correlations = scores.round(metrics.DECIMALS).rank().corr()
    return Agreement(
        f"Rank correlation between measures on {scored.dataset.title}",
        correlations.reset_index(names="measure"),
        {"measure": "Measure"} | {name: name for name in scored.scores},
        scored.signature,
        scored.command("agreement"),
        failures=scored.failure_messages,
        titles={name: measure.title for name, measure in scored.measures.items()},
    )


def distribution(scored: Run, measure: str) -> pd.DataFrame:
    """Counts of pairs by score band and gold label. A band includes its upper end, as a threshold does."""
    scale = scored.measures[measure].scale
    edges = np.linspace(scale.low, scale.high, BINS + 1).round(metrics.DECIMALS)
    bands = np.clip(np.ceil(np.round(scale.share(scored.of(measure)) * BINS, 7)).astype(int) - 1, 0, BINS - 1)
    return pd.DataFrame(
        {"gold": label, "from": edges[band], "to": edges[band + 1], "pairs": count}
        for label, side in ((scored.dataset.positive, scored.gold), (scored.dataset.negative, ~scored.gold))
        for band, count in enumerate(np.bincount(bands[side], minlength=BINS))
    )


def counts_by_threshold(scored: Run, measure: str) -> dict[float, metrics.Confusion]:
    """At each step of a slider over the measure's scale."""
    scale, scores = scored.measures[measure].scale, scored.of(measure)
    steps = np.arange(scale.low, scale.high + scale.step / 2, scale.step).round(metrics.DECIMALS).tolist()
    return {step: metrics.Confusion.of(scale.is_similar(scores, step), scored.gold) for step in steps}


def curve(scored: Run, measure: str) -> pd.DataFrame:
    """Precision, recall and the false-positive rate as the threshold rises, thinned for drawing."""
    cuts = thresholds.sweep(scored.rising(measure), scored.gold)
    kept = np.unique(np.linspace(0, len(cuts.low) - 1, MOST_POINTS).astype(int))
    # The first point accepts every pair.
    return pd.DataFrame(
        {
            "threshold": scored.measures[measure].scale.rising(np.append(cuts.low[0] - 0.001, cuts.low[kept])),
            "precision": [scored.gold.mean(), *cuts.get("precision")[kept]],
            "recall": [1.0, *cuts.get("recall")[kept]],
            "fallout": [1.0, *(1 - cuts.get("rejection")[kept])],
        }
    )


def scatter(scored: Run, measure: str) -> pd.DataFrame:
    """Counts of pairs by grade and score, on a grid fine enough to read as a scatter plot."""
    points = pd.DataFrame({"grade": scored.dataset.grades[scored.rows], "score": scored.of(measure)}).dropna()
    grade_step = (points["grade"].max() - points["grade"].min()) / 50 or 1.0
    scale = scored.measures[measure].scale
    steps = pd.Series({"grade": grade_step, "score": (scale.high - scale.low) / 50})
    return ((points / steps).round() * steps).value_counts().reset_index(name="pairs")
