"""Compare: two sentences, every score, and how each came about."""

from collections.abc import Mapping
from functools import partial

import streamlit as st

from sentsim_core.diagnosis.disagreements import disagreements
from sentsim_core.exceptions import SentSimError
from sentsim_core.render import glance
from sentsim_core.render.html import card, el, hint, join, notice
from sentsim_core.render.scoreboard import readings
from sentsim_core.render.sharing import Shared
from sentsim_core.scoring.scorer import Scorer
from sentsim_core.scoring.staged import StagedComparison
from sentsim_core.ui import actions, data, params, show, visit
from sentsim_core.ui.compare import answer, pair_input, scores, share, tag_editor, what_if
from sentsim_core.ui.view import View
from sentsim_core.ui.widgets import controls, explanation, exports, pickers, threshold

TABS = {
    "evidence": "How it came about",
    "aspects": "Aspects",
    "what_if": "What if",
    "words": "Word by word",
    "tags": "Fix a tag",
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
    found = answer.found_in(view, comparison)
    listed = readings(comparison, thresholds, found.is_same_for_sure if found else None)
    reasons = disagreements(comparison, found, thresholds) if found else {}
    if view[params.SHARING]:
        share.render(view, Shared(comparison.pair.texts, found, comparison, listed))
    show.block(
        "answer",
        answer.warnings(view, [*comparison.warnings, *comparison.failures.values()]),
        answer.answer(view, comparison, found, listed),
        glance.cards(comparison, partial(answer.to_working, view)),
    )

    place, chart = st.container(), None
    if tab == "tags":
        detail = tag_editor.editor(view, comparison)
    elif measure in to_come or (tab == "what_if" and to_come):
        detail = hint("Reading the two sentences…")
    elif measure not in comparison.measures:
        detail = notice(pickers.why_absent(measure))
    elif tab == "what_if":
        detail, chart = what_if.edits(view, scorer, comparison, measure)
    elif tab == "words" and measure.id in comparison.results and not measure.is_a_column:
        title = el("h2.ss-title", f"{measure.title}: {comparison.scores[measure.id]:.3f}")
        detail = join(title, hint("Choose any measure in the list."), explanation.word_by_word(comparison, measure))
    else:
        remark = scores.why_it_disagrees(reasons, measure)
        detail = explanation.of(view, comparison, measure, thresholds[measure.id], remark)

    with place:
        board = scores.board(view, comparison, listed, reasons, measure.id)
        working = card(controls.tabs(view, params.COMPARE_TAB, TABS), detail, id="detail")
        title = el("h2.ss-title", "Every score, and its working")
        show.block("scores", el("div", title, el("div.ss-columns.scores", board, working), id="scores"))
    if chart:
        with show.card("what_if"):
            exports.figure(chart, "what-if")
    if to_come:
        staged.wait()
        st.rerun()


if __name__ == "__main__":
    from pages import main

    main()
