"""Choosing a data set, getting it, and scoring it in view of the visitor."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

import streamlit as st

from sentsim_core.benchmark.sampling import Sample
from sentsim_core.datasets import catalogue, download
from sentsim_core.datasets.dataset import Dataset
from sentsim_core.datasets.pair_file import OWN, PairFile
from sentsim_core.measures import neural
from sentsim_core.measures.definition import Measure
from sentsim_core.scoring.run import Run
from sentsim_core.scoring.runner import Runner
from sentsim_core.settings import Settings
from sentsim_core.training.trainer import Trained
from sentsim_core.ui import launch, settings_panel, show, state
from sentsim_core.ui.draw.html import el


@dataclass
class Upload:
    """A visitor's file. It lives in their session alone."""

    file: PairFile
    dataset: Dataset
    warnings: list[str]
    sample: Sample | None = None
    trained: Trained | None = None
    skipped: set[int] = field(default_factory=set)
    labelled: list[int] = field(default_factory=list)


def own() -> Upload | None:
    found: Upload | None = st.session_state.get("own_data")
    return found


def keep(found: Upload | None) -> None:
    st.session_state["own_data"] = found
    st.session_state.pop("attempt", None)


def titles() -> dict[str, str]:
    return ({OWN: f"Yours: {mine.dataset.title}"} if (mine := own()) else {}) | catalogue.titles()


def is_present(name: str) -> bool:
    return own() is not None if name == OWN else catalogue.is_present(name)


def load(name: str) -> Dataset:
    return mine.dataset if name == OWN and (mine := own()) else catalogue.load_dataset(name)


def choice(name: str, default: str, scope: str = "") -> state.Param[str]:
    """A view value that names a data set."""
    valid = state.choice(name, default, "data set", titles, scope)
    return state.Param(name, default, lambda written: valid.parse(written.removesuffix(":test")), scope)


DATA = choice("data", "rte3")
MEASURE = state.choice("m", "sem", "measure", lambda: launch.measures().available)


def measures() -> list[Measure]:
    """The measures that this visitor sees."""
    shown = [
        *launch.measures().shown,
        *(launch.measures().neural if settings_panel.NEURAL.value and neural.is_installed() else ()),
    ]
    return shown if MEASURE.value in [one.id for one in shown] else [*shown, launch.measures().find(MEASURE.value)]


def measure_picker(param: state.Param[str] = MEASURE, label: str = "Measure") -> Measure:
    known = launch.measures().available
    if param.value not in known:
        param.set(param.default)
    st.selectbox(label, list(known), format_func=lambda name: f"{known[name].title} ({name})", **param.widget())
    return known[param.value]


def picker(param: state.Param[str] = DATA, then: Callable[[], None] = lambda: None) -> None:
    known = titles()
    if param.value not in known:
        param.set(param.default)
    st.selectbox("Data set", list(known), format_func=known.__getitem__, **param.widget(then))


def load_or_offer(name: str) -> Dataset | None:
    """The data set, or else its terms and the ways to get it."""
    with show.messages():
        if is_present(name):
            return load(name)
    offer(name)
    return None


def offer(name: str) -> None:
    source, _ = catalogue.resolve(name)
    with st.container(border=True):
        show.html(
            el("p", el("b", f"{source.title} is not on this machine yet. "), source.about),
            el("p", el("b", "Terms: "), source.terms),
            el("div.ss-muted", f"Credit: {source.credit}."),
        )
        if st.button(f"Download {source.title}", type="primary", icon=":material/download:", key=f"fetch_{name}"):
            with show.messages(), show.progress() as progress:
                download.fetch(source, progress)
                st.rerun()
        files = ", ".join(part.file.rpartition("/")[2] for part in source.splits.values())
        copies = st.file_uploader(f"Or give your own copy of `{files}`", accept_multiple_files=True, key=f"own_{name}")
        kept = []
        for copy in copies:
            with show.messages():
                kept.append(download.adopt(source, copy.getvalue(), copy.name, exact=launch.is_shared()))
                show.notice(kept[-1])
        if kept and is_present(name):
            st.rerun()


def about(dataset: Dataset) -> str:
    if not dataset.in_catalogue:
        return "Your own file, which no other visitor sees. An id is a line number."
    source, _ = catalogue.resolve(dataset.name)
    return f"{source.about} {source.credit}."


def scored(dataset: Dataset, wanted: Iterable[str | Measure] | None = None, settings: Settings | None = None) -> Run:
    with show.progress(dataset.title) as progress:
        return Runner(progress).run(dataset, settings or settings_panel.current(), wanted or measures())
