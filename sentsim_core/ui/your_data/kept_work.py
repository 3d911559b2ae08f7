"""Keeping a file of pairs under a name, and opening and closing one."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from sentsim_core.datasets.pair_file import OWN
from sentsim_core.exceptions import InputError, SentSimError
from sentsim_core.render.html import Child, Html, notice
from sentsim_core.scoring.run import Run
from sentsim_core.scoring.scorer import Scorer
from sentsim_core.tables.inputs import NO_COLUMN
from sentsim_core.ui import actions, data, own_texts, params, visit, work
from sentsim_core.ui.view import View
from sentsim_core.ui.widgets import controls, keeping
from sentsim_core.ui.your_data import reading_form
from sentsim_core.workspace.keeping import PAIRS, Choices, KeptPairs
from sentsim_core.workspace.project import Project

_CHOICES = (params.PRECISION, params.OWN_MEASURE, params.REJECT_AT, params.ACCEPT_ABOVE, params.THRESHOLD)


def _choices(view: View) -> Choices:
    band = (view[params.REJECT_AT], view[params.ACCEPT_ABOVE])
    return Choices(view[params.PRECISION], view[params.OWN_MEASURE], *band, str(view[params.THRESHOLD]))


@actions.action
def close(view: View) -> None:
    """What was kept stays kept."""
    this = visit.current()
    if this.project:
        work.cancel_all(this.project.dataset)
    this.project = this.given_file = this.attempt = this.kept = this.training = None
    chosen = (params.PASTED, *params.READING.values(), params.OWN_MEASURE, params.REJECT_AT, params.ACCEPT_ABOVE)
    view.put(dict.fromkeys((*chosen, params.WORK_NAME, params.GUARDED, params.MODEL_NAME, params.FORGETTING)))
    own_texts.clear(view, "a", "b")
    view.put({param: None for param in (params.DATA, params.PICK_FROM, params.IDF) if view[param] == OWN})


@actions.action
def keep(view: View) -> None:
    this = visit.current()
    if this.project and not this.kept:
        name = keeping.name_for(view, params.WORK_NAME, this.project.dataset.title)
        this.kept = KeptPairs.add(this.store, name, this.project, _choices(view))
        this.newly_kept.add(this.kept.name)


def _open(view: View, name: str) -> None:
    this = visit.current()
    if this.project and not this.kept:
        raise InputError(f"To open “{name}”, first keep or forget {this.project.dataset.title} on Your data.")
    kept = KeptPairs(this.store, name)
    attempt, project = kept.open()
    close(view)
    this.kept, this.attempt, this.project, this.given_file = kept, attempt, project, attempt.source
    view.put(reading_form.showing(attempt.choices))
    if project.models:
        recipe = list(project.models.values())[-1].recipe
        view.put({params.MODEL_NAME: recipe.name, params.GUARDED: recipe.own_score or NO_COLUMN})
    project.take_labels(this.notebook.marks())


@actions.action
def show_saved(view: View) -> None:
    this = visit.current()
    if this.kept and this.project:
        view.put(dict(zip(_CHOICES, this.kept.choices(), strict=True)))
        if own := this.project.model_named(view[params.MODEL_NAME]):
            view.put({params.DIRECTED: own.recipe.directed})
        scorer = Scorer(params.settings(view), measures=data.measures().shown, corpus=this.project.dataset.corpus)
        this.kept.recall_scores(scorer, this.project)


@actions.action
def save_shown(view: View) -> None:
    if kept := visit.current().kept:
        kept.save_choices(kept.choices(), _choices(view))


@actions.action
def reopen(view: View, name: str) -> None:
    _open(view, name)
    show_saved(view)


def follow(view: View, name: str) -> bool:
    """Open the work that an address names, or close it if that names none. Returns whether any was opened.

    Work that this visit kept stays open, since its earlier addresses were of the same file.
    """
    this = visit.current()
    if name and not (this.kept and this.kept.name == name):
        _open(view, name)
        return True
    if not name and this.kept and this.kept.name not in this.newly_kept:
        close(view)
    return False


@contextmanager
def saving_changes(view: View) -> Iterator[None]:
    """Stores what the act inside changes of the open work's choices, and nothing else."""
    this = visit.current()
    kept, before = this.kept, _choices(view)
    yield
    if kept and kept is this.kept and _choices(view) not in (before, kept.choices()):
        kept.save_choices(before, _choices(view))


def catch_up() -> None:
    """Take in the models that another tab has trained or deleted. Work that it has deleted stays open, unkept."""
    this = visit.current()
    if this.kept and this.project:
        try:
            this.project.models = this.kept.models()
        except InputError:
            this.kept = None
            raise


def save_scores(scored: Run) -> None:
    """Stores the scores. They only spare time, so work that has no room for them is kept without."""
    if kept := visit.current().kept:
        with suppress(SentSimError):
            kept.save_scores(scored)


def controls_for(view: View, mine: Project) -> Html:
    if kept := visit.current().kept:
        return keeping.status(kept.name, kept.choices().is_like(_choices(view)), save_shown, show_saved, close)
    if view[params.FORGETTING] and mine.models:
        return controls.row(
            notice(f"Forget this file? Your trained models go with it: {', '.join(mine.models)}.", "warning"),
            controls.button("No, go back", view.link({params.FORGETTING: None}).act),
            controls.button("Yes, forget", actions.call(close)),
        )
    forgetting = view.link({params.FORGETTING: True}).act if mine.models else actions.call(close)
    return controls.row(
        keeping.offer(view, params.WORK_NAME, mine.dataset.title, "Keep this work", keep),
        controls.button("Forget this file", forgetting),
    )


def listed(view: View) -> Child:
    this = visit.current()
    obstacle = "To open one, first keep or forget the file above." if this.project and not this.kept else ""
    return keeping.listed(view, "Your kept work", PAIRS, reopen, this.kept.name if this.kept else "", obstacle)
