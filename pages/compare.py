"""Compare: two sentences, every score, and how each came about."""

from collections.abc import Mapping
from concurrent.futures import wait
from functools import partial

import streamlit as st

from sentsim_core.diagnosis.disagreements import disagreements
from sentsim_core.exceptions import SentSimError
from sentsim_core.measures.definition import Measure
from sentsim_core.render import glance
from sentsim_core.render.html import card, el, hint, join, notice
from sentsim_core.render.scoreboard import readings
from sentsim_core.render.sharing import Shared
from sentsim_core.scoring.comparison import Comparison
from sentsim_core.scoring.scorer import Scorer
from sentsim_core.ui import actions, data, params, show
from sentsim_core.ui.compare import answer, pair_input, scores, scoring, share, tag_editor, what_if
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


def _is_slow(tab: str, comparison: Comparison, measure: Measure) -> bool:
    leaves_words_out = tab == "words" or measure.is_opaque
    return tab == "what_if" or (leaves_words_out and not explanation.is_quick(comparison.pair, measure))


def render(view: View) -> None:
    pair_input.render(view)
    if answer.is_long(view):
        answer.on_long_texts(view)
        return
    own_scores = data.own_scores(view[params.A], view[params.B])
    scorer = _scorer(view, own_scores)
    (comparison, verdict, _), reading, is_news = scoring.scored(view, scorer, own_scores)
    to_come = [measure for measure in scorer.measures if "entailment" in measure.needs] if reading else []
    tab = controls.chosen_tab(view, params.COMPARE_TAB, TABS)
    measure = data.measures().find("aspects" if tab == "aspects" else view[params.MEASURE])
    if measure.own_score and measure not in scorer.measures:
        measure = data.measures().find(params.MEASURE.default)

    policy = threshold.policy(view, params.PAIR_THRESHOLD)
    thresholds = {one.id: policy.untuned(one) for one in comparison.measures}
    listed = readings(comparison, thresholds, verdict.is_same_for_sure if verdict else None)
    reasons = disagreements(comparison, verdict, thresholds) if verdict else {}
    if view[params.SHARING]:
        share.render(view, Shared(comparison.pair.texts, verdict, comparison, listed))

    # The answer and its working are one block, which is drawn sooner than two. So slow working waits for the next run.
    is_put_off = is_news and _is_slow(tab, comparison, measure)
    chart = None
    if tab == "tags":
        detail = tag_editor.editor(view, comparison)
    elif is_put_off or measure in to_come or (tab == "what_if" and to_come):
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

    board = scores.board(view, comparison, listed, reasons, measure.id)
    working = card(controls.tabs(view, params.COMPARE_TAB, TABS), detail, id="detail")
    title = el("h2.ss-title", "Every score, and its working")
    show.block(
        "answer",
        answer.warnings(view, [*comparison.warnings, *comparison.failures.values()]),
        answer.answer(view, comparison, verdict, listed),
        glance.cards(comparison, partial(answer.to_working, view)),
        el("div.spaced", title, el("div.ss-columns.scores", board, working), id="scores"),
    )
    if chart:
        with show.card("what_if"):
            exports.figure(chart, "what-if")
    elif tab == "what_if":
        st.empty()  # Streamlit would leave the last pair's chart until the run ends.
    if reading:
        wait([reading().outcome])
    if reading or is_put_off:
        st.rerun()


if __name__ == "__main__":
    from pages import main

    main()
