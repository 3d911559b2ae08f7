"""Benchmarks: how well each measure does on whole data sets, and beside the papers."""

from sentsim_core.render.html import Child, hint
from sentsim_core.scoring.run import require_labels
from sentsim_core.ui import params, show
from sentsim_core.ui.benchmarks import all_measures, one_measure, papers
from sentsim_core.ui.view import View
from sentsim_core.ui.widgets import controls, pickers, threshold

TABS = {
    "table": "All measures",
    "measure": "One measure",
    "sets": "All data sets",
    "agreement": "Agreement",
    "2008": "The 2008 paper",
    "2009": "The 2009 paper",
}
_OF_THE_REST = {"sets": all_measures.across_data_sets, "2008": papers.of_2008, "2009": papers.of_2009}


def _controls(view: View, tab: str) -> Child:
    if tab in ("2008", "2009"):
        return hint(
            "Always under the paper preset. Where the papers leave details open, our readings were chosen on "
            "these same test sets."
        )
    options = threshold.options(view, has_an_objective=tab == "table")
    if tab == "sets":
        return controls.sentence("Every measure's", all_measures.metric_picker(view), "on every data set", options)
    if tab == "measure":
        return controls.sentence("How does", pickers.measure(view), "do on", pickers.data_set(view), "?", options)
    if tab == "agreement":
        return controls.sentence("Which measures rank the pairs of", pickers.data_set(view), "alike?")
    return controls.sentence("Which measure does best on", pickers.data_set(view), "?", options)


def render(view: View) -> None:
    tab = controls.chosen_tab(view, params.BENCHMARKS_TAB, TABS)
    show.block("benchmarks", controls.tabs(view, params.BENCHMARKS_TAB, TABS), _controls(view, tab))
    if tab in _OF_THE_REST:
        _OF_THE_REST[tab](view)
    elif dataset := pickers.load_or_offer(view[params.DATA]):
        require_labels(dataset)
        if tab == "measure":
            one_measure.render(view, pickers.scored_by_one(view, dataset))
        elif tab == "table":
            all_measures.on_one_data_set(view, pickers.scored(view, dataset, judged=True))
        else:
            all_measures.agreement(view, pickers.scored(view, dataset))


if __name__ == "__main__":
    from pages import main

    main()
