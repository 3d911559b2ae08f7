"""Results as a notebook shows them: the app's pictures, each with its own styles."""

from sentsim_core.differences.result import CAUTION, Diff
from sentsim_core.evaluation.reports import Report
from sentsim_core.render import differences, sentences
from sentsim_core.render.html import Child, Html, details, el, hint, notice, stylesheet
from sentsim_core.render.scoreboard import scoreboard
from sentsim_core.render.tables import results
from sentsim_core.render.working import working
from sentsim_core.scoring.comparison import Comparison, MeasureResult
from sentsim_core.storage.surrogates import encodable
from sentsim_core.tables.exports import Table

_SHEETS = ("style.css", "notebook.css")


def _card(*children: Child) -> str:
    """Its classes keep MathJax from reading two dollar signs in a sentence as a formula."""
    style = map(stylesheet, _SHEETS)
    return encodable(el("div.ss.ss-notebook.tex2jax_ignore.mathjax_ignore", el("style", style), *children))


def _verdict(found: Diff) -> Html:
    return el("section.ss-answer", differences.headline(found), differences.linked(found), hint(CAUTION))


def diff(found: Diff) -> str:
    return _card([notice(text, "warning") for text in found.warnings], _verdict(found))


def result(one: MeasureResult) -> str:
    return _card(working(one, one.measure.threshold))


def comparison(compared: Comparison) -> str:
    problems = [*compared.warnings, *dict.fromkeys(compared.failures.values())]
    thresholds = {measure.id: measure.threshold for measure in compared.measures}
    pair = sentences.two_lines(compared.pair, lambda side, sentence: el("span.ss-text", sentence.text))
    return _card(
        [notice(text, "warning") for text in problems],
        _verdict(compared.diff()) if "meaning" in compared.results else pair,
        scoreboard(compared.measures, compared.scores, thresholds, lambda measure: None),
        hint("The tick is the threshold. Each measure's working is in .results, under its id."),
    )


def table(shown: Table) -> str:
    return _card(el("div.ss-title", shown.title), results(shown), map(hint, shown.remarks))


def report(table: Report) -> str:
    ranked = table.ranked()
    return _card(
        el("div.ss-title", table.title),
        notice(table.summary, "answer"),
        results(ranked),
        map(hint, ranked.notes),
        details("Signature", el("code", table.signature)),
    )
