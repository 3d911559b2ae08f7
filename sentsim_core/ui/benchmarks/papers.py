"""The published tables beside ours."""

import streamlit as st

from sentsim_core.papers import paper_2008, paper_2009
from sentsim_core.papers.aspect_tuning import GridPoint
from sentsim_core.render import figures
from sentsim_core.render.html import Child, card, heading, headline, link, notice, table
from sentsim_core.render.tables import results
from sentsim_core.stats.metrics import METRICS
from sentsim_core.tables.exports import Table, written
from sentsim_core.ui import actions, data, params, show, work
from sentsim_core.ui.compare.pair_input import picked
from sentsim_core.ui.view import Changes, View
from sentsim_core.ui.widgets import controls, exports, pickers

_PARTS_2008 = {name: f"Table {number}: {name.upper()}" for name, number in paper_2008.TABLES.items()}
_PARTS_2008 |= {"sets": "Table 1: data sets", "idf": "5.4: IDF", "coverage": "5.5: WordNet coverage"}
_PARTS_2009 = {"results": "Table 3: results", "training": "Table 2: the weights", "samples": "Table 4: eight samples"}


def _table(result: Table, name: str) -> None:
    show.html(card(heading(result.title), results(result, missing="–")))
    exports.of_table(result, name)


def _offer(name: str) -> None:
    if not data.is_present(name):
        pickers.offer(name)


def of_2008(view: View) -> None:
    part, metric = controls.chosen_tab(view, params.PAPER_PART, _PARTS_2008), view[params.PAPER_METRIC]
    show.html(headline("The 2008 paper's figures, beside ours"))
    ours = paper_2008.reproduce(work.RUNNER)
    has_metrics = part in paper_2008.TABLES
    show.block(
        "paper",
        notice(ours.summary(), "answer"),
        controls.tabs(view, params.PAPER_PART, _PARTS_2008),
        controls.row(controls.select(view, params.PAPER_METRIC, "Metric", METRICS)) if has_metrics else None,
    )
    result = ours.part(part, metric)
    if not has_metrics:
        _table(result, f"2008-{part}")
        return
    left, right = st.columns(2, gap="large")
    with left:
        _table(result, f"2008-{part}")
    with right:
        exports.figure(figures.of(result), f"2008-{part}-chart")
    _offer(part)


@actions.action
def adopt(view: View, a: float, b: float, c: float, eta: float) -> None:
    """The weights hold on every page, and so does η, for the aspects alone."""
    view.change(dict(zip(params.WEIGHTS, (a, b, c), strict=True)))
    view.change({param: view[param].with_own({"aspects": eta}) for param in (params.THRESHOLD, params.PAIR_THRESHOLD)})
    view.change(
        {params.PRESET: "paper", params.MEASURE: "aspects", params.DATA: "msrp", params.BENCHMARKS_TAB: "measure"}
    )


def _adopt_button(best: GridPoint) -> None:
    label = f"Adopt a = {best.a}, b = {best.b}, c = {best.c}, η = {best.eta}"
    show.block("adopt", controls.button(label, actions.call(adopt, best.a, best.b, best.c, best.eta), "primary"))


def _training() -> None:
    result = paper_2009.training(work.RUNNER)
    left, right = st.columns([6, 5], gap="large")
    with left:
        _table(result, "2009-training")
    if result.trials:
        with right:
            _adopt_button(result.trials[0])
            exports.figure(figures.of(result), "2009-surface")


def _samples(view: View) -> None:
    result = paper_2009.samples()
    msrp = data.load("msrp") if data.is_present("msrp") else None
    rows = []
    for row in result.rows:
        cells: list[Child] = [written(row[column], "–") for column in result.headings]
        if msrp:
            example = msrp.examples[msrp.search(row["id"])[0]]
            shown: Changes = {
                **picked(msrp, example),
                params.PRESET: "paper",
                **dict.fromkeys((*params.WEIGHTS, params.PAIR_THRESHOLD)),  # The table's own, whatever was adopted.
                params.MEASURE: "aspects",
                params.COMPARE_TAB: None,
            }
            cells[1] = link("a", view.link(shown, ""), example.id)
        rows.append(cells)
    listed = table(list(result.headings.values()), rows, range(2, 11), "results")
    show.block("samples", heading(result.title, "click an id to open it in Compare"), listed)
    exports.of_table(result, "2009-samples")


def of_2009(view: View) -> None:
    part = controls.chosen_tab(view, params.PAPER_PART, _PARTS_2009)
    show.block(
        "paper", headline("The 2009 paper's figures, beside ours"), controls.tabs(view, params.PAPER_PART, _PARTS_2009)
    )
    if part == "results":
        result = paper_2009.results(work.RUNNER)
        _table(result, "2009-results")
        exports.figure(figures.of(result), "2009-results-chart")
    elif part == "training":
        _training()
    else:
        _samples(view)
    _offer("msrp")
