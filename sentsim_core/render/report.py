"""An error analysis as one HTML file that needs nothing else."""

import base64
from collections.abc import Mapping

from sentsim_core.diagnosis.analysis import Analysis
from sentsim_core.diagnosis.by_slice import SliceTable
from sentsim_core.diagnosis.cause_table import CauseTable, cause_table, column_of
from sentsim_core.diagnosis.selection import Listing
from sentsim_core.evaluation import overview
from sentsim_core.render import cases, charts, figures, tables
from sentsim_core.render.document import document
from sentsim_core.render.html import Child, Html, el, heading, hint, join, notice
from sentsim_core.stats.metrics import CELLS
from sentsim_core.storage.notes import Mark
from sentsim_core.version import __version__


def _picture(chart: charts.Chart) -> Html:
    source = base64.b64encode(chart.to_svg().encode()).decode()
    return el("img", src=f"data:image/svg+xml;base64,{source}", alt=chart.title)


def _method(analysis: Analysis, causes: CauseTable) -> Html:
    scored, measure = analysis.scored, analysis.definition
    thresholds = analysis.policy.only([measure.id]).describe(scored.dataset)
    text = (
        f"SentSim {__version__} scored the {len(scored.rows):,} labelled pairs of {scored.dataset.title} with "
        f"{measure.title} ({measure.citation or 'your own scores'}). {thresholds} "
        "Each pair was given one main cause by exact rules and an entailment model, which can be wrong. Shares have "
        "Wilson's 95% intervals, over the distinct pairs. Changes were tested with McNemar's exact test, "
        "on the pairs that they were tried on."
    )
    return join(el("p", text), el("p", el("code", causes.signature)), el("p", el("code", causes.command)))


def _example(analysis: Analysis, case: int, marks: Mapping[str, Mark]) -> Html:
    scored, mark = analysis.scored.only(analysis.measure), analysis.mark(case, marks)
    dataset, row = scored.dataset, int(analysis.scored.rows[case])
    return el(
        "article.ss-card",
        heading(
            f"{dataset.name_of(row)}: score {analysis.scores[case]:.3f}",
            f"among the {CELLS[analysis.kind(case)]}; gold: {dataset.gold(analysis.example(case))}",
        ),
        cases.case(scored.compare(row), analysis.measure),
        el("div.ss-links", [el("span.ss-label", tag) for tag in mark.tags]),
        notice(mark.note) if mark.note else None,
    )


def _causes(table: CauseTable) -> Child:
    has_pairs = any(row[column_of(table.wrong)] for row in table.rows)
    shown = [_picture(figures.of_causes(table)), cases.causes(table)] if has_pairs else el("p", "There are none.")
    return [el("h2", table.title), shown, map(hint, table.notes[1:])]


def report(listing: Listing, count: int, sliced: SliceTable, tried: Mapping[str, Listing]) -> str:
    """Its examples are every pair with a tag or a note, and the first `count` of the listing.

    `tried` has the changes that the user tried, by their headings.
    """
    analysis, marks = listing.analysis, listing.marks or {}
    noted = [case for case in range(len(analysis.scores)) if analysis.mark(case, marks).is_noted]
    scored, verdicts, dataset = analysis.scored, analysis.verdicts, analysis.scored.dataset
    causes = [cause_table([analysis], wrong, listing.marks) for wrong in ("fp", "fn")]
    title = f"Errors of {analysis.title} on {dataset.title}"
    return document(
        title,
        el("h1", title),
        [notice(text, "warning") for text in (*analysis.flattery, *dataset.warnings)],
        el("p", f"{analysis.title} {verdicts.rule(analysis.definition)}."),
        tables.matrix(verdicts.counts, dataset.positive, dataset.negative, lambda kind: None),
        _picture(charts.distribution(overview.distribution(scored, analysis.measure), verdicts.threshold)),
        map(_causes, causes),
        el("h2", sliced.title),
        [el("p", sliced.summary), _picture(figures.of_slices(sliced)), cases.slices(sliced), map(hint, sliced.notes)],
        [
            [el("h2", name), el("p", one.change.summary()), el("p", el("code", one.command))]
            for name, one in tried.items()
            if one.change
        ],
        el("h2", "Your notes, and examples"),
        [_example(analysis, case, marks) for case in dict.fromkeys(noted + listing.cases[:count])],
        el("h2", "Method"),
        _method(analysis, causes[0]),
    )
