"""Views of all of a measure's errors at once, and their exports."""

import streamlit as st

from sentsim_core.diagnosis.analysis import CONTRASTS, Analysis
from sentsim_core.diagnosis.by_kind import kinds_in
from sentsim_core.diagnosis.selection import Selection
from sentsim_core.diagnosis.slices import slices
from sentsim_core.differences.result import CAUTION
from sentsim_core.render import cases, charts, differences, report
from sentsim_core.render.html import Child, Html, Target, chip, el, heading, hint, notice
from sentsim_core.render.tables import results
from sentsim_core.stats.metrics import CELLS
from sentsim_core.tables.exports import Table
from sentsim_core.ui import models, params, show, work
from sentsim_core.ui.errors import case_browser
from sentsim_core.ui.view import View
from sentsim_core.ui.widgets import controls, exports, note_editor, threshold

SEARCH, DIFFERS, CUE, TAG = params.FILTERS


def _cells(view: View, analysis: Analysis) -> Html:
    verdicts = analysis.verdicts
    chips = [
        chip(
            view.link({params.KIND: kind, params.PAIR: None}),
            f"{count:,} {CELLS[kind].removesuffix('s' * (count == 1))}",
            kind == view[params.KIND],
        )
        for kind, count in ((kind, getattr(verdicts.counts, kind)) for kind in CELLS)
    ]
    low, high = verdicts.each.min(), verdicts.each.max()
    return controls.row(
        el("div.ss-chips.large", chips),
        threshold.slider(params.THRESHOLD, analysis.scored.measures[analysis.measure], verdicts.threshold),
        hint(f"Cross-validated thresholds, from {low:g} to {high:g}") if low != high else None,
    )


def _elsewhere(view: View, analysis: Analysis) -> Html | None:
    """Where the pair that was asked for is, if it is in another cell."""
    wanted = view[SEARCH] or view[params.PAIR]
    kinds = [kind for kind in CELLS if wanted and analysis.cases(analysis.cells[kind], search=wanted)]
    if not kinds or view[params.KIND] in kinds:
        return None
    links = [chip(view.link({params.KIND: kind}), CELLS[kind]) for kind in kinds]
    return el("div.ss-notice.warning", f"What you asked for, “{wanted}”, is not here but among the ", links)


def _kind_rates(view: View, analysis: Analysis) -> Table:
    return analysis.kind_rates(kinds_in(analysis.scored, work.RUNNER), *CONTRASTS[view[params.KIND]])


def _summary(view: View, rates: Table) -> Child:
    wrong, right = CONTRASTS[view[params.KIND]]

    def to_pairs(kind: str, side: str) -> Target:
        cell = wrong if side == "wrong" else right
        is_chosen = (kind, cell) == (view[DIFFERS], view[params.KIND])
        return view.link({DIFFERS: None if is_chosen else kind, params.KIND: cell, params.PAIR: None})

    if not any(row["wrong"] or row["right"] for row in rates.rows):
        return hint(f"No difference was found in the {CELLS[wrong]} or the {CELLS[right]}.")
    return differences.summary(rates, to_pairs, view[DIFFERS])


def pairs(view: View, analysis: Analysis) -> None:
    show.block("cells", _cells(view, analysis))
    rates = None
    with st.container(), work.shown("kinds"):
        if models.can_judge(view):
            rates = _kind_rates(view, analysis)
            show.block("summary", _summary(view, rates))
    listing = case_browser.listed(view, analysis, Selection(kind=view[params.KIND]), params.FILTERS)
    show.block("cases", _elsewhere(view, analysis), case_browser.browser(view, listing, params.FILTERS))
    if rates:
        show.html(heading("The table of what differs", CAUTION))
        exports.of_table(rates, "differences")


def cues(view: View, analysis: Analysis) -> None:
    wrong, right = CONTRASTS[view[params.KIND]]
    rates = analysis.cue_rates(wrong, right)
    among_wrong, among_right = analysis.any_cue_rate(wrong), analysis.any_cue_rate(right)
    text = "These are differences, not causes."
    if among_wrong is not None and among_right is not None:
        text += f" Some cue fires on {among_wrong:.0%} of the {CELLS[wrong]},"
        text += f" but also on {among_right:.0%} of the {CELLS[right]}."

    def to_pairs(cue: str, side: str) -> Target:
        cleared = dict.fromkeys((params.ERRORS_TAB, params.PAIR, SEARCH, DIFFERS, TAG))
        return view.link({**cleared, CUE: cue, params.KIND: wrong if side == "wrong" else right})

    answer = notice(f"{text} Click a rate for its pairs.", "answer")
    show.block("cases", _cells(view, analysis), answer, cases.cue_rates(rates, to_pairs))
    exports.of_table(rates, "cues")


def by_slice(view: View, analysis: Analysis) -> None:
    show.hint(
        "The false-positive rate is the share of dissimilar pairs that were accepted, and the false-negative "
        "rate the share of similar pairs that were turned down. Each band holds about a quarter of the pairs."
    )
    places = [*st.columns(2, gap="large"), *st.columns(2, gap="large")]
    for number, (title, points) in enumerate(slices(analysis).items()):
        with places[number]:
            exports.figure(charts.error_rates(title, points), f"slice-{number + 1}")


def hard(view: View, analysis: Analysis) -> None:
    listing = case_browser.listed(view, analysis, Selection(hard=True), params.OTHER_FILTERS)
    text = f"Pairs that all {len(analysis.all_verdicts)} measures get wrong: {listing.before_filters:,}."
    answer = notice(f"{text} Look here for doubtful gold labels.", "answer")
    show.block("cases", answer, case_browser.browser(view, listing, params.OTHER_FILTERS))
    exports.of_table(case_browser.exported(listing), "hard-for-all")


def export(view: View, analysis: Analysis) -> None:
    listing = case_browser.listed(view, analysis, Selection(kind=view[params.KIND]), params.FILTERS)
    show.block("cases", _cells(view, analysis))
    listed, written, noted = st.columns(3, gap="large")
    with listed:
        which = f"The {len(listing.cases):,} {CELLS[view[params.KIND]]} that pass the filters on the Pairs tab"
        show.html(heading("The pairs"), hint(f"{which}, with their cues, tags and notes."))
        exports.of_table(case_browser.exported(listing), "errors")
    with written:
        show.block(
            "report",
            heading("A report"),
            hint("One HTML file with the charts, the signature, and as examples every pair that you tagged or noted."),
            controls.row(
                controls.number(view, params.REPORT_PAIRS, "And this many of the listed pairs", min="0", max="100")
            ),
        )
        count = view[params.REPORT_PAIRS]
        st.download_button(
            "Report as HTML",
            lambda: report.report(listing, count),
            "errors.html",
            icon=":material/download:",
            on_click="ignore",
        )
    with noted:
        show.html(heading("Your notes"))
        note_editor.transfer(view)
    counts = analysis.tag_counts(listing.marks or {})
    if counts.rows:
        show.html(heading("Your tags, counted"), results(counts))
        exports.of_table(counts, "tags")
