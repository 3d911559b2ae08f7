"""A list of pairs, with the chosen one open beside it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from sentsim_core.diagnosis import causes
from sentsim_core.diagnosis.analysis import Analysis, causes_for
from sentsim_core.diagnosis.explanations import diff_of
from sentsim_core.diagnosis.selection import Listing, Selection
from sentsim_core.differences.kinds import KINDS, MATTERING
from sentsim_core.evaluation.policy import Policy
from sentsim_core.render import cases, differences
from sentsim_core.render.html import Child, Html, Target, el, heading, hint, link, notice, text_link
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
    titles = {"": "Any"} | {name: causes.CAUSES[name].title for name in (*offered, view[cause]) if name}
    tags = {name: name or "Any or none" for name in ("", *note_editor.known_tags(listing.marks or {}), view[tag])}
    return controls.row(
        controls.text(view, search, "Search", "Words, or an id"),
        controls.select(view, cause, "Cause", titles),
        controls.select(view, differs, "Difference", kinds),
        controls.select(view, tag, "Tag", tags),
    )


def _card(view: View, listing: Listing, case: int, chosen: int) -> Html:
    analysis = listing.analysis
    example, mark = analysis.example(case), analysis.mark(case, listing.marks or {})
    found = diff_of(example.a, example.b, params.settings(view)) if models.can_judge(view) else None
    texts = [differences.marked(found, side) for side in (0, 1)] if found else [example.a, example.b]
    cause = listing.cause(case)
    remarks = [tag for tag in mark.tags if not causes.is_a_correction(tag)]
    remarks += [causes.CAUSES[cause.name].title + " (corrected)" * cause.is_corrected] if cause else []
    if mark.note:
        remarks.insert(0, "has a note")
    after = listing.change.scores if listing.change else None
    return link(
        "a.ss-listed",
        view.link({params.PAIR: example.id}),
        el("b", f"{analysis.scores[case]:.3f}", None if after is None else f" to {after[case]:.3f}"),
        el("span", [el("span", text) for text in texts], el("span.ss-muted", " · ".join(remarks))),
        aria_current="true" if case == chosen else None,
        data_opens="case",
    )


def _none_listed(listing: Listing) -> Html:
    is_filtered = listing.before_filters
    return notice("No pair passes these filters. Clear one of them." if is_filtered else "There are no such pairs.")


def _cards(view: View, listing: Listing, chosen: int) -> Child:
    found = listing.cases
    if not found:
        return _none_listed(listing)
    place = found.index(chosen) if chosen in found else 0
    first = place - place % _LISTED
    shown = found[first : first + _LISTED]
    if models.can_judge(view):
        listing.analysis.explain(shown)
    steps = {"‹ Previous": first - _LISTED, "Next ›": first + _LISTED}
    turn = [
        text_link(view.link({params.PAIR: listing.analysis.example(found[start]).id}), text, data_repeats="")
        for text, start in steps.items()
        if 0 <= start < len(found)
    ]
    where = hint(f"{first + 1:,}–{first + len(shown):,} of {len(found):,}, most confident first")
    return [el("div.ss-links", where, turn), [_card(view, listing, case, chosen) for case in shown]]


@actions.action
def correct_cause(view: View, named: list[Any], cause: str) -> None:
    """Stores the user's cause for a pair. With no cause, the verdict's own holds again."""
    pair = NotedPair(*named)
    tags = note_editor.marks().get(notes.key(pair.a, pair.b), notes.Mark()).tags
    for old in filter(causes.is_a_correction, tags):
        note_editor.set_tag(view, named, False, old)
    if cause in causes.CAUSES:
        note_editor.set_tag(view, named, True, causes.tag_for(cause))


def _correction(listing: Listing, case: int) -> Child:
    analysis = listing.analysis
    of, example = listing.selection.causes_of or analysis.kind(case), analysis.example(case)
    found, shown = analysis.cause(case, {}, of), listing.cause(case)
    if not (found and shown):
        return None
    titles = {"": f"{causes.CAUSES[found.name].title}, as found"}
    titles |= {name: one.title for name, one in causes_for(of).items()}
    act = actions.call(correct_cause, NotedPair.of(analysis.scored.dataset, int(analysis.scored.rows[case])))
    name, value = f"cause-{notes.key(example.a, example.b)}", shown.name if shown.is_corrected else ""
    return controls.row(controls.select_for(act, name, "Its cause (you can correct it)", value, titles))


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
    return [
        el(
            "h2.ss-title",
            f"{CELLS[analysis.kind(case)].removesuffix('s').capitalize()}: {analysis.scores[case]:.3f}",
            el("span.ss-muted", facts),
            text_link(in_compare(analysis.measure), "Open in Compare"),
        ),
        el("div.ss-case", cases.case(comparison, analysis.measure, explanation.word_link(view))),
        _correction(listing, case),
        note_editor.editor(dataset, int(scored.rows[case]), listing.marks or {}),
        heading("Which measures say similar", f"{right} of {len(thresholds)} got it right"),
        scoreboard(readings(comparison, thresholds, example.label), lambda one: in_compare(one.id), analysis.measure),
    ]


def browser(view: View, listing: Listing, filters: Filters) -> Child:
    chosen = listing.analysis.case_of(view[params.PAIR])
    if chosen is None and not listing.cases:
        return [_filters(view, listing, filters), _none_listed(listing)]
    chosen = listing.cases[0] if chosen is None else chosen
    outside = None
    if chosen not in listing.cases:
        outside = notice("This pair is not in the list now. It stays open until you choose another.")
        if models.can_judge(view):
            listing.analysis.explain([chosen])
    cards = el("div", _cards(view, listing, chosen))
    detail = el("div", el("div", outside), _detail(view, listing, chosen), id="case")
    return [_filters(view, listing, filters), el("div.ss-columns", cards, detail)]
