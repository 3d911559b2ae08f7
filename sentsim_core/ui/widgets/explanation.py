"""How one measure's score came about."""

from functools import partial
from typing import Any

from sentsim_core.edits.leave_one_out import leave_out
from sentsim_core.measures.definition import Measure
from sentsim_core.pair import Pair
from sentsim_core.render import evidence, sentences
from sentsim_core.render.html import Child, Html, Target, notice
from sentsim_core.render.working import working
from sentsim_core.scoring.comparison import Comparison
from sentsim_core.settings import WORD_METHODS
from sentsim_core.ui import params, show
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


def is_quick(pair: Pair, measure: Measure) -> bool:
    return not measure.is_slow and sum(map(len, pair.texts)) < _QUICK_CHARACTERS


def word_by_word(comparison: Comparison, measure: Measure) -> Html:
    """What each word does to the score. Only long work shows a bar, since each element costs time."""
    pair = comparison.pair
    if is_quick(pair, measure):
        return sentences.carried(pair, leave_out(pair, measure))
    with show.background(), show.progress(measure.title) as progress:
        return sentences.carried(pair, leave_out(pair, measure, progress))


def of(
    view: View,
    comparison: Comparison,
    measure: Measure,
    threshold: float,
    remark: Child = None,
    *,
    picture_first: bool = False,
) -> Html:
    if measure.id in comparison.failures:
        return notice(comparison.failures[measure.id], "warning")
    by_word = word_by_word(comparison, measure) if measure.is_opaque else None
    return working(
        comparison.results[measure.id], threshold, word_link(view), by_word, picture_first=picture_first, remark=remark
    )
