"""Downloads: a table, the user's own rows with our columns after them, and a chart."""

import copy
import io
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import streamlit as st

from sentsim_core.render import charts
from sentsim_core.render.html import Child, details, el, hint
from sentsim_core.tables import writing
from sentsim_core.tables.exports import Table
from sentsim_core.tables.sheet import Sheet
from sentsim_core.ui import show


def button(label: str, make: Callable[[], str | bytes], file_name: str) -> None:
    """The file is made at the click."""
    st.download_button(label, make, file_name, icon=":material/download:", on_click="ignore")


def of_table(table: Table, name: str, what: str = "") -> None:
    """Download buttons, and what it takes to make the table again."""
    with st.container(horizontal=True, vertical_alignment="center"):
        button(f"{what}CSV", lambda: "\ufeff" + table.to_csv(), f"{name}.csv")
        button(f"{what}JSON", table.to_json, f"{name}.json")
        button(f"{what}LaTeX", table.to_latex, f"{name}.tex")
    command = el("p", el("code.command", table.command)) if table.command else None
    summary = "Signature, and the command that repeats this" if command else "Signature"
    show.block(f"{name}_about", map(hint, table.notes), details(summary, command, el("p", el("code", table.signature))))


def of_rows(
    stem: str,
    sheet: Sheet | None,
    rows: Callable[[], Iterable[Sequence[Any]]],
    about: Mapping[str, str],
    what: str = "",
) -> None:
    """The user's `sheet` with our columns, or rows of our own.

    A file is made only when it is asked for, and by then no message can be shown. So Excel's limits come first.
    """

    def as_csv() -> bytes:
        writing.write_csv(out := io.BytesIO(), rows())
        return out.getvalue()

    def as_excel() -> bytes:
        from_text = bool(sheet and sheet.cells.is_delimited)
        writing.write_excel(out := io.BytesIO(), rows(), about, in_memory=True, from_text=from_text)
        return out.getvalue()

    label = f"Download {what} as" if what else "Download"
    with st.container(horizontal=True):
        with show.messages():
            if sheet:
                writing.check_for_excel(1, next(iter(rows())))
                writing.check_for_excel(*sheet.longest_cell)
            button(f"{label} Excel", as_excel, f"{stem}.xlsx")
        button(f"{label} CSV", as_csv, f"{stem}.csv")


def figure_heading(chart: charts.Chart, name: str, title: Child = None) -> None:
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        show.html(title or el("b", chart.title))
        for kind, make in (("svg", chart.to_svg), ("png", chart.to_png)):
            about = f"Save as {kind.upper()}"
            st.download_button(kind.upper(), make, f"{name}.{kind}", type="tertiary", on_click="ignore", help=about)


def of_picture(chart: charts.Chart, name: str) -> None:
    """For a picture that the page draws in another way."""
    figure_heading(chart, name, el("div.ss-muted.end.fits", "Save the picture as"))


def figure(chart: charts.Chart, name: str, *, wide: bool = False) -> None:
    """A `wide` chart scrolls sideways on a narrow screen. A page can have one."""
    figure_heading(chart, name)
    place = st.container(key="wide") if wide else st
    place.vega_lite_chart(
        spec=copy.deepcopy(chart.spec) | {"datasets": dict(chart.data), "background": "transparent"}, width="stretch"
    )
