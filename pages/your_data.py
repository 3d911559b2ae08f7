"""Your data: a file of pairs in; a threshold, an audit of a model, or a check of answers out."""

import streamlit as st

from sentsim_core.evaluation import advice
from sentsim_core.render.html import card, el, heading, notice
from sentsim_core.ui import decision, kept_work, params, show, slots, visit, work
from sentsim_core.ui.view import View
from sentsim_core.ui.widgets import keeping, note_editor, pickers, reading_form
from sentsim_core.ui.your_data import audit, behaviour, check, deciding, labelling, own_model, start, upload
from sentsim_core.workspace.project import Project
from sentsim_core.workspace.reading import ReadAttempt


def _results(view: View, mine: Project, job: str) -> None:
    dataset, chosen = mine.dataset, view[params.OWN_MEASURE]
    can_score = {measure.id for measure in pickers.measures(view, dataset.own_columns)}
    scored = pickers.scored(view, dataset, needs=chosen if chosen in can_score else "")
    kept_work.save_scores(scored)
    if mine.warnings is None:
        mine.warnings = advice.weaknesses(dataset)
    warnings = [notice(text, "warning") for text in (*mine.warnings, *scored.warnings)]
    asking = labelling.ask(view, mine, scored) if mine.lacks_labels else None
    if decided := decision.current(view):
        above = [behaviour.way_back(view, decided), warnings, asking]
        if job == "audit":
            audit.render(view, decided, above)
        else:
            deciding.render(view, mine, decided, above)
        if dataset.is_labelled:
            own_model.render(view, mine, decided)
    if job == "audit":
        behaviour.render(view, dataset)


def _use(view: View, mine: Project, attempt: ReadAttempt, job: str) -> None:
    form = upload.read_again(view, mine, attempt, job)
    mine.take_labels(note_editor.marks())
    dataset = mine.dataset
    with st.container(), work.shown():
        _results(view, mine, job)
    scorable = sum(1 for example in dataset.examples if example.a)
    title = heading(f"{dataset.title}: {scorable:,} of {len(dataset):,} rows can be scored")
    problems = el("div", reading_form.problems(dataset.problems))
    show.block("own", card(title, problems, form))


def render(view: View) -> None:
    with st.spinner("Reading the file"):
        attempt = slots.read(view, params.PAIRS_SLOT)
    start.render(view, attempt)
    if attempt:
        job, mine = start.job(view, attempt), visit.current().project
        if job == "check":
            check.render(view, attempt)
        elif mine:
            _use(view, mine, attempt, job)
        else:
            upload.render(view, attempt, job)
    with st.container():
        show.block("kept", keeping.listed(view, kept_work.PAIRS, "Kept work"))


if __name__ == "__main__":
    from pages import main

    main()
