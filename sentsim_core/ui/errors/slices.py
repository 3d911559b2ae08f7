"""Models against slices."""

from sentsim_core.diagnosis.analysis import Analysis
from sentsim_core.diagnosis.by_slice import SliceTable, by_slice
from sentsim_core.diagnosis.selection import Selection
from sentsim_core.diagnosis.slices import ways_to_slice
from sentsim_core.measures.definition import Measure
from sentsim_core.render import cases, figures
from sentsim_core.render.html import Child, Target, el, heading, hint, notice, text_link
from sentsim_core.scoring.run import Run
from sentsim_core.ui import actions, params, show, work
from sentsim_core.ui.errors import case_browser
from sentsim_core.ui.view import View
from sentsim_core.ui.widgets import controls, exports, note_editor, pickers


def _by(view: View, analysis: Analysis) -> str:
    ways = ways_to_slice(analysis.scored.dataset)
    return next(name for name in (view[params.SLICE_BY], "edit", "overlap") if name in ways)


def _measures(view: View, analysis: Analysis) -> list[Measure]:
    """The page's measure, the user's own columns, and those that were added."""
    dataset = analysis.scored.dataset
    known = {one.id: one for one in pickers.measures(view, dataset.own_columns)}
    names = dict.fromkeys((analysis.measure, *dataset.own_columns, *view[params.SLICE_RIVALS].split()))
    return [known[name] for name in names if name in known]


def _scored(view: View, analysis: Analysis) -> Run:
    return work.RUNNER.run(analysis.scored.dataset, params.settings(view), _measures(view, analysis))


def table_for(view: View, analysis: Analysis) -> SliceTable:
    return by_slice(_scored(view, analysis), analysis.policy, _by(view, analysis), note_editor.marks(), work.RUNNER)


@actions.action
def add(view: View, measure: str) -> None:
    view.change({params.SLICE_RIVALS: f"{view[params.SLICE_RIVALS]} {measure}"})


def _controls(view: View, analysis: Analysis) -> Child:
    dataset, shown = analysis.scored.dataset, _measures(view, analysis)
    others = {one.id: one.title for one in pickers.measures(view, dataset.own_columns) if one not in shown}
    added = view[params.SLICE_RIVALS].split()

    def remover(measure: Measure) -> Child:
        rest = " ".join(name for name in added if name != measure.id)
        return text_link(view.link({params.SLICE_RIVALS: rest}), f"{measure.title} ×", data_derived="")

    removers = [remover(one) for one in shown[1:] if one.id in added]
    by = controls.setting(params.SLICE_BY)
    return controls.row(
        controls.select_for(by, "slice-by", "Slice by", _by(view, analysis), ways_to_slice(dataset)),
        controls.select_for(actions.call(add), f"add-{len(shown)}", "Add a measure", "", {"": "Choose one"} | others),
        el("div.ss-links", removers),
    )


def _pairs(view: View, analysis: Analysis, table: SliceTable) -> Child:
    chosen = (view[params.SLICE], view[params.SLICE_OF])
    if chosen not in [(row["slice"], row["measure"]) for row in table.rows]:
        return hint("Click a count for its pairs.")
    its = Analysis.of(_scored(view, analysis), view[params.SLICE_OF], analysis.policy, work.RUNNER)
    selection = Selection(by=_by(view, analysis), slice=view[params.SLICE])
    listing = case_browser.listed(view, its, selection, params.OTHER_FILTERS)
    title = heading(f"The errors of {its.title} on “{view[params.SLICE]}”")
    return el("div", title, case_browser.browser(view, listing, params.OTHER_FILTERS), id="slice")


def render(view: View, analysis: Analysis) -> None:
    def to_pairs(name: str, measure: str) -> Target:
        cleared = dict.fromkeys((*params.OTHER_FILTERS, params.PAIR))
        return view.link({**cleared, params.SLICE: name, params.SLICE_OF: measure})

    show.block("change", _controls(view, analysis))
    table = table_for(view, analysis)
    show.block("cases", notice(table.summary, "answer"), cases.slices(table, to_pairs), _pairs(view, analysis, table))
    exports.figure(figures.of_slices(table), "slices")
    exports.of_table(case_browser.for_the_visitor(table) if "--notes" in table.command else table, "slices-table")
