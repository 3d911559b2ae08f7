"""The chart of each table of results. The app, `--figure` and Python all draw these."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import pandas as pd

from sentsim_core.diagnosis.by_slice import SliceTable
from sentsim_core.diagnosis.cause_table import CauseTable
from sentsim_core.diagnosis.rates import EXPOSED, FOOLED, Rates
from sentsim_core.edits.what_if import EDITS
from sentsim_core.evaluation import overview
from sentsim_core.evaluation.reports import TRAINED_MARK, Report
from sentsim_core.exceptions import InputError, unknown
from sentsim_core.lessons.blind_spots import SHOWS, BlindSpots
from sentsim_core.measures.registry import ALWAYS_SIMILAR
from sentsim_core.papers import aspect_tuning
from sentsim_core.papers.paper_2009 import WeightSearch
from sentsim_core.papers.published import BesideOurs
from sentsim_core.render import charts
from sentsim_core.render.charts import Chart
from sentsim_core.scoring.comparison import Comparison
from sentsim_core.stats.metrics import METRICS
from sentsim_core.tables.exports import Table

_POINT = ["row", "who", "value", "low", "high", "n"]
_OF_ONE_MEASURE = ("distribution", "roc", "precision-recall", "scatter")


def of_report(report: Report) -> Chart:
    goal = report.objective
    frame = report.frame.sort_values(goal, ascending=False, kind="stable")
    points = frame[frame["measure"] != ALWAYS_SIMILAR][["title", goal, f"{goal}_low", f"{goal}_high"]]
    baseline = report[ALWAYS_SIMILAR][goal] or 0
    return charts.intervals(points.set_axis(["title", "value", "low", "high"], axis=1), baseline, METRICS[goal])


def of_one_measure(kind: str, report: Table) -> Chart:
    """One of the `_OF_ONE_MEASURE`, for a report on just one."""
    if kind not in _OF_ONE_MEASURE:
        raise unknown("chart", kind, _OF_ONE_MEASURE)
    if not (isinstance(report, Report) and report.scored and len(report.scored.measures) == 1):
        raise InputError(f"The {kind} chart draws one measure. Give what evaluate gives for one, without slices.")
    scored, row = report.scored, report[next(iter(report.scored.measures))]
    if kind == "distribution":
        return charts.distribution(overview.distribution(scored, row["measure"]), row["threshold"])
    if kind == "scatter":
        if not scored.dataset.is_graded:
            raise InputError("A scatter plot needs graded labels, and these are not graded. Choose another chart.")
        return charts.scatter(overview.scatter(scored, row["measure"]))
    if row["auc"] is None:
        raise InputError("The curves are undefined, because the labels are all of one kind.")
    points = overview.curve(scored, row["measure"])
    here = pd.DataFrame([{"recall": row["recall"], "precision": row["precision"], "fallout": 1 - row["rejection"]}])
    chance = pd.DataFrame({"fallout": [0, 1], "recall": [0, 1], "precision": scored.gold.mean()})
    recall, precision = charts.Axis("recall", "Recall"), charts.Axis("precision", "Precision")
    if kind == "roc":
        fallout = charts.Axis("fallout", "False-positive rate")
        return charts.curve(f"ROC curve: AUC {row['auc']:.3f}", fallout, recall, points, here, chance)
    return charts.curve("Precision against recall", recall, precision, points, here, chance)


def _of_published(table: Table, metric: str) -> Chart:
    both = table.frame.rename(columns={"title": "row", f"{metric}_published": "Paper", metric: "Ours"})
    points = both.melt("row", ["Paper", "Ours"], var_name="who").dropna().astype({"value": float})
    title = f"{METRICS[metric]}: the paper's and ours"
    return charts.before_and_after(title, points, ("Ours", "Paper"), METRICS[metric], zoom=True)


def _of_search(trials: Sequence[aspect_tuning.GridPoint]) -> Chart:
    if not trials:
        raise InputError("The search needs MSRP. Get it with: sentsim datasets fetch msrp")
    return charts.surface(pd.DataFrame(aspect_tuning.surface(trials)))


def of_movement(before: Comparison, after: Comparison) -> Chart:
    """Each measure's score for two pairs."""
    points = [
        (result.measure.title, who, comparison.scores[name])
        for who, comparison in (("Before", before), ("After", after))
        for name, result in before.results.items()
        if name in after.results and not result.is_absent
    ]
    if not points:
        raise InputError("The two comparisons have no measure in common. Give both the same measures.")
    frame = pd.DataFrame(points, columns=["row", "who", "value"])
    return charts.before_and_after("How every measure moved", frame, ("Before", "After"), "Score")


def of_rates(table: Rates) -> Chart:
    exposed = EXPOSED[table.wrong]
    frame = table.frame.assign(row=table.frame["title"] + table.frame[exposed].map(" (n = {:,})".format))
    points = frame[["row", "name", "fooled_rate", "fooled_rate_low", "fooled_rate_high", exposed]]
    axis = f"Share of such {exposed} pairs that it {FOOLED[table.wrong]}, with its 95% interval"
    return charts.shares(table.title, points.set_axis(_POINT, axis=1), axis)


def of_slices(table: SliceTable) -> Chart:
    frame = table.frame.assign(row=table.frame["slice_title"] + table.frame["n"].map(" (n = {:,})".format))
    points = frame[["row", "title", "error_rate", "error_rate_low", "error_rate_high", "n"]].set_axis(_POINT, axis=1)
    return charts.shares(table.title, points, "Error rate, with its 95% interval")


def _of_overview(table: Table) -> Chart:
    *_, metric = table.headings
    frame = table.frame.reset_index(drop=True)
    points = frame.assign(
        row=frame["title"].str.removesuffix(f" {TRAINED_MARK}"),
        column=frame["data"],
        value=frame[metric].astype(float),
        mark=frame["trained_on_this"].map({True: TRAINED_MARK, False: ""}),
    )
    return charts.heat_map(table.title, points[["row", "column", "value", "mark"]], digits=3)


def _of_agreement(table: Table, titles: Mapping[str, str]) -> Chart:
    square = table.frame.set_index("measure").rename(index=dict(titles), columns=dict(titles))
    return charts.heat_map(table.title, square.reset_index(names="row").melt("row", var_name="column"))


def of_blind_spots(table: BlindSpots, shown: str) -> Chart:
    if shown not in SHOWS:
        raise unknown("chart", shown, SHOWS)
    points = table.frame.rename(columns={"measure": "row", shown: "value"})
    points["row"] = points["row"].map(table.titles)
    points["column"] = [EDITS[name].title for name in points["edit"]]
    return charts.heat_map(f"{table.title}\n{SHOWS[shown]}", points[["row", "column", "value", "n"]])


def of(table: Table, kind: str = "") -> Chart:
    match table:
        case BlindSpots():
            return of_blind_spots(table, kind or "fall")
        case Report() | SliceTable() if kind:
            return of_one_measure(kind, table)
        case Table() if kind:
            raise InputError(f"This table has one chart, so it takes no “{kind}”. Leave that out.")
        case Report():
            return of_report(table)
        case CauseTable():
            return of_rates(table.rates)
        case SliceTable():
            return of_slices(table)
        case overview.Overview():
            return _of_overview(table)
        case overview.Agreement():
            return _of_agreement(table, table.titles)
        case BesideOurs():
            return _of_published(table, table.metric)
        case WeightSearch():
            return _of_search(table.trials)
    raise InputError(
        f"This {type(table).__name__} has no chart. Give two comparisons, or the result of evaluate, causes, overview, "
        "agreement, blind_spots or reproduce as it is, and not its frame."
    )


def check_name(path: Path) -> None:
    if path.suffix.lower() not in (".svg", ".png"):
        raise InputError(f"Cannot write a figure as {path.name}. Name an .svg or a .png file.")


def as_bytes(chart: Chart, path: Path) -> bytes:
    """The chart as a file's content, in the format of the path's suffix."""
    check_name(path)
    return chart.to_svg().encode() if path.suffix.lower() == ".svg" else chart.to_png()
