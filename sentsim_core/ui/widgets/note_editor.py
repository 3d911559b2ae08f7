"""Tags and notes on a pair, and their file."""

from collections.abc import Mapping
from typing import Any

import streamlit as st

from sentsim_core.datasets.dataset import Dataset, Example
from sentsim_core.errors import SentSimError
from sentsim_core.storage import notes
from sentsim_core.storage.notes import Mark
from sentsim_core.ui import acts, data, params, show, visit
from sentsim_core.ui.draw.html import Html, el, join, notice
from sentsim_core.ui.view import View
from sentsim_core.ui.widgets import controls


def marks() -> Mapping[str, Mark]:
    with show.messages():
        return visit.current().notebook.marks()
    return {}


def known_tags(found: Mapping[str, Mark]) -> list[str]:
    return list(dict.fromkeys([notes.DOUBTFUL, *sorted(tag for mark in found.values() for tag in mark.tags)]))


def save(dataset: Dataset, example: Example, **fields: Any) -> bool:
    """For an action. `outcome` shows what happened."""
    this = visit.current()
    try:
        this.notebook.change(example.a, example.b, private=not dataset.may_be_stored, **fields)
    except SentSimError as error:
        this.saving = (f"Not saved. {error}", "error")
        return False
    this.saving = ("Saved.", "saved")
    return True


def outcome() -> Html | None:
    saving = visit.current().saving
    return notice(*saving) if saving else None


def _example(name: str, row: int) -> tuple[Dataset, Example, str]:
    dataset = data.load(name)
    example = dataset.examples[row]
    return dataset, example, notes.key(example.a, example.b)


@acts.action
def write_note(view: View, name: str, row: int, note: str) -> None:
    this = visit.current()
    dataset, example, pair = _example(name, row)
    shown = this.shown_marks.get(pair)
    this.unsaved_notes[pair] = note
    if save(dataset, example, seen=shown, note=note):
        del this.unsaved_notes[pair]
        this.shown_marks[pair] = (shown or Mark())._replace(note=note)


@acts.action
def set_tag(view: View, name: str, row: int, wanted: bool, tag: str) -> None:
    dataset, example, pair = _example(name, row)
    others = tuple(one for one in visit.current().notebook.marks().get(pair, Mark()).tags if one != tag.strip())
    if tag.strip():
        save(dataset, example, tags=(*others, tag.strip()) if wanted else others)


def editor(dataset: Dataset, row: int, found: Mapping[str, Mark]) -> Html:
    this = visit.current()
    _, _, pair = _example(dataset.name, row)
    mark = found.get(pair, Mark())
    this.shown_marks[pair] = mark
    tags = [
        controls.button(
            tag,
            acts.call(set_tag, dataset.name, row, tag not in mark.tags, tag),
            "tag",
            aria_pressed="true" if tag in mark.tags else "false",
        )
        for tag in known_tags(found)
    ]
    add = acts.call(set_tag, dataset.name, row, True)
    new_tag = controls.control("input.ss-new-tag", "Add a tag", add, "", placeholder="Add a tag", id=f"tag-{pair}")
    text = this.unsaved_notes.get(pair, mark.note)
    write = acts.call(write_note, dataset.name, row)
    note = controls.control("textarea", "Note", write, text, data_live="", rows="2", placeholder="Saved as you type")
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

    st.download_button("Export notes", export, "sentsim-notes.json", icon=":material/download:", on_click="ignore")
    if file := st.file_uploader("Import notes: they are added to yours, and nothing is overwritten", type="json"):
        with show.messages():
            if st.session_state.get("imported") != file.file_id:
                st.session_state["imported_count"] = notebook.merge(file.getvalue())
                st.session_state["imported"] = file.file_id
            show.notice(f"Imported. Pairs with something new: {st.session_state['imported_count']:,}.")
