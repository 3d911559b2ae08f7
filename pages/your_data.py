"""Your data: a file in; a defensible threshold, a guard and a scored file out."""

import streamlit as st

from sentsim_core.evaluation import advice
from sentsim_core.render.html import el, notice
from sentsim_core.ui import show, visit
from sentsim_core.ui.view import View
from sentsim_core.ui.widgets import controls, note_editor, pickers
from sentsim_core.ui.your_data import behaviour, check, deciding, kept_work, labelling, own_model, upload
from sentsim_core.workspace.project import Project


def _use(view: View, mine: Project) -> None:
    form = upload.read_again(view, mine)
    mine.take_labels(note_editor.marks())
    dataset = mine.dataset
    scorable = sum(1 for example in dataset.examples if example.a)
    title = el("b.ss-lead", f"{dataset.title}: {scorable:,} of {len(dataset):,} rows can be scored")
    show.block(
        "own", controls.row(title), kept_work.controls_for(view, mine), el("div", upload.problems(dataset)), form
    )
    behaviour.way_back(view, dataset)
    with st.container():
        check.render(view, mine.source, mine.file)
    scored = pickers.scored(view, dataset)
    kept_work.save_scores(scored)
    if mine.warnings is None:
        mine.warnings = advice.weaknesses(dataset)
    warnings = [notice(text, "warning") for text in (*mine.warnings, *scored.warnings)]
    asking = labelling.ask(view, mine, scored) if mine.lacks_labels else None
    deciding.render(view, mine, scored, [warnings, asking])
    if dataset.is_labelled:
        own_model.render(view, mine)
    behaviour.render(view, dataset)


def render(view: View) -> None:
    if mine := visit.current().project:
        _use(view, mine)
    else:
        upload.render(view)
    with st.container():
        show.block("kept", kept_work.listed(view))


if __name__ == "__main__":
    from pages import main

    main()
