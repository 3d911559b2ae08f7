"""All the measures: on one data set, on every data set, and against each other."""

from dataclasses import replace
from functools import partial

from sentsim_core.datasets.dataset import Dataset
from sentsim_core.evaluation import overview, reports
from sentsim_core.evaluation.verdicts import judge
from sentsim_core.measures.definition import Measure
from sentsim_core.measures.registry import ALWAYS_SIMILAR, CLASSICAL
from sentsim_core.render import figures, glossary
from sentsim_core.render.html import Html, card, el, heading, headline, hint
from sentsim_core.render.tables import results
from sentsim_core.scoring.run import Run
from sentsim_core.scoring.runner import is_scored
from sentsim_core.ui import data, params, show, work
from sentsim_core.ui.view import View
from sentsim_core.ui.widgets import controls, exports, pickers, threshold

SCORED_UNASKED = 1000
"""A larger data set waits for a click, as do the slower measures."""


def metric_picker(view: View) -> Html:
    return controls.select(view, params.METRIC, "Metric", overview.SHOWN_METRICS)


def on_one_data_set(view: View, scored: Run) -> None:
    report = reports.report(scored, threshold.policy(view), work.RUNNER)
    sort_by = view[params.SORT_BY]
    report = report.in_order_of(sort_by if sort_by in report.ranked().headings else report.objective)
    show.html(headline(report.finding), el("p", glossary.explained(report.summary)))
    if report[ALWAYS_SIMILAR][report.objective] is not None:
        with show.card("intervals"):
            exports.figure(figures.of_report(report), "intervals")
    table = results(report.ranked(), sort=lambda column: view.link({params.SORT_BY: column}), sorted_by=report.order)
    title = heading(report.title, "click a heading to sort, or point at it for its meaning")
    show.block("metrics", card(title, table, hint(data.about(scored.dataset))))
    exports.of_table(report, "metrics")


def _wanted(view: View) -> tuple[list[Dataset], list[Measure]]:
    """The labelled data sets and the measures to show. It offers to score those that are left out."""
    present = [data.load(name) for name in data.titles() if ":" not in name and data.is_present(name)]
    datasets = sorted((dataset for dataset in present if dataset.is_labelled), key=len)
    settings, measures = params.settings(view), pickers.measures(view)
    if view[params.ALL_DATA_SETS] or all(is_scored(one, settings, measures) for one in datasets):
        return datasets, measures
    label = f"Score all {len(measures)} measures on all {len(datasets)} data sets ({sum(map(len, datasets)):,} pairs)"
    with show.background():
        show.block(
            "score_all", controls.sentence(controls.button(label, view.link({params.ALL_DATA_SETS: True}).act, "small"))
        )
    quick = [one for one in measures if one in CLASSICAL]
    return [one for one in datasets if len(one) <= SCORED_UNASKED or is_scored(one, settings, quick)], quick


def across_data_sets(view: View) -> None:
    policy, metric = replace(view[params.THRESHOLD], objective=view[params.OBJECTIVE]), view[params.METRIC]
    datasets, measures = _wanted(view)

    def judged(dataset: Dataset) -> Run:
        scored = work.RUNNER.run(dataset, params.settings(view), measures)
        judge(scored, policy, work.RUNNER)  # Tuning may have to wait for the training split.
        return scored

    runs = work.ready("sets", [partial(judged, dataset) for dataset in datasets])
    if not runs:
        return
    table = overview.across(runs, policy, metric, work.RUNNER)
    fair = table.frame[~table.frame["trained_on_this"]].dropna(subset=metric)
    winners = fair.sort_values(metric, ascending=False, kind="stable").drop_duplicates("data")["title"].unique()
    where = runs[0].dataset.title if len(runs) == 1 else f"all of these {len(runs)} data sets"
    show.html(headline(f"{winners[0] if len(winners) == 1 else 'No measure'} is best on {where}"))
    with show.card("sets"):
        exports.figure(figures.of(table), "data-sets", wide=True)
    exports.of_table(table, "data-sets-table")


def agreement(view: View, scored: Run) -> None:
    table = overview.agreement(scored)
    chart = figures.of(table)
    points = chart.data["points"]
    distinct = points[points["row"] < points["column"]].dropna().sort_values("value")
    if len(distinct):
        least, most = (
            f"{one['row']} and {one['column']} ({one['value']:.2f})" for _, one in distinct.iloc[[0, -1]].iterrows()
        )
        show.html(headline(f"{most} agree most"), el("p", f"{least} agree least."))
    with show.card("agreement"):
        exports.figure(chart, "agreement", wide=True)
    exports.of_table(table, "agreement-table")
