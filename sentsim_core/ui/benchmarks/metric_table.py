"""Every measure's metrics on one data set."""

import streamlit as st

from sentsim_core.benchmark import reports
from sentsim_core.evaluation.metrics import METRICS
from sentsim_core.scoring.run import Run
from sentsim_core.scoring.runner import Runner
from sentsim_core.ui import show
from sentsim_core.ui.widgets import tables, threshold


def render(scored: Run) -> None:
    policy = threshold.policy()
    with show.progress("Tuning on the training split") as progress:
        report = reports.report(scored, policy, Runner(progress))
    show.notice(report.summary, "answer")
    goal = policy.objective
    ranked = report.ranked()
    headings = {**ranked.headings, "against_best": "Against the best", "against_always": "Against always similar"}
    bars = st.column_config.ProgressColumn(
        METRICS[goal], format="%.3f", min_value=0, max_value=1, help=tables.HELP[goal], width=120
    )
    tables.sortable(ranked, headings, "undefined", **{goal: bars})
    show.hint(
        f"The interval and the paired tests are for {METRICS[goal]}; the tests are at 5%, with Holm's correction. "
        "Click a heading to sort, or point at it for its meaning."
    )
    tables.exports(report, "metrics")
