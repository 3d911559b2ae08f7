"""The choice of thresholds. They are no settings, so moving one never scores anything again."""

from dataclasses import replace

from sentsim_core.datasets.pair_file import OWN
from sentsim_core.evaluation.policy import Policy
from sentsim_core.measures.definition import Measure
from sentsim_core.render.html import Child, Html, el, link
from sentsim_core.stats.metrics import METRICS
from sentsim_core.stats.thresholds import OBJECTIVES
from sentsim_core.ui import actions, data, decision, params, visit
from sentsim_core.ui.view import Param, View
from sentsim_core.ui.widgets import controls
from sentsim_core.workspace.decision import Decision

_DATA_OF = {params.THRESHOLD: params.DATA, params.PAIR_THRESHOLD: params.PICK_FROM}
_MOST_NAMED = 3


def _owner(view: View, param: Param[Policy], measure: str) -> Param[Policy]:
    """Where a measure's moved threshold is held. On the visitor's file, and for their models, that is one place."""
    project = visit.current().project
    is_theirs = project and param in _DATA_OF and (view[_DATA_OF[param]] == OWN or measure in project.models)
    return params.ACCEPT_ABOVE if is_theirs else param


def policy(view: View, param: Param[Policy] = params.THRESHOLD) -> Policy:
    """The thresholds in force: those of Benchmarks and Errors, or of Compare. The visitor's decision comes first."""
    decided = decision.current(view) if view[_DATA_OF[param]] == OWN else None
    theirs = decided.thresholds if decided else dict(view[params.ACCEPT_ABOVE].own)
    known = data.measures().available
    in_force = {name: at for name, at in theirs.items() if name in known and _owner(view, param, name) is not param}
    return replace(view[param].with_own(in_force), objective=view[params.OBJECTIVE])


def on_the_file(view: View, decided: Decision) -> Policy:
    """The thresholds that Errors has on the visitor's file."""
    return replace(view[params.THRESHOLD].with_own(decided.thresholds), objective=view[params.OBJECTIVE])


@actions.action
def move(view: View, key: str, measure: str, threshold: str) -> None:
    param = view.param(key)
    view.change({param: view[param].with_own({measure: float(threshold)})})


def moving(view: View, param: Param[Policy], measure: Measure, to: float | None = None) -> str:
    """The act that sets the threshold of this measure alone: to a control's value, or else `to` this."""
    return actions.call(move, _owner(view, param, measure.id).key, measure.id, *[to] * (to is not None))


def slider(view: View, param: Param[Policy], measure: Measure, in_use: float) -> Html:
    act = moving(view, param, measure)
    label = f"{measure.title}: similar {measure.scale.past}"
    return controls.slider_for(act, f"{param.key}-{measure.id}", label, in_use, 0.01, scale=measure.scale)


def rule(view: View, param: Param[Policy] = params.THRESHOLD) -> Child:
    """How the measures get their thresholds. Choosing a rule drops those that were set by hand."""
    now = view[param]
    rules = {
        "Default": Policy(),
        "Tuned": Policy(tuned=True),
        "One for all": Policy(0.5 if now.fixed is None else now.fixed),
    }
    if param is not params.THRESHOLD:
        del rules["Tuned"]
    in_force = now.only(())
    links = [
        link("a", view.link({param: rule}), title, aria_current="true" if rule == in_force else None)
        for title, rule in rules.items()
    ]
    about = "Default: each measure's own. Tuned: chosen on other pairs than those reported."
    picker = el(
        "div.ss-control", el("span", "Thresholds"), el("div.ss-segments", links), title=about, id=f"rule-{param.key}"
    )
    if now.fixed is None:
        return picker
    return [picker, controls.slider_for(controls.setting(param), param.key, "All: similar above", now.fixed, 0.01)]


def set_by_hand(view: View, param: Param[Policy]) -> list[Html]:
    """A button for each measure that has a threshold of its own. A click drops it."""
    known, moved = data.measures().available, view[params.ACCEPT_ABOVE].own
    listed = {name: (param, at) for name, at in view[param].own}
    listed |= {name: (owner, at) for name, at in moved if (owner := _owner(view, param, name)) is not param}
    listed = {name: held for name, held in listed.items() if name in known}

    def dropping(text: str, *names: str) -> Html:
        owners = {listed[name][0] for name in names}
        target = view.link({owner: view[owner].without(*names) for owner in owners})
        return controls.button(f"{text} ×", target.act, "small", title="Drop", data_derived="")

    if len(listed) > _MOST_NAMED:
        return [dropping(f"Own thresholds for {len(listed)} measures", *listed)]
    return [dropping(f"{known[name].title} at {at:g}", name) for name, (_, at) in listed.items()]


def objective(view: View) -> Html:
    label = "Tune for" if view[params.THRESHOLD].tuned else "Compare by"
    return controls.select(view, params.OBJECTIVE, label, {name: METRICS[name] for name in OBJECTIVES})


def options(view: View, *, has_an_objective: bool) -> Child:
    """The thresholds of Benchmarks and Errors. What is not as usual stays in sight."""
    policy = view[params.THRESHOLD]
    goal = objective(view) if has_an_objective or policy.tuned else None
    changed = "tuned thresholds" if policy.tuned else "" if policy.fixed is None else f"all at {policy.fixed:g}"
    return [set_by_hand(view, params.THRESHOLD), controls.options(rule(view), goal, changed=changed)]
