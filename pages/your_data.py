"""Your data: a file in; a defensible threshold, a guard and a scored file out."""

import streamlit as st

from sentsim_core.evaluation import advice
from sentsim_core.render.html import el, notice
from sentsim_core.ui import decision, kept_work, params, show, visit
from sentsim_core.ui.view import View
from sentsim_core.ui.widgets import controls, keeping, note_editor, pickers, reading_form
from sentsim_core.ui.your_data import behaviour, check, deciding, labelling, own_model, upload
from sentsim_core.workspace.project import Project


def _use(view: View, mine: Project) -> None:
    form = upload.read_again(view, mine)
    mine.take_labels(note_editor.marks())
    dataset = mine.dataset
    scorable = sum(1 for example in dataset.examples if example.a)
    title = el("b.ss-lead", f"{dataset.title}: {scorable:,} of {len(dataset):,} rows can be scored")
    keeping_controls, problems = keeping.controls_for(view, kept_work.PAIRS), reading_form.problems(dataset.problems)
    show.block("own", controls.row(title), keeping_controls, el("div", problems), form)
    with st.container():
        check.render(view, mine.source, mine.file)
    can_score = {measure.id for measure in pickers.measures(view, dataset.own_columns)}
    chosen = view[params.OWN_MEASURE]
    scored = pickers.scored(view, dataset, needs=chosen if chosen in can_score else "")
    kept_work.save_scores(scored)
    if mine.warnings is None:
        mine.warnings = advice.weaknesses(dataset)
    warnings = [notice(text, "warning") for text in (*mine.warnings, *scored.warnings)]
    asking = labelling.ask(view, mine, scored) if mine.lacks_labels else None
    if decided := decision.current(view):
        deciding.render(view, mine, decided, [behaviour.way_back(view, decided), warnings, asking])
        if dataset.is_labelled:
            own_model.render(view, mine, decided)
    behaviour.render(view, dataset)


def render(view: View) -> None:
    if mine := visit.current().project:
        _use(view, mine)
    else:
        upload.render(view)
    with st.container():
        show.block("kept", keeping.listed(view, kept_work.PAIRS, "Your kept work"))


if __name__ == "__main__":
    from pages import main

    main()
