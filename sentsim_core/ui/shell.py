"""What every page has around it.

The app is one Streamlit script with no pages of Streamlit's own, so that only `acts` ever writes the address.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

import streamlit as st

from sentsim_core import prepare
from sentsim_core.datasets.pair_file import OWN
from sentsim_core.encoder import named
from sentsim_core.scoring.process import tune_process
from sentsim_core.storage import paths
from sentsim_core.ui import acts, data, launch, models, params, show, visit, work
from sentsim_core.ui.benchmarks import page as benchmarks
from sentsim_core.ui.compare import page as compare
from sentsim_core.ui.draw.html import Html, el, link, notice
from sentsim_core.ui.errors import page as errors
from sentsim_core.ui.learn import page as learn
from sentsim_core.ui.lists import page as lists
from sentsim_core.ui.view import Param, View
from sentsim_core.ui.widgets import controls, settings_panel
from sentsim_core.ui.words import page as words
from sentsim_core.ui.your_data import kept_work, own_model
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


def _drop_a_file_that_is_gone(view: View) -> None:
    gone = [param for param in (params.DATA, params.PICK_FROM, params.IDF) if view[param] == OWN]
    if gone and not data.is_present(OWN):
        view.problems.clear()  # Its columns and models are unknown now, and this is why.
        acts.correct(view, dict.fromkeys(gone), data.FILE_IS_GONE)


def _drop_measures_that_are_gone(view: View) -> None:
    """A column or a model of the visitor's may have been put away."""
    known = data.measures().available
    pickers = (params.MEASURE, params.RIVAL, params.OWN_MEASURE, params.LIST_MEASURE)
    gone: dict[Param[Any], object] = {param: None for param in pickers if view[param] and view[param] not in known}
    for param in (params.THRESHOLD, params.PAIR_THRESHOLD):
        left = tuple(decision for decision in view[param].decisions if decision.measure in known)
        if left != view[param].decisions:
            gone[param] = replace(view[param], decisions=left)
    if gone:
        view.change(gone)
        st.rerun()


def _warnings(view: View) -> list[str]:
    warnings = [*view.problems, *launch.measures().problems]
    if problem := visit.current().keeping_problem:
        warnings.append(problem)
    if view[params.NEURAL] and not named.is_installed():
        warnings.append(named.HOW_TO_ADD)
    return warnings


def main() -> None:
    tune_process()
    reopened = kept_work.reopen_from_the_address()
    view = acts.take()
    kept_work.keep_up(view, reopened)
    _drop_a_file_that_is_gone(view)
    _drop_measures_that_are_gone(view)
    st.set_page_config(f"{PAGES[view.page].title} · SentSim", ":material/compare_arrows:", "wide")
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
