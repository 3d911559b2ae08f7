"""A table's exports."""

import streamlit as st

from sentsim_core.tables.exports import Table
from sentsim_core.ui import show
from sentsim_core.ui.draw.html import details, el, hint


def exports(table: Table, name: str) -> None:
    """Download buttons, and what it takes to make the table again."""
    kinds = {
        "CSV": ("csv", lambda: "\ufeff" + table.to_csv()),
        "JSON": ("json", table.to_json),
        "LaTeX": ("tex", table.to_latex),
    }
    with st.container(horizontal=True, vertical_alignment="center"):
        for label, (suffix, make) in kinds.items():
            st.download_button(
                label, make, f"{name}.{suffix}", key=f"{name}_{suffix}", icon=":material/download:", on_click="ignore"
            )
    command = el("p", el("code.command", table.command)) if table.command else None
    summary = "Signature, and the command that repeats this" if command else "Signature"
    show.block(f"{name}_about", map(hint, table.notes), details(summary, command, el("p", el("code", table.signature))))
