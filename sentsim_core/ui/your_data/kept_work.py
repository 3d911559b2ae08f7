"""Keeping a project under a name, and opening, closing and deleting one."""

import math
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

import streamlit as st

from sentsim_core.datasets.pair_file import OWN
from sentsim_core.errors import SentSimError
from sentsim_core.project import keeping
from sentsim_core.project.keeping import Choices, Opened
from sentsim_core.project.project import Project
from sentsim_core.scoring.run import Run
from sentsim_core.scoring.scorer import Scorer
from sentsim_core.ui import acts, data, params, visit, work
from sentsim_core.ui.draw.html import Child, Html, el, heading, hint, notice
from sentsim_core.ui.view import View
from sentsim_core.ui.widgets import controls
from sentsim_core.ui.your_data import reading_form

_CHOICES = (params.PRECISION, params.OWN_MEASURE, params.REJECT_AT, params.ACCEPT_ABOVE, params.THRESHOLD)


def _choices(view: View) -> Choices:
    band = (view[params.REJECT_AT], view[params.ACCEPT_ABOVE])
    return Choices(view[params.PRECISION], view[params.OWN_MEASURE], *band, str(view[params.THRESHOLD]))


@acts.action
def close(view: View) -> None:
    """What was kept stays kept."""
    this = visit.current()
    if this.project:
        if this.kept:
            this.kept.save(this.project, _choices(view))
        work.cancel_all(this.project.dataset)
    this.project = this.given_file = this.attempt = this.kept = this.training = None
    this.keeping_problem = ""
    chosen = (params.PASTED, *params.READING.values(), params.OWN_MEASURE, params.REJECT_AT, params.ACCEPT_ABOVE)
    view.put(dict.fromkeys((*chosen, params.WORK, params.WORK_NAME, params.GUARDED, params.MODEL_NAME)))
    if view[params.PICK_FROM] == OWN:
        view.put(dict.fromkeys((params.A, params.B, params.TAGS)))
    view.put({param: None for param in (params.DATA, params.PICK_FROM, params.IDF) if view[param] == OWN})


def _name(view: View, mine: Project) -> str:
    """The visitor's, or else one that is free."""
    if (typed := view[params.WORK_NAME]) is not None:
        return typed
    stem, taken = Path(mine.dataset.title).stem[:60], visit.current().shelf.sizes()
    return next(
        name for name in (stem if number == 1 else f"{stem} {number}" for number in count(1)) if name not in taken
    )


@acts.action
def keep(view: View) -> None:
    this = visit.current()
    if this.project and not this.kept:
        this.kept = keeping.keep(this.shelf, _name(view, this.project), this.project, _choices(view))
        this.keeping_problem = ""
        view.put({params.WORK: this.kept.name})


def _take(opened: Opened) -> None:
    this = visit.current()
    this.kept, this.attempt, this.project = opened.kept, opened.attempt, opened.project
    this.given_file = opened.attempt.source
    opened.project.take_labels(this.notebook.marks())


def _show(view: View, opened: Opened) -> None:
    view.put({**reading_form.showing(opened.attempt.choices), params.WORK: opened.kept.name})
    view.put(dict(zip(_CHOICES, opened.choices, strict=True)))
    if opened.project.models:
        recipe = list(opened.project.models.values())[-1].recipe
        view.put({params.MODEL_NAME: recipe.name, params.DIRECTED: recipe.directed})
    dataset = opened.project.dataset
    scorer = Scorer(params.settings(view), measures=data.measures().shown, corpus=dataset.corpus)
    opened.kept.recall_scores(scorer, opened.project)


@acts.action
def reopen(view: View, name: str) -> None:
    opened = keeping.reopen(visit.current().shelf, name)
    close(view)
    _take(opened)
    _show(view, opened)


def reopen_from_the_address() -> Opened | None:
    """On a visit's first run, before the address is read, since that may name the work's own measures."""
    this, name = visit.current(), st.query_params.get(params.WORK.name)
    if this.opened or not name:
        return None
    try:
        opened = keeping.reopen(this.shelf, name)
        _take(opened)
    except SentSimError as error:
        this.keeping_problem = str(error)
        return None
    return opened


@contextmanager
def _saving() -> Iterator[None]:
    this = visit.current()
    try:
        yield
    except SentSimError as error:
        this.keeping_problem = str(error)
        if this.kept and this.kept.name not in this.shelf.sizes():
            this.kept = None


def keep_up(view: View, reopened: Opened | None) -> None:
    """Save what has changed before anything is drawn, so that all that the page calls saved is."""
    this = visit.current()
    if reopened:
        _show(view, reopened)
        st.rerun()
    if this.kept and this.project:
        this.keeping_problem = ""
        with _saving():
            this.kept.save(this.project, _choices(view))
    elif this.last_act and not this.project:
        this.keeping_problem = ""


def save_scores(scored: Run) -> None:
    """They only spare time, so work that has no room for them is kept without."""
    if kept := visit.current().kept:
        with suppress(SentSimError):
            kept.save_scores(scored)


@acts.action
def delete(view: View, name: str) -> None:
    this = visit.current()
    this.shelf.delete(name)
    view.put({params.DELETING: None})
    if this.kept and this.kept.name == name:
        this.kept = None
        view.put({params.WORK: None})


def controls_for(view: View, mine: Project) -> Html:
    this = visit.current()
    if this.kept:
        state = "Your last change is not saved." if this.keeping_problem else "Changes are saved as you go."
        return controls.row(
            el("span", f"Kept as “{this.kept.name}”. {state}"), controls.button("Close", acts.call(close))
        )
    try:
        name = _name(view, mine)
    except SentSimError:
        name = ""  # The list below says what is wrong with the store.
    field = controls.control("input", "Name", controls.setting(params.WORK_NAME), name, data_live="")
    return controls.row(
        controls.labelled("work-name", "Name", field),
        controls.button(
            "Keep this work", acts.call(keep), title="Writes the file to the disk of the machine that runs SentSim"
        ),
        controls.button("Forget this file", acts.call(close)),
    )


def _entry(view: View, name: str, size: int) -> Html:
    if view[params.DELETING] == name:
        question = f"Delete “{name}”, with its file, scores and models? Labels and notes, which hold no text, stay."
        return controls.row(
            notice(question, "warning"),
            controls.button("No, keep it", view.link({params.DELETING: None}).act),
            controls.button("Yes, delete", acts.call(delete, name)),
        )
    this = visit.current()
    is_open = this.kept is not None and this.kept.name == name
    would_lose = this.project is not None and this.kept is None
    opening = controls.button("Open", acts.call(reopen, name), aria_label=f"Open {name}")
    return controls.row(
        el("b", name),
        hint(f"{max(size / 1e6, 0.1):.1f} MB{', open now' if is_open else ''}"),
        None if is_open or would_lose else opening,
        controls.button("Delete", view.link({params.DELETING: name}).act, aria_label=f"Delete {name}"),
    )


def listed(view: View) -> Child:
    this = visit.current()
    sizes, quota = this.shelf.sizes(), this.shelf.quota.each
    if not sizes:
        return None
    asides = []
    if math.isfinite(quota):
        asides.append(f"For this browser alone: {sum(sizes.values()) / 1e6:.1f} of {quota / 1e6:g} MB.")
    if this.project and not this.kept:
        asides.append("To open one, first keep or forget the file above.")
    return [heading("Your kept work", " ".join(asides)), [_entry(view, name, size) for name, size in sizes.items()]]
