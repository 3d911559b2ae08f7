"""What a score does when each word is left out in turn."""

import math
from typing import NamedTuple

from sentsim_core.measures.definition import Measure
from sentsim_core.pair import Pair
from sentsim_core.progress import Progress, quiet
from sentsim_core.scoring.workers import batches
from sentsim_core.text.sentence import Token

MOST_CHARACTERS = 60_000
"""All the trials together score about this much text, so in long sentences several words go at a time."""
_AT_ONCE = 8


class Omission(NamedTuple):
    side: int
    words: tuple[Token, ...]
    fall: float
    """How much lower the score is without them."""


def leave_out(pair: Pair, measure: Measure, progress: Progress = quiet) -> list[Omission]:
    """The other words keep their tags. A sentence of one word is left as it is."""
    trials_a_side = MOST_CHARACTERS // (2 * sum(map(len, pair.texts)))
    places = [
        (side, tuple(words))
        for side, sentence in enumerate(pair.sides)
        if len(sentence.words) > 1
        for words in batches(sentence.words, math.ceil(len(sentence.words) / trials_a_side))
    ]
    whole = measure.function(pair).score
    trials: list[Omission] = []
    for some in batches(places, _AT_ONCE):
        shorter = [
            pair.of(pair.a.without(words), pair.b) if side == 0 else pair.of(pair.a, pair.b.without(words))
            for side, words in some
        ]
        if measure.warm:
            measure.warm(shorter)
        for (side, words), without in zip(some, shorter, strict=True):
            trials.append(Omission(side, words, whole - measure.function(without).score))
        progress(len(trials) / len(places), "Leaving out words")
    return trials
