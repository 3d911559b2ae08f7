"""How `request` scores an entry for a text. The encoder has found it, and the verdict's models veto or support it."""

from dataclasses import replace
from typing import NamedTuple

from sentsim_core.differences import verdict
from sentsim_core.differences.entailment import SCREEN, Question
from sentsim_core.differences.relation import LIKELY
from sentsim_core.differences.rules import apply_rules
from sentsim_core.evidence import Result
from sentsim_core.measures.request import REQUEST, are_twins, has_one_wording, is_settled, unshared_words
from sentsim_core.models.protocol import Probabilities
from sentsim_core.pair import Pair

_LEAD_WEIGHT, _MOST_LEAD = 2, 0.2
_CONFIDENT = 0.9
_FEW_ENTRIES = 5
"""So few do not show which words may vary. With many more, doubting twins stops more right answers than wrong ones."""


class _Bars(NamedTuple):
    """All were chosen on HINT3's odd rows, BANKING77's training split and the tuning FAQs."""

    plausible: float
    """The confidence that is worth a question to the model."""
    supported: float
    """The probability that the text implies the entry."""
    doubted: float
    """The probability that the text contradicts the entry."""


_USUAL = _Bars(plausible=0.7, supported=0.1, doubted=0.2)
_ALONE = _Bars(plausible=0.4, supported=0.03, doubted=0.01)
"""For an answer with one entry. The encoder knows less of it, so the model has more of a say."""


class Standing(NamedTuple):
    """What the encoder found of an entry's answer."""

    confidence: float
    entries: float
    """How many the answer has."""


def standing(likeness: float, rivals_likeness: float, entries: int) -> Standing:
    return Standing(likeness + _LEAD_WEIGHT * min(likeness - rivals_likeness, _MOST_LEAD), entries)


def _is_ruled_out(pair: Pair, *, is_alone: bool) -> bool:
    """Whether the exact layer finds a conflict. Another name is one only if the answer has a single entry."""
    return any(
        conflict.kind == "roles"
        or conflict.is_measured
        or (is_alone and conflict.kind == "name" and all(conflict.sides))
        for conflict in apply_rules(pair).conflicts
    )


def _ask(pair: Pair, way: Question, *, needs_support: bool) -> Probabilities:
    """The second model's answer, unless only a contradiction matters and the first sees none."""
    models = pair.entailment
    (answer,) = models.first.predict([way])
    if models.second and (needs_support or answer.contradiction > SCREEN):
        (answer,) = models.second.predict([way])
    return answer


def _by_the_models(pair: Pair, score: float, bars: _Bars, entries: float) -> float:
    """The encoder's score, vetoed or supported. The way back is asked only about an entry that would be accepted."""
    text, entry = pair.texts
    is_a_twin = entries <= _FEW_ENTRIES and are_twins(pair)
    needs_support = score <= REQUEST.threshold or is_a_twin
    forth = _ask(pair, (text, entry), needs_support=needs_support)
    if forth.contradiction > bars.doubted or verdict.language_obstacle(pair):
        return 0.0 if forth.contradiction > LIKELY else score / 2
    if needs_support and forth.entailment <= (_USUAL if is_a_twin else bars).supported:
        return min(score, REQUEST.threshold)
    replaces_a_word = is_a_twin and all(unshared_words(pair))
    back = _ask(pair, (entry, text), needs_support=replaces_a_word)
    if back.contradiction > _USUAL.doubted:
        return 0.0 if back.contradiction > LIKELY else score / 2
    if replaces_a_word and back.entailment <= _USUAL.supported:
        return min(score, REQUEST.threshold)
    return max(score, REQUEST.threshold + score / 100)


def _score(pair: Pair) -> float:
    confidence, entries = Standing(**pair.own_scores)
    bars = _ALONE if entries == 1 else _USUAL
    score = float(1 - 0.5 ** ((max(confidence, 0.1) / _CONFIDENT) ** 2))
    if has_one_wording(pair):
        return 1.0
    if is_settled(pair):
        return float(verdict.of_sentences(pair).same)
    if confidence <= bars.plausible:
        return score
    return 0.0 if _is_ruled_out(pair, is_alone=entries == 1) else _by_the_models(pair, score, bars, entries)


def entry(pair: Pair) -> Result:
    return Result(_score(pair))


ENTRY = replace(REQUEST, function=entry, own_score="confidence", warm=None)
"""Its own scores are a `Standing`."""
