"""Training a measure, or a guard for the visitor's own scores."""

from dataclasses import replace
from functools import partial

import streamlit as st

from sentsim_core.exceptions import SentSimError
from sentsim_core.measures.learned.model import Model, model_id
from sentsim_core.measures.registry import ALWAYS_SIMILAR
from sentsim_core.render.html import Child, details, el, heading, hint, notice, text_link
from sentsim_core.render.tables import results
from sentsim_core.tables.commands import command_line
from sentsim_core.tables.inputs import NO_COLUMN
from sentsim_core.tables.roles import LOWER
from sentsim_core.training.trainer import Trained
from sentsim_core.ui import actions, kept_work, launch, params, show, visit, work
from sentsim_core.ui.view import View
from sentsim_core.ui.widgets import controls, exports
from sentsim_core.workspace.decision import Decision
from sentsim_core.workspace.own_model import OwnModel, Recipe
from sentsim_core.workspace.project import Project

_LISTED = 50


def _name(view: View, mine: Project) -> str:
    """As typed, or else that of the model in use, so that training again replaces it."""
    typed, in_use = view[params.MODEL_NAME], mine.models.get(view[params.OWN_MEASURE])
    if typed is not None:
        return typed
    return in_use.recipe.name if in_use else "my_model"


def _recipe(view: View, mine: Project) -> Recipe:
    """What the controls say now."""
    name, columns = _name(view, mine).strip(), list(mine.dataset.own_columns)
    guarded, directed = view[params.GUARDED], view[params.DIRECTED]
    if trained := mine.model_named(name):
        guarded = guarded or trained.recipe.own_score or NO_COLUMN
        directed = trained.recipe.directed if directed is None else directed
    own = guarded if guarded in columns else next(iter(columns), "")
    if guarded == NO_COLUMN:
        own = ""
    return Recipe(name, own or "", view[params.PRECISION] / 100, bool(directed), mine.dataset.signature)


@actions.action
def ask_for_a_model(view: View) -> None:
    this = visit.current()
    if this.project:
        recipe = _recipe(view, this.project)
        others = [name for name, own in this.project.models.items() if own.recipe.name != recipe.name]
        taken = (*launch.measures().available, ALWAYS_SIMILAR, *this.project.dataset.own_columns, *others)
        if not recipe.name:
            this.training_failure = "Give the model a name."
        elif model_id(recipe.name) in taken:
            this.training_failure = f"Another measure has the id “{model_id(recipe.name)}”. Choose another name."
        else:
            this.training, this.training_failure = recipe, ""


@actions.action
def remove(view: View, name: str) -> None:
    project = visit.current().project
    if project and name in project.models:
        if kept := kept_work.opened(kept_work.PAIRS):
            kept.save_model(project.models[name].recipe.name, None)
        del project.models[name]
        view.put(params.unmoved(view, name))
    view.put({params.DELETING_MODEL: None})
    if view[params.OWN_MEASURE] == name:
        view.put({params.OWN_MEASURE: None})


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
            text_link(
                view.link({params.OWN_MEASURE: name, **params.AS_THE_MODEL_HAS_THEM}),
                name,
                name == view[params.OWN_MEASURE],
            ),
            controls.button(
                "Delete", view.link({params.DELETING_MODEL: name}).act, "small", aria_label=f"Delete the model {name}"
            ),
        ]
        for name in mine.models
    ]
    return el("div.ss-links", hint("Your models:"), listed) if listed else None


def _train(view: View, mine: Project, recipe: Recipe) -> None:
    """Raises Pending until the model is trained. It is then the measure in use, at its own threshold."""
    dataset, stands_for = mine.dataset, mine.stands_for()
    if recipe.data != dataset.signature:
        work.stop((dataset.digest, "train"))
        raise SentSimError("The pairs or their labels changed, so the training was stopped. Train again.")
    trained = work.attempt(
        "Training", (dataset.digest, "train"), f"{recipe} {dataset.title}", partial(recipe.train, dataset, stands_for)
    )
    own = OwnModel(recipe, trained)
    if kept := kept_work.opened(kept_work.PAIRS):
        kept.save_model(recipe.name, own)
    mine.models[own.measure.id] = own
    with kept_work.saving_changes(view):
        view.put({params.OWN_MEASURE: own.measure.id, **params.AS_THE_MODEL_HAS_THEM})
        view.put(params.unmoved(view, own.measure.id))


def await_training(view: View) -> None:
    """Shows the training on any page, so that the model joins the measures as soon as it is ready."""
    this = visit.current()
    if this.project is None or this.training is None:
        return
    with st.container() if view.page == "your_data" else show.background(), work.shown("training"):
        try:
            _train(view, this.project, this.training)
        except SentSimError as error:
            this.training_failure = str(error)
        this.training = None
        st.rerun()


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


def _result(trained: Trained, *, is_moved: bool) -> Child:
    changed = None
    if trained.changed:
        first = replace(trained.changed, frame=trained.changed.frame.groupby("effect").head(_LISTED))
        more = hint(f"The first {_LISTED} of each.") if len(first.frame) < len(trained.changed.frame) else None
        changed = details(first.title, more, results(first)) if first.rows else hint(f"{first.title}.")
    return [
        notice(trained.summary, "answer") if trained.summary and not is_moved else None,
        results(trained.results),
        hint(f"{' '.join(trained.results.notes)} It is now the measure “{trained.model.id}” on every page."),
        changed,
    ]


def _in_use(mine: Project, decision: Decision, recipe: Recipe) -> None:
    own, model = decision.own_model, decision.model
    if own is None or model is None:
        return
    is_out_of_date = own.recipe.data != recipe.data or (own.recipe.name == recipe.name and own.recipe != recipe)
    out_of_date = f"“{model.id}” was trained with other options or labels. Train again to replace it."
    show.block(
        "trained",
        notice(out_of_date, "warning") if is_out_of_date else None,
        _result(own.trained, is_moved=decision.is_moved),
        _to_paste(mine, own, model, decision.choices.precision),
    )
    exports.button("Download the model", model.dumps, own.measure.file)


def render(view: View, mine: Project, decision: Decision) -> None:
    recipe, failure = _recipe(view, mine), visit.current().training_failure
    options = {name: name for name in mine.dataset.own_columns} | {NO_COLUMN: "None: a measure of its own"}
    guarded = controls.select_for(
        controls.setting(params.GUARDED), "guarded", "Score to guard", recipe.own_score or NO_COLUMN, options
    )
    name = controls.control("input", "Its name", controls.setting(params.MODEL_NAME), _name(view, mine), data_live="")
    title = "Train a guard for your model" if recipe.own_score else "Train a measure on your labels"
    show.block(
        "train",
        heading(title, f"for {view[params.PRECISION]:g}% precision"),
        controls.row(
            controls.labelled("model-name", "Its name", name, "grows"),
            guarded if mine.dataset.own_columns else None,
            controls.switch(
                view, params.DIRECTED, "The order of A and B matters, as in entailment", is_on=recipe.directed
            ),
            controls.button("Train", actions.call(ask_for_a_model), "primary"),
        ),
        el("div", notice(failure, "warning") if failure else None),
        _models(view, mine),
        hint("Choose a model to use it, see its results and download it.")
        if mine.models and not decision.model
        else None,
    )
    await_training(view)
    _in_use(mine, decision, recipe)
