"""The choice of threshold. It is no setting, so moving it never scores anything again."""

from collections.abc import Iterable

import streamlit as st

from sentsim_core.benchmark.judging import TUNED, Policy
from sentsim_core.evaluation.metrics import METRICS
from sentsim_core.evaluation.thresholds import OBJECTIVES
from sentsim_core.measures.definition import Measure
from sentsim_core.settings import fraction
from sentsim_core.ui import state


def _checked(written: str) -> str:
    Policy.parse(written)
    return written


THRESHOLD = state.Param("t", "", _checked)
PAIR_THRESHOLD = state.Param("t", "", lambda text: text and str(fraction("The threshold", float(text))), "compare")
OBJECTIVE = state.choice("objective", "accuracy", "objective", lambda: OBJECTIVES)
_MODES = {"": "Default", "fixed": "Fixed", TUNED: "Tuned"}


def policy() -> Policy:
    return Policy.parse(THRESHOLD.value, OBJECTIVE.value)


def for_pair(measures: Iterable[Measure]) -> dict[str, float]:
    """The threshold that was fixed for a single pair, or else each measure's own."""
    return {measure.id: float(PAIR_THRESHOLD.value or measure.threshold) for measure in measures}


def mode_picker(param: state.Param[str] = THRESHOLD, *, tuning: bool = True) -> None:
    mode = param.value if param.value in _MODES else "fixed"

    def choose(chosen: str) -> None:
        param.set(f"{st.session_state.get(f'{param.key}_slider', 0.5):g}" if chosen == "fixed" else chosen)

    st.segmented_control(
        "Threshold",
        [one for one in _MODES if tuning or one != TUNED],
        format_func=_MODES.__getitem__,
        required=True,
        help="Default: each measure's own. Fixed: one for all."
        + " Tuned: chosen on other pairs than those reported." * tuning,
        **state.tied(f"{param.key}_mode", mode, choose),
    )


def slider(in_use: float | None = None, param: state.Param[str] = THRESHOLD) -> None:
    """Shows the fixed threshold, or else the one in use, if there is only one. Moving it fixes the threshold."""
    value = float(param.value) if param.value not in _MODES else 0.5 if in_use is None else in_use
    label = "Or fix one for all" if in_use is None and param.value in _MODES else "Similar above"
    tie = state.tied(f"{param.key}_slider", value, lambda moved: param.set(f"{moved:g}"))
    st.slider(label, 0.0, 1.0, step=0.01, **tie)


def objective_picker() -> None:
    label = "Tune for" if THRESHOLD.value == TUNED else "Compare by"
    st.selectbox(label, OBJECTIVES, format_func=METRICS.__getitem__, **OBJECTIVE.widget())
