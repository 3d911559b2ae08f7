"""Every measure's metrics on one data set."""

from sentsim_core.evaluation import reports
from sentsim_core.measures.registry import ALWAYS_SIMILAR
from sentsim_core.render import charts
from sentsim_core.render.html import heading, hint, notice
from sentsim_core.render.tables import results
from sentsim_core.scoring.run import Run
from sentsim_core.stats.metrics import METRICS
from sentsim_core.ui import data, params, show, work
from sentsim_core.ui.view import View
from sentsim_core.ui.widgets import exports, threshold


def render(view: View, scored: Run) -> None:
    report = reports.report(scored, threshold.policy(view), work.RUNNER)
    goal, ranked = report.objective, report.ranked()
    show.html(notice(report.summary, "answer"), hint(data.about(scored.dataset)))
    if (baseline := report[ALWAYS_SIMILAR][goal]) is not None:
        measures = ranked.frame[ranked.frame["measure"] != ALWAYS_SIMILAR]
        points = measures[["title", goal, f"{goal}_low", f"{goal}_high"]].set_axis(
            ["title", "value", "low", "high"], axis=1
        )
        exports.figure(charts.intervals(points, baseline, METRICS[goal]), "intervals")
    if view[params.SORT_BY] in ranked.headings:
        ranked = ranked.sorted_by(view[params.SORT_BY])
    show.block(
        "metrics",
        heading(report.title, "click a heading to sort, or point at it for its meaning"),
        results(ranked, sort=lambda column: view.link({params.SORT_BY: column})),
    )
    exports.of_table(report, "metrics")
