"""Measures by data sets, and measures against each other."""

import pandas as pd
import streamlit as st

from sentsim_core.benchmark import overview, reports
from sentsim_core.evaluation.metrics import METRICS
from sentsim_core.scoring.run import Run
from sentsim_core.scoring.runner import Runner, is_scored
from sentsim_core.ui import data, settings_panel, show, state
from sentsim_core.ui.draw import charts
from sentsim_core.ui.widgets import figure, tables, threshold

_SHOWN = {**METRICS, "auc": "AUC"}
METRIC = state.choice("metric", "accuracy", "metric", lambda: _SHOWN)


def across_data_sets() -> None:
    datasets = [data.load(name) for name in data.titles() if ":" not in name and data.is_present(name)]
    datasets = [dataset for dataset in datasets if dataset.is_labelled]
    waiting = [
        one for one in datasets if len(one) > 1000 and not is_scored(one, settings_panel.current(), data.measures())
    ]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.selectbox("Metric", list(_SHOWN), format_func=_SHOWN.__getitem__, width=200, **METRIC.widget())
        if waiting and st.button(f"Score the other {len(waiting)} ({sum(map(len, waiting)):,} pairs)", type="primary"):
            for dataset in waiting:
                data.scored(dataset)
            st.rerun()
    runs = [data.scored(dataset) for dataset in datasets if dataset not in waiting]
    with show.progress("Tuning on the training splits") as progress:
        table = overview.across(runs, threshold.policy(), Runner(progress))
    points = [
        {
            "row": row["measure"],
            "column": row["data"],
            "value": row[METRIC.value],
            "mark": reports.TRAINED_MARK * row["trained_on_this"],
        }
        for row in table.rows
    ]
    figure.render(
        charts.heat_map(f"{_SHOWN[METRIC.value]} of every measure on every data set", pd.DataFrame(points), digits=3),
        "data-sets",
        wide=True,
    )
    tables.exports(table, "data-sets-table")


def agreement(scored: Run) -> None:
    table = overview.agreement(scored)
    points = [
        {"row": row["measure"], "column": other, "value": row[other]} for row in table.rows for other in scored.scores
    ]
    if twos := sorted(
        (p for p in points if p["row"] < p["column"] and p["value"] is not None), key=lambda p: p["value"]
    ):
        most, least = (f"{p['row']} and {p['column']} ({p['value']:.2f})" for p in (twos[-1], twos[0]))
        show.notice(f"{most} rank the pairs most alike, and {least} least.", "answer")
    figure.render(charts.heat_map(table.title, pd.DataFrame(points)), "agreement", wide=True)
    tables.exports(table, "agreement-table")
