"""The report, the tables and the notes, to take away."""

from dataclasses import replace

import streamlit as st

from sentsim_core.diagnosis.analysis import Analysis
from sentsim_core.diagnosis.cause_table import cause_table
from sentsim_core.diagnosis.selection import Listing, Selection
from sentsim_core.exceptions import SentSimError
from sentsim_core.render import figures
from sentsim_core.render.html import el, headline, hint
from sentsim_core.render.report import ErrorReport
from sentsim_core.render.tables import results
from sentsim_core.scoring.runner import Runner
from sentsim_core.stats.metrics import CELLS
from sentsim_core.ui import models, params, show, work
from sentsim_core.ui.errors import case_browser, causes, checking, fixes, measures, slices
from sentsim_core.ui.view import View
from sentsim_core.ui.widgets import controls, exports, note_editor


def _offer_the_report(view: View, listing: Listing, runner: Runner) -> None:
    """Does the report's slow work with progress, and then shows its download button."""
    analysis = listing.analysis
    if not models.can_judge(view):
        raise SentSimError("The report needs the sentence encoder and the entailment model, which are not here yet.")
    report = replace(
        ErrorReport.of(listing, measures.analyses(view, analysis), view[params.REPORT_PAIRS], runner),
        sliced=slices.table_for(view, analysis) if view[params.SLICE_BY] else None,
        tried={title: one.of(analysis, listing.marks, runner) for title, one in fixes.tried(view, analysis).items()},
        checked=checking.result(view, analysis),
    )
    exports.button("Report as HTML", report.html, "errors.html")


def render(view: View, analysis: Analysis) -> None:
    kind, runner = view[params.KIND], causes.runner_for(view, analysis)
    about = "One HTML file with the finding, figures, costs and method, and what you set on the other tabs."
    count = controls.number(view, params.REPORT_PAIRS, "With this many of the listed pairs", min="0", max="100")
    cells = controls.select(view, params.KIND, "List the", CELLS)
    show.block("change", headline("Take your results section"), el("p", about), controls.row(cells, count))
    listing = case_browser.listed(view, analysis, Selection(kind=kind), params.FILTERS)
    with st.container(), work.shown("report"):
        _offer_the_report(view, listing, runner)
    with show.card("pairs"), work.shown("listed"):
        which = f"The {len(listing.cases):,} {CELLS[kind]} that pass the first tab's filter, with their causes."
        show.html(el("h2.ss-title", "The pairs"), hint(which))
        exports.of_table(case_browser.for_the_visitor(listing.table(runner)), "errors")
    with show.card("causes"), work.shown("table"):
        show.html(el("h2.ss-title", "The table of causes"))
        asking = work.on_request(view, "cause-table", "Make the table", "It counts the true positives too.")
        whole = runner if len(analysis.scores) <= work.QUICK_PAIRS else asking
        table = cause_table([analysis], causes.wrong_cell(view), listing.marks, whole)
        exports.of_table(case_browser.for_the_visitor(table), "causes", "Causes as ")
        if table.rates.rows:
            exports.of_picture(figures.of_rates(table.rates), "causes")
    with show.card("notes"):
        show.html(el("h2.ss-title", "Your notes"))
        note_editor.transfer(view)
        if (counts := analysis.tag_counts(listing.marks or {})).rows:
            show.html(results(counts))
            exports.of_table(counts, "tags", "Tags as ")
