"""How one measure's score came about."""

from functools import partial
from typing import Any

from sentsim_core.edits.leaving_out import leave_out
from sentsim_core.evidence import Note, Terms
from sentsim_core.measures.definition import Measure
from sentsim_core.scoring.comparison import Comparison
from sentsim_core.settings import WORD_METHODS
from sentsim_core.ui import params, show
from sentsim_core.ui.draw import evidence, formula, sentences
from sentsim_core.ui.draw.html import Html, Target, el, join, notice
from sentsim_core.ui.draw.scoreboard import verdict
from sentsim_core.ui.view import Param, View

_QUICK_CHARACTERS = 300


def _to_words(view: View, word: str, other: str, pos: str, method: str) -> Target | None:
    if method not in WORD_METHODS:
        return None
    changes: dict[Param[Any], object] = {params.FIRST_WORD: word, params.SECOND_WORD: other, params.BY_METHOD: method}
    return view.link(changes | {params.POS: "".join(dict.fromkeys(pos))}, "words")


def word_link(view: View) -> evidence.WordLink:
    """Leads from a word match to its explanation on Words."""
    return partial(_to_words, view)


def word_by_word(comparison: Comparison, measure: Measure) -> Html:
    """Only long work shows a bar, since each of Streamlit's elements costs time."""
    pair = comparison.pair
    if "extra" not in measure.needs and sum(map(len, pair.texts)) < _QUICK_CHARACTERS:
        return sentences.carried(pair, leave_out(pair, measure))
    with show.progress(measure.title) as progress:
        return sentences.carried(pair, leave_out(pair, measure, progress))


def of(view: View, comparison: Comparison, measure: Measure, threshold: float, *, picture_first: bool = False) -> Html:
    if measure.id in comparison.failures:
        return notice(comparison.failures[measure.id], "warning")
    result, pair = comparison.results[measure.id], comparison.pair
    similar = bool(measure.scale.is_similar(result.score, threshold))
    against = f"{'' if similar else 'not '}{measure.scale.past} the threshold of {threshold:g}"
    calculation = next((item for item in result.evidence if isinstance(item, Terms) and item.formula), None)
    rest = [item for item in result.evidence if item is not calculation]
    picture = next(filter(evidence.is_picture, rest), None) if picture_first else None
    if picture:
        rest.remove(picture)
    return join(
        el("div.ss-title", f"{measure.title}: {result.score:.3f}", verdict(similar), el("span.ss-muted", against)),
        el("div", measure.summary),
        evidence.draw(picture, pair, word_link(view)) if picture else None,
        [formula.worked(calculation, result.score), evidence.glossary(calculation)] if calculation else None,
        evidence.among_others(result.score, measure.typical) if measure.typical else None,
        [evidence.draw(item, pair) for item in rest if isinstance(item, Note)],
        word_by_word(comparison, measure) if measure.is_opaque else None,
        sentences.tagged(pair, measure.reads) if measure.reads in ("content", "all") else None,
        [evidence.draw(item, pair, word_link(view)) for item in rest if not isinstance(item, Note)],
        el("div.ss-muted", el("code", measure.id), f" = {measure.formula}. {measure.citation}."),
    )
