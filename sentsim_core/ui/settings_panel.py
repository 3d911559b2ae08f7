"""The settings that all pages share, and their panel."""

from typing import Any

import streamlit as st

from sentsim_core.settings import PRESETS, Settings
from sentsim_core.ui import state
from sentsim_core.ui.draw.html import address

_DEFAULT = Settings()
PRESET = state.choice("preset", _DEFAULT.preset, "preset", lambda: PRESETS)
ALPHA = state.share("alpha", _DEFAULT.alpha)
THETA = state.share("theta", _DEFAULT.theta)
WEIGHTS = [state.share(f"w{letter}", weight) for letter, weight in zip("abc", _DEFAULT.weights, strict=True)]
PARAMS: list[state.Param[Any]] = [PRESET, ALPHA, THETA, *WEIGHTS]


def current() -> Settings:
    a, b, c = (weight.value for weight in WEIGHTS)
    return Settings(preset=PRESET.value, alpha=ALPHA.value, theta=THETA.value, weights=(a, b, c))


def link_to(page: str, **values: str) -> str:
    """A link to another page that carries the settings."""
    return address(page, state.written(PARAMS) | values)


def _reset() -> None:
    for param in PARAMS:
        param.set(param.default)


def render() -> None:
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
    st.button("Reset these settings", on_click=_reset, icon=":material/restart_alt:")
