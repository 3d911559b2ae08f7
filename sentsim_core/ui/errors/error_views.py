"""Views of all of a measure's errors at once, and their exports."""

import streamlit as st

from sentsim_core.diagnosis.analysis import CONTRASTS, Analysis, filter_options
from sentsim_core.diagnosis.slices import slices
from sentsim_core.evaluation.metrics import CELLS
from sentsim_core.ui import show, state
from sentsim_core.ui.draw import cases, charts, report
from sentsim_core.ui.draw.html import Html, el, link, notice
from sentsim_core.ui.errors import case_browser
from sentsim_core.ui.widgets import figure, note_editor, tables

KIND = state.choice("kind", "fp", "kind of pair", lambda: CELLS)


def _cells(analysis: Analysis, more: Html | None = None) -> None:
    chips = [
        link(
            "a.ss-chip",
            state.here(kind=kind, pair=""),
            f"{getattr(analysis.verdicts.counts, kind):,} {title}",
            aria_current="true" if kind == KIND.value else None,
        )
        for kind, title in CELLS.items()
    ]
    low, high = analysis.verdicts.each.min(), analysis.verdicts.each.max()
    where = f"at a threshold of {low:g}" if low == high else f"at cross-validated thresholds from {low:g} to {high:g}"
    show.linked("cells", el("div.ss-chips.large", chips, el("span.ss-muted", where)), more)


def _elsewhere(analysis: Analysis) -> Html | None:
    """Where the pair that was asked for is, if it is in another cell."""
    wanted = case_browser.SEARCH.value or case_browser.PAIR.value
    if not wanted or analysis.cases(analysis.cells[KIND.value], search=wanted):
        return None
    kinds = [kind for kind in CELLS if analysis.cases(analysis.cells[kind], search=wanted)]
    links = [link("a.ss-chip", state.here(kind=kind), CELLS[kind]) for kind in kinds]
    return (
        el("div.ss-notice.warning", f"What you asked for, “{wanted}”, is not here but among the ", links)
        if links
        else None
    )


def pairs(analysis: Analysis) -> None:
    _cells(analysis, _elsewhere(analysis))
    case_browser.render(analysis, analysis.cells[KIND.value])


def cues(analysis: Analysis) -> None:
    _cells(analysis)
    wrong, right = CONTRASTS[KIND.value]
    rates, shares = analysis.cue_rates(wrong, right), (analysis.any_cue_rate(wrong), analysis.any_cue_rate(right))
    text = "These are differences, not causes."
    if None not in shares:
        text += (
            f" Some cue fires on {shares[0]:.0%} of the {CELLS[wrong]}, but also on {shares[1]:.0%} of the "
            f"{CELLS[right]}."
        )

    def href(cue: str, side: str) -> str:
        return state.here(tab="pairs", cue=cue, kind=wrong if side == "wrong" else right, q="", tag="", pair="")

    show.linked("cue_rates", notice(f"{text} Click a rate for its pairs.", "answer"), cases.cue_rates(rates, href))
    tables.exports(rates, "cues")


def by_slice(analysis: Analysis) -> None:
    show.hint(
        "The false-positive rate is the share of dissimilar pairs that were accepted, and the false-negative "
        "rate the share of similar pairs that were turned down. Each band holds about a quarter of the pairs."
    )
    places = [*st.columns(2, gap="large"), *st.columns(2, gap="large")]
    for number, (title, points) in enumerate(slices(analysis).items()):
        with places[number]:
            figure.render(charts.error_rates(title, points), f"slice-{number + 1}")


def hard(analysis: Analysis) -> None:
    count = int(analysis.wrong_for_all.sum())
    show.notice(
        f"Pairs that all {len(analysis.all_verdicts)} measures get wrong: {count:,}. Look here for doubtful "
        "gold labels.",
        "answer",
    )
    case_browser.render(analysis, analysis.wrong_for_all)


def export(analysis: Analysis) -> None:
    _cells(analysis)
    marks = note_editor.marks()
    found = case_browser.filtered(analysis, analysis.cells[KIND.value], marks)
    filters = filter_options(KIND.value, case_browser.CUE.value, case_browser.SEARCH.value)
    listed, written, noted = st.columns(3, gap="large")
    with listed:
        st.subheader("The pairs")
        show.hint(
            f"The {len(found):,} {CELLS[KIND.value]} that pass the filters on the Pairs tab, with their cues, "
            "tags and notes."
        )
        table = case_browser.listing(analysis, found, marks, *filters)
        st.download_button(
            "Pairs as CSV",
            lambda: "\ufeff" + table.to_csv(),
            "errors.csv",
            icon=":material/download:",
            on_click="ignore",
        )
    with written:
        st.subheader("A report")
        show.hint("One HTML file with the charts, the signature, and as examples every pair that you tagged or noted.")
        count = st.number_input("And this many of the listed pairs", 0, 100, 5)
        marked = [case for case in range(len(analysis.scores)) if any(case_browser.mark_of(analysis, case, marks)[:2])]
        chosen, style = list(dict.fromkeys(marked + found[:count])), show.asset("style.css")
        st.download_button(
            "Report as HTML",
            lambda: report.report(analysis, chosen, marks, style),
            "errors.html",
            icon=":material/download:",
            on_click="ignore",
        )
    with noted:
        st.subheader("Your notes")
        note_editor.transfer()
