"""Where the visitor's own model goes wrong."""

from sentsim_core.datasets.pair_file import OWN
from sentsim_core.diagnosis.analysis import Analysis
from sentsim_core.diagnosis.cause_table import cause_table
from sentsim_core.render import cases
from sentsim_core.render.distribution import distribution
from sentsim_core.render.html import Child, Target, card, el, heading, headline, hint, text_link
from sentsim_core.ui import models, params, show, work
from sentsim_core.ui.view import View
from sentsim_core.ui.widgets import note_editor, threshold
from sentsim_core.workspace.decision import Decision


def render(view: View, decision: Decision, above: Child) -> None:
    dataset = decision.scored.dataset
    if not dataset.own_columns:
        about = "Name it below. If the file has none, Errors can show where one of our measures goes wrong."
        show.block("audit", headline("Which column has your model's scores?"), el("p", about))
        return
    if not len(decision.scored.rows):
        show.block("audit", headline("Label a few pairs to see where it goes wrong"), above)
        return
    name = decision.measure.id if decision.measure.is_a_column else next(iter(dataset.own_columns))
    analysis = Analysis.of(decision.scored.only(name), name, threshold.on_the_file(view, decision), work.RUNNER)
    counts = analysis.verdicts.counts

    def to_errors(cell: str, cause: str | None = None) -> Target:
        cleared = dict.fromkeys((params.ERRORS_TAB, params.PAIR, *params.FILTERS))
        chosen = {params.DATA: OWN, params.MEASURE: name, params.KIND: cell, params.FILTERS[2]: cause}
        return view.link({**cleared, **chosen}, "errors")

    wrong = el("span.wrong", f"{counts.fp:,} of the {counts.fp + counts.tn:,} pairs")
    act = threshold.moving(view, params.ACCEPT_ABOVE, analysis.definition)
    show.block(
        "audit",
        headline("Your model accepts ", wrong, " that differ"),
        el("div", above, id="above"),
        card(
            heading(f"{name} {analysis.verdicts.rule(analysis.definition)}", "drag the threshold to your system's"),
            distribution(analysis.scored, name, analysis.verdicts, act=act, href=to_errors),
        ),
    )
    with work.shown("causes"):
        if models.can_judge(view) and counts.fp:
            table = cause_table([analysis], "fp", note_editor.marks(), work.RUNNER)
            listed = cases.causes(table, lambda cause, cell: to_errors(cell, cause))
            more = text_link(to_errors("fp"), "Open in Errors", data_derived="")
            show.block("causes", card(heading("What it overlooks"), listed, map(hint, table.notes[1:]), more))
