"""How `request` scores an entry for a text. The encoder has found it, and the verdict's models veto or support it."""

from dataclasses import replace
from typing import NamedTuple

from sentsim_core.differences import verdict
from sentsim_core.differences.entailment import SCREEN
from sentsim_core.differences.relation import LIKELY
from sentsim_core.differences.rules import apply_rules
from sentsim_core.evidence import Result
from sentsim_core.measures.request import REQUEST, are_twins, is_settled, unshared_words, wording
from sentsim_core.pair import Pair

_LEAD_WEIGHT, _MOST_LEAD = 2, 0.2
_CONFIDENT, _PLAUSIBLE = 0.9, 0.5
_SUPPORTED, _DOUBTED_ALONE, _DOUBTED = 0.1, 0.02, 0.2
"""Probabilities of entailment and of contradiction, either way. An answer with one entry is doubted sooner.

All were chosen on HINT3's odd rows, BANKING77's training split and the tuning FAQs.
"""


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


def _score(pair: Pair) -> float:
    (confidence, entries), (text, entry) = Standing(**pair.own_scores), pair.texts
    score = float(1 - 0.5 ** ((max(confidence, 0.1) / _CONFIDENT) ** 2))
    if wording(text) == wording(entry):
        return 1.0
    if is_settled(pair):
        return float(verdict.of_sentences(pair).same)
    if confidence <= _PLAUSIBLE:
        return score
    if _is_ruled_out(pair, is_alone=entries == 1):
        return 0.0
    models, ways = pair.entailment, [(text, entry), (entry, text)]
    is_a_twin = entries == 1 and are_twins(pair)
    needs_support = confidence <= _CONFIDENT or is_a_twin
    answers = models.first.predict(ways)
    if models.second and (needs_support or any(answer.contradiction > SCREEN for answer in answers)):
        answers = models.second.predict(ways)
    contradiction = max(answer.contradiction for answer in answers)
    if contradiction > (_DOUBTED_ALONE if entries == 1 else _DOUBTED) or verdict.language_obstacle(pair):
        return 0.0 if contradiction > LIKELY else score / 2
    entailments = [answer.entailment for answer in answers]
    replaces_a_word = is_a_twin and all(unshared_words(pair))
    if (min(entailments) if replaces_a_word else max(entailments)) > _SUPPORTED:
        return max(score, REQUEST.threshold + score / 100)
    return min(score, REQUEST.threshold) if needs_support else score


def entry(pair: Pair) -> Result:
    return Result(_score(pair))


ENTRY = replace(REQUEST, function=entry, own_score="confidence", warm=None)
"""Its own scores are a `Standing`."""
