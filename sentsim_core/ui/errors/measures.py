"""Several measures side by side."""

from dataclasses import replace

from sentsim_core.diagnosis import rates
from sentsim_core.diagnosis.analysis import Analysis
from sentsim_core.evaluation.verdicts import at_equal_recall
from sentsim_core.measures.definition import Measure
from sentsim_core.render import figures
from sentsim_core.render.html import Child, card, el, headline, hint
from sentsim_core.render.tables import results
from sentsim_core.scoring.run import Run
from sentsim_core.ui import actions, params, show, work
from sentsim_core.ui.errors import causes
from sentsim_core.ui.view import View
from sentsim_core.ui.widgets import controls, exports, note_editor, pickers


def _chosen(view: View, analysis: Analysis) -> list[Measure]:
    """The page's measure, the user's own columns, and those that were added."""
    dataset = analysis.scored.dataset
    known = {one.id: one for one in pickers.measures(view, dataset.own_columns)}
    names = dict.fromkeys((analysis.measure, *dataset.own_columns, *view[params.SLICE_RIVALS].split()))
    return [known[name] for name in names if name in known]


def scored(view: View, analysis: Analysis) -> Run:
    return work.RUNNER.run(analysis.scored.dataset, params.settings(view), _chosen(view, analysis))


def analyses(view: View, analysis: Analysis) -> list[Analysis]:
    run = scored(view, analysis)
    policy = at_equal_recall(run, analysis.policy, work.RUNNER) if view[params.EQUAL_RECALL] else analysis.policy
    return [
        replace(Analysis.of(run, name, policy, work.RUNNER), repair_scores=analysis.repair_scores)
        for name in run.measures
    ]


@actions.action
def add(view: View, measure: str) -> None:
    view.change({params.SLICE_RIVALS: f"{view[params.SLICE_RIVALS]} {measure}"})


def picker(view: View, analysis: Analysis) -> Child:
    shown, added = _chosen(view, analysis), view[params.SLICE_RIVALS].split()
    others = {
        one.id: one.title for one in pickers.measures(view, analysis.scored.dataset.own_columns) if one not in shown
    }

    def remover(measure: Measure) -> Child:
        rest = " ".join(name for name in added if name != measure.id)
        return controls.button(
            f"{measure.title} ×", view.link({params.SLICE_RIVALS: rest}).act, "small", data_derived=""
        )

    return [
        controls.select_for(actions.call(add), f"add-{len(shown)}", "Add a measure", "", {"": "Choose one"} | others),
        el("div.ss-links", [remover(one) for one in shown[1:] if one.id in added]),
    ]


def render(view: View, analysis: Analysis) -> None:
    equal = controls.switch(view, params.EQUAL_RECALL, f"At the recall of {analysis.title}")
    show.block(
        "change", headline("Which measure does each difference fool?"), controls.row(picker(view, analysis), equal)
    )
    compared = analyses(view, analysis)
    tallies = rates.tallied(compared, causes.wrong_cell(view), note_editor.marks(), causes.runner_for(view, analysis))
    shown = rates.rates(tallies)
    is_unfair = compared[1:] and not view[params.EQUAL_RECALL]
    warning = "Unless the recalls are equal, the thresholds decide the result." if is_unfair else ""
    show.html(hint(" ".join([*shown.standing, warning])))
    if shown.rows:
        with show.card("rates"):
            exports.figure(figures.of_rates(shown), "causes")
        show.html(card(results(shown), [el("p.spaced", str(finding)) for finding in shown.findings]))
