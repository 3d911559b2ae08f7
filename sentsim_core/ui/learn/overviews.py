"""Learn's two views of all measures: their blind spots, and the reference."""

import streamlit as st

from sentsim_core.datasets import catalogue
from sentsim_core.edits.what_if import EDITS
from sentsim_core.encoder import words
from sentsim_core.lessons import blind_spots as spots
from sentsim_core.lexicon.methods import METHODS
from sentsim_core.measures.definition import Measure
from sentsim_core.settings import VECTORS
from sentsim_core.ui import launch, params, show, work
from sentsim_core.ui.draw import charts, sentences
from sentsim_core.ui.draw.html import Child, Html, details, el, heading, link, table
from sentsim_core.ui.draw.scoreboard import by_family
from sentsim_core.ui.view import View
from sentsim_core.ui.widgets import controls, figure, pickers, tables

_SHOWS = {"fall": "How far the score falls", "flipped": "How often the verdict changes"}
_HALVES = {False: "The meaning changes: darker notices more", True: "The meaning stays: darker is fooled more"}
_IDEA = (
    "Each sentence is scored against an edited copy of itself. A good measure is dark where the meaning changes, "
    "and pale where it stays."
)
_SYMBOLS = (
    "A and B are the sets of content words, and |a| and |b| their counts with repeats. best(w) is a word's highest "
    "similarity in the other sentence. tf is a word's count in a sentence, df the number of sentences that have it, "
    "N the number of sentences, and IDF is ln(N ÷ df)."
)


def _examples(view: View) -> Html:
    examples = spots.edited_pairs(view[params.SPOTS_FROM]).examples
    rows = []
    for name, edit in EDITS.items():
        if made := [example for example in examples if example.group == name]:
            target = view.link({params.A: made[0].a, params.B: made[0].b}, "")
            rows.append(
                [edit.title, f"{len(made):,}", link("a", target, sentences.changed_words(made[0].a, made[0].b))]
            )
    return table(["Edit", "Sentences", "An example"], rows, [1], "reasons")


def blind_spots(view: View) -> None:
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
    frame = result.frame
    points = frame.assign(
        row=frame["measure"].map({measure.id: measure.title for measure in measures}),
        column=frame["edit"].map({name: edit.title for name, edit in EDITS.items()}),
        value=frame[shown],
    )
    is_harmless = frame["edit"].map({name: edit.harmless for name, edit in EDITS.items()})
    for place, (harmless, title) in zip(st.columns([5, 3], gap="large"), _HALVES.items(), strict=True):
        half = points.loc[is_harmless == harmless, ["row", "column", "value", "n"]]
        with place:
            figure.render(charts.heat_map(title, half, between=(0, frame[shown].max())), f"blind-spots-{int(harmless)}")
    show.block("edited", heading(result.title), _examples(view))
    tables.exports(result, "blind-spots")


def _measure_row(view: View, measure: Measure) -> list[Child]:
    name = link("a", view.link({params.MEASURE: measure.id, params.COMPARE_TAB: None}, ""), el("b", measure.title))
    order = None if measure.symmetric else " The order of A and B matters."
    return [
        [name, el("div.ss-muted", measure.id)],
        f"{measure.threshold:g}",
        [el("div", measure.summary, order), el("div.ss-muted", measure.formula)],
    ]


def reference(view: View) -> None:
    families: list[Child] = []
    for family, members in by_family(list(launch.measures().available.values())).items():
        rows = [_measure_row(view, measure) for measure in members]
        families.append(heading(family, "; ".join(dict.fromkeys(measure.citation for measure in members))))
        families.append(el("div.ss-reference", table(["Measure", "Threshold", "What it does"], rows, [1], "reasons")))
    methods = [
        [
            link("a", view.link({params.BY_METHOD: method.id}, "words"), el("b", method.title)),
            el("span.ss-muted", method.formula),
            method.summary,
        ]
        for method in METHODS.values()
    ]
    vectors = link("a", view.link({params.BY_METHOD: VECTORS}, "words"), el("b", "Vectors"))
    methods.append([vectors, el("span.ss-muted", "max(0, cosine)"), words.ABOUT])
    show.block(
        "lesson",
        el("div.ss-title", "Every measure"),
        details("The symbols", el("p", _SYMBOLS)),
        families,
        heading("Word similarities"),
        table(["Method", "Formula", "What it does"], methods, look="reasons"),
    )
