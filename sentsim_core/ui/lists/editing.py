"""Moving rows between groups, and undoing that."""

from collections.abc import Iterable

from sentsim_core.lists.grouping import Grouping
from sentsim_core.lists.moves import APART, NEW, Move, key_of
from sentsim_core.render.html import Child, Html, el, hint
from sentsim_core.ui import actions, params
from sentsim_core.ui.lists import pairs
from sentsim_core.ui.view import View
from sentsim_core.ui.widgets import controls

_MOST_NAMED = 3


@actions.action
def move(view: View, rows: list[str], to: str) -> None:
    """Adds an edit that moves rows. A second click on the same button adds no second one."""
    moves = view[params.LIST_MOVES]
    if [(last.rows, last.to) for last in moves.in_order[-1:]] != [(tuple(rows), to)]:
        view.change({params.LIST_MOVES: moves.with_move(rows, to), params.LIST_PICKED: None})


@actions.action
def undo(view: View, name: str) -> None:
    view.change({params.LIST_MOVES: view[params.LIST_MOVES].without(name)})


def mover(label: str, texts: Iterable[str], to: str) -> Html:
    return controls.button(label, actions.call(move, list(map(key_of, texts)), to), "small")


def _picked(view: View, grouping: Grouping) -> list[str]:
    return list(filter(None, map(grouping.texts_by_key.get, view[params.LIST_PICKED].split())))


def picker(view: View, text: str) -> Html:
    keys, key = set(view[params.LIST_PICKED].split()), key_of(text)
    act = view.link({params.LIST_PICKED: " ".join(sorted(keys ^ {key}))}).act
    return controls.button(
        "Picked" if key in keys else "Pick", act, "small", aria_pressed=str(key in keys).lower(), data_derived=""
    )


def receiver(view: View, grouping: Grouping, text: str) -> Html | None:
    """The button that moves the picked rows to this text's group."""
    others = [picked for picked in _picked(view, grouping) if grouping.places[picked] != grouping.places[text]]
    return mover("Move the picked here", others, grouping.places[text]) if others else None


def _quoted(texts: list[str]) -> str:
    more = len(texts) - _MOST_NAMED
    return ", ".join(f"“{text[:80]}”" for text in texts[:_MOST_NAMED]) + f" and {more:,} more" * (more > 0)


def _edit(grouping: Grouping, edit: Move) -> Child:
    texts = list(filter(None, map(grouping.texts_by_key.get, edit.rows)))
    anchor = grouping.texts_by_key.get(edit.to)
    where = {NEW: "to a new group", APART: "each to a group of its own"}.get(edit.to, "to another group")
    where = f"to the group of {_quoted([anchor])}" if anchor else where
    said = f"You moved {_quoted(texts) or 'rows that are gone'} {where}."
    return el("div.ss-links", el("span", said), controls.button("Undo", actions.call(undo, edit.id), "small"))


def status(view: View, grouping: Grouping) -> Html:
    """The rows that are picked, or else the last edit."""
    if picked := _picked(view, grouping):
        drop = controls.button("Pick none", view.link({params.LIST_PICKED: None}).act, "small")
        said = el("span", f"Picked: {_quoted(picked)}. Choose their group below, or:")
        return el("div.ss-notice", el("div.ss-links", said, mover("Make a new group", picked, NEW), drop))
    return el("div", [_edit(grouping, edit) for edit in grouping.moves.in_order[-1:]])


def edits(view: View, grouping: Grouping) -> Child:
    return pairs.paged(view, grouping.moves.in_order[::-1], lambda edit: _edit(grouping, edit), "There are none.")


def search(view: View, grouping: Grouping) -> Child:
    def found(text: str) -> Child:
        group = hint(f"group {grouping.numbers[grouping.representatives[text]]}")
        return el("div.ss-links", el("span", text), group, picker(view, text), receiver(view, grouping, text))

    field = controls.text(view, params.LIST_SEARCH, "Find a row", "Some of its words")
    return [
        controls.row(field),
        el("div", pairs.paged(view, grouping.search(view[params.LIST_SEARCH]), found, "No row has those words.")),
    ]
