"""One measure on one data set: its distributions, metrics and curves."""

import time

import streamlit as st

from sentsim_core.evaluation import reports
from sentsim_core.evaluation.reports import Report
from sentsim_core.evaluation.verdicts import judge
from sentsim_core.measures.registry import ALWAYS_SIMILAR
from sentsim_core.render import figures
from sentsim_core.render.distribution import distribution
from sentsim_core.render.html import Child, Html, Target, card, el, heading, headline, hint, table
from sentsim_core.scoring.run import Run
from sentsim_core.stats.metrics import METRICS
from sentsim_core.tables.exports import Row, written
from sentsim_core.ui import params, show, work
from sentsim_core.ui.view import View
from sentsim_core.ui.widgets import exports, threshold

_CHARTS_FOLLOW_AFTER = 0.15
"""Seconds. Charts hold the browser up, so the counts go first, and a slider that moves on skips the charts."""


def _metrics(report: Report, row: Row) -> Html:
    def line(name: str) -> list[Child]:
        low, high = row[f"{name}_low"], row[f"{name}_high"]
        interval = "" if low is None else f"{low:.3f} – {high:.3f}"
        return [report.headings[name], el("b", written(row[name])), interval, written(report[ALWAYS_SIMILAR][name])]

    shown = [name for name in (*METRICS, "pearson", "spearman") if name in row]
    return table(["", row["title"], "95% interval", "Always similar"], map(line, shown), numeric=[1, 2, 3])


def render(view: View, scored: Run) -> None:
    dataset, name = scored.dataset, view[params.MEASURE]
    alone, policy = scored.only(name), threshold.policy(view)
    verdicts = judge(alone, policy, work.RUNNER)[name]
    report = reports.of_verdicts(alone, policy, {name: verdicts})
    measure, row = scored.measures[name], report[name]

    def to_pairs(kind: str) -> Target:
        return view.link({**params.UNFILTERED, params.KIND: kind}, "errors")

    act = threshold.moving(view, params.THRESHOLD, measure)
    show.block(
        "confusion",
        headline(f"{measure.title} is right on {row['accuracy']:.0%} of the pairs"),
        el(
            "div.ss-columns.even",
            card(
                heading(f"{measure.title} {verdicts.rule(measure)}", "drag the threshold, or click a count"),
                distribution(alone, name, verdicts, act=act, href=to_pairs),
            ),
            card(_metrics(report, row), map(hint, report.notes)),
        ),
    )
    time.sleep(_CHARTS_FOLLOW_AFTER)
    exports.of_picture(figures.of_one_measure("distribution", report), "distribution")

    if row["auc"] is None:
        show.hint("The curves are undefined, because the labels are all of one kind.")
        return
    kinds = ["roc", "precision-recall", *(["scatter"] if dataset.is_graded else [])]
    for place, kind in zip(st.columns(len(kinds)), kinds, strict=True):
        with place, show.card(kind):
            exports.figure(figures.of_one_measure(kind, report), kind)
    show.hint("On the curves, the dot is the threshold in use, and the dashed line is guessing.")
