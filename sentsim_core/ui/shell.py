"""What every page has around it."""

from collections.abc import Callable, Sequence
from typing import Any

import streamlit as st

from sentsim_core import prepare
from sentsim_core.measures import neural
from sentsim_core.ui import launch, settings_panel, show, state
from sentsim_core.ui.draw.html import el

_SETTINGS_OPEN = state.flag("settings_open")


def open_page(
    path: str, title: str, params: Sequence[state.Param[Any]], more_settings: Callable[[], None] = lambda: None
) -> None:
    """Read the address, and draw the title and the settings. On the first start, get the language data."""
    problems = state.begin(path, [*params, *settings_panel.PARAMS])
    presenting = settings_panel.PRESENT.value
    st.html(f"<style>{show.asset('style.css')}{show.asset('present.css') * presenting}</style>")
    with st.container(key="script"):
        st.html(f"<script>{show.asset('history.js')}</script>", unsafe_allow_javascript=True)
    with st.container(horizontal=True, vertical_alignment="center", key="masthead"):
        st.title(title, width="stretch")
        st.toggle("Settings", **_SETTINGS_OPEN.widget())
        st.toggle("Present", **settings_panel.PRESENT.widget())
    if _SETTINGS_OPEN.value and not presenting:
        with st.sidebar:
            more_settings()
            settings_panel.render()
    # One place for all that comes and goes, so that what follows keeps its place and its focus.
    with st.container(key="notices"):
        for problem in (*problems, *launch.measures().problems):
            show.notice(problem, "warning")
        if settings_panel.NEURAL.value and not neural.is_installed():
            show.notice(neural.HOW_TO_ADD, "warning")
        if not prepare.is_ready():
            with show.progress("First start, under a minute") as progress:
                prepare.prepare(progress)
        with show.messages():
            if changes := settings_panel.current().changes():
                show.html(
                    el(
                        "div.ss-chips",
                        [el("span.ss-chip.strong", f"{name}: {value}") for name, value in changes.items()],
                    )
                )
