"""The duplicates in one list."""

from functools import partial

import numpy as np
import streamlit as st

from sentsim_core.lists.candidates import Candidates
from sentsim_core.lists.grouping import Group, Grouping
from sentsim_core.lists.moves import APART, NEW
from sentsim_core.lists.text_list import TextList
from sentsim_core.models.encoder import MINILM
from sentsim_core.render import pictures
from sentsim_core.render.html import Child, el, heading, headline, hint, notice, table
from sentsim_core.render.pictures import Point
from sentsim_core.scoring.jobs import Job
from sentsim_core.ui import params, show
from sentsim_core.ui.lists import editing, pairs
from sentsim_core.ui.view import View
from sentsim_core.ui.widgets import controls, exports

_MOST_MEMBERS = 12
_MOST_POINTS = 200


def _text(grouping: Grouping, text: str) -> Child:
    return [text, el("span.ss-muted", f" × {grouping.copies[text]:,}") if grouping.copies[text] > 1 else None]


def _member(view: View, grouping: Grouping, text: str) -> Child:
    at = grouping.with_representative(text)
    buttons = [editing.mover("Take out", [text], NEW), editing.picker(view, text)]
    moved = hint("You moved it here.") if text in grouping.moved_by else None
    facts = (
        el("div.ss-links", moved, buttons)
        if at is None
        else pairs.facts(view, grouping.candidates, at, moved, buttons, threshold=grouping.threshold)
    )
    return el("div.member", el("div", _text(grouping, text)), facts)


def _title(view: View, grouping: Grouping, group: Group, *more: Child) -> Child:
    split = editing.mover("Split the group", group.members, APART) if group.members[1:] else None
    name, number = el("b", _text(grouping, group.representative)), grouping.numbers[group.representative]
    about, receiver = (
        hint(f"group {number}, {group.rows:,} rows"),
        editing.receiver(view, grouping, group.representative),
    )
    return el("div.ss-links", name, about, editing.picker(view, group.representative), split, receiver, more)


def _group(view: View, grouping: Grouping, group: Group) -> Child:
    show_all = view.link({params.LIST_GROUP: group.representative}).act
    return [
        _title(view, grouping, group),
        [_member(view, grouping, text) for text in group.members[:_MOST_MEMBERS]],
        controls.button(f"Show all {len(group.members):,}", show_all) if group.members[_MOST_MEMBERS:] else None,
    ]


def _groups(view: View, grouping: Grouping) -> Child:
    """All of them, or every member of the one that is open."""
    opened = next((one for one in grouping.groups if one.representative == view[params.LIST_GROUP]), None)
    if opened is None:
        return pairs.paged(view, grouping.groups, partial(_group, view, grouping), "There are none.")
    back = controls.button("‹ All groups", view.link({params.LIST_GROUP: None}).act)
    return [
        _title(view, grouping, opened, back),
        pairs.paged(view, opened.members, partial(_member, view, grouping), ""),
    ]


def _map(view: View, grouping: Grouping) -> Child:
    """Of a long list, the texts of the largest groups and then the first others."""
    numbers = {group.representative: str(grouping.numbers[group.representative]) for group in grouping.groups}
    grouped = (text for group in grouping.groups for text in (group.representative, *group.members))
    texts = list(dict.fromkeys((*grouped, *grouping.listed.distinct)))[:_MOST_POINTS]
    labels = [numbers.get(grouping.representatives[text], "") for text in texts]
    points = [
        Point(text, label, view.link({params.LIST_POINT: at}), at == view[params.LIST_POINT])
        for at, (text, label) in enumerate(zip(texts, labels, strict=True))
    ]
    vectors = np.array([one.vector for one in MINILM.encode([grouping.listed.items[text].said for text in texts])])
    is_cut = len(texts) < len(grouping.listed.distinct)
    return [
        pictures.map_of(points, vectors),
        [notice(point.text, "answer") for point in points if point.is_open],
        hint(f"It shows {_MOST_POINTS} texts, those of the largest groups first.") if is_cut else None,
    ]


def _near_miss(view: View, grouping: Grouping, at: int) -> Child:
    later, earlier = grouping.candidates.pairs[at]
    join = editing.mover("Move A to B's group", [later], grouping.places[earlier])
    return [
        pairs.both(view, grouping.candidates, at),
        pairs.facts(view, grouping.candidates, at, join, threshold=grouping.threshold),
    ]


@st.fragment(run_every=3)
def so_far(listed: TextList, search: Job[Candidates], threshold: float) -> None:
    """The largest groups, while the search goes on."""
    groups = Grouping(listed, search.so_far, threshold).groups if search.so_far else []
    rows = [[group.representative, f"{group.rows:,}"] for group in groups[:_MOST_MEMBERS]]
    show.block("so_far", table([f"Groups so far: {len(groups):,}", "Rows"], rows, [1]) if rows else None)


def render(view: View, grouping: Grouping, controls_row: Child) -> None:
    candidates, sheet = grouping.candidates, grouping.listed.sheet
    titles = {"groups": f"Groups ({len(grouping.groups):,})", "misses": f"Near misses ({len(grouping.near_misses):,})"}
    titles |= {"rows": "Find and move rows", "map": "Map"} if grouping.listed.distinct[1:] else {}
    titles |= {"edits": f"Your edits ({len(grouping.moves.in_order):,})"} if grouping.moves.in_order else {}
    tab = controls.chosen_tab(view, params.LIST_TAB, titles)
    if tab == "map":
        about, listed = "A number is a group, and a grey dot a text on its own.", _map(view, grouping)
    elif tab == "rows":
        about, listed = "Pick some rows, find another, and move them to its group.", editing.search(view, grouping)
    elif tab == "edits":
        about, listed = "The latest first. Each moves only the rows that it names.", editing.edits(view, grouping)
    elif tab == "groups":
        about = "The largest first. Each text (A) is judged the same as the one in bold (B), which stays."
        listed = _groups(view, grouping)
    else:
        about = "A plain cosine would take these for duplicates. They were kept apart."
        listed = pairs.paged(view, grouping.near_misses, lambda at: _near_miss(view, grouping, at), "There are none.")
    show.block(
        "groups",
        headline(grouping.summary),
        map(hint, candidates.warnings),
        controls_row,
        controls.tabs(view, params.LIST_TAB, titles),
        hint(about),
        el("div", None if tab == "edits" else editing.status(view, grouping)),
        el("div", listed),
        pairs.onward(lambda: candidates.as_pairs(dict.fromkeys(range(len(candidates.pairs)))))
        if candidates.pairs
        else None,
        heading("Take the result", "every row with its group, or just the rows that stay"),
    )
    rule = {"Rule": f"{candidates.measure.id} above {grouping.threshold:g}", "Signature": candidates.signature}
    exports.of_rows("groups", sheet, grouping.rows, rule, "all rows")
    exports.of_rows("without-duplicates", sheet, grouping.first_rows, rule, "without duplicates")
