"""The neural models, which arrive in the background while the rest of the app works."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from sentsim_core.exceptions import InputError, SentSimError
from sentsim_core.measures import embeddings
from sentsim_core.models import named
from sentsim_core.models.choice import Entailment
from sentsim_core.models.encoder import MINILM
from sentsim_core.models.entailment import LARGE, SMALL
from sentsim_core.progress import Progress
from sentsim_core.render.html import Child, el
from sentsim_core.resources import hub
from sentsim_core.scoring.runner import Runner
from sentsim_core.scoring.scorer import entailment_for
from sentsim_core.settings import Settings
from sentsim_core.ui import actions, launch, params, show, visit, work
from sentsim_core.ui.view import View
from sentsim_core.ui.widgets import controls


def has_the_encoder() -> bool:
    return hub.ENCODER.is_present()


def entailment(view: View) -> Entailment:
    return entailment_for(Settings(entailment_model=view[params.ENTAILMENT_MODEL]))


def has_the_entailment_model(view: View) -> bool:
    return SMALL.is_present() and entailment(view).first.is_present()


def can_judge(view: View) -> bool:
    """Whether both models of the verdict are here."""
    return has_the_encoder() and has_the_entailment_model(view)


@actions.action
def add(view: View, model: str) -> None:
    if not visit.current().is_the_owners:
        raise InputError("On a shared server, only whoever starts SentSim can name a model.")
    if not named.is_installed():
        raise InputError(named.HOW_TO_ADD)
    visit.current().adding_model = model.strip()


@actions.action
def remove(view: View, name: str) -> None:
    if visit.current().is_the_owners:
        launch.measures().other_embeddings.pop(name, None)
        view.restore(view.picture())  # Every value that names it is now reported and dropped.


def adder() -> Child:
    """The settings panel's control for naming another model, on one's own machine."""
    if not visit.current().is_the_owners:
        return None
    label, example = "Add an embedding model", "A hub name or a folder; Enter"
    field = controls.control("input", label, actions.call(add), "", placeholder=example)
    added = launch.measures().other_embeddings.values()
    removers = [
        controls.button(f"{measure.title} ×", actions.call(remove, measure.id), "small", title="Remove")
        for measure in added
    ]
    return [controls.labelled("add-model", label, field), el("div.ss-links", removers) if removers else None]


def _add_when_loaded(view: View, model: str) -> None:
    def load(runner: Runner) -> None:
        runner.progress(0, "It is downloaded if it is not on this machine")
        named.encoder(model).load()
        embeddings.another(model, {}).loaded()

    try:
        work.attempt(f"Loading {model}", ("model",), model, load)
    except SentSimError as error:
        visit.current().adding_model = ""
        actions.correct(view, {}, str(error))
    measure = embeddings.another(model, launch.measures().available)
    launch.measures().other_embeddings[measure.id] = measure
    visit.current().adding_model = ""
    st.rerun()


def _load(load: Callable[[Progress], None], runner: Runner) -> None:
    load(runner.progress)


def _next_to_fetch(view: View) -> tuple[hub.HubModel, Callable[[Progress], None]] | None:
    chosen = entailment(view)
    wanted = [(hub.ENCODER, MINILM.load), (SMALL.files, SMALL.load)]
    if chosen.warning or chosen.first is LARGE:
        wanted.append((LARGE.files, LARGE.load))
    return next(((files, load) for files, load in wanted if not files.is_present()), None)


def fetch_in_the_background(view: View) -> None:
    """Shows the progress, or why a model cannot be had and a way to try again."""
    with show.background():
        if wanted := _next_to_fetch(view):
            files, load = wanted
            with work.shown(files.key):
                work.result(f"Getting {files.title}", (files.key,), files.name, partial(_load, load))
        if model := visit.current().adding_model:
            with work.shown("model"):
                _add_when_loaded(view, model)
