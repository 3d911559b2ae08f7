"""What the server holds for one browser tab, besides its view."""

import hashlib
import re
import secrets
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from sentsim_core.benchmark.sampling import Sample
from sentsim_core.datasets import native
from sentsim_core.datasets.dataset import Dataset
from sentsim_core.datasets.pair_file import PairFile
from sentsim_core.errors import InputError
from sentsim_core.storage.notes import LOCAL, Mark, Notebook
from sentsim_core.tables.cells import Cells
from sentsim_core.tables.inputs import APP_LIMITS, InputFile, ReadOptions
from sentsim_core.tables.sheet import as_sheet, open_cells
from sentsim_core.training.trainer import Trained
from sentsim_core.ui import launch

_COOKIE = "sentsim_visitor"
_COOKIE_SECONDS = 400 * 24 * 3600


class Attempt:
    """A file read as far as it would go."""

    def __init__(self, source: InputFile, choices: ReadOptions) -> None:
        self.source = source
        self.choices = choices
        self.cells: Cells | None = None
        self.file: PairFile | None = None
        self.dataset: Dataset | None = None
        self.error: InputError | None = None
        self.classes: list[str] = []
        try:
            name, self.cells = open_cells(source, choices, APP_LIMITS, native.as_cells)
            self.file = PairFile(as_sheet(name, self.cells, choices, APP_LIMITS))
            self.classes = [name for name, _ in self.file.label_counts.most_common(50)]
            self.dataset = self.file.dataset()
        except InputError as error:
            self.error = error


@dataclass
class Upload:
    """A visitor's file. It lives in their session alone."""

    file: PairFile
    dataset: Dataset
    warnings: list[str] | None = None
    sample: Sample | None = None
    models: dict[bool, Trained | None] = field(default_factory=dict)
    """Those that were asked for, by whether the order of A and B matters."""
    answered: dict[int, bool | None] = field(default_factory=dict)
    """The rows that were labelled or skipped, in that order."""

    def read_as(self, file: PairFile, dataset: Dataset) -> None:
        if dataset.digest != self.dataset.digest:
            self.warnings, self.sample, self.answered = None, None, {}
        self.file, self.dataset = file, dataset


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
    upload: Upload | None = None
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
    def notebook(self) -> Notebook:
        """On loopback there is one notebook. On a shared server each browser has its own."""
        return Notebook(hashlib.sha256(self.browser.encode()).hexdigest() if launch.is_shared() else LOCAL)


def current() -> Visit:
    if "visit" not in st.session_state:
        given = str(st.context.cookies.get(_COOKIE, ""))
        st.session_state["visit"] = Visit(given if re.fullmatch(r"[0-9a-f]{32}", given) else secrets.token_hex(16))
    visit: Visit = st.session_state["visit"]
    return visit
