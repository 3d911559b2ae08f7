"""One measure on one data set: its confusion matrix, distributions and curves."""

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from sentsim_core.benchmark import overview, reports
from sentsim_core.evaluation.metrics import METRICS, Confusion
from sentsim_core.measures.registry import ALWAYS_SIMILAR
from sentsim_core.scoring.run import Run
from sentsim_core.scoring.runner import Runner
from sentsim_core.tables.exports import written
from sentsim_core.ui import data, settings_panel, show, state
from sentsim_core.ui.draw import charts, confusion
from sentsim_core.ui.draw.html import el, heading, table
from sentsim_core.ui.widgets import figure, threshold


def render(scored: Run, slider: DeltaGenerator) -> None:
    dataset, name = scored.dataset, data.MEASURE.value
    with show.progress("Tuning on the training split") as progress:
        report = reports.report(scored.only(name), threshold.policy(), Runner(progress))
    row = report[name]
    with slider:
        threshold.slider(row["threshold"])
    counts = Confusion(row["tp"], row["fp"], row["fn"], row["tn"])
    view = state.written([data.DATA, data.MEASURE, threshold.THRESHOLD, threshold.OBJECTIVE])
    left, right = st.columns([2, 3], gap="large")
    with left:
        shown = {**METRICS, **{key: report.headings[key] for key in ("pearson", "spearman") if key in row}}
        lines = [
            [
                label,
                el("b", written(row[key])),
                "" if row[f"{key}_low"] is None else f"{row[f'{key}_low']:.3f} – {row[f'{key}_high']:.3f}",
                written(report[ALWAYS_SIMILAR][key]),
            ]
            for key, label in shown.items()
        ]
        show.linked(
            "confusion",
            heading(f"{name} above {row['threshold']:g}", "click a cell for its pairs"),
            confusion.matrix(
                counts,
                dataset.positive,
                dataset.negative,
                lambda kind: settings_panel.link_to("errors", **view, kind=kind),
            ),
            table(["", name, "95% interval", "Always similar"], lines, numeric=[1, 2, 3]),
            [el("div.ss-muted", note) for note in report.notes],
        )
    with right:
        figure.render(charts.distribution(overview.distribution(scored, name), row["threshold"]), "distribution")

    places = st.columns(3 if dataset.is_graded else 2, gap="large")
    if row["auc"] is None:
        places[0].markdown("The curves are undefined, because the labels are all of one kind.")
    else:
        points, base = overview.curve(scored, name), float(scored.gold.mean())
        here = pd.DataFrame([{"recall": row["recall"], "precision": row["precision"], "fallout": 1 - row["rejection"]}])
        chance = pd.DataFrame({"fallout": [0, 1], "recall": [0, 1], "precision": base})
        recall = charts.Axis("recall", "Recall")
        with places[0]:
            fallout = charts.Axis("fallout", "False-positive rate")
            figure.render(
                charts.curve(f"ROC curve: AUC {row['auc']:.3f}", fallout, recall, points, here, chance), "roc"
            )
        with places[1]:
            precision = charts.Axis("precision", "Precision")
            figure.render(
                charts.curve("Precision against recall", recall, precision, points, here, chance), "precision-recall"
            )
        show.hint("The dot is the threshold in use, and the dashed line is guessing.")
    if dataset.is_graded:
        with places[2]:
            figure.render(charts.scatter(overview.scatter(scored, name)), "scatter")
