"""Choosing a job, and giving a file for it."""

import json

import streamlit as st

from sentsim_core.datasets import answers
from sentsim_core.datasets.catalogue import load_dataset
from sentsim_core.render.html import details, el
from sentsim_core.scoring.runner import QUIET
from sentsim_core.storage import paths
from sentsim_core.ui import actions, kept_work, models, params, show, slots, visit
from sentsim_core.ui.params import PAIRS_SLOT
from sentsim_core.ui.view import View
from sentsim_core.ui.widgets import controls, jobs, keeping, reading_form
from sentsim_core.ui.widgets.jobs import JobCard
from sentsim_core.workspace.reading import ReadAttempt

JOBS = {
    "threshold": JobCard("Which threshold can I trust?", "Two texts a row. Labels help."),
    "audit": JobCard("Where does my model go wrong?", "Also labels, and your model's scores."),
    "check": JobCard("Do these answers hold?", "An answer and its reference a row."),
}
_PASTED = params.PASTED[PAIRS_SLOT]
_OWN_SCORE = "my_score"
_PASTE = "Rows from a spreadsheet"


def _example_pairs(scored_by: str) -> str:
    """One of our measures can stand in for the user's own model."""
    dataset = load_dataset("examples")
    rows = [["Sentence A", "Sentence B", "Similar"]]
    rows += [[one.a, one.b, "yes" if one.label else "no"] for one in dataset.examples]
    if scored_by:
        scores = [f"{score:.3f}" for score in QUIET.run(dataset, measures=[scored_by]).scores[scored_by]]
        rows = [[*row, score] for row, score in zip(rows, [_OWN_SCORE, *scores], strict=True)]
    return "\n".join(map("\t".join, rows))


@actions.action
def try_an_example(view: View, job: str) -> None:
    if slots.source(view, PAIRS_SLOT):
        return
    view.change({params.JOB: job})
    if job == "check":
        slots.give_an_example(view, PAIRS_SLOT, paths.data_file("answers.tsv").read_text(encoding="utf-8"))
        view.change({params.CHECK: "same"})
        return
    stand_in = "embedding" if models.has_the_encoder() else "tfidf_cosine"
    slots.give_an_example(view, PAIRS_SLOT, _example_pairs(stand_in if job == "audit" else ""))
    if job == "audit":
        view.change({params.READING[PAIRS_SLOT]["scores"]: json.dumps([_OWN_SCORE])})
    kept_work.start_project(view)


def job(view: View, attempt: ReadAttempt) -> str:
    """The chosen one, or else that which the file suggests."""
    has_labels = attempt.dataset and attempt.dataset.is_labelled
    is_of_answers = view[params.CHECK] or (attempt.sheet and answers.has_answers(attempt.sheet) and not has_labels)
    return view[params.JOB] or ("check" if is_of_answers else "threshold")


def render(view: View, attempt: ReadAttempt | None) -> None:
    """The same elements stand in the same order before and after rows are pasted, so that typing is not cut short."""
    question = "What do you want to know about your pairs?"
    if attempt:
        show.block("jobs", jobs.tabs(view, params.JOB, JOBS, job(view, attempt), kept_work.PAIRS))
    else:
        show.block("jobs", jobs.cards(view, params.JOB, question, JOBS, try_an_example))
    with st.container():
        if not attempt:
            reading_form.uploader(view, PAIRS_SLOT, "A file of pairs")
    if visit.current().project:
        return
    if file := visit.current().files.get(PAIRS_SLOT):
        show.block("given", reading_form.given_file(PAIRS_SLOT, el("b", file.name)))
        return
    pasted = details("Your pasted rows" if attempt else "Or paste rows", controls.text_area(view, _PASTED, _PASTE))
    limits = None if attempt else el("small", "CSV, Excel, JSON or Parquet, up to 100 MB and 200,000 rows.")
    show.block("paste", el("div.ss-folds", pasted, keeping.WHO_SEES_IT, limits))
