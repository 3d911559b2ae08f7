"""Features of the stretches that only one sentence has: where they stand, and what stands in their place."""

from itertools import groupby
from typing import NamedTuple

from sentsim_core.measures.learned import senses, surface
from sentsim_core.measures.learned.observation import Observation, on
from sentsim_core.pair import Pair, once_per_pair
from sentsim_core.text.sentence import Token


class Stretch(NamedTuple):
    before: str
    """The stem of the shared word before it, or empty at the start."""
    words: tuple[Token, ...]
    after: str


@once_per_pair
def _stretches(pair: Pair, side: int) -> list[Stretch]:
    """Runs of unshared words. A function word between two unshared words does not end a run."""
    words = pair.sides[side].words
    mine, theirs = surface.stems(pair, side), set(surface.stems(pair, 1 - side))
    before, after = ["", *mine], [*mine[1:], ""]

    def is_unshared(at: int) -> bool:
        is_between_unshared = before[at] not in theirs and after[at] not in theirs
        return mine[at] not in theirs or (bool(words[at].dropped) and is_between_unshared)

    runs = [list(run) for unshared, run in groupby(range(len(words)), is_unshared) if unshared]
    return [Stretch(before[run[0]], words[run[0] : run[-1] + 1], after[run[-1]]) for run in runs]


def at_the_ends(pair: Pair, side: int) -> Observation:
    words = [token for before, run, after in _stretches(pair, side) if not (before and after) for token in run]
    return on(side, len(words), words)


def added(pair: Pair, side: int) -> Observation:
    """New content words, beyond as many as the other sentence has of its own in the same place."""
    new = set(senses.not_implied(pair, side))
    found = []
    for before, run, after in _stretches(pair, side):
        in_its_place = [other for other in _stretches(pair, 1 - side) if other.before == before or other.after == after]
        replaced = max((len(other.words) for other in in_its_place), default=0)
        found += [token for token in run if token in new][replaced:]
    return on(side, len(found), found)
