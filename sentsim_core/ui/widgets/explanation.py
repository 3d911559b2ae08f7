"""How one measure's score came about."""

import streamlit as st

from sentsim_core import arithmetic
from sentsim_core.evaluation.metrics import is_similar
from sentsim_core.evidence import Note, Terms
from sentsim_core.measures.definition import Measure
from sentsim_core.scoring.comparison import Comparison
from sentsim_core.ui import settings_panel, show
from sentsim_core.ui.draw import evidence, sentences
from sentsim_core.ui.draw.html import el
from sentsim_core.ui.draw.scoreboard import verdict


def formula(terms: Terms, score: float) -> None:
    """The formula with its symbols, then with this pair's numbers, then its value."""
    values = {term.symbol: term.value for term in terms.terms}
    try:
        steps = [arithmetic.latex(terms.formula), arithmetic.latex(terms.formula, values), arithmetic.number(score)]
    except ValueError:
        show.html(el("p", f"{terms.formula} = {arithmetic.filled(terms.formula, values)}"))
    else:
        # The braces let a line break only at an equals sign.
        st.latex(" = ".join(f"{{{step}}}" for step in dict.fromkeys(steps)))


def render(comparison: Comparison, measure: Measure, threshold: float, *, picture_first: bool = False) -> None:
    if measure.id in comparison.failures:
        show.notice(comparison.failures[measure.id], "warning")
        return
    result, pair = comparison.results[measure.id], comparison.pair
    similar = bool(is_similar(result.score, threshold))
    against = f"{'above' if similar else 'not above'} the threshold of {threshold:g}"
    show.html(
        el("div.ss-title", f"{measure.title}: {result.score:.3f}", verdict(similar), el("span.ss-muted", against)),
        el("div", measure.summary),
    )
    calculation = next((item for item in result.evidence if isinstance(item, Terms) and item.formula), None)
    rest = [item for item in result.evidence if item is not calculation]
    if picture_first and (picture := next(filter(evidence.is_picture, rest), None)):
        rest.remove(picture)
        show.linked("picture", evidence.draw(picture, pair, settings_panel.word_link))
    if calculation and calculation.terms:
        formula(calculation, result.score)
    show.linked(
        "evidence",
        evidence.glossary(calculation) if calculation else None,
        [evidence.draw(item, pair) for item in rest if isinstance(item, Note)],
        sentences.tagged(pair, measure.reads) if measure.reads in ("content", "all") else None,
        [evidence.draw(item, pair, settings_panel.word_link) for item in rest if not isinstance(item, Note)],
        el("div.ss-muted", el("code", measure.id), f" = {measure.formula}. {measure.citation}."),
    )
