"""Benchmarks: how well each measure does on whole data sets, and beside the papers."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from sentsim_core.scoring.run import require_labels
from sentsim_core.ui import data, shell, show, state
from sentsim_core.ui.benchmarks import heat_maps, metric_table, one_measure, papers
from sentsim_core.ui.widgets import threshold

TAB = state.text("tab", "table", scope="benchmarks")
TABS = {
    "table": "All measures",
    "measure": "One measure",
    "sets": "All data sets",
    "agreement": "Agreement",
    "2008": "The 2008 paper",
    "2009": "The 2009 paper",
}


def _controls(tab: str) -> DeltaGenerator | None:
    """On the tab for one measure, gives the place for the slider, whose value may have to be tuned first."""
    slider = None
    with st.container(horizontal=True, vertical_alignment="top", gap="medium"):
        if tab != "sets":
            data.picker()
        if tab == "measure":
            data.measure_picker()
        if tab != "agreement":
            threshold.mode_picker()
            if tab == "measure":
                slider = st.container()
            else:
                threshold.slider()
            if tab == "table" or threshold.policy().tuned:
                threshold.objective_picker()
    return slider


def render() -> None:
    view = [
        TAB,
        data.DATA,
        data.MEASURE,
        threshold.THRESHOLD,
        threshold.OBJECTIVE,
        papers.PART,
        papers.METRIC,
        heat_maps.METRIC,
    ]
    shell.open_page("benchmarks", "Benchmarks", view)
    tab = show.tabs(TAB, TABS)
    if tab in ("2008", "2009"):
        show.hint(
            "Always under the paper preset. Where the papers leave details open, our readings were chosen on "
            "these same test sets."
        )
        (papers.of_2008 if tab == "2008" else papers.of_2009)()
        return
    slider = _controls(tab)
    if tab == "sets":
        heat_maps.across_data_sets()
    elif dataset := data.load_or_offer(data.DATA.value):
        show.hint(data.about(dataset))
        scored = data.scored(require_labels(dataset))
        if slider:
            one_measure.render(scored, slider)
        else:
            (metric_table.render if tab == "table" else heat_maps.agreement)(scored)


if __name__ == "__main__":
    from app import main

    main()
