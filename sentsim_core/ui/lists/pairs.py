"""What both jobs of Lists do with a candidate: show it, label it, and hand it on."""

import json
import math
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from sentsim_core.diagnosis.explanations import diff_of
from sentsim_core.differences.relation import CONFLICT
from sentsim_core.evaluation.policy import Policy
from sentsim_core.exceptions import InputError
from sentsim_core.lists.candidates import COSINE, Candidates
from sentsim_core.render import differences
from sentsim_core.render.html import Child, Html, el, hint, text_link
from sentsim_core.tables.inputs import InputFile
from sentsim_core.tables.writing import csv_lines
from sentsim_core.text.cleaning import MAX_CHARACTERS
from sentsim_core.ui import actions, kept_work, own_texts, params, visit
from sentsim_core.ui.view import Param, View
from sentsim_core.ui.widgets import controls

T = TypeVar("T")
_FILE = "candidates.csv"
_LISTED = 10


@actions.action
def label(view: View, pairs: list[list[str]], similar: bool | None) -> None:
    this = visit.current()
    for a, b in pairs:
        this.notebook.change(a, b, private=True, label=similar)
    if this.project:
        this.project.take_labels(this.notebook.marks())


def labelling(text: str, candidates: Candidates, at: int, similar: bool | None) -> Html:
    """With None, the button undoes every label that counts for the candidate."""
    named = candidates.labelled_as(at) if similar is None else [candidates.pairs[at]]
    return controls.button(text, actions.call(label, named, similar), "small")


def facts(view: View, candidates: Candidates, at: int, *buttons: Child, threshold: float | None) -> Html:
    """Without a `threshold`, the score is not that of the pair alone, and Compare cannot show it."""
    opened: dict[Param[Any], object] = {
        **own_texts.of_lists(view, *candidates.pairs[at]),
        params.TAGS: None,
        params.IDF: None,
        params.PICK_FROM: None,
        params.COMPARE_TAB: None,
    }
    if threshold is not None:
        opened |= {
            params.MEASURE: candidates.measure.id,
            params.PAIR_THRESHOLD: Policy().with_own({candidates.measure.id: threshold}),
        }
    on_compare = view.link(opened, "")
    score = "not judged" if math.isnan(candidates.scores[at]) else f"score {candidates.scores[at]:.2f}"
    said = " · ".join(filter(None, (candidates.differences[at], score, f"cosine {candidates.cosines[at]:.2f}")))
    conflict = el("b.wrong", "≠ Conflict") if candidates.relations[at] == CONFLICT else None
    return el("div.ss-links", conflict, hint(said), text_link(on_compare, "Open in Compare"), buttons)


def both(view: View, candidates: Candidates, at: int) -> Html:
    """The two texts, with the words that matter marked."""
    a, b = (text[:MAX_CHARACTERS] for text in candidates.pairs[at])
    return differences.marked_pair(diff_of(a, b, params.settings(view)))


def paged(view: View, items: Sequence[T], draw: Callable[[T], Child], if_none: str) -> Child:
    if not items:
        return hint(if_none)
    shown, pager = controls.pager(view, params.LIST_FIRST, len(items), _LISTED)
    return [pager, [el("article.ss-card.ss-found", draw(item)) for item in items[shown]]]


def _what_would_be_lost() -> str:
    project = visit.current().project
    if project and not kept_work.opened(kept_work.PAIRS) and (project.source.name != _FILE or project.models):
        return f"To open these pairs on Your data, first keep or forget {project.dataset.title} there."
    return ""


@actions.action
def hand_on(view: View) -> None:
    """The candidates become the visitor's file, with all that Your data and Errors can do."""
    this = visit.current()
    if this.list_pairs is None:
        return
    if refusal := _what_would_be_lost():
        raise InputError(refusal)
    kept_work.close(view, params.PAIRS_SLOT)
    this.files[params.PAIRS_SLOT] = InputFile(_FILE, "".join(csv_lines(this.list_pairs(), raw=True)).encode())
    view.change({params.READING[params.PAIRS_SLOT]["scores"]: json.dumps([COSINE])}, "your_data")
    kept_work.start_project(view)


def onward(rows: Callable[[], Iterable[Sequence[Any]]]) -> Html:
    visit.current().list_pairs = rows
    if refusal := _what_would_be_lost():
        return hint(refusal)
    return controls.row(
        controls.button("Open the pairs on Your data", actions.call(hand_on)),
        hint(
            "There you can label them, find a threshold for a precision, see the errors, train a guard and keep it all."
        ),
    )
