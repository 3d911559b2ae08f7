"""Every measure's metrics on one data set."""

from sentsim_core.evaluation import reports
from sentsim_core.measures.registry import ALWAYS_SIMILAR
from sentsim_core.render import figures, glossary
from sentsim_core.render.html import card, el, heading, headline, hint
from sentsim_core.render.tables import results
from sentsim_core.scoring.run import Run
from sentsim_core.ui import data, params, show, work
from sentsim_core.ui.view import View
from sentsim_core.ui.widgets import exports, threshold


def render(view: View, scored: Run) -> None:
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
