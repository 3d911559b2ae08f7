"""Views of all of a measure's errors at once, and their exports."""

import streamlit as st

from sentsim_core.diagnosis.analysis import Analysis
from sentsim_core.diagnosis.cause_table import CauseTable, cause_table, column_of, rows_needed, so_far
from sentsim_core.diagnosis.causes import DISGUISES
from sentsim_core.diagnosis.selection import Listing, Selection
from sentsim_core.differences.result import CAUTION
from sentsim_core.exceptions import SentSimError
from sentsim_core.render import cases, figures, report
from sentsim_core.render.html import Html, Target, el, heading, headline, hint, notice, text_link
from sentsim_core.render.tables import results
from sentsim_core.stats.metrics import CELLS
from sentsim_core.ui import models, params, show, work
from sentsim_core.ui.errors import case_browser, fixes, slices
from sentsim_core.ui.view import View
from sentsim_core.ui.widgets import controls, exports, note_editor, threshold

SEARCH, DIFFERS, CAUSE, TAG = params.FILTERS
_UNFILTERED = dict.fromkeys((*params.FILTERS, params.PAIR))
"""So that a click on a count lists that many pairs."""


def _cells(view: View, analysis: Analysis) -> Html:
    verdicts = analysis.verdicts
    links = [
        text_link(
            view.link({**_UNFILTERED, params.KIND: kind}),
            f"{count:,} {CELLS[kind].removesuffix('s' * (count == 1))}",
            kind == view[params.KIND],
        )
        for kind, count in ((kind, getattr(verdicts.counts, kind)) for kind in CELLS)
    ]
    low, high = verdicts.each.min(), verdicts.each.max()
    return controls.row(
        el("div.ss-links", links),
        threshold.slider(view, params.THRESHOLD, analysis.scored.measures[analysis.measure], verdicts.threshold),
        hint(f"Cross-validated thresholds, from {low:g} to {high:g}") if low != high else None,
    )


def _elsewhere(view: View, analysis: Analysis) -> Html | None:
    """Where the pair that was asked for is, if it is in another cell."""
    wanted = view[SEARCH] or view[params.PAIR]
    kinds = [kind for kind in CELLS if wanted and analysis.cases(analysis.cells[kind], search=wanted)]
    if not kinds or view[params.KIND] in kinds:
        return None
    links = [text_link(view.link({params.KIND: kind}), CELLS[kind]) for kind in kinds]
    return el("div.ss-notice.warning", f"What you asked for, “{wanted}”, is not here but among the ", links)


def _wrong_cell(view: View) -> str:
    """The errors whose causes are counted."""
    is_of_a_false_negative = view[params.KIND] == "tp" and view[CAUSE] in DISGUISES
    return "fn" if view[params.KIND] == "fn" or is_of_a_false_negative else "fp"


def _show_causes(view: View, table: CauseTable) -> None:
    def to_pairs(cause: str, cell: str) -> Target:
        is_chosen = (cause, cell) == (view[CAUSE], view[params.KIND])
        return view.link({**_UNFILTERED, CAUSE: None if is_chosen else cause, params.KIND: cell})

    title = heading(f"Causes of the {CELLS[table.wrong]}", "count · share (95% interval); click one for its pairs")
    show.block("summary", title, cases.causes(table, to_pairs, view[CAUSE]), map(hint, table.notes[1:]))


@st.fragment(run_every=2)
def _show_causes_so_far(view: View, analysis: Analysis) -> None:
    _show_causes(view, so_far([analysis], _wrong_cell(view), note_editor.marks()))


def _causes(view: View, analysis: Analysis) -> CauseTable | None:
    """While the pairs are being explained, the table fills in, and there is none to save."""
    try:
        runner = work.on_request(view, "causes", "Find the causes", "It takes a minute for each 200 pairs.")
        runner = runner if len(analysis.scores) > work.QUICK_PAIRS else work.RUNNER
        table = cause_table([analysis], _wrong_cell(view), note_editor.marks(), runner)
    except work.Pending as pending:
        _show_causes_so_far(view, analysis)
        work.show_pending(pending, "causes")
        return None
    _show_causes(view, table)
    return table


def pairs(view: View, analysis: Analysis) -> None:
    finding = f"It accepts {analysis.verdicts.counts.fp:,} pairs that are labelled different"
    show.block("cells", headline(finding), _cells(view, analysis))
    above, below = st.container(), st.container()
    with below, work.shown("listed"):
        listing = case_browser.listed(view, analysis, Selection(kind=view[params.KIND]), params.FILTERS)
        show.block("cases", _elsewhere(view, analysis), case_browser.browser(view, listing, params.FILTERS))
    table = None
    with above, work.shown("causes"):
        table = _causes(view, analysis) if models.can_judge(view) else None
    if table and table.frame[column_of(table.wrong)].any():
        exports.figure(figures.of_causes(table), "causes")
        show.hint(CAUTION)
        exports.of_table(case_browser.for_the_visitor(table), "causes-table")


def hard(view: View, analysis: Analysis) -> None:
    listing = case_browser.listed(view, analysis, Selection(hard=True), params.OTHER_FILTERS)
    text = f"Pairs that all {len(analysis.all_verdicts)} measures get wrong: {listing.before_filters:,}."
    answer = notice(f"{text} Look here for doubtful gold labels.", "answer")
    show.block("cases", answer, case_browser.browser(view, listing, params.OTHER_FILTERS))
    exports.of_table(case_browser.exported(listing), "hard-for-all")


def _offer_the_report(view: View, listing: Listing, count: int) -> None:
    """All that is slow is done first, in view of the user."""
    analysis = listing.analysis
    if not models.can_judge(view):
        raise SentSimError("The report needs the sentence encoder and the entailment model, which are not here yet.")
    analysis.explanations.require([*rows_needed(analysis, "fp"), *rows_needed(analysis, "fn")], work.RUNNER)
    sliced = slices.table_for(view, analysis)
    tried = {title: one.of(analysis, listing.marks, work.RUNNER) for title, one in fixes.tried(view, analysis).items()}
    st.download_button(
        "Report as HTML",
        lambda: report.report(listing, count, sliced, tried),
        "errors.html",
        icon=":material/download:",
        on_click="ignore",
    )


def export(view: View, analysis: Analysis) -> None:
    listing = case_browser.listed(view, analysis, Selection(kind=view[params.KIND]), params.FILTERS)
    show.block("cases", _cells(view, analysis))
    listed, written, noted = st.columns(3, gap="large")
    with listed, work.shown("listed"):
        which = f"The {len(listing.cases):,} {CELLS[view[params.KIND]]} that pass the filters on the Pairs tab"
        show.html(heading("The pairs"), hint(f"{which}, with their causes, tags and notes."))
        exports.of_table(case_browser.exported(listing), "errors")
    with written:
        show.block(
            "report",
            heading("A report"),
            hint(
                "One HTML file with the causes, your slices, fix and notes, and the method. Its head-to-head is "
                f"against {view[params.RIVAL]}, as set on that tab."
            ),
            controls.row(
                controls.number(view, params.REPORT_PAIRS, "And this many of the listed pairs", min="0", max="100")
            ),
        )
        count = view[params.REPORT_PAIRS]
        with work.shown("report"):
            _offer_the_report(view, listing, count)
    with noted:
        show.html(heading("Your notes"))
        note_editor.transfer(view)
    counts = analysis.tag_counts(listing.marks or {})
    if counts.rows:
        show.html(heading("Your tags, counted"), results(counts))
        exports.of_table(counts, "tags")
