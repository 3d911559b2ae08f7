"""Models against slices."""

from sentsim_core.diagnosis.analysis import Analysis
from sentsim_core.diagnosis.by_slice import SliceTable, by_slice
from sentsim_core.diagnosis.selection import Selection
from sentsim_core.diagnosis.slices import ways_to_slice
from sentsim_core.render import cases, figures
from sentsim_core.render.html import Child, Target, card, el, headline, hint
from sentsim_core.ui import params, show, work
from sentsim_core.ui.errors import case_browser, measures
from sentsim_core.ui.view import View
from sentsim_core.ui.widgets import controls, exports, note_editor


def _by(view: View, analysis: Analysis) -> str:
    ways = ways_to_slice(analysis.scored.dataset)
    return next(name for name in (view[params.SLICE_BY], "edit", "overlap") if name in ways)


def table_for(view: View, analysis: Analysis) -> SliceTable:
    return by_slice(
        measures.scored(view, analysis), analysis.policy, _by(view, analysis), note_editor.marks(), work.RUNNER
    )


def _pairs(view: View, analysis: Analysis, table: SliceTable) -> Child:
    chosen = (view[params.SLICE], view[params.SLICE_OF])
    if chosen not in [(row["slice"], row["measure"]) for row in table.rows]:
        return hint("Click a count for its pairs.")
    its = Analysis.of(measures.scored(view, analysis), view[params.SLICE_OF], analysis.policy, work.RUNNER)
    selection = Selection(by=_by(view, analysis), slice=view[params.SLICE])
    listing = case_browser.listed(view, its, selection, params.OTHER_FILTERS)
    title = next(row["slice_title"] for row in table.rows if row["slice"] == view[params.SLICE])
    return el(
        "div",
        case_browser.browser(view, listing, params.OTHER_FILTERS, f"The errors of {its.title} on “{title}”"),
        id="slice",
    )


def render(view: View, analysis: Analysis) -> None:
    def to_pairs(name: str, measure: str) -> Target:
        cleared = dict.fromkeys((*params.OTHER_FILTERS, params.PAIR))
        return view.link({**cleared, params.SLICE: name, params.SLICE_OF: measure})

    ways, by = ways_to_slice(analysis.scored.dataset), controls.setting(params.SLICE_BY)
    show.block(
        "change",
        controls.row(
            controls.select_for(by, "slice-by", "Slice by", _by(view, analysis), ways), measures.picker(view, analysis)
        ),
    )
    table = table_for(view, analysis)
    show.block("cases", headline(table.summary), card(cases.slices(table, to_pairs)), _pairs(view, analysis, table))
    with show.card("slices"):
        exports.figure(figures.of_slices(table), "slices")
    exports.of_table(case_browser.for_the_visitor(table) if "--notes" in table.command else table, "slices-table")
