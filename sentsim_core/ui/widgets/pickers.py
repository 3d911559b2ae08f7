"""Choosing a data set and a measure, and getting a data set that is not here yet."""

from collections.abc import Callable, Collection
from functools import partial

import streamlit as st

from sentsim_core.datasets import catalogue, download
from sentsim_core.datasets.dataset import Dataset
from sentsim_core.evaluation.verdicts import judge
from sentsim_core.exceptions import SentSimError
from sentsim_core.measures.definition import Measure
from sentsim_core.measures.registry import CLASSICAL
from sentsim_core.models import named
from sentsim_core.render.html import Html, el, hint
from sentsim_core.scoring.run import Run
from sentsim_core.scoring.runner import Runner, so_far
from sentsim_core.ui import data, models, params, show, visit, work
from sentsim_core.ui.view import Param, View
from sentsim_core.ui.widgets import controls

_SLOW_UNASKED = 300
"""For a data set of more pairs, the slow measures wait for a click, and on a benchmark all but the papers'."""


def measures(view: View, columns: Collection[str] = ()) -> list[Measure]:
    """The measures that this visitor sees, given these of their `columns`. Some join when their models are here."""
    known, settings = data.measures(), params.settings(view)
    wanted = {view[params.MEASURE], view[params.OWN_MEASURE], *(measure.id for measure in known.shown)}
    if view[params.NEURAL] and named.is_installed():
        wanted |= known.available.keys()
    listed = [one for one in known.available.values() if one.id in wanted and one.own_score in ("", *columns)]
    listed.sort(key=lambda measure: measure not in known.own)
    if not models.has_the_entailment_model(view):
        listed = [one for one in listed if "entailment" not in one.needs]
    return listed if models.has_the_encoder() else [one for one in listed if not one.needs_the_encoder(settings)]


def why_absent(measure: Measure) -> str:
    if measure.own_score:
        return f"{measure.title} has scores only for the pairs in your file. Choose those, or another measure."
    return f"{measure.title} needs a model that is not here yet."


def scored_by_one(view: View, dataset: Dataset) -> Run:
    """The scores of the chosen measure alone."""
    chosen = data.measures().find(view[params.MEASURE])
    if chosen not in measures(view, dataset.own_columns):
        raise SentSimError(why_absent(chosen))
    if not dataset.in_catalogue:  # Its decision needs them all.
        return scored(view, dataset, needs=chosen.id)
    return work.RUNNER.run(dataset, params.settings(view), [chosen])


def scored(view: View, dataset: Dataset, *, needs: str = "", judged: bool = False, alone_first: bool = False) -> Run:
    """The scores that are ready, with the progress of the rest below the page. It waits for the one that it `needs`.

    If they are to be `judged`, scores count as ready only with those that their thresholds are tuned on.
    With `alone_first`, it does not wait for the papers' measures, and scores no others.
    """

    def run(wanted: Callable[[Measure], bool], runner: Runner = work.RUNNER) -> Run:
        some = [one for one in everything if wanted(one) or one.is_a_column or one.id == needs]
        result = runner.run(dataset, settings, some)
        if judged:
            judge(result, view[params.THRESHOLD], runner)
        return result

    settings, everything = params.settings(view), measures(view, dataset.own_columns)
    if needs and needs not in [measure.id for measure in everything]:
        raise SentSimError(why_absent(data.measures().find(needs)))
    alone_first = alone_first and dataset.in_catalogue  # The visitor's decision may be by any of the measures.
    at_hand = so_far(dataset, settings, everything).measures
    about = "It takes a few minutes for each 1,000 pairs."
    asking = work.on_request(view, dataset.digest[:12], "Score the slower measures too", about)
    if view[params.NEURAL] or len(dataset) <= _SLOW_UNASKED:
        asking = work.RUNNER
    least = run(lambda measure: measure in CLASSICAL and not alone_first)
    wider = [
        partial(run, lambda measure: measure in CLASSICAL),
        partial(run, lambda measure: measure in CLASSICAL or measure.id in at_hand, asking),
    ]
    if not alone_first:
        for_the_quick = asking if dataset.in_catalogue else work.RUNNER
        wider.append(partial(run, lambda measure: not measure.is_slow or measure.id in at_hand, for_the_quick))
        wider.append(partial(run, lambda measure: True, asking))
    return [least, *work.ready(f"rest_of_{dataset.digest[:8]}", wider)][-1]


def measure(view: View) -> Html:
    return controls.select(
        view, params.MEASURE, "Measure", {name: one.label for name, one in data.measures().available.items()}
    )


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
    with show.card(f"offer_{name}"):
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
        copies = st.file_uploader(f"Or give your own copy of {files}", accept_multiple_files=True, key=f"own_{name}")
        kept = []
        for copy in copies:
            with show.messages():
                kept.append(download.adopt(source, copy.getvalue(), copy.name, exact=not visit.current().is_the_owners))
                show.notice(kept[-1])
        if kept and data.is_present(name):
            st.rerun()
