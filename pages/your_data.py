"""Your data: a file in, a defensible threshold and a scored file out."""

import streamlit as st

from sentsim_core.benchmark import advice
from sentsim_core.datasets.dataset import Dataset
from sentsim_core.datasets.pair_file import OWN, PairFile
from sentsim_core.ui import data, settings_panel, shell, show
from sentsim_core.ui.draw.html import el, link, notice
from sentsim_core.ui.your_data import deciding, labelling, own_model, upload


def _take_a_file() -> None:
    show.hint(
        "A table with two sentences in each row, with or without labels; up to 100 MB and 200,000 pairs. "
        "Only you see it, and it is kept in memory until you close or reload this tab."
    )
    given = upload.ask()
    action = st.container(horizontal=True, vertical_alignment="center", key="score")
    if read := upload.read(given):
        with action:
            _score(*read)


def _score(file: PairFile, dataset: Dataset) -> None:
    if st.button(f"Score {len(dataset):,} pairs", type="primary"):
        st.session_state["scoring"] = True
        st.button("Cancel")  # Any click starts the page anew, which ends the work at its next report of progress.
        data.scored(dataset)
        with show.progress() as progress:
            data.keep(data.Upload(file, dataset, advice.weaknesses(dataset, progress)))
        del st.session_state["scoring"]
        st.rerun()
    elif st.session_state.pop("scoring", False):
        show.notice("Scoring was cancelled. Your file is still here.")
    else:
        show.hint("First check below that the file was read rightly.")


def _use(own: data.Upload) -> None:
    dataset = own.dataset
    scored = data.scored(dataset)
    title = f"{dataset.title}: {scored.scored_pairs:,} of {len(dataset):,} rows scored"
    pages = {"": "Compare", "benchmarks": "Benchmarks", "errors": "Errors"} if dataset.is_labelled else {"": "Compare"}
    with st.container(horizontal=True, vertical_alignment="center"):
        links = [
            link("a.ss-chip", settings_panel.link_to(page, data=OWN), f"Open in {title}")
            for page, title in pages.items()
        ]
        show.linked("own", el("div.ss-chips", el("b", title), links))
        st.button("Forget this file", icon=":material/delete:", on_click=data.keep, args=(None,))
    upload.problems(dataset)
    if own.warnings:
        show.html([notice(text, "warning") for text in own.warnings])
    labelled = advice.Labelled.of(scored) if dataset.is_labelled else labelling.render(own, scored)
    deciding.render(own.file, scored, labelled)
    if dataset.is_labelled:
        own_model.render(own)


def render() -> None:
    shell.open_page("your_data", "Your data", [])
    if own := data.own():
        _use(own)
    else:
        _take_a_file()


if __name__ == "__main__":
    from app import main

    main()
