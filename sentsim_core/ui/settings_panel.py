"""The settings that all pages share, and their panel."""

from typing import Any

import streamlit as st

from sentsim_core.lexicon.methods import METHODS
from sentsim_core.settings import IC_FILES, OWN_METHOD, PRESETS, Settings
from sentsim_core.ui import state
from sentsim_core.ui.draw.html import address

_DEFAULT = Settings()
PRESET = state.choice("preset", _DEFAULT.preset, "preset", lambda: PRESETS)
ALPHA = state.share("alpha", _DEFAULT.alpha)
THETA = state.share("theta", _DEFAULT.theta)
WEIGHTS = [state.share(f"w{letter}", weight) for letter, weight in zip("abc", _DEFAULT.weights, strict=True)]
METHOD = state.choice("word_method", OWN_METHOD, "word similarity method", lambda: METHODS)
IC = state.choice("ic", _DEFAULT.ic, "information-content file", lambda: IC_FILES)
FIRST_SENSE = state.flag("first_sense")
FLOOR = state.share("min_word_similarity", _DEFAULT.min_word_similarity)
_NAMED: list[state.Param[Any]] = [PRESET, ALPHA, THETA, METHOD, IC, FIRST_SENSE, FLOOR]
NEURAL = state.flag("neural")
PRESENT = state.flag("present")
PARAMS: list[state.Param[Any]] = [*_NAMED, *WEIGHTS, NEURAL, PRESENT]


def current() -> Settings:
    a, b, c = (weight.value for weight in WEIGHTS)
    return Settings(weights=(a, b, c), **{param.name: param.value for param in _NAMED})


def link_to(page: str, **values: str) -> str:
    """A link to another page that carries the settings."""
    return address(page, state.written(PARAMS) | values)


def word_link(word: str, other: str, pos: str, method: str) -> str | None:
    """The address that explains a WordNet match."""
    if method not in METHODS:
        return None
    return link_to("words", w1=word, w2=other or word, pos="".join(dict.fromkeys(pos)), by=method)


def sense_controls(place: str) -> None:
    """These stand both in the panel and on Words."""
    st.selectbox(
        "Information content from",
        IC_FILES,
        help="The corpus whose counts say how specific a sense is. “add1” gives every sense a count.",
        **state.tied(f"{place}_ic", IC.value, IC.set),
    )
    st.toggle("First sense only", **state.tied(f"{place}_first", FIRST_SENSE.value, FIRST_SENSE.set))


def _reset() -> None:
    for param in (*_NAMED, *WEIGHTS):
        param.set(param.default)


def render() -> None:
    st.toggle(
        "Neural measures",
        help="Adds embedding and nli. They are downloaded on first use, and are slow on large data.",
        **NEURAL.widget(),
    )
    st.radio(
        "Preset",
        PRESETS,
        captions=["A sentence matches itself fully", "Closest to the published tables"],
        **PRESET.widget(),
    )
    st.slider("α: meaning against word order", 0.0, 1.0, step=0.05, help="Used by ssv_wo and sem_wo.", **ALPHA.widget())
    st.slider(
        "θ: weakest match in the aspects",
        0.0,
        1.0,
        step=0.05,
        help="A word match of θ or less counts as 0.",
        **THETA.widget(),
    )
    for weight, label in zip(WEIGHTS, ("a: objects", "b: properties", "c: behaviors"), strict=True):
        st.slider(f"Weight {label}", 0.0, 1.0, step=0.05, help="The three are divided by their sum.", **weight.widget())
    methods = {OWN_METHOD: "Each measure's own"} | {name: method.title for name, method in METHODS.items()}
    st.selectbox("Word similarity", list(methods), format_func=methods.__getitem__, **METHOD.widget())
    sense_controls("panel")
    st.slider("Minimum word similarity", 0.0, 1.0, step=0.05, **FLOOR.widget())
    st.button("Reset these settings", on_click=_reset, icon=":material/restart_alt:")
