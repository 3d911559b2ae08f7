"""Results as a notebook shows them: the app's pictures, each with its own styles."""

from sentsim_core.diagnosis.cause_table import CauseTable
from sentsim_core.differences.result import Diff
from sentsim_core.evaluation.reports import Report
from sentsim_core.render import cases
from sentsim_core.render.html import Child, details, el, hint, notice, stylesheet
from sentsim_core.render.sharing import Shared
from sentsim_core.render.tables import results
from sentsim_core.render.working import working
from sentsim_core.scoring.comparison import Comparison, MeasureResult
from sentsim_core.storage.surrogates import encodable
from sentsim_core.tables.exports import Table


def _card(*children: Child) -> str:
    """Its classes keep MathJax from reading two dollar signs in a sentence as a formula."""
    style = el("style", stylesheet("notebook.css"))
    return encodable(el("div.ss.ss-notebook.tex2jax_ignore.mathjax_ignore", style, *children))


def diff(verdict: Diff) -> str:
    return _card(Shared(verdict.texts, verdict).overview())


def result(scored: MeasureResult) -> str:
    return _card(working(scored, scored.measure.threshold))


def comparison(compared: Comparison) -> str:
    about = hint("The tick is the threshold. Each measure's working is in .results, under its id.")
    return _card(Shared.of(compared).overview(), about)


def table(shown: Table) -> str:
    return _card(el("h2.ss-title", shown.title), results(shown), map(hint, shown.remarks))


def report(table: Report) -> str:
    ranked = table.ranked()
    return _card(
        el("h2.ss-title", table.title),
        notice(table.summary, "answer"),
        results(ranked),
        map(hint, ranked.notes),
        details("Signature", el("code", table.signature)),
    )


def causes(table: CauseTable) -> str:
    shown = table.rates
    picture = None if shown.findings[1:] else el("div.ss-rates", cases.rates(shown))
    return _card(picture, results(shown), map(hint, shown.remarks))
