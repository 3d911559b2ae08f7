"""Errors: from a count of false positives to the word that caused one."""

import streamlit as st

from sentsim_core.diagnosis.analysis import Analysis
from sentsim_core.scoring.run import require_labels
from sentsim_core.scoring.runner import Runner
from sentsim_core.ui import data, shell, show, state
from sentsim_core.ui.errors import case_browser, error_views, fixes
from sentsim_core.ui.widgets import threshold

TAB = state.text("tab", "pairs", scope="errors")
TABS = {
    "pairs": ("Pairs", error_views.pairs),
    "cues": ("Cues", error_views.cues),
    "slices": ("By length and overlap", error_views.by_slice),
    "hard": ("Hard for all", error_views.hard),
    "duel": ("Head to head", fixes.head_to_head),
    "fix": ("Try a fix", fixes.try_a_fix),
    "export": ("Export", error_views.export),
}


def render() -> None:
    view = [data.DATA, data.MEASURE, threshold.THRESHOLD, threshold.OBJECTIVE, TAB, error_views.KIND]
    shell.open_page("errors", "Errors", [*view, *case_browser.PARAMS, *fixes.PARAMS])
    with st.container(horizontal=True, gap="medium"):
        data.picker()
        measure = data.measure_picker()
        threshold.mode_picker()
        slider = st.container()
        if threshold.policy().tuned:
            threshold.objective_picker()
    with st.container(key="loading"):
        dataset = data.load_or_offer(data.DATA.value)
        if dataset is None:
            return
        scored = data.scored(require_labels(dataset))
        with show.progress("Looking for cues") as progress:
            analysis = Analysis.of(scored, measure.id, threshold.policy(), Runner(progress))
    with slider:
        threshold.slider(analysis.verdicts.threshold)
    TABS[show.tabs(TAB, {name: title for name, (title, _) in TABS.items()})][1](analysis)


if __name__ == "__main__":
    from app import main

    main()
