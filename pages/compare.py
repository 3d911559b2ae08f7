"""Compare: two sentences, every score, and how each came about."""

from collections.abc import Mapping
from functools import partial

import streamlit as st

from sentsim_core.exceptions import SentSimError
from sentsim_core.render.html import Html, chip, el, heading, hint, join, notice
from sentsim_core.render.scoreboard import scoreboard
from sentsim_core.scoring.comparison import Comparison
from sentsim_core.scoring.scorer import Scorer
from sentsim_core.scoring.staged import StagedComparison
from sentsim_core.ui import actions, data, params, show, visit
from sentsim_core.ui.compare import answer, pair_input, share, tag_editor, what_if
from sentsim_core.ui.view import Changes, View
from sentsim_core.ui.widgets import controls, explanation, exports, pickers, threshold

TABS = {
    "evidence": "How it came about",
    "aspects": "Aspects",
    "what_if": "What if",
    "words": "Word by word",
    "tags": "Fix a tag",
}
_WAYS_IN: dict[str, Changes] = {
    "Semantic vectors": {params.MEASURE: "ssv", params.COMPARE_TAB: None},
    "Word-order vectors": {params.MEASURE: "word_order", params.COMPARE_TAB: None},
    "Objects, properties and behaviors": {params.COMPARE_TAB: "aspects"},
}


def _scorer(view: View, own_scores: Mapping[str, float]) -> Scorer:
    corpus = None
    if view[params.IDF] != params.REFERENCE:
        try:
            corpus = data.load(view[params.IDF]).corpus
        except SentSimError as error:
            actions.correct(view, {params.IDF: None}, f"The reference corpus gives the IDF. {error}")
    return Scorer(params.settings(view), measures=pickers.measures(view, own_scores), corpus=corpus)


def _staged(view: View, scorer: Scorer, own_scores: Mapping[str, float]) -> StagedComparison:
    this, given = visit.current(), (scorer, view[params.A], view[params.B], tag_editor.usable_tags(view), own_scores)
    if this.compared and this.compared.is_of(*given):
        return this.compared
    if this.compared:
        this.compared.cancel()
    this.compared = StagedComparison(*given, partial(visit.is_connected, this.id))
    return this.compared


def _scores(view: View, comparison: Comparison, thresholds: Mapping[str, float], tab: str, shown: str) -> Html:
    opens = "words" if tab == "words" else None
    return join(
        heading("Does each measure say similar?", "click one; the tick is its threshold"),
        scoreboard(
            comparison.measures,
            comparison.scores,
            thresholds,
            lambda measure: view.link({params.MEASURE: measure.id, params.COMPARE_TAB: opens}),
            shown,
        ),
        el("div.ss-chips", threshold.set_by_hand(view, params.PAIR_THRESHOLD)),
        hint(f"IDF from {comparison.pair.corpus.title}."),
        map(notice, comparison.notes),
    )


def render(view: View) -> None:
    pair_input.render(view)
    if answer.is_long(view):
        answer.on_long_texts(view)
        return
    own_scores = data.own_scores(view[params.A], view[params.B])
    scorer = _scorer(view, own_scores)
    staged = _staged(view, scorer, own_scores)
    comparison = staged.so_far()
    to_come = [one for one in scorer.measures if "entailment" in one.needs] if staged.is_unfinished else []
    tab = controls.chosen_tab(view, params.COMPARE_TAB, TABS)
    measure = data.measures().find("aspects" if tab == "aspects" else view[params.MEASURE])
    if measure.own_score and measure not in scorer.measures:
        measure = data.measures().find(params.MEASURE.default)

    policy = threshold.policy(view, params.PAIR_THRESHOLD)
    thresholds = {one.id: policy.untuned(one) for one in comparison.measures}
    problems = (*comparison.warnings, *dict.fromkeys(comparison.failures.values()))
    show.block(
        "answer",
        [notice(text, "warning") for text in problems],
        answer.answer(view, comparison, thresholds),
    )

    if view[params.SHARING] and not to_come:
        share.render(view, comparison, thresholds)

    place, chart = st.container(), None
    if tab == "tags":
        detail = tag_editor.editor(view, comparison)
    elif tab == "what_if" and not to_come:
        detail, chart = what_if.edits(view, scorer, comparison)
    elif measure in to_come or tab == "what_if":
        detail = hint("Reading the two sentences…")
    elif measure not in comparison.measures:
        detail = notice(pickers.why_absent(measure))
    elif tab == "words" and measure.id in comparison.results and not measure.is_a_column:
        title = el("div.ss-title", f"{measure.title}: {comparison.scores[measure.id]:.3f}")
        detail = join(title, hint("Choose any measure in the list."), explanation.word_by_word(comparison, measure))
    else:
        detail = explanation.of(view, comparison, measure, thresholds[measure.id])

    left, right = place.columns(2, gap="medium")
    with left:
        show.block("scores", _scores(view, comparison, thresholds, tab, measure.id))
    with right:
        ways_in = [chip(view.link(changes), title) for title, changes in _WAYS_IN.items()]
        inside = el("div.ss-chips", hint("See inside:"), ways_in)
        show.block("detail", el("div", inside, controls.tabs(view, params.COMPARE_TAB, TABS), detail, id="detail"))
        if chart:
            exports.figure(chart, "what-if")
    if to_come:
        staged.wait()
        st.rerun()


if __name__ == "__main__":
    from pages import main

    main()
