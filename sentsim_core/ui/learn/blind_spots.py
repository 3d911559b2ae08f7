"""Which measure notices which what-if edit."""

import math

import streamlit as st

from sentsim_core.datasets import catalogue
from sentsim_core.edits.what_if import EDITS
from sentsim_core.lessons import blind_spots as spots
from sentsim_core.measures.definition import Measure
from sentsim_core.render import figures, sentences, tables
from sentsim_core.render.html import Html, el, heading, hint, link, table
from sentsim_core.tables.exports import Table
from sentsim_core.ui import params, show, work
from sentsim_core.ui.view import View
from sentsim_core.ui.widgets import controls, exports, pickers

_SHOWS = {"fall": "How far the score falls", "flipped": "How often the verdict changes"}
_IDEA = (
    "Each sentence is scored against an edited copy of itself. The figures are in hundredths. In brackets is the "
    "number of sentences that allow the edit, and a small one proves little."
)


def _examples(view: View) -> Html:
    examples = spots.of_a_benchmark(view[params.SPOTS_FROM]).examples
    rows = []
    for name, edit in EDITS.items():
        if made := [example for example in examples if example.group == name]:
            target = view.link({params.A: made[0].a, params.B: made[0].b}, "")
            edited = link("a", target, sentences.changed_words(made[0].a, made[0].b))
            rows.append([edit.title, f"{len(made):,}", [hint(made[0].a), edited]])
    return table(["Edit", "Sentences", "An example"], rows, [1], "reasons")


def _picture(result: Table, measures: list[Measure], shown: str) -> Html:
    titles = {one.id: f"{one.title} (flattered)" if one.id == spots.FLATTERED else one.title for one in measures}
    highest = max(1e-9, *(row[shown] for row in result.rows))
    columns = {row["edit"]: f"{EDITS[row['edit']].title} ({row['n']})" for row in result.rows}
    rows: dict[str, dict[str, tables.Cell]] = {}
    for row in result.rows:
        cell = tables.Cell(f"{100 * row[shown]:z.0f}", math.sqrt(max(0.0, row[shown]) / highest))
        rows.setdefault(titles[row["measure"]], {})[columns[row["edit"]]] = cell
    changes = tables.Half(
        "The meaning changes: blue is good",
        [title for name, title in columns.items() if not EDITS[name].harmless],
        dark_is_good=True,
    )
    stays = tables.Half("It stays: orange is bad", [title for name, title in columns.items() if EDITS[name].harmless])
    return tables.halves([changes, stays], rows)


def render(view: View) -> None:
    source, shown = view[params.SPOTS_FROM], view[params.SPOTS_SHOW]
    present = {
        name: title
        for name, title in catalogue.titles().items()
        if name == source or (":" not in name and catalogue.is_present(name))
    }
    show.block(
        "lesson",
        el("div.ss-title", "Blind spots"),
        el("p.ss-lead", _IDEA),
        controls.row(
            controls.select(view, params.SPOTS_FROM, "Sentences from", present),
            controls.tabs(view, params.SPOTS_SHOW, _SHOWS),
        ),
    )
    measures = pickers.measures(view)
    with st.spinner("Editing the sentences"):
        result = spots.blind_spots(source, params.settings(view), measures, work.RUNNER)
    exports.figure_heading(figures.of_blind_spots(result, shown, _SHOWS[shown]), "blind-spots")
    show.block("edited", _picture(result, measures, shown), heading(result.title), _examples(view))
    exports.of_table(result, "blind-spots")
