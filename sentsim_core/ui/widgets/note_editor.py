"""Tags and notes on a pair, and their file."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import streamlit as st

from sentsim_core.datasets.dataset import Dataset
from sentsim_core.diagnosis.causes import is_of_a_cause
from sentsim_core.exceptions import SentSimError
from sentsim_core.render.html import Html, el, join, notice
from sentsim_core.storage import notes
from sentsim_core.storage.notes import Mark, Notebook
from sentsim_core.ui import actions, params, show, visit
from sentsim_core.ui.view import View
from sentsim_core.ui.widgets import controls, exports


def marks() -> Mapping[str, Mark]:
    with show.messages():
        return visit.current().notebook.marks()
    return {}


def known_tags(marks: Mapping[str, Mark]) -> list[str]:
    tags = sorted(tag for mark in marks.values() for tag in mark.tags if not is_of_a_cause(tag))
    return list(dict.fromkeys([notes.DOUBTFUL, *tags]))


def save(change: Callable[[Notebook], None]) -> bool:
    """For an action: makes a change to the notes, and returns whether it was stored. `outcome` shows what happened."""
    this = visit.current()
    try:
        change(this.notebook)
    except SentSimError as error:
        this.saving = (f"Not saved. {error}", "error")
        return False
    this.saving = ("Saved.", "saved")
    return True


def outcome() -> Html | None:
    saving = visit.current().saving
    return notice(*saving) if saving else None


class NotedPair(NamedTuple):
    """The pair that was on screen when an act was made."""

    id: str
    a: str
    b: str
    private: bool

    @staticmethod
    def of(dataset: Dataset, row: int) -> "NotedPair":
        example = dataset.examples[row]
        return NotedPair(example.id, example.a, example.b, not dataset.may_be_stored)


@actions.action
def write_note(view: View, named: list[Any], edited: str, note: str) -> None:
    """`edited` is what the field held before this typing."""
    _, a, b, private = NotedPair(*named)
    unsaved, key = visit.current().unsaved_notes, notes.key(a, b)
    edited, _ = unsaved.pop(key, (edited, note))
    if not save(lambda notebook: notebook.edit_note(a, b, edited, note, private=private)):
        unsaved[key] = (edited, note)


@actions.action
def set_tag(view: View, named: list[Any], wanted: bool, tag: str) -> None:
    """A tag may take the pair out of its list. It stays open, so that the next note is on it too."""
    pair_id, a, b, private = NotedPair(*named)
    view.put({params.PAIR: pair_id})
    if tag.strip():
        save(lambda notebook: notebook.set_tag(a, b, tag.strip(), wanted=wanted, private=private))


@actions.action
def set_cause(view: View, named: list[Any], start: str, cause: str) -> None:
    """Stores a correction or a judgement, as the tag's `start` says. With no cause, the pair has none any more."""
    _, a, b, private = NotedPair(*named)
    old = [tag for tag in marks().get(notes.key(a, b), Mark()).tags if tag.startswith(start) and is_of_a_cause(tag)]
    wanted = dict.fromkeys(old, False) | ({start + cause: True} if cause else {})

    def change(notebook: Notebook) -> None:
        for tag, is_wanted in wanted.items():
            notebook.set_tag(a, b, tag, wanted=is_wanted, private=private)

    save(change)


def editor(dataset: Dataset, row: int, marks: Mapping[str, Mark]) -> Html:
    named = NotedPair.of(dataset, row)
    pair = notes.key(named.a, named.b)
    mark = marks.get(pair, Mark())
    tags = [
        controls.button(
            tag,
            actions.call(set_tag, named, tag not in mark.tags, tag),
            "small",
            aria_pressed="true" if tag in mark.tags else "false",
            data_bound="",
        )
        for tag in known_tags(marks)
    ]
    add = actions.call(set_tag, named, True)
    new_tag = controls.control(
        "input.ss-new-tag", "Add a tag", add, "", placeholder="Add a tag", id=f"tag-{pair}", data_bound=""
    )
    _, text = visit.current().unsaved_notes.get(pair, ("", mark.note))
    write = actions.call(write_note, named)
    behaviour = dict.fromkeys(("data_live", "data_bound", "data_merges"), "")
    note = controls.control("textarea", "Note", write, text, rows="2", placeholder="Saved as you type", **behaviour)
    return join(
        el("div.ss-tags", el("b", "Tags"), tags, new_tag),
        controls.labelled(f"note-{pair}", "Note", note, "wide"),
        el("div.ss-outcome", outcome()),
    )


def transfer(view: View) -> None:
    notebook, project = visit.current().notebook, visit.current().project
    if project:
        show.block("notes_with_text", controls.switch(view, params.NOTES_WITH_TEXT, "With your file's ids and text"))
    with_text = view[params.NOTES_WITH_TEXT]

    def export() -> str:
        return notebook.export(project.identities() if project and with_text else None)

    exports.button("Export notes", export, "sentsim-notes.json")
    if file := st.file_uploader("Import notes: they are added to yours, and nothing is overwritten", type="json"):
        with show.messages():
            if st.session_state.get("imported") != file.file_id:
                st.session_state["imported_count"] = notebook.merge(file.getvalue())
                st.session_state["imported"] = file.file_id
                st.rerun()  # The page was drawn from the notes as they were.
            show.notice(f"Imported. Pairs with something new: {st.session_state['imported_count']:,}.")
