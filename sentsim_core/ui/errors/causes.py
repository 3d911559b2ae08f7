"""What Errors opens on: which difference fools the measure most, and the pairs."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import streamlit as st

from sentsim_core.diagnosis import rates, repairs
from sentsim_core.diagnosis.analysis import RIGHT_FOR, Analysis
from sentsim_core.diagnosis.causes import DISGUISES
from sentsim_core.diagnosis.rates import EXPOSED, Tally
from sentsim_core.diagnosis.selection import Selection
from sentsim_core.evaluation.policy import Policy
from sentsim_core.render import cases
from sentsim_core.render.distribution import distribution
from sentsim_core.render.html import Child, Html, Target, card, el, headline, hint, text_link
from sentsim_core.scoring.runner import Runner
from sentsim_core.stats.metrics import CELLS
from sentsim_core.ui import models, params, show, work
from sentsim_core.ui.errors import case_browser, returned
from sentsim_core.ui.view import Param, View
from sentsim_core.ui.widgets import controls, exports, note_editor, threshold

SEARCH, _, CAUSE, _ = params.FILTERS


class Place(NamedTuple):
    """What differs between Errors and Your data, which both show the overview."""

    href: Callable[[str, str | None], Target]
    """The link to the pairs of a cell, with a cause or with any."""
    thresholds: Param[Policy]


def wrong_cell(view: View) -> str:
    """The errors whose causes are counted."""
    is_of_a_false_negative = view[params.KIND] == "tp" and view[CAUSE].split(",")[0] in DISGUISES
    return "fn" if view[params.KIND] == "fn" or is_of_a_false_negative else "fp"


def runner_for(view: View, analysis: Analysis) -> Runner:
    """The runner that explains the pairs. For a large benchmark it waits for a click."""
    dataset = analysis.scored.dataset
    if len(dataset) <= work.QUICK_PAIRS or not dataset.in_catalogue:
        return work.RUNNER
    return work.on_request(
        view, f"causes-{dataset.digest[:12]}", "Find the causes", "It takes a minute for each 150 pairs."
    )


def _to_pairs(view: View, cell: str, cause: str | None = None) -> Target:
    is_chosen = (cause, cell) == (view[CAUSE], view[params.KIND])
    return view.link({**params.UNFILTERED, CAUSE: None if is_chosen else cause, params.KIND: cell})


def _finding(view: View, analysis: Analysis, shown: rates.Rates, place: Place) -> Child:
    wrong, counts = shown.wrong, analysis.verdicts.counts
    if lax := rates.too_lax(analysis, wrong):
        better = rates.better_threshold(analysis, wrong)
        act = threshold.moving(view, place.thresholds, analysis.definition, better)
        return [cases.finding(lax), controls.sentence(lax.detail, controls.button(f"Use {better:g}", act, "primary"))]
    if shown.findings and shown.rows:
        return [cases.finding(shown.findings[0]), el("p", shown.findings[0].detail)]
    errors, exposed = getattr(counts, wrong), getattr(counts, wrong) + getattr(counts, RIGHT_FOR[wrong])
    return headline(
        f"{analysis.title} {rates.FOOLED[wrong]} ",
        el("span.wrong", f"{errors:,} of {exposed:,} {EXPOSED[wrong]} pairs"),
    )


def _scores(view: View, analysis: Analysis, wrong: str, place: Place) -> Html:
    verdicts, act = analysis.verdicts, threshold.moving(view, place.thresholds, analysis.definition)
    low, high = verdicts.each.min(), verdicts.each.max()
    folds = f"Each pair was judged at a threshold tuned without it, from {low:g} to {high:g}. Drag the line to set one."
    count = getattr(verdicts.counts, wrong)
    return card(
        el("h2.ss-title", f"{count:,} {CELLS[wrong].removesuffix('s' * (count == 1))}"),
        hint(folds if low != high else "Drag the threshold, or click a count."),
        distribution(
            analysis.scored,
            analysis.measure,
            verdicts,
            act=act,
            href=lambda cell: place.href(cell, None),
            chosen=view[params.KIND],
        ),
    )


def _overview(view: View, analysis: Analysis, wrong: str, place: Place, waiting: Child = None) -> None:
    """With the pairs that are explained so far."""
    shown = rates.rates([Tally(analysis, wrong, note_editor.marks(), rates.EVERY_PAIR)])
    bars = cases.rates(shown, partial(place.href, wrong), view[CAUSE]) if not waiting else [cases.RATES_TITLE, waiting]
    notes = None if waiting else map(hint, shown.notes[1:])
    columns = el("div.ss-columns.even", _scores(view, analysis, wrong, place), card(bars, notes))
    show.block("overview", _finding(view, analysis, shown, place), columns)


_filling_in = st.fragment(_overview, run_every=2)


def overview(view: View, analysis: Analysis, wrong: str, place: Place) -> Tally | None:
    """The finding and its two pictures. It gives the tally once every pair is explained."""
    if wrong == "fp" and not models.can_judge(view):
        _overview(view, analysis, wrong, place, hint("The causes need the sentence encoder and the entailment model."))
        return None
    try:
        (tally,) = rates.tallied([analysis], wrong, note_editor.marks(), runner_for(view, analysis))
    except work.Unasked as unasked:
        _overview(view, analysis, wrong, place, work.offer(unasked))
        return None
    except work.Pending as pending:
        _filling_in(view, analysis, wrong, place)
        with show.background():
            work.show_pending(pending, "causes")
        return None
    _overview(view, analysis, wrong, place)
    return tally


def _purpose(analysis: Analysis, wrong: str) -> returned.Purpose:
    return "repairs", analysis.scored.dataset.digest, analysis.measure, wrong


def with_repair_scores(analysis: Analysis, wrong: str) -> Analysis:
    given = returned.read(_purpose(analysis, wrong), partial(repairs.read_scores, measures=[analysis.measure]))
    return replace(analysis, repair_scores={key: score for scores in given.values() for key, score in scores.items()})


def _costs(view: View, tally: Tally) -> None:
    analysis, scale = tally.analysis, tally.analysis.definition.scale
    with show.background(), work.shown("costs"):
        tally.rescore(runner_for(view, analysis))
    shown = rates.rates([tally])
    listed = cases.costs(shown, scale.high - scale.low)
    if not (listed or analysis.definition.is_a_column):
        return
    with show.card("costs"):
        show.html(el("h2.ss-title", "What each difference costs"), hint(rates.COSTS), listed)
        if analysis.definition.is_a_column:
            rows = list(repairs.to_score([analysis], tally.wrong))
            show.hint(repairs.NEXT_STEP)
            exports.of_rows("repaired", None, lambda: rows, {}, "the repaired pairs")
            reader = partial(repairs.read_scores, measures=[analysis.measure])
            returned.take(_purpose(analysis, tally.wrong), "The repaired pairs, with your scores", reader)


def _elsewhere(view: View, analysis: Analysis) -> Html | None:
    """Where the pair that was asked for is, if it is in another cell."""
    wanted = view[SEARCH] or view[params.PAIR]
    kinds = [kind for kind in CELLS if wanted and analysis.cases(analysis.cells[kind], search=wanted)]
    if not kinds or view[params.KIND] in kinds:
        return None
    links = [[text_link(view.link({params.KIND: kind}), CELLS[kind]), " "] for kind in kinds]
    return el("div.ss-notice.warning", f"What you asked for, “{wanted}”, is not here but among the ", links)


def render(view: View, analysis: Analysis) -> None:
    with st.container():
        tally = overview(view, analysis, wrong_cell(view), Place(partial(_to_pairs, view), params.THRESHOLD))
    with st.container(), work.shown("listed"):
        listing = case_browser.listed(view, analysis, Selection(kind=view[params.KIND]), params.FILTERS)
        title = f"The {CELLS[view[params.KIND]]}" + f": {len(listing.cases):,} pass the filter" * any(
            view[one] for one in params.FILTERS
        )
        show.block("cases", _elsewhere(view, analysis), case_browser.browser(view, listing, params.FILTERS, title))
    if tally:
        _costs(view, tally)


def hard(view: View, analysis: Analysis) -> None:
    listing = case_browser.listed(view, analysis, Selection(hard=True), params.OTHER_FILTERS)
    finding = headline(f"Pairs that all {len(analysis.all_verdicts)} measures get wrong: {listing.before_filters:,}")
    browser = case_browser.browser(view, listing, params.OTHER_FILTERS)
    show.block("cases", finding, el("p", "Look here for doubtful gold labels."), browser)
    exports.of_table(case_browser.exported(listing), "hard-for-all")
