"""What the server holds for one browser tab."""

import hashlib
import re
import secrets
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any
from weakref import WeakValueDictionary

import streamlit as st
from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

from sentsim_core.storage.notes import LOCAL, Notebook
from sentsim_core.storage.work_store import ON_A_SHARED_SERVER, UNLIMITED, WorkStore
from sentsim_core.tables.inputs import InputFile
from sentsim_core.ui import launch
from sentsim_core.ui.view import Param, View
from sentsim_core.workspace.keeping import Kept
from sentsim_core.workspace.own_model import Recipe
from sentsim_core.workspace.project import Project
from sentsim_core.workspace.reading import ReadAttempt

HELD = Param("held", "", str)
"""The id of a visit that holds work, by which a reload or a second tab finds it."""
_COOKIE = "sentsim_visitor"
_COOKIE_SECONDS = 400 * 24 * 3600


@dataclass(eq=False)
class Visit:
    browser: str
    """A random token in a cookie. It is never in the address, so no link gives it away."""
    is_the_owners: bool
    """Whether it comes from the machine that runs SentSim."""
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    session: str = ""
    """Streamlit's id for it."""
    view: View | None = None
    last_act: int = 0
    pictures: dict[int, dict[str, Any]] = field(default_factory=dict)
    """The view after each act that the browser still waits for."""
    opened: str | None = None
    compared: tuple[str, Any] | None = None
    """What Compare was last asked, and the scores that it has for that."""
    files: dict[str, InputFile] = field(default_factory=dict)
    """By slot."""
    returned: dict[tuple[str, ...], dict[str, InputFile]] = field(default_factory=dict)
    """The files that Errors wrote and got back filled in: by what they are for, and then by name."""
    attempts: dict[str, ReadAttempt] = field(default_factory=dict)
    """How each slot was last read."""
    kept: dict[str, Kept] = field(default_factory=dict)
    """The kept work that is open, by its first slot."""
    newly_kept: set[str] = field(default_factory=set)
    """The names under which this visit kept what it was given."""
    project: Project | None = None
    training: Recipe | None = None
    training_failure: str = ""
    list_search: tuple[str, Any] | None = None
    list_pairs: Callable[[], Iterable[Sequence[Any]]] | None = None
    """The candidates that Lists shows, as the rows of a file."""
    adding_model: str = ""
    jobs: dict[tuple[str, ...], str] = field(default_factory=dict)
    """The job that was last asked for, for each purpose."""
    cancelled: set[str] = field(default_factory=set)
    unsaved_notes: dict[str, tuple[str, str]] = field(default_factory=dict)
    """For each pair whose note could not be stored: the text that was edited, and what became of it."""
    saving: tuple[str, str] | None = None
    """How the last act's saving went: a message and its kind."""

    @property
    def cookie(self) -> str:
        return f"{_COOKIE}={self.browser}; max-age={_COOKIE_SECONDS}; path=/; samesite=lax"

    @property
    def _owner(self) -> str:
        """The machine's owner is one, in any browser. Of everybody else, each browser is its own."""
        return LOCAL if self.is_the_owners else hashlib.sha256(self.browser.encode()).hexdigest()

    @property
    def notebook(self) -> Notebook:
        return Notebook(self._owner)

    @property
    def store(self) -> WorkStore:
        return WorkStore(self._owner, UNLIMITED if self.is_the_owners else ON_A_SHARED_SERVER)

    @property
    def holds_work(self) -> bool:
        """Whether it has anything that the store and the address do not."""
        return bool(self.view and self.view[HELD])

    def take_over(self, visit_id: str) -> None:
        """Take a copy of what an earlier visit of this browser held, if it is still here."""
        earlier = _visits.get(visit_id)
        if earlier is None or earlier.browser != self.browser or earlier.view is None or self.view is None:
            return
        self.files, self.attempts, self.kept = dict(earlier.files), dict(earlier.attempts), dict(earlier.kept)
        self.returned = {purpose: dict(files) for purpose, files in earlier.returned.items()}
        self.project = earlier.project and earlier.project.copy()
        self.training, self.list_search = earlier.training, earlier.list_search
        self.view.put(earlier.view.values())


_visits: WeakValueDictionary[str, Visit] = WeakValueDictionary()
"""By id. `sessions.py` says how long one outlives its tab."""


def of_session(session: str) -> Visit | None:
    return next((visit for visit in list(_visits.values()) if visit.session == session), None)


def end(visit: Visit) -> None:
    """Frees what it holds now, and not at the next collection, which an idle server never makes."""
    del _visits[visit.id]
    visit.files, visit.attempts, visit.pictures, visit.returned = {}, {}, {}, {}
    visit.view = visit.project = visit.compared = visit.list_search = visit.list_pairs = None


def is_connected(visit_id: str) -> bool:
    visit = _visits.get(visit_id)
    return visit is not None and runtime.get_instance().is_active_session(visit.session)


def current() -> Visit:
    if "visit" not in st.session_state:
        given = str(st.context.cookies.get(_COOKIE, ""))
        browser = given if re.fullmatch(r"[0-9a-f]{32}", given) else secrets.token_hex(16)
        context = get_script_run_ctx()
        new = Visit(browser, launch.is_the_owner(st.context.headers), session=context.session_id if context else "")
        st.session_state["visit"] = _visits[new.id] = new
    visit: Visit = st.session_state["visit"]
    return visit
