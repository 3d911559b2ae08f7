"""Tables of results, with their exports."""

from collections.abc import Mapping
from typing import Any

import streamlit as st

from sentsim_core.tables.exports import Table
from sentsim_core.ui import show
from sentsim_core.ui.draw.html import details, el

HELP = {
    "precision": "Of the pairs called similar, the share that are.",
    "recall": "Of the similar pairs, the share that were found.",
    "rejection": "Of the dissimilar pairs, the share that were turned down.",
    "f1": "The harmonic mean of precision and recall. It ignores correct rejections, so it flatters “always similar”.",
    "f1_rejection": "The harmonic mean of recall and rejection: the 2008 paper's lower-case f₁.",
    "accuracy": "The share of all pairs that were judged rightly.",
    "auc": "The chance that a similar pair outscores a dissimilar one. It needs no threshold.",
    "pearson": "The linear correlation of the score with people's grades.",
    "spearman": "The rank correlation of the score with people's grades.",
}


def _format(key: str) -> str:
    return "%+.3f" if key.endswith("_gap") else "localized" if key in ("published", "ours", "gap", "rank") else "%.3f"


def sortable(
    table: Table, headings: Mapping[str, str] | None = None, missing: str = "undefined", **columns: Any
) -> None:
    """A click on a heading sorts. `columns` replaces the look of some."""
    headings = headings or table.headings
    frame = table.to_frame().reindex(columns=list(headings)).infer_objects()
    config: dict[str, Any] = {}
    for key, label in headings.items():
        if frame[key].isna().all():
            frame[key] = frame[key].astype(float)
        if frame[key].dtype.kind == "f":
            config[key] = st.column_config.NumberColumn(label, format=_format(key), help=HELP.get(key))
        elif frame[key].dtype.kind == "i":
            config[key] = st.column_config.NumberColumn(label, format="localized")
        else:
            config[key] = st.column_config.Column(label)
    st.dataframe(
        frame, column_config=config | columns, hide_index=True, height="content", row_height=29, placeholder=missing
    )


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
    show.html(
        [el("div.ss-muted", note) for note in table.notes],
        details(
            "Signature" + ", and the command that repeats this" * bool(table.command),
            [el("p", el("code", text)) for text in (table.command, table.signature) if text],
        ),
    )
