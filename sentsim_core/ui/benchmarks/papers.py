"""The published tables beside ours."""

import pandas as pd
import streamlit as st

from sentsim_core.evaluation.metrics import METRICS
from sentsim_core.papers import aspect_tuning, paper_2008, paper_2009
from sentsim_core.scoring.runner import Runner
from sentsim_core.tables.exports import Table, written
from sentsim_core.ui import data, show, state
from sentsim_core.ui.draw import charts
from sentsim_core.ui.draw.html import Child, address, heading, link, table
from sentsim_core.ui.widgets import figure, tables

PART = state.text("part")
METRIC = state.choice("paper_metric", "accuracy", "metric", lambda: METRICS)


def _table(result: Table, name: str, headings: dict[str, str] | None = None) -> None:
    show.html(heading(result.title))
    tables.sortable(result, headings, missing="–")
    tables.exports(result, name)


def _chart(result: Table, metric: str, name: str) -> None:
    points = [
        {"row": row["measure"], "who": who, "value": row[key]}
        for row in result.rows
        for who, key in (("Paper", f"{metric}_published"), ("Ours", metric))
        if row[key] is not None
    ]
    figure.render(
        charts.before_and_after(
            f"{METRICS[metric]}: the paper's and ours",
            pd.DataFrame(points),
            ("Ours", "Paper"),
            METRICS[metric],
            zoom=True,
        ),
        name,
    )


def _offer(name: str) -> None:
    if not data.is_present(name):
        data.offer(name)


def of_2008() -> None:
    with show.progress("Paper preset") as progress:
        ours = paper_2008.reproduce(Runner(progress))
    show.notice(ours.summary(), "answer")
    parts = {name: f"Table {number}: {name.upper()}" for name, number in paper_2008.TABLES.items()}
    part = show.tabs(
        PART, parts | {"sets": "Table 1: data sets", "idf": "5.4: IDF", "coverage": "5.5: WordNet coverage"}
    )
    if part in parts:
        result = ours.results(part)
        st.selectbox("Metric", list(METRICS), format_func=METRICS.__getitem__, width=200, **METRIC.widget())
        left, right = st.columns(2, gap="large")
        with left:
            _table(result, f"2008-{part}", paper_2008.headings(METRIC.value))
        with right:
            _chart(result, METRIC.value, f"2008-{part}-chart")
        _offer(part)
        return
    with show.progress() as progress:
        result = ours.idf() if part == "idf" else ours.statistics() if part == "sets" else ours.uncovered()
    _table(result, f"2008-{part}")


def _training() -> None:
    with show.progress("MSRP train") as progress:
        result, settings = paper_2009.training(Runner(progress))
    left, right = st.columns([6, 5], gap="large")
    with left:
        _table(result, "2009-training")
    if not settings:
        return
    a, b, c, eta, *_ = settings[0]
    with right:
        figure.render(charts.surface(pd.DataFrame(aspect_tuning.surface(settings))), "2009-surface")
        adopted = state.here(
            preset="paper", wa=str(a), wb=str(b), wc=str(c), t=str(eta), m="aspects", data="msrp", tab="measure"
        )
        st.button(f"Adopt a = {a}, b = {b}, c = {c}, η = {eta}", type="primary", on_click=state.follow, args=(adopted,))


def _samples() -> None:
    result = paper_2009.samples()
    examples = {one.id: one for one in data.load("msrp").examples} if data.is_present("msrp") else {}
    rows = []
    for row in result.rows:
        cells: list[Child] = [written(row[key], "–") for key in result.headings]
        if one := examples.get(row["id"]):
            view = {"a": one.a, "b": one.b, "preset": "paper", "m": "aspects", "data": "msrp", "idf": "msrp"}
            cells[1] = link("a", address("", view), one.id)
        rows.append(cells)
    show.linked(
        "samples",
        heading(result.title, "click an id to open it in Compare"),
        table(list(result.headings.values()), rows, range(2, 11)),
    )
    tables.exports(result, "2009-samples")


def of_2009() -> None:
    part = show.tabs(
        PART, {"results": "Table 3: results", "training": "Table 2: the weights", "samples": "Table 4: eight samples"}
    )
    if part == "results":
        with show.progress("MSRP test") as progress:
            result = paper_2009.results(Runner(progress))
        _table(result, "2009-results")
        _chart(result, "f1", "2009-results-chart")
    elif part == "training":
        _training()
    else:
        _samples()
    _offer("msrp")
