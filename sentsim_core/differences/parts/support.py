"""Whether a text implies a claim: the claim is tried against more and more of the text's nearest sentences."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sentsim_core.differences.entailment import as_the_model_reads, implications
from sentsim_core.differences.exact.reader import readings
from sentsim_core.differences.parts.claims import Claim
from sentsim_core.differences.profiles import log_odds
from sentsim_core.differences.rules import apply_rules
from sentsim_core.pair import Pair
from sentsim_core.text.tagger import split_words

_DOUBTFUL, _SURE = 0.3, 0.9
"""The model's probabilities mostly lie near 0 or near 1."""
_NEAR_COSINE = 0.4
_SPREAD = 6
_MOST_NEAREST = 3
_SHORT_TEXT = 600
_LEAST_COSINE = 0.1
_SHORT_ANSWER = 5


class Support(NamedTuple):
    is_implied: bool
    likeness: float
    """From 0 to 1. It ranks the claims on either side of the line."""

    @property
    def score(self) -> float:
        """Above 0.5 exactly if the claim is implied."""
        return (self.is_implied + min(max(self.likeness, 1e-6), 1)) / 2


FULL = Support(True, 1.0)


class Question(NamedTuple):
    claim: Claim
    others: Sequence[Claim]
    """The other text."""
    cosines: NDArray[np.float32]
    """Of the claim with each of those."""

    @property
    def implied_above(self) -> float:
        """A doubtful probability counts only for a claim that has a near sentence, where it is mostly a rewording.

        The model half believes that any instruction implies a ban on something else: "Do not drive".
        """
        return _DOUBTFUL if self.cosines.max() > _NEAR_COSINE else _SURE

    def premises(self) -> list[str]:
        """The nearest sentence, then the nearest two and three in their order, and then the text if it is short."""
        nearest = np.argsort(-self.cosines, kind="stable")
        chosen = [sorted(nearest[:count]) for count in range(1, _MOST_NEAREST + 1)]
        if sum(len(one.text) for one in self.others) <= _SHORT_TEXT:
            chosen.append(sorted(nearest))
        premises = (" ".join(self.others[at].text for at in places) for places in chosen)
        return list(dict.fromkeys(premises)) if self.cosines.max() > _LEAST_COSINE or not self.others[1:] else []


def _bigrams(text: str) -> set[tuple[str, str]]:
    return set(pairwise(["", *split_words(text)]))


def shared_bigrams(claim: str, others: Sequence[str]) -> float:
    """The share of the claim's pairs of neighbouring words that the other sentences have."""
    own = _bigrams(claim)
    return len(own & set().union(*map(_bigrams, others))) / max(1, len(own))


def likeness(entailment: float, claim: str, nearest: Sequence[str]) -> float:
    """The model's probabilities crowd near 0 and 1, so they are spread out before the shared words are added."""
    spread = 0.5 + math.tanh(log_odds(entailment) / _SPREAD) / 2
    return (spread + shared_bigrams(claim, nearest)) / 2


def is_implied(pair: Pair, by_the_model: bool) -> bool:
    """Whether A implies B. The model cannot judge a short answer, such as a name or a number: A must give that."""
    if len(pair.texts[1].split()) > _SHORT_ANSWER:
        return by_the_model
    words = pair.b.content
    if not words or (words[1:] and any(token.tag in ("VB", "VBZ", "VBP", "VBD") for token in pair.b.words)):
        return by_the_model
    found = apply_rules(pair)
    said = {token.word for token in pair.a.words}
    # A name must stand there itself: WordNet would find "Canberra" in "the capital of Australia is Perth".
    names = [token for token in words if token.text.istitle() and token.tag.startswith("NN")]
    unmatched = [one for one in words if one not in found.agreeing[1] or (one in names and one.word not in said)]
    if unmatched:
        has_a_name = any(token.tag in ("NNP", "NNPS", "CD") for token in unmatched)
        return by_the_model and len(words) > 1 and not has_a_name
    return by_the_model or not any(one.kind == "negation" or one.b for one in found.conflicts)


def _has_a_conflicting_value(pair: Pair) -> bool:
    return any(conflict.is_in_place for conflict in apply_rules(pair).conflicts)


def _best_premises(pair: Pair, questions: Sequence[Question]) -> list[tuple[float, str]]:
    """For each question, the highest probability of entailment and its premise. All are asked together, in rounds."""
    premises = [question.premises() for question in questions]
    best = [(0.0, "")] * len(questions)
    for turn in range(_MOST_NEAREST + 1):
        asked = {
            number: _as_read(pair.of(premises[number][turn], question.claim.text))
            for number, question in enumerate(questions)
            if premises[number][turn:] and best[number][0] < _SURE
        }
        asked = {number: both for number, both in asked.items() if not (turn and pair.entailment.first.is_cut(*both))}
        for number, answer in zip(asked, implications(pair.entailment, list(asked.values())), strict=True):
            best[number] = max(best[number], (answer.entailment, premises[number][turn]))
    return best


def _as_read(pair: Pair) -> tuple[str, str]:
    has_figures = any(char.isdigit() for text in pair.texts for char in text)
    return as_the_model_reads(readings(pair)) if has_figures else pair.texts


def supports(pair: Pair, questions: Sequence[Question]) -> list[Support]:
    """`pair` gives the models."""
    found = []
    for question, (entailment, premise) in zip(questions, _best_premises(pair, questions), strict=True):
        claim = question.claim.text
        nearest = [question.others[at].text for at in np.argsort(-question.cosines, kind="stable")[:_MOST_NEAREST]]
        is_likely = entailment > question.implied_above
        asked = pair.of(premise if is_likely else nearest[0], claim)
        by_the_model = is_likely and not _has_a_conflicting_value(asked)
        found.append(Support(is_implied(asked, by_the_model), likeness(entailment, claim, nearest)))
    return found
