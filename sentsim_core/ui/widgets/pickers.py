"""Choosing a data set and a measure, and getting a data set that is not here yet."""

import streamlit as st

from sentsim_core.datasets import catalogue, download
from sentsim_core.datasets.dataset import Dataset
from sentsim_core.measures import neural
from sentsim_core.measures.definition import Measure
from sentsim_core.scoring.run import Run
from sentsim_core.ui import data, launch, params, show, work
from sentsim_core.ui.draw.html import Html, el, hint
from sentsim_core.ui.view import Param, View
from sentsim_core.ui.widgets import controls


def measures(view: View) -> list[Measure]:
    """The measures that this visitor sees."""
    known = launch.measures()
    shown = list(known.shown)
    if view[params.NEURAL] and neural.is_installed():
        shown += known.neural
    chosen = known.find(view[params.MEASURE])
    return shown if chosen in shown else [*shown, chosen]


def scored(view: View, dataset: Dataset) -> Run:
    return work.RUNNER.run(dataset, params.settings(view), measures(view))


def measure(view: View, param: Param[str] = params.MEASURE, label: str = "Measure") -> Html:
    titles = {name: f"{one.title} ({name})" for name, one in launch.measures().available.items()}
    return controls.select(view, param, label, titles)


def data_set(view: View, param: Param[str] = params.DATA) -> Html:
    return controls.select(view, param, "Data set", data.titles())


def load_or_offer(name: str) -> Dataset | None:
    """The data set, or else its terms and the ways to get it."""
    with show.messages():
        if data.is_present(name):
            return data.load(name)
    offer(name)
    return None


def offer(name: str) -> None:
    source, _ = catalogue.resolve(name)
    with st.container(border=True):
        show.html(
            el("p", el("b", f"{source.title} is not on this machine yet. "), source.about),
            el("p", el("b", "Terms: "), source.terms),
            hint(f"Credit: {source.credit}."),
        )
        if st.button(f"Download {source.title}", type="primary", icon=":material/download:", key=f"fetch_{name}"):
            with show.messages(), show.progress(source.title) as progress:
                download.fetch(source, progress)
                st.rerun()
        files = ", ".join(part.file.rpartition("/")[2] for part in source.splits.values())
        copies = st.file_uploader(f"Or give your own copy of `{files}`", accept_multiple_files=True, key=f"own_{name}")
        kept = []
        for copy in copies:
            with show.messages():
                kept.append(download.adopt(source, copy.getvalue(), copy.name, exact=launch.is_shared()))
                show.notice(kept[-1])
        if kept and data.is_present(name):
            st.rerun()
