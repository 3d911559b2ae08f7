"""Compare: two sentences, every score, and how each came about."""

import streamlit as st

from sentsim_core.evaluation.metrics import is_similar
from sentsim_core.scoring.comparison import Comparison
from sentsim_core.scoring.scorer import Scorer
from sentsim_core.text import overrides
from sentsim_core.ui import data, launch, settings_panel, shell, show, state
from sentsim_core.ui.compare import pair_input, what_if
from sentsim_core.ui.compare.pair_input import DATA_SET, IDF, REFERENCE, TAGS, A, B
from sentsim_core.ui.draw.html import el, heading, notice
from sentsim_core.ui.draw.scoreboard import scoreboard
from sentsim_core.ui.widgets import explanation, threshold
from sentsim_core.ui.widgets.threshold import PAIR_THRESHOLD

TAB = state.text("tab", "evidence", scope="compare")
TABS = {
    "evidence": "How it came about",
    "aspects": "Aspects",
    "what_if": "What if",
    "words": "Word by word",
    "tags": "Fix a tag",
}


def _settings() -> None:
    threshold.mode_picker(PAIR_THRESHOLD, tuning=False)
    threshold.slider(param=PAIR_THRESHOLD)
    corpora = {REFERENCE: "Reference corpus"} | {
        name: title for name, title in data.titles().items() if data.is_present(name)
    }
    if IDF.value in corpora:
        st.selectbox(
            "IDF corpus",
            list(corpora),
            format_func=corpora.__getitem__,
            help="The sentences that say how rare a word is.",
            **IDF.widget(),
        )


def _scorer() -> Scorer:
    if IDF.value != REFERENCE and not (IDF.value in data.titles() and data.is_present(IDF.value)):
        show.notice(
            f"The IDF corpus “{IDF.value}” is not on this machine, so the reference corpus is used. Get it "
            "on Benchmarks.",
            "warning",
        )
        IDF.set(REFERENCE)
    corpus = None if IDF.value == REFERENCE else data.load(IDF.value).corpus
    return Scorer(settings_panel.current(), measures=data.measures(), corpus=corpus)


def _compare(scorer: Scorer) -> Comparison:
    tags_a, tags_b = overrides.parse(TAGS.value)
    with st.spinner("Loading the tagger, WordNet and any models"):
        return scorer.compare(A.value, B.value, tags_a=tags_a, tags_b=tags_b)


def render() -> None:
    shell.open_page(
        "",
        "Compare two sentences",
        [A, B, data.MEASURE, TAB, PAIR_THRESHOLD, IDF, DATA_SET, TAGS, what_if.EDIT, what_if.START],
        _settings,
    )
    pair_input.render()
    with st.container(key="remarks"):
        scorer = _scorer()
        comparison = _compare(scorer)
        warnings = [*comparison.warnings, *comparison.failures.values()]
        if warnings or comparison.notes:
            show.html([notice(text, "warning") for text in warnings], map(notice, comparison.notes))

    measures, scores = data.measures(), comparison.scores
    thresholds = threshold.for_pair(measures)
    similar = sum(bool(is_similar(score, thresholds[name])) for name, score in scores.items())
    shown = "aspects" if TAB.value == "aspects" else data.MEASURE.value
    tick = f"{PAIR_THRESHOLD.value}, fixed for all" if PAIR_THRESHOLD.value else "its threshold"
    left, right = st.columns([2, 3], gap="medium")
    with left:
        show.linked(
            "scores",
            heading(f"{similar} of {len(scores)} measures say similar", f"click one; the tick is {tick}"),
            scoreboard(
                measures,
                scores,
                thresholds,
                lambda one: state.here(m=one.id, tab="words" if TAB.value == "words" else "evidence"),
                shown,
            ),
            el("div.ss-muted", f"IDF from {comparison.pair.corpus.title}."),
        )
    with right:
        tab = show.tabs(TAB, TABS)
        if tab == "tags":
            pair_input.tag_editor(comparison)
        elif tab == "what_if":
            what_if.edits(scorer, comparison, thresholds)
        elif tab == "words" and shown in scores:
            what_if.word_by_word(comparison, launch.measures().find(shown))
        else:
            explanation.render(comparison, launch.measures().find(shown), thresholds[shown])


if __name__ == "__main__":
    from app import main

    main()
