"""Where the visitor's own model goes wrong."""

import streamlit as st

from sentsim_core.datasets.pair_file import OWN
from sentsim_core.diagnosis.analysis import Analysis
from sentsim_core.render.html import Child, Target, el, headline, hint, text_link
from sentsim_core.ui import params, show, work
from sentsim_core.ui.errors import causes
from sentsim_core.ui.view import View
from sentsim_core.ui.widgets import threshold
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

    def to_errors(cell: str, cause: str | None = None) -> Target:
        chosen = {params.DATA: OWN, params.MEASURE: name, params.KIND: cell, causes.CAUSE: cause}
        return view.link({**params.UNFILTERED, **chosen}, "errors")

    with st.container():
        causes.overview(view, analysis, "fp", causes.Place(to_errors, params.ACCEPT_ABOVE))
    onward = text_link(to_errors("fp"), "Open in Errors", data_derived="")
    show.block(
        "audit",
        el("div.ss-links", onward, hint("for the pairs, what each difference costs, and a report.")),
        el("div", above, id="above"),
    )
