"""Training a learned measure on the visitor's pairs."""

import streamlit as st

from sentsim_core.scoring.runner import Runner
from sentsim_core.training import trainer
from sentsim_core.training.trainer import Trained
from sentsim_core.ui import acts, params, show, visit, work
from sentsim_core.ui.draw.html import heading, hint
from sentsim_core.ui.draw.results import results
from sentsim_core.ui.view import View
from sentsim_core.ui.visit import Upload
from sentsim_core.ui.widgets import controls


@acts.action
def ask_for_a_model(view: View) -> None:
    if mine := visit.current().upload:
        mine.models.setdefault(view[params.DIRECTED], None)


def render(view: View, mine: Upload) -> None:
    dataset, directed = mine.dataset, view[params.DIRECTED]

    def train(runner: Runner) -> Trained:
        return trainer.train(
            [dataset], "my_model", symmetric=not directed, graded=dataset.follows_grades, runner=runner
        )

    order = controls.switch(view, params.DIRECTED, "The order of A and B matters, as in entailment")
    start = controls.button("Train", acts.call(ask_for_a_model))
    show.block("train", heading("Train a measure on your labels"), controls.row(start, order))
    if directed not in mine.models:
        return
    details = f"{dataset.signature} {dataset.title} {directed}"
    trained = mine.models[directed] or work.result("Training", (dataset.digest, "train"), details, train)
    mine.models[directed] = trained
    use = "To use it on every page, start with: sentsim --plugin my_model.json"
    show.html(results(trained.results), hint(f"{trained.results.notes[0]} {use}"))
    st.download_button(
        "Download the model", trained.model.dumps(), "my_model.json", icon=":material/download:", on_click="ignore"
    )
