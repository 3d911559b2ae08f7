"""Taking a file in: what was detected, a preview, and a way to change each guess."""

from itertools import islice

import streamlit as st

from sentsim_core import checking
from sentsim_core.datasets.catalogue import load_dataset
from sentsim_core.datasets.dataset import Dataset
from sentsim_core.datasets.pair_file import PairFile
from sentsim_core.render.html import Child, Html, details, el, heading, hint, notice, table
from sentsim_core.tables.cells import as_text
from sentsim_core.tables.inputs import InputFile, Question
from sentsim_core.ui import actions, params, show, visit
from sentsim_core.ui.view import View
from sentsim_core.ui.widgets import controls, keeping
from sentsim_core.ui.your_data import check, reading_form
from sentsim_core.workspace.project import PASTED, Project, ReadAttempt

_PREVIEW = 5
_MOST_PROBLEMS = 200


@actions.action
def paste_examples(view: View) -> None:
    rows = [f"{one.a}\t{one.b}\t{'yes' if one.label else 'no'}" for one in load_dataset("examples").examples]
    view.change({params.PASTED: "\n".join(["Sentence A\tSentence B\tSimilar", *rows])})


@actions.action
def put_the_file_away(view: View) -> None:
    visit.current().given_file = None
    view.put(dict.fromkeys(params.READING.values()))


@actions.action
def score(view: View) -> None:
    """Scores the file as it reads now, which may be after a change that the page has not shown yet."""
    attempt, this = _attempt(view), visit.current()
    if attempt and attempt.file and attempt.dataset and not this.project:
        this.project = Project(attempt.source, attempt.file, attempt.dataset)


def read_again(view: View, mine: Project) -> Child:
    """The form, after scoring. Scores and labels go by a pair's text, so a new reading loses none of them."""
    attempt = _attempt(view)
    if attempt is None:
        return None
    if attempt.file and attempt.dataset and attempt.file is not mine.file:
        if kept := visit.current().kept:
            kept.save_reading(attempt.choices)
        mine.read_as(attempt.file, attempt.dataset)
        st.rerun()  # Its columns of scores are measures on every page.
    stays = [_question(attempt), hint("Until then, what follows is by the last reading.")] if attempt.error else None
    return [el("div", stays), reading_form.own_scores(view, attempt), reading_form.form(view, attempt)]


def _attempt(view: View) -> ReadAttempt | None:
    this, pasted = visit.current(), view[params.PASTED]
    source = this.given_file or (InputFile(PASTED, pasted.encode()) if pasted.strip() else None)
    if source is None:
        return None
    choices = reading_form.options(view)
    if this.attempt is None or (this.attempt.source, this.attempt.choices) != (source, choices):
        this.attempt = ReadAttempt(source, choices)
    return this.attempt


def problems(dataset: Dataset) -> Html | None:
    found = dataset.problems
    if not found:
        return None
    rest = el("div", "The export lists the rest.") if len(found) > _MOST_PROBLEMS else None
    title = f"Rows with a problem: {len(found):,}. They stay in the output."
    return details(title, [el("div", text) for text in found[:_MOST_PROBLEMS]], rest)


def _preview(file: PairFile, dataset: Dataset) -> Child:
    rows = [[one.id, one.a[:200], one.b[:200], dataset.gold(one)] for one in dataset.examples[:_PREVIEW]]
    detected = [el("span.ss-chip", el("span.ss-muted", f"{name} "), value) for name, value in dataset.detected.items()]
    button = controls.button(f"Score {len(dataset):,} pairs", actions.call(score), "primary")
    return [
        controls.row(button, hint("First check below that the file was read rightly.")),
        heading(f"{len(dataset):,} rows in {dataset.title}"),
        [notice(text, "warning") for text in dataset.warnings],
        el("div.ss-chips", detected),
        table([file.sheet.cells.unit.capitalize(), "Sentence A", "Sentence B", "Label"], rows),
        problems(dataset),
    ]


def _outcome(attempt: ReadAttempt) -> Child:
    if attempt.file and attempt.dataset:
        return _preview(attempt.file, attempt.dataset)
    return _question(attempt)


def _question(attempt: ReadAttempt) -> Child:
    if isinstance(attempt.error, Question):
        message = notice(f"{attempt.error.question} Answer below.", "warning")
    else:
        message = notice(str(attempt.error), "error")
    lines = islice(attempt.cells.lines(), _PREVIEW) if attempt.cells else ()
    rows = [[str(line.number), *(as_text(cell)[:80] for cell in line.cells[:12])] for line in lines]
    header = ["", *attempt.cells.header[:12]] if attempt.cells and attempt.cells.header else []
    return [message, table(header, rows)]


def _take_a_file(view: View) -> None:
    """The visit holds the file, since the uploader forgets it when another page is shown."""
    this = visit.current()
    if this.given_file:
        away = controls.button("Give another", actions.call(put_the_file_away))
        show.block("given", controls.row(el("b.ss-lead", this.given_file.name), away))
        return
    left, right = st.columns(2)
    if file := left.file_uploader("A file: CSV, TSV, Excel, JSON, JSON Lines or Parquet"):
        this.given_file = InputFile(file.name, file.getvalue())
        view.put(dict.fromkeys(params.READING.values()))
        st.rerun()
    with right:
        examples = controls.button("No file at hand? Try our model-labelled examples", actions.call(paste_examples))
        pasted = controls.text_area(view, params.PASTED, "Or paste rows from a spreadsheet")
        show.block("paste", pasted, None if view[params.PASTED] else controls.row(examples))


def render(view: View) -> None:
    show.hint(
        "A table with two sentences in each row, with or without labels and your own model's scores; "
        f"up to 100 MB and 200,000 rows. {keeping.UNLESS_KEPT}"
    )
    _take_a_file(view)
    with st.spinner("Reading the file"):
        attempt = _attempt(view)
    if attempt:
        scores, form = reading_form.own_scores(view, attempt), reading_form.form(view, attempt)
        show.block("read", scores, el("div", _outcome(attempt)), form)
    if attempt and attempt.file and (attempt.dataset or checking.has_the_usual_columns(attempt.file)):
        check.render(view, attempt.source, attempt.file)
