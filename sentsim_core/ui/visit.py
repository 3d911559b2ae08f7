"""What the server holds for one browser tab, besides its view."""

import hashlib
import re
import secrets
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from sentsim_core.errors import InputError
from sentsim_core.project.keeping import Kept
from sentsim_core.project.project import Project, Recipe
from sentsim_core.project.reading import Attempt
from sentsim_core.search.lists import TextList
from sentsim_core.storage.notes import LOCAL, Mark, Notebook
from sentsim_core.storage.shelf import ON_A_SHARED_SERVER, UNLIMITED, Shelf
from sentsim_core.tables.inputs import InputFile, ReadOptions
from sentsim_core.ui import launch

_COOKIE = "sentsim_visitor"
_COOKIE_SECONDS = 400 * 24 * 3600


@dataclass
class Visit:
    browser: str
    """A random token in a cookie. It is never in the address, so no link gives it away."""
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    last_act: int = 0
    pictures: dict[int, dict[str, Any]] = field(default_factory=dict)
    """The view after each act that the browser still waits for."""
    opened: tuple[str, dict[str, str]] | None = None
    given_file: InputFile | None = None
    attempt: Attempt | None = None
    project: Project | None = None
    training: Recipe | None = None
    kept: Kept | None = None
    keeping_problem: str = ""
    list_files: dict[str, InputFile] = field(default_factory=dict)
    lists: dict[str, tuple[tuple[InputFile, ReadOptions], TextList | InputError]] = field(default_factory=dict)
    """What was last read for each of Lists' inputs, and how that went."""
    list_search: tuple[str, Any] | None = None
    list_pairs: Callable[[], Iterable[Sequence[Any]]] | None = None
    """The candidates that Lists shows, as the rows of a file."""
    adding_model: str = ""
    jobs: dict[tuple[str, ...], str] = field(default_factory=dict)
    """The job that was last asked for, for each purpose."""
    cancelled: set[str] = field(default_factory=set)
    shown_marks: dict[str, Mark] = field(default_factory=dict)
    unsaved_notes: dict[str, str] = field(default_factory=dict)
    saving: tuple[str, str] | None = None
    """How the last act's saving went: a message and its kind."""

    @property
    def cookie(self) -> str:
        if not launch.is_shared():
            return ""
        return f"{_COOKIE}={self.browser}; max-age={_COOKIE_SECONDS}; path=/; samesite=lax"

    @property
    def _owner(self) -> str:
        """On loopback there is one. On a shared server each browser is its own."""
        return hashlib.sha256(self.browser.encode()).hexdigest() if launch.is_shared() else LOCAL

    @property
    def notebook(self) -> Notebook:
        return Notebook(self._owner)

    @property
    def shelf(self) -> Shelf:
        return Shelf(self._owner, ON_A_SHARED_SERVER if launch.is_shared() else UNLIMITED)


def current() -> Visit:
    if "visit" not in st.session_state:
        given = str(st.context.cookies.get(_COOKIE, ""))
        st.session_state["visit"] = Visit(given if re.fullmatch(r"[0-9a-f]{32}", given) else secrets.token_hex(16))
    visit: Visit = st.session_state["visit"]
    return visit
