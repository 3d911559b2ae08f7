"""What every page has around it.

The app is one Streamlit script with no pages of Streamlit's own, so that only `acts` ever writes the address.
"""

from collections.abc import Callable
from typing import NamedTuple

import streamlit as st

from sentsim_core import prepare
from sentsim_core.encoder import named
from sentsim_core.scoring.workers import tune_process
from sentsim_core.storage import paths
from sentsim_core.ui import launch, models, navigation, params, server, show, work
from sentsim_core.ui.benchmarks import page as benchmarks
from sentsim_core.ui.compare import page as compare
from sentsim_core.ui.draw.html import Html, el, link, notice
from sentsim_core.ui.errors import page as errors
from sentsim_core.ui.learn import page as learn
from sentsim_core.ui.lists import page as lists
from sentsim_core.ui.view import View
from sentsim_core.ui.widgets import controls, settings_panel
from sentsim_core.ui.words import page as words
from sentsim_core.ui.your_data import own_model
from sentsim_core.ui.your_data import page as your_data


class Page(NamedTuple):
    title: str
    render: Callable[[View], None]


PAGES = {
    "": Page("Compare", compare.render),
    "words": Page("Words", words.render),
    "benchmarks": Page("Benchmarks", benchmarks.render),
    "errors": Page("Errors", errors.render),
    "your_data": Page("Your data", your_data.render),
    "lists": Page("Lists", lists.render),
    "learn": Page("Learn", learn.render),
}
_ICON = paths.data_file("icon.svg").read_text(encoding="utf-8")
_LOGO = Html(paths.data_file("logo.svg").read_text(encoding="utf-8"))


def _masthead(view: View) -> Html:
    menu = [
        link("a", view.link({}, path), page.title, aria_current="page" if path == view.page else None)
        for path, page in PAGES.items()
    ]
    return el(
        "header.ss-masthead",
        el("h1.ss-unseen", PAGES[view.page].title),
        el("span.ss-logo", _LOGO),
        el("nav.ss-menu", menu, aria_label="Pages"),
        el(
            "div.ss-switches",
            controls.switch(view, params.SETTINGS_OPEN, "Settings"),
            controls.switch(view, params.PRESENT, "Present"),
        ),
    )


def _warnings(view: View) -> list[str]:
    warnings = [*view.problems, *launch.measures().problems]
    if view[params.NEURAL] and not named.is_installed():
        warnings.append(named.HOW_TO_ADD)
    return warnings


def main() -> None:
    tune_process()
    server.stay_on_this_machine()
    view = navigation.current_view()
    st.set_page_config(f"{PAGES[view.page].title} · SentSim", _ICON, "wide")
    sheets = ["style.css", "controls.css", "present.css"] if view[params.PRESENT] else ["style.css", "controls.css"]
    st.html(f"<style>{''.join(map(show.asset, sheets))}</style>")
    show.block(
        "masthead",
        _masthead(view),
        settings_panel.panel(view) if view[params.SETTINGS_OPEN] else None,
        settings_panel.changes(view),
        [notice(warning, "warning") for warning in _warnings(view)],
    )
    models.fetch_in_the_background(view)
    if view.page != "your_data":
        own_model.await_training()
    with work.shown():
        if not prepare.is_ready():
            with show.progress("First start, about a minute") as progress:
                prepare.prepare(progress)
            st.rerun()
        PAGES[view.page].render(view)
