"""Errors: from a count of false positives to the word that caused one."""

from sentsim_core.diagnosis.analysis import Analysis
from sentsim_core.scoring.run import require_labels
from sentsim_core.ui import decision, kept_work, params, show, work
from sentsim_core.ui.errors import causes, checking, export, fixes, measures, slices
from sentsim_core.ui.view import View
from sentsim_core.ui.widgets import controls, keeping, pickers, threshold
from sentsim_core.workspace.decision import Decision

TABS = {
    "pairs": ("Causes", causes.render),
    "measures": ("Measures", measures.render),
    "slices": ("Slices", slices.render),
    "hard": ("Hard for all", causes.hard),
    "duel": ("Head to head", fixes.head_to_head),
    "fix": ("Try a fix", fixes.try_a_fix),
    "check": ("Check the causes", checking.render),
    "export": ("Report", export.render),
}
_ACCEPTS_NOTHING = (
    "The precision that you asked for on Your data cannot be had, so no pair is accepted. Ask for less there, or drag "
    "the threshold under Causes."
)


def _say_it_is_the_decision(decided: Decision) -> None:
    if decided.threshold == decided.measure.scale.strictest and not decided.is_moved:
        show.notice(_ACCEPTS_NOTHING, "warning")
    else:
        show.hint(f"As on Your data, by {decided.rule}. If you move the threshold here, it moves there.")


def render(view: View) -> None:
    show.block(
        "errors",
        controls.sentence(
            "Why does",
            pickers.measure(view),
            "go wrong on",
            pickers.data_set(view),
            "?",
            threshold.options(view, has_an_objective=False),
        ),
        controls.tabs(view, params.ERRORS_TAB, {name: title for name, (title, _) in TABS.items()}),
    )
    dataset = pickers.load_or_offer(view[params.DATA])
    if dataset is None:
        return
    tab = controls.chosen_tab(view, params.ERRORS_TAB, TABS)
    scored = pickers.scored(
        view, require_labels(dataset), needs=view[params.MEASURE], judged=True, alone_first=tab != "hard"
    )
    analysis = Analysis.of(scored, view[params.MEASURE], threshold.policy(view), work.RUNNER)
    analysis = causes.with_repair_scores(analysis, causes.wrong_cell(view))
    if not (dataset.in_catalogue or kept_work.is_saved(view, kept_work.PAIRS)):
        show.block("unsaved", keeping.controls_for(view, kept_work.PAIRS))
    decided = None if dataset.in_catalogue else decision.current(view)
    if decided and decided.measure.id == analysis.measure:
        _say_it_is_the_decision(decided)
    for warning in (*analysis.flattery, *dataset.warnings):
        show.notice(warning, "warning")
    _, render_tab = TABS[tab]
    render_tab(view, analysis)


if __name__ == "__main__":
    from pages import main

    main()
