"""From a wanted precision to thresholds, bands and the scored file."""

import io
from collections.abc import Iterator
from typing import Any

import numpy as np
import streamlit as st

from sentsim_core.benchmark import advice
from sentsim_core.benchmark.advice import Band, Labelled
from sentsim_core.datasets.pair_file import PairFile
from sentsim_core.scoring.run import Run
from sentsim_core.tables import writing
from sentsim_core.ui import show
from sentsim_core.ui.draw.html import bar, details, el, table


def _exports(file: PairFile, scored: Run, measure: str, low: float, high: float) -> None:
    rule = f"{measure}: accept above {high:g}, reject at {low:g} or below, review between"

    def rows() -> Iterator[list[Any]]:
        yield writing.headings(file.frame.header, [*scored.scores, "verdict", "problem"])
        scores, verdicts = (
            np.column_stack(list(scored.scores.values())),
            advice.band_of(scored.scores[measure], low, high),
        )
        for row, numbers, verdict in zip(file.rows(), scores, verdicts, strict=True):
            yield [*row.cells, *writing.score_cells(numbers.tolist()), verdict, row.problem]

    def as_csv() -> bytes:
        writing.write_csv(out := io.BytesIO(), rows())
        return out.getvalue()

    def as_excel() -> bytes:
        writing.write_excel(
            out := io.BytesIO(), rows(), {"Verdict": rule, "Signature": scored.scorer.signature}, in_memory=True
        )
        return out.getvalue()

    st.subheader("Take the scored file")
    with st.container(horizontal=True):
        for label, make, name in (("Excel", as_excel, "scored.xlsx"), ("CSV", as_csv, "scored.csv")):
            st.download_button(f"Download {label}", make, name, icon=":material/download:", on_click="ignore")
    show.html(
        el("div.ss-muted", f"Your rows and columns, then every score, and a verdict by {rule}."),
        details("Signature", el("code", scored.scorer.signature)),
    )


def _bands(bands: list[Band], low: float, high: float) -> None:
    total = sum(band.pairs for band in bands) or 1
    ranges = (f"above {high:g}", f"{low:g} to {high:g}", f"{low:g} or below")
    rows = [
        [
            el("b", band.name.capitalize()),
            scores,
            el("span.ss-added", bar(band.pairs / total), f"{band.pairs:,} ({band.pairs / total:.0%})"),
            str(band.similar or "no labels yet"),
        ]
        for band, scores in zip(bands, ranges, strict=True)
    ]
    show.html(table(["Band", "Score", "Pairs", "Of them similar, by held-out labels"], rows))


def render(file: PairFile, scored: Run, labelled: Labelled | None) -> None:
    known = scored.measures
    suggested, high = "tfidf_cosine", None
    if labelled:
        wanted = st.number_input(
            "I need this precision (%)",
            1.0,
            100.0,
            90.0,
            1.0,
            format="%g",
            width=220,
            key="precision",
            persist_state="session",
            help="Of the pairs that are accepted, the share that must really be similar.",
        )
        choice, answer = labelled.choose(wanted / 100)
        show.notice(answer, "answer" if choice else "warning")
        suggested, high = (choice.measure, choice.threshold) if choice else (labelled.strongest(), None)
    st.subheader("Accept, review or reject")
    left, right = st.columns([1, 2], gap="large")
    measure = left.selectbox(
        "Measure", list(known), list(known).index(suggested), lambda name: f"{known[name].title} ({name})"
    )
    high = high if high is not None and measure == suggested else known[measure].threshold
    low = min(high, labelled.reject_threshold(measure) if labelled else high)
    low, high = right.slider(
        "Review between",
        0.0,
        1.0,
        (low, high),
        0.001,
        format="%.3f",
        help=f"With labels, the lower end starts where {advice.KEEP_RECALL:.0%} of the similar pairs lie above it.",
    )
    nothing = Labelled(scored, np.array([], dtype=np.int64), np.array([], dtype=bool), np.array([]))
    _bands((labelled or nothing).bands(measure, low, high), low, high)
    _exports(file, scored, measure, low, high)
