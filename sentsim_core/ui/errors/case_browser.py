"""A list of pairs, with the chosen one open beneath it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from sentsim_core.diagnosis import causes, repairs
from sentsim_core.diagnosis.analysis import Analysis
from sentsim_core.diagnosis.selection import CORRECTED, Listing, Selection
from sentsim_core.differences.kinds import KINDS, MATTERING
from sentsim_core.evaluation.policy import Policy
from sentsim_core.render import cases
from sentsim_core.render.html import Child, Html, Target, details, el, hint, link, notice, text_link
from sentsim_core.render.scoreboard import readings, scoreboard
from sentsim_core.stats.metrics import CELLS
from sentsim_core.storage import notes
from sentsim_core.tables.exports import Table
from sentsim_core.ui import actions, models, params, visit, work
from sentsim_core.ui.compare.pair_input import picked
from sentsim_core.ui.view import Param, View
from sentsim_core.ui.widgets import controls, explanation, note_editor
from sentsim_core.ui.widgets.note_editor import NotedPair

Filters = Sequence[Param[str]]
_LISTED = 7


def listed(view: View, analysis: Analysis, selection: Selection, filters: Filters) -> Listing:
    search, differs, cause, tag = (view[param] for param in filters)
    return replace(selection, search=search, differs=differs, cause=cause, tag=tag).of(
        analysis, note_editor.marks(), work.RUNNER
    )


def exported(listing: Listing) -> Table:
    return for_the_visitor(listing.table(work.RUNNER))


def for_the_visitor(table: Table) -> Table:
    """The table, without its command on a shared server, where no command can reach a visitor's notes."""
    return table if visit.current().is_the_owners else replace(table, command="")


def _filters(view: View, listing: Listing, filters: Filters) -> Html:
    search, differs, cause, tag = filters
    kinds = {"": "Any or none"} | {kind: KINDS[kind].title for kind in MATTERING}
    offered = {"fp": causes.DIFFERENCES, "fn": causes.DISGUISES}.get(listing.selection.kind, causes.CAUSES)
    titles = {"": "Any"} | {name: one.title for name, one in offered.items()} | {CORRECTED: "One that you corrected"}
    if view[cause] not in titles:
        titles[view[cause]] = ", ".join(causes.CAUSES[name].title for name in view[cause].split(","))
    tags = {name: name or "Any or none" for name in ("", *note_editor.known_tags(listing.marks or {}), view[tag])}
    row = controls.row(
        controls.text(view, search, "Search", "Words, or an id"),
        controls.select(view, cause, "Cause", titles),
        controls.select(view, differs, "Difference", kinds),
        controls.select(view, tag, "Tag", tags),
    )
    return details("Filter", row, is_open=bool(view[search] or view[differs] or view[tag]))


def _card(view: View, listing: Listing, case: int, without: float, *, is_open: bool) -> Html:
    analysis, cause = listing.analysis, listing.cause(case)
    example, mark = analysis.example(case), analysis.mark(case, listing.marks or {})
    after = listing.change.scores if listing.change else None
    remarks = [
        cause and cause.title,
        None if after is None else f"After the change: {after[case]:.2f}",
        " · ".join(["has a note"] * bool(mark.note) + [tag for tag in mark.tags if not causes.is_of_a_cause(tag)]),
    ]
    return link(
        "a.ss-card.ss-case",
        view.link({params.PAIR: example.id}),
        cases.case(example[1:3], cause, analysis.kind(case), analysis.scores[case], without, *remarks),
        aria_current="true" if is_open else None,
    )


def _correction(listing: Listing, case: int) -> Child:
    analysis, cause = listing.analysis, listing.cause(case)
    if cause is None:
        return None
    titles = {"": f"{causes.CAUSES[cause.corrected_from or cause.name].title}, as found"}
    titles |= {
        name: one.title for name, one in causes.causes_for(listing.selection.causes_of or analysis.kind(case)).items()
    }
    act = actions.call(correct, NotedPair.of(analysis.scored.dataset, int(analysis.scored.rows[case])))
    name = f"cause-{notes.key(*analysis.example(case)[1:3])}"
    return controls.select_for(
        act, name, "Its cause (you can correct it)", cause.name if cause.corrected_from else "", titles
    )


@actions.action
def correct(view: View, named: list[Any], cause: str) -> None:
    """Stores the user's cause for a pair. The pair stays open, even if it leaves its list."""
    view.put({params.PAIR: NotedPair(*named).id})
    note_editor.set_cause(view, named, notes.CAUSE_TAG, cause)


def _detail(view: View, listing: Listing, case: int) -> Child:
    analysis = listing.analysis
    scored, example = analysis.scored, analysis.example(case)
    dataset, comparison = scored.dataset, scored.compare(int(scored.rows[case]))
    thresholds = {name: float(verdicts.each[case]) for name, verdicts in analysis.all_verdicts.items()}
    right = sum(1 for verdicts in analysis.all_verdicts.values() if verdicts.predicted[case] == example.label)
    not_default = {name: at for name, at in thresholds.items() if at != scored.measures[name].threshold}
    on_compare = {
        **picked(dataset, example),
        params.PAIR_THRESHOLD: Policy().with_own(not_default),
        params.COMPARE_TAB: None,
    }

    def in_compare(name: str) -> Target:
        return view.link({**on_compare, params.MEASURE: name}, "")

    name = dataset.name_of(int(scored.rows[case]))
    facts = f"threshold {thresholds[analysis.measure]:g}; gold: {dataset.gold(example)}; id {name}"
    title = el(
        "h2.ss-title",
        f"{CELLS[analysis.kind(case)].removesuffix('s').capitalize()}: {analysis.scores[case]:.3f}",
        el("span.ss-muted", facts),
        text_link(in_compare(analysis.measure), "Open in Compare"),
    )
    notes_on_it = el(
        "div", _correction(listing, case), note_editor.editor(dataset, int(scored.rows[case]), listing.marks or {})
    )
    board = scoreboard(
        readings(comparison, thresholds, example.label), lambda one: in_compare(one.id), analysis.measure
    )
    return el(
        "section.ss-card.spaced",
        title,
        el(
            "div.ss-columns",
            notes_on_it,
            el("div", cases.matches(comparison, analysis.measure, explanation.word_link(view))),
        ),
        details(f"{right} of {len(thresholds)} measures got it right", board),
        id="case",
    )


def _turning(view: View, listing: Listing, first: int) -> Child:
    steps = {"‹ Previous": first - _LISTED, "Next ›": first + _LISTED}
    links = [
        text_link(view.link({params.PAIR: listing.analysis.example(listing.cases[start]).id}), text, data_repeats="")
        for text, start in steps.items()
        if 0 <= start < len(listing.cases)
    ]
    last = min(first + _LISTED, len(listing.cases))
    return el(
        "div.ss-links.spaced", hint(f"{first + 1:,}–{last:,} of {len(listing.cases):,}, most confident first"), links
    )


def browser(view: View, listing: Listing, filters: Filters, title: str = "") -> Child:
    """The list of pairs. One that is open stays at the top, even if it has left the list."""
    analysis, of = listing.analysis, listing.selection.causes_of
    chosen = analysis.case_of(view[params.PAIR])
    first = listing.cases.index(chosen) // _LISTED * _LISTED if chosen in listing.cases else 0
    strays = [] if chosen is None or chosen in listing.cases else [chosen]
    shown = strays + listing.cases[first : first + _LISTED]
    if models.can_judge(view):
        analysis.explain(shown, of=of)
    rescored = repairs.rescored(analysis, shown, of)
    cards = [
        [
            _card(view, listing, case, rescored[case].repaired, is_open=case == chosen),
            _detail(view, listing, case) if case == chosen else None,
        ]
        for case in shown
    ]
    is_filtered = listing.before_filters
    none = notice("No pair passes these filters. Clear one of them." if is_filtered else "There are no such pairs.")
    return [
        el("div.ss-row.inline", el("h2.ss-title", title) if title else None, _filters(view, listing, filters)),
        el(
            "div",
            notice("This pair is not in the list now. It stays open until you choose another.") if strays else None,
        ),
        el("div", cards, id="cases"),
        _turning(view, listing, first) if listing.cases else none,
    ]
