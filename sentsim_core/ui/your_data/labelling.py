"""Labelling a sample in the app."""

import streamlit as st

from sentsim_core.benchmark.advice import Labelled
from sentsim_core.benchmark.sampling import Sample
from sentsim_core.scoring.run import Run
from sentsim_core.ui import show
from sentsim_core.ui.data import Upload
from sentsim_core.ui.draw.html import el, heading
from sentsim_core.ui.widgets import note_editor


def render(own: Upload, scored: Run) -> Labelled | None:
    """The weighted sample, once there is enough of it."""
    own.sample = sample = own.sample or Sample(scored)
    sample.scored = scored
    marks, dataset = note_editor.marks(), scored.dataset
    (done, needed), row = sample.progress(marks), sample.next_row(marks, own.skipped)

    def label(at: int, similar: bool) -> None:
        note_editor.save(dataset, dataset.examples[at], label=similar)
        own.labelled.append(at)

    def undo() -> None:
        note_editor.save(dataset, dataset.examples[own.labelled.pop()], label=None)

    with st.container(border=True):
        status = f"{done:,} labelled; " + (
            f"{needed} more for a first estimate" if needed else "each one more narrows the intervals"
        )
        pair = [] if row is None else zip("AB", dataset.examples[row][1:3], strict=True)
        show.html(
            heading("There is nothing left to label" if row is None else "Do these mean the same?", status),
            [el("div.ss-line", el("span.ss-side", side), el("span.ss-text", str(text))) for side, text in pair],
        )
        with st.container(horizontal=True, vertical_alignment="center"):
            if row is not None:
                st.button("Similar", type="primary", on_click=label, args=(row, True), shortcut="Y")
                st.button("Not similar", on_click=label, args=(row, False), shortcut="N")
                st.button("Skip", on_click=own.skipped.add, args=(row,))
            st.button("Undo", on_click=undo, disabled=not own.labelled)
            note_editor.outcome()
        show.hint(
            "The pairs are drawn from five score bands, and the estimates are weighted back to the whole "
            "file. Labels are kept with your notes, without the sentences, and come back when you give the file again."
        )
    return None if needed or not done else sample.labelled(marks)
