"""Saying which columns of a file hold the sentences, the labels and the visitor's own scores."""

import json

from sentsim_core.render.html import Html, el, hint
from sentsim_core.tables import roles
from sentsim_core.tables.inputs import NO_COLUMN
from sentsim_core.ui import actions, params, slots
from sentsim_core.ui.params import PAIRS_SLOT
from sentsim_core.ui.view import View
from sentsim_core.ui.widgets import controls, reading_form
from sentsim_core.workspace.reading import ReadAttempt

READING = params.READING[PAIRS_SLOT]
_MOST_COLUMNS = 12
_WAYS = {"": "Not my scores", "higher": "My scores: higher is similar", "lower": "My scores: lower is similar"}


@actions.action
def use_as_scores(view: View, column: str, way: str) -> None:
    others = [given for given in slots.chosen(view, "scores") if given.removesuffix(roles.LOWER) != column]
    wanted = {"higher": [column], "lower": [column + roles.LOWER]}.get(way, [])
    view.change({READING["scores"]: json.dumps(others + wanted)})


def own_scores(view: View, attempt: ReadAttempt) -> Html:
    given = {
        column.removesuffix(roles.LOWER): "lower" if column.endswith(roles.LOWER) else "higher"
        for column in slots.chosen(view, "scores")
    }
    offered = roles.may_be_scores(attempt.sheet)[:_MOST_COLUMNS] if attempt.sheet else []
    menus = [
        controls.select_for(
            actions.call(use_as_scores, name), f"scores-{at}", f"Column {name}", given.get(name, ""), _WAYS
        )
        for at, name in enumerate(dict.fromkeys([*offered, *given]))
    ]
    about = None if given else hint("Has your own model scored the pairs? Name its column, to audit it.")
    return el("div", controls.row(menus, about) if menus else None)


def _classes(view: View, classes: list[str]) -> Html:
    similar = slots.chosen(view, "positive")

    def toggle(name: str) -> Html:
        target = view.link({READING["positive"]: json.dumps(sorted(set(similar) ^ {name}))})
        return controls.button(name[:40], target.act, aria_pressed=str(name in similar).lower(), data_derived="")

    cutoff = controls.number(view, READING["cutoff"], "Or the lowest similar grade", step="any")
    links = el("div.ss-control", el("span", "Classes that count as similar"), el("div.ss-links", map(toggle, classes)))
    return controls.row(links, cutoff)


def form(view: View, attempt: ReadAttempt, job: str, *, is_unread: bool | None = None) -> Html:
    a, b = ("the reference", "the answer") if job == "check" else ("sentence A", "sentence B")
    menus = controls.row(
        reading_form.column(view, PAIRS_SLOT, "a", f"Column of {a}"),
        reading_form.column(view, PAIRS_SLOT, "b", f"Column of {b}"),
        reading_form.column(view, PAIRS_SLOT, "question", "Column of questions", {NO_COLUMN: "No questions"})
        if job == "check"
        else reading_form.column(view, PAIRS_SLOT, "label", "Column of labels", {NO_COLUMN: "No labels"}),
        reading_form.column(view, PAIRS_SLOT, "id", "Column of your ids", {NO_COLUMN: "No ids"}),
    )
    classes = _classes(view, attempt.classes) if attempt.classes else None
    return reading_form.form(view, PAIRS_SLOT, attempt, menus, classes, is_unread=is_unread)
