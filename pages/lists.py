"""Lists: the duplicates in one, or the best matches in another."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

import streamlit as st

from sentsim_core.exceptions import SentSimError
from sentsim_core.lists import duplicates, matches
from sentsim_core.lists.candidates import COSINE, USUAL_MEASURE, default_threshold
from sentsim_core.lists.grouping import Grouping
from sentsim_core.lists.matcher import Matcher
from sentsim_core.lists.text_list import TextList
from sentsim_core.measures.definition import Measure
from sentsim_core.render.html import Html, el, hint
from sentsim_core.scoring.runner import QUIET, Runner
from sentsim_core.scoring.scorer import Scorer
from sentsim_core.ui import actions, data, kept_work, models, params, show, slots, visit, work
from sentsim_core.ui.lists import best_matches, groups, inputs
from sentsim_core.ui.view import View
from sentsim_core.ui.widgets import controls, jobs, keeping, note_editor
from sentsim_core.ui.widgets.jobs import JobCard
from sentsim_core.ui.widgets.threshold import move
from sentsim_core.workspace.reading import LIST_LIMITS

T = TypeVar("T")
JOBS = {
    "dedupe": JobCard("Find duplicates", "One list: a text a row."),
    "match": JobCard("Match against a FAQ", "Two lists: new texts, and the entries that may answer them."),
}
_QUICK_TEXTS = 60
_QUICK_TEXTS_OF_A_MODEL = 15


def _searched(
    view: View, measure: Measure, lists: list[TextList], search: Callable[[Runner], T], *details: object
) -> T:
    """The visit holds the last search, so that a threshold or a label never starts another."""
    this = visit.current()
    signature = Scorer(params.settings(view), measures=[measure]).signature
    asked = repr(([one.digest for one in lists], measure.id, signature, details))
    if this.list_search is None or this.list_search[0] != asked:
        most = _QUICK_TEXTS_OF_A_MODEL if measure.is_slow else _QUICK_TEXTS
        is_quick = sum(len(one.distinct) for one in lists) <= most and "extra" not in measure.needs
        this.list_search = asked, search(QUIET) if is_quick else work.result("Searching", ("lists",), asked, search)
    result: T = this.list_search[1]
    return result


def _controls(view: View, job: str, measure: Measure, threshold: float) -> Html:
    usable = [one for one in data.measures().shown if one.own_score in ("", COSINE) and not one.is_a_column]
    usable.insert(0, data.measures().find(USUAL_MEASURE))
    titles = {one.id: one.label for one in (*usable, measure)}
    moving = actions.call(move, params.LIST_THRESHOLDS[job].key, measure.id)
    return controls.row(
        controls.select(view, params.LIST_MEASURE, "Judged by", titles),
        controls.slider_for(moving, "list-threshold", "The same above", threshold, 0.01),
    )


def _given(view: View, job: str) -> list[TextList] | None:
    """The one or two lists that the job needs, once they are all there."""
    if slots.sources(view, params.LIST_SLOTS):
        show.block("jobs", jobs.tabs(view, params.LIST_JOB, JOBS, job, kept_work.LISTS))
    else:
        question = "What do you want to do with your list?"
        show.block("jobs", jobs.cards(view, params.LIST_JOB, question, JOBS, inputs.try_an_example))
    labels = {"texts": "Your texts", "entries": "The FAQ"} if job == "match" else {"texts": "Your texts"}
    lists = []
    for place, (slot, label) in zip(st.columns(len(labels)), labels.items(), strict=True):
        with place:
            if listed := inputs.take(view, slot, label):
                lists.append(listed)
    return lists if len(lists) == len(labels) else None


def render(view: View) -> None:
    job = controls.chosen_tab(view, params.LIST_JOB, JOBS)
    lists = _given(view, job)
    with st.container(), work.shown():
        if lists:
            _results(view, job, lists)
    new_work = "If you give another list or a FAQ, that is new work, to keep under a name of its own."
    limit = el("small", f"A list may have up to {LIST_LIMITS.rows:,} rows.")
    show.block(
        "kept",
        hint(new_work) if kept_work.opened(kept_work.LISTS) else None,
        el("div.ss-folds", keeping.WHO_SEES_IT, limit),
        keeping.listed(view, kept_work.LISTS, "Kept lists"),
    )


def _results(view: View, job: str, lists: list[TextList]) -> None:
    if not models.can_judge(view):
        show.notice("Lists needs the sentence encoder and the entailment model, which are not both here yet.")
        return

    measure, settings = data.measures().find(view[params.LIST_MEASURE]), params.settings(view)
    threshold = dict(view[params.LIST_THRESHOLDS[job]].own).get(measure.id, default_threshold(measure))
    row, texts, entries = _controls(view, job, measure, threshold), lists[0], lists[-1]
    answers, is_loose = matches.answers(texts, entries), duplicates.is_loose(measure, threshold)

    def match(runner: Runner) -> matches.Search:
        matcher = Matcher(
            entries, measure=measure, settings=settings, jobs=runner.jobs, progress=runner.step(0, 0.2).progress
        )
        return matcher.match_all(texts, runner.step(0.2, 1)).search

    dedupe = partial(duplicates.search, texts.items, measure, settings, loose=is_loose)
    try:
        if job == "dedupe":
            candidates = _searched(view, measure, lists, dedupe, is_loose)
        else:
            search = _searched(view, measure, lists, match, answers and hash(tuple(answers.of_entries.values())))
    except (work.Pending, SentSimError) as stop:
        show.block("list_controls", row)  # So that another measure can be chosen.
        if job == "dedupe" and isinstance(stop, work.Pending) and stop.job and not stop.has_failed:
            groups.so_far(texts, stop.job, threshold)
        raise
    if job == "dedupe":
        grouping = Grouping(texts, candidates, threshold, view[params.LIST_MOVES])
        is_labelled = view[params.LIST_IS_LABELLED]
        groups.render(
            view, grouping.with_labels(candidates.labels(note_editor.marks())) if is_labelled else grouping, row
        )
    else:
        given = search.candidates.labels(note_editor.marks())
        best_matches.render(view, matches.BestMatches(texts, search, answers, threshold, given), row)


if __name__ == "__main__":
    from pages import main

    main()
