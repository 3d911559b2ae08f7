"""What if B were a little different, and which words carry a score."""

import pandas as pd
import streamlit as st

from sentsim_core.edits import what_if
from sentsim_core.edits.what_if import EDITS
from sentsim_core.evaluation.metrics import is_similar
from sentsim_core.measures.definition import Measure
from sentsim_core.scoring.comparison import Comparison
from sentsim_core.scoring.scorer import Scorer
from sentsim_core.ui import show, state
from sentsim_core.ui.draw import charts, sentences
from sentsim_core.ui.draw.html import el, heading, link, notice
from sentsim_core.ui.widgets import figure

EDIT = state.choice("edit", "negate", "edit", lambda: EDITS)
START = state.choice("from", "b", "starting point", lambda: ("a", "b"))


def edits(scorer: Scorer, comparison: Comparison, thresholds: dict[str, float]) -> None:
    a, b = comparison.pair.a.text, comparison.pair.b.text
    starts = {"b": "Edit B", "a": "Edit a copy of A"}
    st.radio(
        "Start from",
        list(starts),
        format_func=starts.__getitem__,
        horizontal=True,
        label_visibility="collapsed",
        **START.widget(),
    )
    start = b if START.value == "b" else a
    with st.spinner("Loading the parser"):
        offered = what_if.edits(start)
    if not offered:
        show.notice(
            "No edit is sure to keep this sentence grammatical. Try a plain statement, such as “The dog "
            "chased two cats.”"
        )
        return
    chosen = EDIT.value if EDIT.value in offered else next(iter(offered))
    edited = offered[chosen]
    before, after = scorer.compare(a, start).scores, scorer.compare(a, edited).scores
    both = [name for name in before if name in after]
    still = sum(abs(before[name] - after[name]) < 0.005 for name in both)
    flipped = sum(
        bool(is_similar(before[name], thresholds[name]) != is_similar(after[name], thresholds[name])) for name in both
    )
    chips = [
        link("a.ss-chip", state.here(edit=name), EDITS[name].title, aria_current="true" if name == chosen else None)
        for name in offered
    ]
    meaning = "keeps" if EDITS[chosen].harmless else "changes"
    show.linked(
        "edits",
        el("div.ss-chips.large", chips),
        el(
            "div.ss-line",
            el("span.ss-side", "B"),
            el(
                "span",
                sentences.changed_words(start, edited),
                link("a.ss-chip", state.here(b=edited, tags=""), "Keep it"),
            ),
        ),
        notice(
            f"This edit {meaning} the meaning. Of {len(both)} measures, {still} did not move and {flipped} "
            "changed their verdict.",
            "answer",
        ),
    )
    titles = {measure.id: measure.title for measure in scorer.measures}
    points = [
        {"row": titles[name], "who": who, "value": scores[name]}
        for name in both
        for who, scores in (("Before", before), ("After", after))
    ]
    figure.render(
        charts.before_and_after("How every measure moved", pd.DataFrame(points), ("Before", "After"), "Score"),
        "what-if",
    )


def word_by_word(comparison: Comparison, measure: Measure) -> None:
    falls = what_if.leave_one_out(comparison.pair, measure)
    cut = max(len(comparison.pair.a.words), len(comparison.pair.b.words)) > what_if.MOST_WORDS
    show.html(
        el("div.ss-title", f"{measure.title}: {comparison.scores[measure.id]:.3f}"),
        heading("What the score does when one word is left out", "choose any measure in the list"),
        sentences.carried(comparison.pair, falls),
        el("p.ss-muted", "A blue word carries the score: without it the score falls. An orange word holds it down."),
        notice(f"Only each sentence's first {what_if.MOST_WORDS} words were tried.") if cut else None,
    )
