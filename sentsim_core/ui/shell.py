"""What every page has around it.

Streamlit's own router is off, so that only `actions` ever writes the address.
"""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import streamlit as st

from sentsim_core.evaluation import first_table
from sentsim_core.models import named
from sentsim_core.render import glossary
from sentsim_core.render.html import Html, el, link, notice
from sentsim_core.scoring import first_start
from sentsim_core.scoring.workers import tune_process
from sentsim_core.storage import paths
from sentsim_core.ui import launch, models, navigation, params, server, sessions, show, work
from sentsim_core.ui.compare import answer
from sentsim_core.ui.view import View
from sentsim_core.ui.widgets import controls, settings_panel
from sentsim_core.ui.your_data import own_model


class Page(NamedTuple):
    title: str
    render: Callable[[View], None]


_ICON = Html(paths.data_file("icon.svg").read_text(encoding="utf-8"))


def _masthead(view: View, pages: Mapping[str, Page]) -> Html:
    menu = [
        link("a", view.link({}, path), page.title, aria_current="page" if path == view.page else None)
        for path, page in pages.items()
    ]
    return el(
        "header.ss-masthead",
        el("b.ss-logo", _ICON, "SentSim"),
        el("nav.ss-menu", menu, aria_label="Pages"),
        el(
            "div.ss-switches",
            controls.switch(view, params.PRESENT, "Present"),
            controls.opener(view, params.SETTINGS_OPEN, "Settings"),
        ),
    )


def _warnings(view: View) -> list[str]:
    warnings = [*view.problems, *launch.measures().problems]
    if view[params.NEURAL] and not named.is_installed():
        warnings.append(named.HOW_TO_ADD)
    return warnings


def run(pages: Mapping[str, Page]) -> None:
    """Draws the page that the view names."""
    tune_process()
    server.adjust_streamlit()
    sessions.take_charge()
    view = navigation.current_view()
    answer.stop_what_is_off_screen(view)
    st.set_page_config(f"{pages[view.page].title} · SentSim", _ICON, "wide")
    show.block(
        "masthead",
        _masthead(view, pages),
        settings_panel.panel(view) if view[params.SETTINGS_OPEN] else None,
        settings_panel.changes(view),
        [notice(warning, "warning") for warning in _warnings(view)],
    )
    show.make_room_for_background_work()
    models.fetch_in_the_background(view)
    if view.page != "your_data":
        own_model.await_training(view)
    with st.container(), work.shown():
        if not first_start.is_ready():
            with show.progress("First start, about a minute") as progress:
                first_start.prepare(progress)
                first_table.score(progress)
            st.rerun()
        pages[view.page].render(view)
    show.html(glossary.of_page(view.page))
