"""The panel of the settings that all pages share."""

from typing import Any

from sentsim_core.exceptions import SentSimError
from sentsim_core.lexicon.methods import METHODS
from sentsim_core.render.html import Child, Html, el, hint, text_link
from sentsim_core.settings import IC_FILES, OWN_METHOD, VECTORS
from sentsim_core.ui import data, launch, models, params
from sentsim_core.ui.view import Param, View
from sentsim_core.ui.widgets import controls, threshold

_ENTAILMENT = {
    "auto": "Small screens, large decides",
    "small": "Small: quick, wrong more often",
    "large": "Large: slow",
}
_PRESETS = {"standard": "standard: a sentence matches itself", "paper": "paper: closest to the published tables"}


def sense_controls(view: View) -> Child:
    """These stand both in the panel and on Words."""
    about = "The corpus whose counts say how specific a sense is. “add1” gives every sense a count."
    return [
        controls.select(view, params.IC, "Information content from", {name: name for name in IC_FILES}, about),
        controls.switch(view, params.FIRST_SENSE, "First sense only"),
    ]


def _of_compare(view: View) -> Child:
    measure = data.measures().find("aspects" if view[params.COMPARE_TAB] == "aspects" else view[params.MEASURE])
    corpora = {params.REFERENCE: "Reference corpus"}
    corpora |= {name: title for name, title in data.titles().items() if data.is_present(name)}
    return [
        threshold.rule(view, params.PAIR_THRESHOLD),
        threshold.slider(
            view, params.PAIR_THRESHOLD, measure, threshold.policy(view, params.PAIR_THRESHOLD).untuned(measure)
        ),
        controls.select(view, params.IDF, "IDF corpus", corpora, "The sentences that say how rare a word is."),
    ]


def panel(view: View) -> Html:
    on_compare = view.page == ""
    in_the_panel: list[Param[Any]] = [*params.SETTINGS]
    if on_compare:
        in_the_panel += [params.PAIR_THRESHOLD, params.IDF]
    methods = (
        {OWN_METHOD: "Each measure's own"}
        | {name: method.title for name, method in METHODS.items()}
        | {VECTORS: "Vectors"}
    )
    has_named_models = any("extra" in one.needs for one in launch.measures().available.values())
    weights = zip(params.WEIGHTS, ("a: objects", "b: properties", "c: behaviors"), strict=True)
    return el(
        "section.ss-card.ss-panel",
        _of_compare(view) if on_compare else None,
        controls.select(view, params.PRESET, "Preset", _PRESETS),
        controls.slider(view, params.ALPHA, "α: meaning against order", "Used by ssv_wo and sem_wo."),
        controls.slider(view, params.THETA, "θ: weakest match in aspects", "A word match of θ or less counts as 0."),
        [
            controls.slider(view, weight, f"Weight {label}", "The three are divided by their sum.")
            for weight, label in weights
        ],
        controls.select(view, params.WORD_METHOD, "Word similarity", methods),
        controls.slider(view, params.MIN_SIMILARITY, "Minimum word similarity"),
        sense_controls(view),
        controls.select(view, params.ENTAILMENT_MODEL, "Entailment model", _ENTAILMENT, "It gives the verdict."),
        controls.switch(view, params.NEURAL, "The models named at the start", "They are slow.")
        if has_named_models
        else None,
        models.adder(),
        controls.button("Reset these settings", view.link(dict.fromkeys(in_the_panel)).act),
        aria_label="Settings",
    )


def changes(view: View) -> Html | None:
    """What differs from the defaults, so that it is not forgotten while the panel is closed."""
    try:
        changed = params.settings(view).changes()
    except SentSimError:
        return None  # The page says what is wrong.
    opens = view.link({params.SETTINGS_OPEN: True})
    links = [text_link(opens, f"{name}: {value}") for name, value in changed.items()]
    return el("div.ss-links", hint("Changed settings:"), links) if links and not view[params.SETTINGS_OPEN] else None
