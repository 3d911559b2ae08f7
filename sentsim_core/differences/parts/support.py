"""Whether one text implies the claims of the other. The model reads the whole texts, and then each claim."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sentsim_core.differences.entailment import as_the_model_reads
from sentsim_core.differences.exact.reader import readings
from sentsim_core.differences.parts.claims import Claim, Claims, passage
from sentsim_core.differences.profiles import log_odds
from sentsim_core.differences.rules import RuleFindings, apply_rules
from sentsim_core.models.protocol import EntailmentModel
from sentsim_core.pair import Pair
from sentsim_core.text.sentence import Token
from sentsim_core.text.tagger import split_words, tag_all

ONE_SUBJECT_COSINE = 0.35
_WHOLE_ABOVE, _CLAIM_ABOVE = 0.8, 0.5
_SURE_ABOVE = 0.9
"""From here the small model's yes stands, for a claim with at most one new word in a whole that is implied.

A claim that has mostly new words needs as much from the large one.
"""
_SHORT_ANSWER_ABOVE = 0.05
"""The bar for a short answer that has its question. It was chosen on NQ301's first half."""
_LONGEST_PREMISE, _LONGEST_WHOLE, _NEAR_A_CLAIM = 1600, 800, 450
"""In characters. The models read about 2,200."""
_STANDS_FOR = 0.4
"""The cosine of two words, each in its sentence."""
_SHORT_ANSWER = 6
_SPREAD = 6


class Support(NamedTuple):
    is_implied: bool
    likeness: float
    """From 0 to 1. It ranks the claims on either side of the line."""

    @property
    def score(self) -> float:
        """Above 0.5 exactly if the claim is implied."""
        return (self.is_implied + min(max(self.likeness, 1e-6), 1)) / 2


FULL, NONE = Support(True, 1.0), Support(False, 0.0)


def _bigrams(text: str) -> set[tuple[str, str]]:
    return set(pairwise(["", *split_words(text)]))


def shared_bigrams(claim: str, other: str) -> float:
    """The share of the claim's pairs of neighbouring words that the other text has."""
    own = _bigrams(claim)
    return len(own & _bigrams(other)) / max(1, len(own))


def likeness(entailment: float, claim: str, other: str) -> float:
    """The model's probabilities crowd near 0 and 1, so they are spread out before the shared words are added."""
    spread = 0.5 + math.tanh(log_odds(entailment) / _SPREAD) / 2
    return (spread + shared_bigrams(claim, other)) / 2


def unaccounted(findings: RuleFindings, side: int) -> list[Token]:
    """A side's content words that nothing in the other stands for."""
    cosines, words = findings.links.alignment.best_cosines[side], findings.links.sentences[side].content
    return [word for word in words if word not in findings.agreeing[side] and cosines[word.position] < _STANDS_FOR]


def is_a_short_answer(text: str) -> bool:
    """Whether it is only a name, a number or the like, which is no statement without its question."""
    words = tag_all([text])[0].words if len(text.split()) <= _SHORT_ANSWER else None
    if not words:
        return False
    return not (words[1:] and any(token.tag in ("VB", "VBZ", "VBP", "VBD", "MD") for token in words))


@dataclass(frozen=True)
class Reader:
    """Asks the models what one text, the `source`, implies."""

    pair: Pair
    """It gives the models."""
    source: Claims
    question: str
    is_decisive: bool
    """Whether the caller needs its answers. If not, the small model gives them."""

    @property
    def _model(self) -> EntailmentModel:
        models = self.pair.entailment
        return (self.is_decisive and models.second) or models.first

    def asked(self, text: str) -> str:
        return f"Question: {self.question} Answer: {text}" if self.question else text

    def entailment(self, premise: str, hypothesis: str, model: EntailmentModel | None = None) -> float:
        has_figures = any(map(str.isdigit, premise)) and any(map(str.isdigit, hypothesis))
        read = as_the_model_reads(readings(self.pair.of(premise, hypothesis))) if has_figures else (premise, hypothesis)
        return (model or self._model).predict([read])[0].entailment

    def _nearest(self, cosines: NDArray[np.float32]) -> str:
        """The passages that are nearest to some claims, in their order. `cosines` has a row for each claim."""
        sentences, chosen = self.source.checked, set[int]()
        room = min(_NEAR_A_CLAIM * len(cosines), _LONGEST_PREMISE)
        for at in np.argsort(-cosines, kind="stable").T.ravel().tolist():
            if sum(len(sentences[taken].text) for taken in chosen | {at}) > room and chosen:
                break
            chosen |= {at, at - bool(sentences[at].subject)}
        return passage([sentences[at] for at in sorted(chosen)])

    def _premise(self, hypothesis: str, cosines: NDArray[np.float32]) -> str:
        """All of the source, if the model can read that."""
        whole = passage(self.source.sentences)
        fits = len(whole) <= _LONGEST_PREMISE and not self.pair.entailment.first.is_cut(self.asked(whole), hypothesis)
        return whole if fits and self.is_decisive else self._nearest(cosines)

    def whole(self, claims: Sequence[Claim], cosines: NDArray[np.float32]) -> Support | None:
        """The support for the other text's claims together. None if they are too many for the model."""
        text = passage(claims)
        if len(text) > _LONGEST_WHOLE or not (self.is_decisive or len(claims) == 1):
            return None
        premise, is_short = self._premise(self.asked(text), cosines), is_a_short_answer(text)
        if is_short and not self.question:
            entailment = self.entailment(f"Answer: {premise}", f"The answer is {text}")
        else:
            entailment = self.entailment(self.asked(premise), self.asked(text))
        bar = _SHORT_ANSWER_ABOVE if is_short and self.question else _WHOLE_ABOVE
        return Support(entailment > bar, likeness(entailment, text, self.source.text))

    def claim(self, claim: Claim, cosines: NDArray[np.float32], whole: Support | None) -> Support:
        """`cosines` has one row. Where the `whole` could not be read, a claim that opens it may be a bare reply."""
        if not self.is_decisive and cosines.max() < ONE_SUBJECT_COSINE:
            return NONE
        hypothesis = claim.alone if whole or claim.start else self.asked(claim.alone)
        nearest = self._nearest(cosines)

        def support(entailment: float, is_implied: bool) -> Support:
            return Support(is_implied, likeness(entailment, claim.text, self.source.text))

        def new_words() -> tuple[int, int]:
            """How many of its content words nothing accounts for, and how many it has."""
            pair = self.pair.of(self.asked(nearest), claim.text)
            return len(unaccounted(apply_rules(pair), 1)), len(pair.b.content)

        is_near = bool(whole and whole.is_implied and new_words()[0] <= 1)
        if is_near and (quick := self.entailment(nearest, hypothesis, self.pair.entailment.first)) > _SURE_ABOVE:
            return support(quick, True)
        entailment = self.entailment(self.asked(self._premise(hypothesis, cosines)), hypothesis)
        if not _CLAIM_ABOVE < entailment <= _SURE_ABOVE:
            return support(entailment, entailment > _SURE_ABOVE)
        new, every = new_words()
        return support(entailment, 2 * new <= every)
