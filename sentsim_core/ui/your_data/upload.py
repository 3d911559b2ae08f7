"""Taking a file of pairs in: what was detected, and a preview."""

import streamlit as st

from sentsim_core.datasets import answers
from sentsim_core.datasets.catalogue import load_dataset
from sentsim_core.datasets.dataset import Dataset
from sentsim_core.datasets.pair_file import PairFile
from sentsim_core.render.html import Child, el, heading, hint, notice, table
from sentsim_core.ui import actions, kept_work, params, show, slots, visit
from sentsim_core.ui.params import PAIRS_SLOT
from sentsim_core.ui.view import View
from sentsim_core.ui.widgets import controls, keeping, reading_form
from sentsim_core.ui.your_data import check, columns
from sentsim_core.workspace.project import Project

_PASTED = params.PASTED[PAIRS_SLOT]


@actions.action
def paste_examples(view: View) -> None:
    rows = [f"{one.a}\t{one.b}\t{'yes' if one.label else 'no'}" for one in load_dataset("examples").examples]
    view.change({_PASTED: "\n".join(["Sentence A\tSentence B\tSimilar", *rows])})


@actions.action
def score(view: View) -> None:
    kept_work.start_project(view)


def read_again(view: View, mine: Project) -> Child:
    """The form, after scoring. Scores and labels go by a pair's text, so a new reading loses none of them."""
    attempt = slots.read(view, PAIRS_SLOT)
    if attempt is None:
        return None
    if attempt.file and attempt.dataset and attempt.file is not mine.file:
        mine.read_as(attempt.file, attempt.dataset)
        st.rerun()  # Its columns of scores are measures on every page.
    stays = [reading_form.question(attempt), hint("Until then, what follows is by the last reading.")]
    return [el("div", stays if attempt.error else None), columns.own_scores(view, attempt), columns.form(view, attempt)]


def _preview(file: PairFile, dataset: Dataset) -> Child:
    first = dataset.examples[: reading_form.PREVIEW_ROWS]
    rows = [[example.id, example.a[:200], example.b[:200], dataset.gold(example)] for example in first]
    detected = [el("span.ss-chip", el("span.ss-muted", f"{name} "), value) for name, value in dataset.detected.items()]
    button = controls.button(f"Score {len(dataset):,} pairs", actions.call(score), "primary")
    return [
        controls.row(button, hint("First check below that the file was read rightly.")),
        heading(f"{len(dataset):,} rows in {dataset.title}"),
        [notice(text, "warning") for text in dataset.warnings],
        el("div.ss-chips", detected),
        table([file.sheet.cells.unit.capitalize(), "Sentence A", "Sentence B", "Label"], rows),
        reading_form.problems(dataset.problems),
    ]


def _take_a_file(view: View) -> None:
    if file := visit.current().files.get(PAIRS_SLOT):
        show.block("given", reading_form.given_file(PAIRS_SLOT, el("b.ss-lead", file.name)))
        return
    left, right = st.columns(2)
    with left:
        reading_form.uploader(view, PAIRS_SLOT, "A file: CSV, TSV, Excel, JSON, JSON Lines or Parquet")
    with right:
        examples = controls.button("No file at hand? Try our model-labelled examples", actions.call(paste_examples))
        pasted = controls.text_area(view, _PASTED, "Or paste rows from a spreadsheet")
        show.block("paste", pasted, None if view[_PASTED] else controls.row(examples))


def render(view: View) -> None:
    show.hint(
        "A table with two sentences in each row, with or without labels and your own model's scores; "
        f"up to 100 MB and 200,000 rows. {keeping.UNLESS_KEPT}"
    )
    _take_a_file(view)
    with st.spinner("Reading the file"):
        attempt = slots.read(view, PAIRS_SLOT)
    if attempt is None:
        return
    outcome = (
        _preview(attempt.file, attempt.dataset) if attempt.file and attempt.dataset else reading_form.question(attempt)
    )
    show.block(
        "read",
        el("div", keeping.controls_for(view, kept_work.PAIRS)),
        columns.own_scores(view, attempt),
        el("div", outcome),
        columns.form(view, attempt),
    )
    if attempt.file and (attempt.dataset or answers.has_answers(attempt.file.sheet)):
        check.render(view, attempt.source, attempt.file)
