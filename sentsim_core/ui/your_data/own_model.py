"""Training a learned measure on the visitor's pairs."""

import streamlit as st

from sentsim_core.scoring.runner import Runner
from sentsim_core.training import trainer
from sentsim_core.ui import show
from sentsim_core.ui.data import Upload
from sentsim_core.ui.widgets import tables


def render(own: Upload) -> None:
    st.subheader("Train a measure on your labels")
    with st.container(horizontal=True, vertical_alignment="center"):
        start = st.button("Train")
        directed = st.checkbox("The order of A and B matters, as in entailment")
    if start:
        with show.progress() as progress:
            own.trained = trainer.train(
                [own.dataset],
                "my_model",
                symmetric=not directed,
                graded=own.dataset.follows_grades,
                runner=Runner(progress),
            )
    if own.trained:
        tables.sortable(own.trained.results)
        show.hint(f"{own.trained.results.notes[0]} To use it on every page, start with: sentsim --plugin my_model.json")
        st.download_button(
            "Download the model",
            own.trained.model.dumps(),
            "my_model.json",
            icon=":material/download:",
            on_click="ignore",
        )
