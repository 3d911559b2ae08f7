"""The user's own rows, with our columns after them, as Excel and as CSV."""

import io
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import streamlit as st

from sentsim_core.tables import writing
from sentsim_core.tables.sheet import Sheet
from sentsim_core.ui import show


def of_rows(
    stem: str, sheet: Sheet, rows: Callable[[], Iterable[Sequence[Any]]], about: Mapping[str, str], what: str = ""
) -> None:
    """A file is made only when it is asked for, and by then no message can be shown. So Excel's limits come first."""

    def as_csv() -> bytes:
        writing.write_csv(out := io.BytesIO(), rows())
        return out.getvalue()

    def as_excel() -> bytes:
        writing.write_excel(out := io.BytesIO(), rows(), about, in_memory=True, from_text=sheet.cells.is_delimited)
        return out.getvalue()

    def button(form: str, make: Callable[[], bytes], suffix: str) -> None:
        label = f"Download {what} as {form}" if what else f"Download {form}"
        st.download_button(label, make, f"{stem}.{suffix}", icon=":material/download:", on_click="ignore")

    with st.container(horizontal=True):
        with show.messages():
            writing.check_for_excel(1, next(iter(rows())))
            writing.check_for_excel(*sheet.longest_cell)
            button("Excel", as_excel, "xlsx")
        button("CSV", as_csv, "csv")
