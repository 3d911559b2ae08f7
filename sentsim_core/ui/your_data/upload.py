"""Taking a file of pairs in: what was detected, and a preview."""

import streamlit as st

from sentsim_core.datasets.dataset import Dataset
from sentsim_core.datasets.pair_file import OWN, PairFile
from sentsim_core.render.html import Child, card, el, headline, hint, notice, table
from sentsim_core.ui import actions, kept_work, params, show
from sentsim_core.ui.view import View
from sentsim_core.ui.widgets import controls, reading_form
from sentsim_core.ui.your_data import columns
from sentsim_core.workspace.project import Project
from sentsim_core.workspace.reading import ReadAttempt


@actions.action
def score(view: View) -> None:
    kept_work.start_project(view)
    view.change({params.DATA: OWN})


def read_again(view: View, mine: Project, attempt: ReadAttempt, job: str) -> Child:
    """The form, after scoring. Scores and labels go by a pair's text, so a new reading loses none of them."""
    if attempt.file and attempt.dataset and attempt.file is not mine.file:
        mine.read_as(attempt.file, attempt.dataset)
        st.rerun()  # Its columns of scores are measures on every page.
    stays = [reading_form.question(attempt), hint("Until then, the results are by the last reading.")]
    return [
        el("div", stays if attempt.error else None),
        columns.own_scores(view, attempt),
        columns.form(view, attempt, job),
    ]


def _preview(file: PairFile, dataset: Dataset) -> Child:
    first = dataset.examples[: reading_form.PREVIEW_ROWS]
    rows = [[example.id, example.a[:200], example.b[:200], dataset.gold(example)] for example in first]
    detected = [el("span.ss-label", el("span.ss-muted", f"{name} "), value) for name, value in dataset.detected.items()]
    button = controls.button(f"Score {len(dataset):,} pairs", actions.call(score), "primary")
    return [
        headline(f"Were these {len(dataset):,} rows read rightly?"),
        controls.sentence(button, hint(dataset.title)),
        [notice(text, "warning") for text in dataset.warnings],
        card(
            el("div.ss-links", detected),
            table([file.sheet.cells.unit.capitalize(), "Sentence A", "Sentence B", "Label"], rows),
            reading_form.problems(dataset.problems),
        ),
    ]


def render(view: View, attempt: ReadAttempt, job: str) -> None:
    outcome = (
        _preview(attempt.file, attempt.dataset) if attempt.file and attempt.dataset else reading_form.question(attempt)
    )
    show.block(
        "read",
        el("div", outcome),
        columns.own_scores(view, attempt),
        columns.form(view, attempt, job),
    )
