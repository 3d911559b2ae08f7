"""Learn's two views of all measures: their blind spots, and the reference."""

import pandas as pd
import streamlit as st

from sentsim_core.datasets import catalogue
from sentsim_core.edits.what_if import EDITS
from sentsim_core.lessons import blind_spots as spots
from sentsim_core.lexicon.methods import METHODS
from sentsim_core.scoring.runner import Runner
from sentsim_core.ui import data, launch, settings_panel, show, state
from sentsim_core.ui.draw import charts, sentences
from sentsim_core.ui.draw.html import details, el, heading, link, table
from sentsim_core.ui.draw.scoreboard import by_family
from sentsim_core.ui.widgets import figure, tables

_SHOWS = {"fall": "How far the score falls", "flipped": "How often the verdict changes"}
DATA_SET = state.choice("data", "rte3", "data set", catalogue.titles, "spots")
SHOWS = state.choice("show", "fall", "view", lambda: _SHOWS)


def blind_spots() -> None:
    show.html(
        el("div.ss-title", "Blind spots"),
        el(
            "div.ss-lead",
            "Each sentence is scored against an edited copy of itself. A good measure is dark where the "
            "meaning changes, and pale where it stays.",
        ),
    )
    present = {
        name: title
        for name, title in catalogue.titles().items()
        if name == DATA_SET.value or (":" not in name and catalogue.is_present(name))
    }
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.selectbox("Sentences from", list(present), format_func=present.__getitem__, width=220, **DATA_SET.widget())
        show.tabs(SHOWS, _SHOWS)
    with show.progress() as progress:
        result = spots.blind_spots(DATA_SET.value, settings_panel.current(), data.measures(), Runner(progress))
    titles = {measure.id: measure.title for measure in data.measures()}
    for column, harmless, title in zip(
        st.columns([5, 3], gap="large"),
        (False, True),
        ("The meaning changes: darker notices more", "The meaning stays: darker is fooled more"),
        strict=True,
    ):
        points = [
            {
                "row": titles[row["measure"]],
                "column": EDITS[row["edit"]].title,
                "value": row[SHOWS.value],
                "sentences": row["n"],
            }
            for row in result.rows
            if EDITS[row["edit"]].harmless == harmless
        ]
        with column:
            figure.render(
                charts.heat_map(title, pd.DataFrame(points), between=(0, max(row[SHOWS.value] for row in result.rows))),
                f"blind-spots-{int(harmless)}",
            )
    examples = spots.edited_pairs(DATA_SET.value).examples
    rows = [
        [
            edit.title,
            f"{len(made):,}",
            link(
                "a", settings_panel.link_to("", a=made[0].a, b=made[0].b), sentences.changed_words(made[0].a, made[0].b)
            ),
        ]
        for name, edit in EDITS.items()
        if (made := [one for one in examples if one.group == name])
    ]
    show.linked("edited", heading(result.title), table(["Edit", "Sentences", "An example"], rows, [1]))
    tables.exports(result, "blind-spots")


def reference() -> None:
    families = [
        [
            heading(family, "; ".join(dict.fromkeys(one.citation for one in members))),
            el(
                "div.ss-reference",
                table(
                    ["Measure", "What it does", "Formula", "Threshold"],
                    (
                        [
                            [
                                link("a", settings_panel.link_to("", m=one.id), el("b", one.title)),
                                el("div.ss-muted", one.id),
                            ],
                            one.summary + " The order of A and B matters." * (not one.symmetric),
                            el("span.ss-muted", one.formula),
                            f"{one.threshold:g}",
                        ]
                        for one in members
                    ),
                    [3],
                ),
            ),
        ]
        for family, members in by_family(list(launch.measures().available.values())).items()
    ]
    methods = [
        [
            link("a", settings_panel.link_to("words", by=one.id), el("b", one.title)),
            one.summary,
            el("span.ss-muted", one.formula),
        ]
        for one in METHODS.values()
    ]
    symbols = details(
        "The symbols",
        el(
            "p",
            "A and B are the sets of content words, and |a| and |b| their counts with repeats. best(w) is a "
            "word's highest similarity in the other sentence. tf is a word's count in a sentence, df the "
            "number of sentences that have it, N the number of sentences, and IDF is ln(N ÷ df).",
        ),
    )
    show.linked(
        "reference",
        el("div.ss-title", "Every measure"),
        symbols,
        families,
        heading("Word similarities"),
        table(["Method", "What it does", "Formula"], methods),
    )
