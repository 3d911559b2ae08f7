"""Tags and notes on a pair, and their file."""

from collections.abc import Mapping
from typing import Any

import streamlit as st

from sentsim_core.datasets.dataset import Dataset, Example
from sentsim_core.errors import SentSimError
from sentsim_core.storage import notes
from sentsim_core.ui import show, visitor


def marks() -> Mapping[str, notes.Mark]:
    with show.messages():
        return visitor.notebook().marks()
    return {}


def known_tags(found: Mapping[str, notes.Mark]) -> list[str]:
    return list(dict.fromkeys([notes.DOUBTFUL, *sorted(tag for mark in found.values() for tag in mark.tags)]))


def save(dataset: Dataset, example: Example, **fields: Any) -> None:
    """For a widget's callback. `outcome` shows what happened."""
    try:
        visitor.notebook().change(example.a, example.b, private=not dataset.may_be_stored, **fields)
        st.session_state["saved"] = ("Saved.", "note")
    except SentSimError as error:
        st.session_state["saved"] = (f"Not saved. {error}", "error")


def outcome() -> None:
    if saved := st.session_state.pop("saved", None):
        show.notice(*saved)


def render(dataset: Dataset, example: Example, found: Mapping[str, notes.Mark]) -> None:
    pair = notes.key(example.a, example.b)
    mark = found.get(pair, notes.Mark())
    tags, note, shown = (f"{field}_{pair}" for field in ("tags", "note", "shown"))
    # The boxes follow the store, which an import or another tab may change. What could not be saved stays in them.
    if note not in st.session_state or st.session_state.get(shown) != mark:
        st.session_state.update({tags: list(mark.tags), note: mark.note, shown: mark})
    st.multiselect(
        "Tags",
        known_tags(found),
        key=tags,
        accept_new_options=True,
        placeholder="Choose one, or type your own",
        on_change=lambda: save(dataset, example, seen=mark, tags=tuple(st.session_state[tags])),
    )
    st.text_area(
        "Note",
        key=note,
        placeholder="Saved when you click elsewhere",
        on_change=lambda: save(dataset, example, seen=mark, note=st.session_state[note]),
    )
    outcome()


def transfer() -> None:
    notebook = visitor.notebook()
    st.download_button(
        "Export notes", notebook.export, "sentsim-notes.json", icon=":material/download:", on_click="ignore"
    )
    if file := st.file_uploader("Import notes: they are added to yours, and nothing is overwritten", type="json"):
        with show.messages():
            if st.session_state.get("imported") != file.file_id:
                st.session_state["imported_count"] = notebook.merge(file.getvalue())
                st.session_state["imported"] = file.file_id
            show.notice(f"Imported. Pairs with something new: {st.session_state['imported_count']:,}.")
