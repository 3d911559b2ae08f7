"""A lesson's picture: the states that a student can put it in, each with its scores."""

import threading
from dataclasses import dataclass, replace
from itertools import permutations
from typing import NamedTuple

from cachetools import LRUCache, cached

from sentsim_core.scoring.scorer import Scorer
from sentsim_core.settings import Settings
from sentsim_core.text.sentence import ASPECTS

KINDS = ("pair", "word", "order", "weight", "threshold")
WEIGHTS = (*ASPECTS, "alpha")
MOST_PIECES = 4
_WEIGHT_STEPS = 20


class State(NamedTuple):
    name: str
    """The chosen word, the pieces joined by a bar, or the weight."""
    b: str
    settings: Settings


def _with_weight(settings: Settings, name: str, weight: float) -> Settings:
    """The weights with one of them set. The other two share the rest in their old proportion."""
    if name == "alpha":
        return replace(settings, alpha=weight)
    others = {aspect: old for aspect, old in zip(ASPECTS, settings.weights, strict=True) if aspect != name}
    total = sum(others.values())
    shares = {aspect: old / total if total else 0.5 for aspect, old in others.items()}
    a, b, c = (weight if aspect == name else (1 - weight) * shares[aspect] for aspect in ASPECTS)
    return replace(settings, weights=(a, b, c))


@dataclass(frozen=True)
class Picture:
    kind: str = "pair"
    measures: tuple[str, ...] = ()
    """Each gets a line. By default, the lesson's first."""
    word: str = ""
    """The stretch of B that is changed."""
    choices: tuple[str, ...] = ()
    pieces: tuple[str, ...] = ()
    """B, cut into the stretches that can be moved, without its last mark."""
    weight: str = ""
    beside: str = ""
    """A sentence that does mean the same as A, to set the others against."""

    def mistake(self, b: str) -> str:
        """Why it cannot be drawn for this sentence B, if it cannot."""
        if self.kind not in KINDS:
            return f"the kind of its picture must be one of {', '.join(KINDS)}"
        if self.kind == "word" and not (self.word and b.count(self.word) == 1 and self.choices):
            return "its picture needs a word that stands once in b, and choices"
        if self.kind == "order" and not (1 < len(self.pieces) <= MOST_PIECES and self._ending(b) is not None):
            return f"its picture needs 2 to {MOST_PIECES} pieces that make up b"
        if self.kind == "weight" and self.weight not in WEIGHTS:
            return f"the weight of its picture must be one of {', '.join(WEIGHTS)}"
        return ""

    def _ending(self, b: str) -> str | None:
        joined = " ".join(self.pieces)
        return b[len(joined) :] if b.lower().startswith(joined.lower()) else None

    def _in_order(self, pieces: tuple[str, ...], b: str) -> str:
        joined = " ".join(pieces)
        return f"{joined[0].upper()}{joined[1:]}{self._ending(b)}"

    def states(self, b: str, settings: Settings) -> tuple[list[State], int]:
        """All of them, and the place of the one that is the lesson's own pair."""
        if self.kind == "word":
            words = dict.fromkeys((self.word, *self.choices))
            return [State(word, b.replace(self.word, word), settings) for word in words], 0
        if self.kind == "order":
            orders = dict.fromkeys(permutations(self.pieces))
            return [State("|".join(order), self._in_order(order, b), settings) for order in orders], 0
        if self.kind == "weight":
            weights = [step / _WEIGHT_STEPS for step in range(_WEIGHT_STEPS + 1)]
            now = settings.alpha
            if self.weight in ASPECTS:
                now = settings.weights[list(ASPECTS).index(self.weight)] / sum(settings.weights)
            states = [State(f"{one:.2f}", b, _with_weight(settings, self.weight, one)) for one in weights]
            return states, round(now * _WEIGHT_STEPS)
        return [State("B", b, settings)], 0


@cached(LRUCache(2048), key=lambda scorer, a, b: (scorer.signature, scorer.measures, a, b), lock=threading.Lock())
def scores_of(scorer: Scorer, a: str, b: str) -> dict[str, float]:
    return scorer.compare(a, b).scores
