"""Training a measure, or a guard for the visitor's own scores."""

from dataclasses import replace

import streamlit as st

from sentsim_core.measures.learned.model import Model, model_id
from sentsim_core.measures.registry import ALWAYS_SIMILAR
from sentsim_core.render.html import Child, chip, details, el, heading, hint, notice
from sentsim_core.render.tables import results
from sentsim_core.scoring.runner import Runner
from sentsim_core.tables.commands import command_line
from sentsim_core.tables.inputs import NO_COLUMN
from sentsim_core.tables.roles import LOWER
from sentsim_core.training.trainer import Trained
from sentsim_core.ui import actions, launch, params, show, visit, work
from sentsim_core.ui.view import View
from sentsim_core.ui.widgets import controls
from sentsim_core.ui.your_data import kept_work
from sentsim_core.workspace.project import OwnModel, Project, Recipe

_LISTED = 50


def _recipe(view: View, mine: Project) -> Recipe:
    """What the controls say now."""
    columns, guarded = list(mine.dataset.own_columns), view[params.GUARDED]
    if guarded is None and (trained := mine.model_named(view[params.MODEL_NAME].strip())):
        guarded = trained.recipe.own_score or NO_COLUMN
    own = guarded if guarded in columns else next(iter(columns), "")
    if guarded == NO_COLUMN:
        own = ""
    precision = view[params.PRECISION] / 100 if own else None
    return Recipe(view[params.MODEL_NAME].strip(), own or "", precision, view[params.DIRECTED], mine.dataset.signature)


@actions.action
def ask_for_a_model(view: View) -> None:
    this = visit.current()
    if this.project:
        recipe = _recipe(view, this.project)
        others = [name for name, own in this.project.models.items() if own.recipe.name != recipe.name]
        taken = (*launch.measures().available, ALWAYS_SIMILAR, *this.project.dataset.own_columns, *others)
        if not recipe.name:
            this.saving = ("Give the model a name.", "error")
        elif model_id(recipe.name) in taken:
            this.saving = (f"Another measure has the id “{model_id(recipe.name)}”. Choose another name.", "error")
        else:
            this.training = recipe


@actions.action
def remove(view: View, name: str) -> None:
    this = visit.current()
    if this.project and name in this.project.models:
        if this.kept:
            this.kept.save_model(this.project.models[name].recipe.name, None)
        del this.project.models[name]
    view.put({params.DELETING_MODEL: None})


def _models(view: View, mine: Project) -> Child:
    doomed = view[params.DELETING_MODEL]
    if doomed in mine.models:
        return controls.row(
            notice(f"Delete the model “{doomed}”? To have it back, you would train it again.", "warning"),
            controls.button("No, keep it", view.link({params.DELETING_MODEL: None}).act),
            controls.button("Yes, delete", actions.call(remove, doomed)),
        )
    listed = [
        [
            chip(view.link({params.MODEL_NAME: own.recipe.name}), name),
            controls.button(
                "Delete", view.link({params.DELETING_MODEL: name}).act, "tag", aria_label=f"Delete the model {name}"
            ),
        ]
        for name, own in mine.models.items()
    ]
    return el("div.ss-chips", hint("Your models:"), listed) if listed else None


def await_training(view: View) -> None:
    """Shows the training on any page, so that the model joins the measures as soon as it is ready."""
    this = visit.current()
    mine, recipe = this.project, this.training
    if mine is None or recipe is None:
        return
    if recipe.data != mine.dataset.signature:
        this.training = None
        return
    dataset, stands_for = mine.dataset, mine.stands_for()

    def train(runner: Runner) -> Trained:
        return recipe.train(dataset, stands_for, runner)

    with st.container(), work.shown("training"):
        trained = work.result("Training", (dataset.digest, "train"), f"{recipe} {dataset.title}", train)
        if this.kept:
            this.kept.save_model(recipe.name, OwnModel(recipe, trained))
        mine.models[trained.model.id] = OwnModel(recipe, trained)
        this.training = None
        view.change({params.OWN_MEASURE: trained.model.id, params.REJECT_AT: None, params.ACCEPT_ABOVE: None})
        kept_work.save_shown(view)
        st.rerun()


def _as_on_screen(view: View, model: Model) -> Model:
    """With the threshold that the visitor has moved, here or on another page."""
    accept = view[params.ACCEPT_ABOVE] if view[params.OWN_MEASURE] == model.id else None
    elsewhere = (one.threshold for one in view[params.THRESHOLD].decisions if one.measure == model.id)
    return replace(model, threshold=next(elsewhere, model.threshold) if accept is None else accept)


def _to_paste(mine: Project, own_model: OwnModel, model: Model, precision: float) -> Child:
    file, own = own_model.measure.file, model.own_score
    lines = [
        "import sentsim_core",
        "",
        f'model = sentsim_core.load_model("{file}")',
        f"ruling = model.decide(a, b{', score=your_score' if own else ''})",
        "print(ruling.similar, ruling.reasons)",
    ]
    column = mine.file.score_columns.get(own)
    scores = ["--scores", mine.file.sheet.heading(column.column) + LOWER * column.lower_is_similar] if column else []
    required = f"precision>={own_model.recipe.precision or precision:g}"
    check = command_line(["evaluate", "new_pairs.csv", *scores, "-m", file, "--require", required])
    return [
        hint(f"It accepts a pair above {model.threshold:g}. Download it, and then in your program:"),
        el("pre.ss-code", "\n".join(lines)),
        hint("And in CI, on pairs that it was not trained on:"),
        el("pre.ss-code", check),
    ]


def _result(trained: Trained) -> Child:
    changed = None
    if trained.changed:
        first = replace(trained.changed, frame=trained.changed.frame.groupby("effect").head(_LISTED))
        more = hint(f"The first {_LISTED} of each.") if len(first.frame) < len(trained.changed.frame) else None
        changed = details(first.title, more, results(first)) if first.rows else hint(f"{first.title}.")
    return [
        notice(trained.summary, "answer") if trained.summary else None,
        results(trained.results),
        hint(f"{' '.join(trained.results.notes)} It is now the measure “{trained.model.id}” on every page."),
        changed,
    ]


def render(view: View, mine: Project) -> None:
    recipe, this = _recipe(view, mine), visit.current()
    columns = {name: f"{name}, at {view[params.PRECISION]:g}% precision" for name in mine.dataset.own_columns}
    options = columns | {NO_COLUMN: "None: a measure of its own"}
    guarded = controls.select_for(
        controls.setting(params.GUARDED), "guarded", "Score to guard", recipe.own_score or NO_COLUMN, options
    )
    refusal = this.saving if this.saving and this.saving[1] == "error" else None
    show.block(
        "train",
        heading("Train a guard for your model" if recipe.own_score else "Train a measure on your labels"),
        controls.row(
            controls.text(view, params.MODEL_NAME, "Its name"),
            guarded if columns else None,
            controls.switch(view, params.DIRECTED, "The order of A and B matters, as in entailment"),
            controls.button("Train", actions.call(ask_for_a_model), "primary"),
        ),
        el("div", notice(*refusal) if refusal else None),
        _models(view, mine),
    )
    await_training(view)
    own = mine.model_named(recipe.name)
    if own is None or this.training:
        return
    model = _as_on_screen(view, own.trained.model)
    out_of_date = f"“{model.id}” was trained with other options or labels. Train again to replace it."
    show.block(
        "trained",
        notice(out_of_date, "warning") if own.recipe != recipe else None,
        _result(own.trained),
        _to_paste(mine, own, model, view[params.PRECISION] / 100),
    )
    label = "Download the model"
    st.download_button(label, model.dumps(), own.measure.file, icon=":material/download:", on_click="ignore")
