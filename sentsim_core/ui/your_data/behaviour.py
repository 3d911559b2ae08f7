"""The round trip of a behavioural test: edited pairs go out, and come back with a model's scores."""

import io

from sentsim_core.datasets.dataset import Dataset
from sentsim_core.datasets.pair_file import OWN
from sentsim_core.edits import behaviour
from sentsim_core.render.html import Html, el, hint, notice, text_link
from sentsim_core.tables.writing import write_csv
from sentsim_core.ui import params, show, work
from sentsim_core.ui.view import View
from sentsim_core.ui.widgets import controls, exports
from sentsim_core.workspace.decision import Decision


def way_back(view: View, decision: Decision) -> Html | None:
    """For a file of edited pairs, the link to its failure rates: those of the visitor's model, if it has scores."""
    dataset, in_use = decision.scored.dataset, decision.measure
    if "edit" not in dataset.other_columns or not dataset.is_labelled:
        return None
    is_chosen = in_use.own_score or decision.choices.measure
    measure = in_use.id if is_chosen else next(iter(dataset.own_columns), in_use.id)
    shown = {params.DATA: OWN, params.MEASURE: measure, params.ERRORS_TAB: "slices", params.SLICE_BY: "edit"}
    return el(
        "div.ss-links", text_link(view.link(shown, "errors"), "See the failure rate of each edit", data_derived="")
    )


def render(view: View, dataset: Dataset) -> None:
    about = "It negates your sentences, changes their numbers and so on, for your own model to score."
    switch = controls.switch(view, params.EDITED, "Make a blind-spot test for my model")
    show.block("edited", controls.row(switch, hint(about)))
    if not view[params.EDITED]:
        return
    with work.shown("editing"):
        texts = [text for pair in dataset for text in pair]
        edited = work.result("Editing", (dataset.digest, "edits"), "", lambda its: behaviour.draw(texts, its.progress))
        write_csv(out := io.BytesIO(), edited.rows())
        show.html(notice(edited.summary), hint(behaviour.NEXT_STEP))
        exports.button("Download the edited pairs", out.getvalue, "edited.csv")
