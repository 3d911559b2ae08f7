"""One measure on one data set: its confusion matrix, distributions and curves."""

import pandas as pd
import streamlit as st

from sentsim_core.evaluation import overview, reports
from sentsim_core.evaluation.reports import Report
from sentsim_core.evaluation.verdicts import judge
from sentsim_core.measures.registry import ALWAYS_SIMILAR
from sentsim_core.render import charts, tables
from sentsim_core.render.html import Child, Html, Target, el, heading, hint, table
from sentsim_core.scoring.run import Run
from sentsim_core.stats.metrics import METRICS, Confusion
from sentsim_core.tables.exports import Row, written
from sentsim_core.ui import params, show, work
from sentsim_core.ui.view import View
from sentsim_core.ui.widgets import exports, threshold


def _metrics(report: Report, row: Row) -> Html:
    def line(name: str) -> list[Child]:
        low, high = row[f"{name}_low"], row[f"{name}_high"]
        interval = "" if low is None else f"{low:.3f} – {high:.3f}"
        return [report.headings[name], el("b", written(row[name])), interval, written(report[ALWAYS_SIMILAR][name])]

    shown = [name for name in (*METRICS, "pearson", "spearman") if name in row]
    return table(["", row["title"], "95% interval", "Always similar"], map(line, shown), numeric=[1, 2, 3])


def _curves(scored: Run, row: Row) -> dict[str, charts.Chart]:
    points = overview.curve(scored, row["measure"])
    here = pd.DataFrame([{"recall": row["recall"], "precision": row["precision"], "fallout": 1 - row["rejection"]}])
    chance = pd.DataFrame({"fallout": [0, 1], "recall": [0, 1], "precision": scored.gold.mean()})
    recall, precision = charts.Axis("recall", "Recall"), charts.Axis("precision", "Precision")
    fallout = charts.Axis("fallout", "False-positive rate")
    return {
        "roc": charts.curve(f"ROC curve: AUC {row['auc']:.3f}", fallout, recall, points, here, chance),
        "precision-recall": charts.curve("Precision against recall", recall, precision, points, here, chance),
    }


def render(view: View, scored: Run) -> None:
    dataset, name = scored.dataset, view[params.MEASURE]
    alone, policy = scored.only(name), threshold.policy(view)
    verdicts = judge(alone, policy, work.RUNNER)[name]
    report = reports.of_verdicts(alone, policy, {name: verdicts})
    measure, row = scored.measures[name], report[name]
    counts = Confusion(row["tp"], row["fp"], row["fn"], row["tn"])

    def to_pairs(kind: str) -> Target:
        return view.link(
            {params.KIND: kind, **dict.fromkeys((params.ERRORS_TAB, params.PAIR, *params.FILTERS))}, "errors"
        )

    left, right = st.columns([2, 3], gap="large")
    with left:
        show.block(
            "confusion",
            threshold.slider(params.THRESHOLD, measure, row["threshold"]),
            heading(f"{measure.title} {verdicts.rule(measure)}", "click a cell for its pairs"),
            tables.matrix(counts, dataset.positive, dataset.negative, to_pairs),
            _metrics(report, row),
            map(hint, report.notes),
        )
    with right:
        exports.figure(charts.distribution(overview.distribution(scored, name), row["threshold"]), "distribution")

    if row["auc"] is None:
        show.hint("The curves are undefined, because the labels are all of one kind.")
        return
    shown = _curves(scored, row)
    if dataset.is_graded:
        shown["scatter"] = charts.scatter(overview.scatter(scored, name))
    for place, (file, chart) in zip(st.columns(len(shown), gap="large"), shown.items(), strict=True):
        with place:
            exports.figure(chart, file)
    show.hint("On the curves, the dot is the threshold in use, and the dashed line is guessing.")
