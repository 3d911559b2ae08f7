"""Files that Errors hands out, and takes back filled in."""

import json
from collections.abc import Callable
from typing import TypeVar

import streamlit as st

from sentsim_core.exceptions import SentSimError
from sentsim_core.render.html import el
from sentsim_core.tables.inputs import InputFile
from sentsim_core.ui import actions, show, visit
from sentsim_core.ui.view import View
from sentsim_core.ui.widgets import controls

T = TypeVar("T")
Purpose = tuple[str, ...]
"""What sort of file it is, and the data set and the errors that it is about."""


def read(purpose: Purpose, reader: Callable[[InputFile], T]) -> dict[str, T]:
    """By the files' names. Each could be read when it was given."""
    return {name: reader(file) for name, file in visit.current().returned.get(purpose, {}).items()}


@actions.action
def remove(view: View, purpose: list[str], name: str) -> None:
    returned = visit.current().returned
    returned.get(tuple(purpose), {}).pop(name, None)
    if not returned.get(tuple(purpose), True):
        del returned[tuple(purpose)]


def take(purpose: Purpose, label: str, reader: Callable[[InputFile], object]) -> None:
    """A file that cannot be read is refused, with the reason. One with the name of an earlier one replaces it."""
    returned, taken = visit.current().returned, st.session_state.setdefault("taken", set())
    for upload in st.file_uploader(label, accept_multiple_files=True, key=json.dumps(purpose)):
        if upload.file_id not in taken:
            try:
                reader(file := InputFile(upload.name, upload.getvalue()))
            except SentSimError as error:
                show.notice(str(error), "error")
                continue
            taken.add(upload.file_id)
            returned.setdefault(purpose, {})[upload.name] = file
            st.rerun()
    removers = [
        controls.button(f"{name} ×", actions.call(remove, purpose, name), "small", title="Remove")
        for name in returned.get(purpose, {})
    ]
    show.block(f"returned_{purpose[0]}", el("div.ss-links", removers))
