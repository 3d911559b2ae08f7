"""A chart with its title and its exports."""

import copy

import streamlit as st

from sentsim_core.ui import show
from sentsim_core.ui.draw import charts
from sentsim_core.ui.draw.html import el


def heading(chart: charts.Chart, name: str) -> None:
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        show.html(el("b", chart.title))
        for kind, make in (("svg", chart.to_svg), ("png", chart.to_png)):
            st.download_button(
                kind.upper(),
                make,
                f"{name}.{kind}",
                key=f"{name}_{kind}",
                type="tertiary",
                on_click="ignore",
                help=f"Save as {kind.upper()}",
            )


def render(chart: charts.Chart, name: str, *, wide: bool = False) -> None:
    """A `wide` chart scrolls sideways on a narrow screen."""
    heading(chart, name)
    place = st.container(key=f"wide_{name}") if wide else st
    place.vega_lite_chart(spec=copy.deepcopy(chart.spec) | {"datasets": dict(chart.data)}, width="stretch")
