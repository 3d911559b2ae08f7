"""Taking a file in: what was detected, a preview, and a way to change each guess."""

from dataclasses import fields, replace
from itertools import islice
from typing import Any

import streamlit as st

from sentsim_core.datasets.catalogue import load_dataset
from sentsim_core.datasets.dataset import Dataset
from sentsim_core.datasets.pair_file import PairFile, open_pairs
from sentsim_core.errors import InputError
from sentsim_core.surrogates import encodable
from sentsim_core.tables.delimited import SEPARATORS
from sentsim_core.tables.inputs import APP_LIMITS, NO_LABEL, Ambiguous, InputFile, ReadOptions
from sentsim_core.ui import show
from sentsim_core.ui.draw.html import details, el, heading, table

_ENCODINGS = (
    "utf-8",
    "cp1252",
    "utf-16",
    "mac-roman",
    "cp1250",
    "cp1251",
    "iso-8859-15",
    "cp850",
    "gb18030",
    "shift-jis",
)
_PREVIEW = 5


class Attempt:
    """A file read as far as it would go."""

    def __init__(self, source: InputFile, choices: ReadOptions) -> None:
        self.file: PairFile | None = None
        self.dataset: Dataset | None = None
        self.error: InputError | None = None
        self.header: list[str] = []
        self.classes: list[str] = []
        try:
            self.file = open_pairs(source, choices, APP_LIMITS)
            self.header = self.file.frame.header
            self.classes = [name for name, _ in self.file.label_counts.most_common(50)]
            self.dataset = self.file.dataset()
        except InputError as error:
            self.error = error


def _paste_examples() -> None:
    rows = [f"{one.a}\t{one.b}\t{'yes' if one.label else 'no'}" for one in load_dataset("examples").examples]
    st.session_state["pasted"] = "\n".join(["Sentence A\tSentence B\tSimilar", *rows])


def ask() -> tuple[InputFile, str] | None:
    """The file or pasted text, and what tells it from the last one."""
    left, right = st.columns(2)
    file = left.file_uploader("A file: CSV, TSV, Excel, JSON, JSON Lines or Parquet")
    pasted = right.text_area("Or paste rows from a spreadsheet", key="pasted")
    if not (file or pasted):
        st.button("No file at hand? Try our model-labelled examples", on_click=_paste_examples)
    if file:
        return InputFile(file.name, file.getvalue()), file.file_id
    return (InputFile("pasted.txt", encodable(pasted).encode()), str(hash(pasted))) if pasted.strip() else None


def _form(attempt: Attempt, token: str) -> None:
    def at(name: str) -> dict[str, Any]:
        return {"key": f"read_{name}_{token}", "placeholder": "As detected"}

    grid = attempt.file.grid if attempt.file else None
    sheets = grid.sheets if grid else getattr(attempt.error, "sheets", [])
    columns = {str(number): f"{number}: {name}" for number, name in enumerate(attempt.header, 1)} | {
        NO_LABEL: "No labels"
    }
    with st.container(horizontal=True):
        if sheets:
            st.selectbox("Sheet", sheets, None, **at("sheet"))
        elif grid is None or "separator" in grid.detected:
            st.selectbox("Encoding", _ENCODINGS, None, **at("encoding"))
            st.selectbox("Separator", list(SEPARATORS.values()), None, accept_new_options=True, **at("separator"))
            st.selectbox(
                "Quotation marks",
                (True, False),
                None,
                lambda encloses: "enclose cells" if encloses else "are text",
                **at("quotes"),
            )
        if grid is None or grid.header is None:
            st.number_input("Line of the headings (0 for none)", 0, 300, None, **at("header"))
    with st.container(horizontal=True):
        for name, label in (
            ("a", "Column of sentence A"),
            ("b", "Column of sentence B"),
            ("label", "Column of labels"),
        ):
            st.selectbox(
                label,
                [one for one in columns if name == "label" or one != NO_LABEL],
                None,
                columns.__getitem__,
                **at(name),
            )
        if attempt.classes:
            st.multiselect("Classes that count as similar", attempt.classes, **at("positive"))
            st.number_input("Or the lowest similar grade", value=None, **at("cutoff"))


def _preview(file: PairFile, dataset: Dataset) -> None:
    rows = [
        [one.id, one.a[:200], one.b[:200], el("span.ss-nowrap", dataset.gold(one))]
        for one in islice(dataset.examples, _PREVIEW)
    ]
    show.html(
        heading(f"{len(dataset):,} rows in {dataset.title}"),
        el(
            "div.ss-chips",
            [el("span.ss-chip", el("span.ss-muted", f"{name} "), value) for name, value in dataset.detected.items()],
        ),
        table([file.grid.unit.capitalize(), "Sentence A", "Sentence B", "Label"], rows),
    )
    problems(dataset)


def problems(dataset: Dataset) -> None:
    if found := dataset.problems:
        title = f"Rows with a problem: {len(found):,}. They stay in the output."
        show.html(
            details(
                title,
                [el("div", text) for text in found[:200]],
                el("div", "The export lists the rest.") if found[200:] else None,
            )
        )


def read(given: tuple[InputFile, str] | None) -> tuple[PairFile, Dataset] | None:
    """The file, once it reads without a question."""
    if given is None:
        st.session_state.pop("attempt", None)
        return None
    source, token = given
    values: dict[str, Any] = {one.name: st.session_state.get(f"read_{one.name}_{token}") for one in fields(ReadOptions)}
    choices = replace(ReadOptions(**values), positive=tuple(values["positive"] or ()) or None)
    if st.session_state.get("attempt", [None])[0] != (token, choices):
        with st.spinner("Reading the file"):
            st.session_state["attempt"] = ((token, choices), Attempt(source, choices))
    attempt: Attempt = st.session_state["attempt"][1]
    with st.container():
        if isinstance(attempt.error, Ambiguous):
            show.notice(f"{attempt.error.question} Answer below.", "warning")
        elif attempt.error:
            show.notice(str(attempt.error), "error")
        if attempt.file and attempt.dataset:
            _preview(attempt.file, attempt.dataset)
        elif attempt.file:
            lines = [
                [str(number), *(text[:80] for text in cells[:12])]
                for number, cells in islice(attempt.file.grid.lines(), _PREVIEW)
            ]
            show.html(table([], lines))
    with st.expander("Change how it is read", expanded=attempt.error is not None or choices != ReadOptions()):
        _form(attempt, token)
    return (attempt.file, attempt.dataset) if attempt.file and attempt.dataset else None
