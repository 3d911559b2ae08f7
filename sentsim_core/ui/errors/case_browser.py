"""A list of pairs, with the chosen one open beside it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import streamlit as st

from sentsim_core.diagnosis.analysis import Analysis
from sentsim_core.differences.catalogue import CUES
from sentsim_core.evaluation.metrics import CELLS, Bools, Floats
from sentsim_core.storage import notes
from sentsim_core.tables.exports import Table
from sentsim_core.ui import settings_panel, show, state
from sentsim_core.ui.draw import cases as draw
from sentsim_core.ui.draw.html import Html, el, heading, link
from sentsim_core.ui.draw.scoreboard import scoreboard
from sentsim_core.ui.widgets import note_editor

PAIR = state.text("pair")
SEARCH = state.text("q")
CUE = state.choice("cue", "", "cue", lambda: CUES)
TAG = state.text("tag")
PARAMS = (PAIR, SEARCH, CUE, TAG)
Marks = Mapping[str, notes.Mark]
_PAGE = 7


def mark_of(analysis: Analysis, case: int, marks: Marks) -> notes.Mark:
    one = analysis.example(case)
    return marks.get(notes.key(one.a, one.b), notes.Mark()) if marks else notes.Mark()


def filtered(analysis: Analysis, among: Bools, marks: Marks) -> list[int]:
    found = analysis.cases(among, search=SEARCH.value, cue=CUE.value)
    return [case for case in found if TAG.value in mark_of(analysis, case, marks).tags] if TAG.value else found


def listing(analysis: Analysis, found: Sequence[int], marks: Marks, *options: str) -> Table:
    table = analysis.listing(found, *options)
    noted = [mark_of(analysis, case, marks) for case in found]
    frame = table.frame.assign(tags=["; ".join(mark.tags) for mark in noted], note=[mark.note for mark in noted])
    return replace(table, frame=frame, command="" if TAG.value else table.command)


def _filters(marks: Marks) -> None:
    tags = list(dict.fromkeys(["", *note_editor.known_tags(marks), TAG.value]))
    with st.container(horizontal=True):
        st.text_input("Search", placeholder="Search by words or id", label_visibility="collapsed", **SEARCH.widget())
        st.selectbox(
            "Cue",
            ["", *CUES],
            format_func=lambda name: CUES[name].title if name else "Any cue or none",
            label_visibility="collapsed",
            **CUE.widget(),
        )
        st.selectbox(
            "Tag", tags, format_func=lambda tag: tag or "Any tag or none", label_visibility="collapsed", **TAG.widget()
        )


def _card(analysis: Analysis, case: int, marks: Marks, chosen: int, after: Floats | None) -> Html:
    one, mark = analysis.example(case), mark_of(analysis, case, marks)
    remarks = [*mark.tags, *["has a note"] * bool(mark.note), *(CUES[name].title for name in analysis.cues(case))]
    return link(
        "a.ss-card",
        state.here(pair=one.id),
        el("b", f"{analysis.scores[case]:.3f}", None if after is None else f" to {after[case]:.3f}"),
        el("span", el("span", one.a), el("span", one.b), el("span.ss-muted", " · ".join(remarks))),
        aria_current="true" if case == chosen else None,
    )


def _detail(analysis: Analysis, case: int, marks: Marks) -> None:
    scored, one = analysis.scored, analysis.example(case)
    dataset, comparison = scored.dataset, scored.scorer.compare(one.a, one.b)
    thresholds = {name: float(verdicts.each[case]) for name, verdicts in analysis.all_verdicts.items()}
    right = sum(verdicts.predicted[case] == one.label for verdicts in analysis.all_verdicts.values())

    def in_compare(name: str) -> str:
        threshold = {"t": str(thresholds[name])} if analysis.policy.tuned or analysis.policy.fixed is not None else {}
        return settings_panel.link_to("", a=one.a, b=one.b, m=name, data=dataset.name, idf=dataset.name, **threshold)

    show.linked(
        "case",
        el(
            "div.ss-title",
            f"{CELLS[analysis.kind(case)].removesuffix('s').capitalize()}: {analysis.scores[case]:.3f}",
            el("span.ss-muted", f"threshold {thresholds[analysis.measure]:g}; gold: {dataset.gold(one)}; id {one.id}"),
            link("a.ss-chip", in_compare(analysis.measure), "Open in Compare"),
        ),
        draw.case(comparison, analysis.measure, settings_panel.word_link),
    )
    note_editor.render(dataset, one, marks)
    show.linked(
        "others",
        heading("How every measure judged it", f"{right} of {len(thresholds)} got it right"),
        scoreboard(
            comparison.measures, comparison.scores, thresholds, lambda measure: in_compare(measure.id), analysis.measure
        ),
    )


def render(analysis: Analysis, among: Bools, after: Floats | None = None) -> None:
    """`after` has the scores under a change, to show beneath the present ones."""
    marks = note_editor.marks()
    _filters(marks)
    found = filtered(analysis, among, marks)
    if not found:
        show.notice("No pair passes these filters. Clear one of them." if among.any() else "There are no such pairs.")
        return
    place = next((at for at, case in enumerate(found) if analysis.example(case).id == PAIR.value), 0)
    first = place - place % _PAGE
    steps = [("‹ Previous", first - _PAGE), ("Next ›", first + _PAGE)]
    left, right = st.columns([2, 3], gap="medium")
    with left:
        show.linked(
            "cases",
            el(
                "div.ss-chips",
                el(
                    "span.ss-muted",
                    f"{first + 1:,}–{min(first + _PAGE, len(found)):,} of {len(found):,}, most confident first",
                ),
                [
                    link("a.ss-chip", state.here(pair=analysis.example(found[at]).id), text)
                    for text, at in steps
                    if 0 <= at < len(found)
                ],
            ),
            [_card(analysis, case, marks, found[place], after) for case in found[first : first + _PAGE]],
        )
    with right:
        _detail(analysis, found[place], marks)
