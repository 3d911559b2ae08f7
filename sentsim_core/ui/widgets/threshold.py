"""The choice of thresholds. They are no settings, so moving one never scores anything again."""

from dataclasses import replace

from sentsim_core.evaluation.policy import Decision, Policy
from sentsim_core.measures.definition import Measure
from sentsim_core.render.html import Child, Html, chip, el, link
from sentsim_core.stats.metrics import METRICS
from sentsim_core.stats.thresholds import OBJECTIVES
from sentsim_core.ui import actions, data, params
from sentsim_core.ui.view import Param, View
from sentsim_core.ui.widgets import controls

_BY_KEY = {param.key: param for param in (params.THRESHOLD, params.PAIR_THRESHOLD, params.LESSON_THRESHOLD)}
_MOST_CHIPS = 3


def policy(view: View) -> Policy:
    """That of Benchmarks and Errors."""
    return replace(view[params.THRESHOLD], objective=view[params.OBJECTIVE])


@actions.action
def decide(view: View, key: str, measure: str, threshold: str) -> None:
    param = _BY_KEY[key]
    view.change({param: view[param].deciding(Decision(measure, float(threshold)))})


def slider(param: Param[Policy], measure: Measure, in_use: float) -> Html:
    """Moving it sets the threshold of this measure alone."""
    act = actions.call(decide, param.key, measure.id)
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
    in_force = replace(now, decisions=())
    links = [
        link("a", view.link({param: one}), title, aria_current="true" if one == in_force else None)
        for title, one in rules.items()
    ]
    about = "Default: each measure's own. Tuned: chosen on other pairs than those reported."
    picker = el(
        "div.ss-control", el("span", "Thresholds"), el("nav.ss-segments", links), title=about, id=f"rule-{param.key}"
    )
    if now.fixed is None:
        return picker
    return [picker, controls.slider_for(controls.setting(param), param.key, "All: similar above", now.fixed, 0.01)]


def set_by_hand(view: View, param: Param[Policy]) -> list[Html]:
    """A chip for each measure that has a threshold of its own. A click drops it."""
    now, known = view[param], data.measures().available

    def dropping(text: str, *dropped: Decision) -> Html:
        kept = tuple(decision for decision in now.decisions if decision not in dropped)
        target = view.link({param: replace(now, decisions=kept)})
        return chip(target, f"{text} ×", chosen=True, title="Drop", data_derived="")

    if len(now.decisions) > _MOST_CHIPS:
        return [dropping(f"Own thresholds for {len(now.decisions)} measures", *now.decisions)]
    return [dropping(f"{known[one.measure].title} at {one.threshold:g}", one) for one in now.decisions]


def objective(view: View) -> Html:
    label = "Tune for" if view[params.THRESHOLD].tuned else "Compare by"
    return controls.select(view, params.OBJECTIVE, label, {name: METRICS[name] for name in OBJECTIVES})
