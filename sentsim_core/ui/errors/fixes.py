"""Head to head, and trying a fix."""

from dataclasses import replace

import streamlit as st

from sentsim_core.diagnosis import changes
from sentsim_core.diagnosis.analysis import Analysis
from sentsim_core.differences.catalogue import CUES
from sentsim_core.scoring.runner import Runner
from sentsim_core.settings import IC_FILES, Settings
from sentsim_core.ui import data, launch, show, state
from sentsim_core.ui.errors import case_browser

_FIXES = {
    "veto": "A cue as a veto",
    "first": "First sense only",
    "floor": "A minimum word similarity",
    "ic": "Another information-content file",
}
RIVAL = state.choice("rival", "jaccard", "measure", lambda: launch.measures().available)
RIVAL_SETTINGS = state.text("rival_settings")
FIX = state.choice("fix", "veto", "fix", lambda: _FIXES)
VETO = state.choice("veto", "numbers_conflict", "cue", lambda: CUES)
FLOOR = state.share("floor", 0.7)
IC = state.choice("fix_ic", "semcor", "information-content file", lambda: IC_FILES)
SIDE = state.text("side", "fixed")
PARAMS = (RIVAL, RIVAL_SETTINGS, FIX, VETO, FLOOR, IC, SIDE)


def _result(analysis: Analysis, result: changes.Change) -> None:
    show.notice(result.summary(), "answer")
    show.hint(
        "If you choose a change by what it does here, report it on other pairs. "
        "A pair is shown as it was judged before the change."
    )
    side = show.tabs(SIDE, {"fixed": "The pairs that it fixes", "broken": "The pairs that it breaks"})
    case_browser.render(analysis, result.fixed if side == "fixed" else result.broken, result.scores)


def _against(analysis: Analysis, measure: str, settings: Settings) -> None:
    with show.progress("Scoring with the change") as progress:
        result = changes.against(analysis, launch.measures().find(measure), settings, Runner(progress))
    _result(analysis, result)


def head_to_head(analysis: Analysis) -> None:
    with st.container(horizontal=True):
        rival = data.measure_picker(RIVAL, "Against")
        st.text_input(
            "With other settings, if you like",
            placeholder="preset=paper alpha=0.6 theta=0.4",
            **RIVAL_SETTINGS.widget(),
        )
    _against(analysis, rival.id, analysis.scored.scorer.settings.changed(RIVAL_SETTINGS.value.split()))


def try_a_fix(analysis: Analysis) -> None:
    settings = analysis.scored.scorer.settings
    with st.container(horizontal=True):
        st.selectbox("Fix", list(_FIXES), format_func=_FIXES.__getitem__, **FIX.widget())
        if FIX.value == "veto":
            st.selectbox(
                "Never similar when there is", list(CUES), format_func=lambda name: CUES[name].title, **VETO.widget()
            )
        elif FIX.value == "floor":
            st.slider("Ignore word matches below", 0.0, 1.0, step=0.05, **FLOOR.widget())
        elif FIX.value == "ic":
            st.selectbox("File", IC_FILES, help="Only the methods lin, resnik and jcn use it.", **IC.widget())
    if FIX.value == "veto":
        _result(analysis, changes.veto(analysis, VETO.value))
    elif "wordnet" not in launch.measures().find(analysis.measure).needs:
        show.notice(
            f"{analysis.measure} does not follow the WordNet settings. Choose a measure such as sem, or try a veto."
        )
    else:
        fixed = {
            "first": replace(settings, first_sense=True),
            "floor": replace(settings, min_word_similarity=FLOOR.value),
            "ic": replace(settings, ic=IC.value),
        }
        _against(analysis, analysis.measure, fixed[FIX.value])
