"""How `request` scores an entry for a text. The encoder has found it, and the verdict's models veto or support it."""

from dataclasses import replace

from sentsim_core.differences import verdict
from sentsim_core.differences.entailment import SCREEN
from sentsim_core.differences.relation import LIKELY
from sentsim_core.differences.rules import apply_rules
from sentsim_core.evidence import Result
from sentsim_core.lists.candidates import COSINE
from sentsim_core.measures.request import REQUEST, is_settled, wording
from sentsim_core.pair import Pair

_LEAD_WEIGHT, _MOST_LEAD = 2, 0.2
_CONFIDENT, _PLAUSIBLE = 0.9, 0.5
_SUPPORTED, _DOUBTED = 0.1, 0.02
"""Probabilities of entailment and of contradiction, either way.

All were chosen on HINT3's odd rows, BANKING77's training split and the tuning FAQs.
"""


def confidence(likeness: float, rivals_likeness: float) -> float:
    return likeness + _LEAD_WEIGHT * min(likeness - rivals_likeness, _MOST_LEAD)


def _score(pair: Pair) -> float:
    given, (text, entry) = max(pair.own_scores[COSINE], 0.1), pair.texts
    score = float(1 - 0.5 ** ((given / _CONFIDENT) ** 2))
    if wording(text) == wording(entry):
        return 1.0
    if is_settled(pair):
        return float(verdict.of_sentences(pair).same)
    if given <= _PLAUSIBLE:
        return score
    if any(conflict.kind == "roles" or conflict.is_measured for conflict in apply_rules(pair).conflicts):
        return 0.0
    models, ways = pair.entailment, [(text, entry), (entry, text)]
    answers = models.first.predict(ways)
    if models.second and (given <= _CONFIDENT or any(answer.contradiction > SCREEN for answer in answers)):
        answers = models.second.predict(ways)
    contradiction = max(answer.contradiction for answer in answers)
    if contradiction > _DOUBTED or verdict.language_obstacle(pair):
        return 0.0 if contradiction > LIKELY else score / 2
    is_supported = max(answer.entailment for answer in answers) > _SUPPORTED
    return max(score, REQUEST.threshold + score / 100) if is_supported else score


def entry(pair: Pair) -> Result:
    return Result(_score(pair))


ENTRY = replace(REQUEST, function=entry, own_score=COSINE, warm=None)
"""Its own score is the confidence."""
