"""Every measure's metrics on one data set."""

from dataclasses import replace

import streamlit as st

from sentsim_core.evaluation.metrics import METRICS
from sentsim_core.studies import benchmark
from sentsim_core.studies.run import Run
from sentsim_core.ui import show
from sentsim_core.ui.sections import tables, threshold


def render(scored: Run) -> None:
    policy = threshold.policy()
    with show.progress("Tuning on the training split") as progress:
        report = benchmark.report(scored, policy, progress)
    show.notice(report.summary, "answer")
    goal = policy.objective
    rows = [
        {**row, "interval": None if row[goal] is None else f"{row[f'{goal}_low']:.3f} – {row[f'{goal}_high']:.3f}"}
        for row in sorted(report.rows, key=lambda row: -(row[goal] or 0))
    ]
    headings = {
        **report.headings,
        "interval": "95% interval",
        "against_best": "Against the best",
        "against_always": "Against always similar",
    }
    bars = st.column_config.ProgressColumn(
        METRICS[goal], format="%.3f", min_value=0, max_value=1, help=tables.HELP[goal], width=120
    )
    tables.sortable(replace(report, rows=rows), headings, "undefined", **{goal: bars})
    show.hint(
        f"The interval and the paired tests are for {METRICS[goal]}; the tests are at 5%, with Holm's correction. "
        "Click a heading to sort, or point at it for its meaning."
    )
    tables.exports(report, "metrics")
