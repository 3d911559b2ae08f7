"""Features of the stretches that only one sentence has: where they stand, and what stands in their place."""

from itertools import groupby
from typing import NamedTuple

from sentsim_core.measures.learned import meaning, surface
from sentsim_core.measures.learned.observation import Seen, on
from sentsim_core.pair import Pair
from sentsim_core.text.sentence import Token


class Stretch(NamedTuple):
    before: str
    """The stem of the shared word before it, or empty at the start."""
    words: tuple[Token, ...]
    after: str


def _stretches(pair: Pair, side: int) -> list[Stretch]:
    """Runs of unshared words. A function word between two unshared words does not end a run."""

    def find() -> list[Stretch]:
        words, theirs = (pair.a, pair.b)[side].words, set(surface.stems(pair, 1 - side))
        mine = ["", *surface.stems(pair, side), ""]

        def is_lone(at: int) -> bool:
            near = mine[at : at + 3 : 2]
            return mine[at + 1] not in theirs or (bool(words[at].dropped) and theirs.isdisjoint(near))

        runs = [list(run) for lone, run in groupby(range(len(words)), is_lone) if lone]
        return [Stretch(mine[run[0]], words[run[0] : run[-1] + 1], mine[run[-1] + 2]) for run in runs]

    return pair.remember(("stretches", side), find)


def at_the_ends(pair: Pair, side: int) -> Seen:
    words = [token for before, run, after in _stretches(pair, side) if not (before and after) for token in run]
    return on(side, len(words), words)


def added(pair: Pair, side: int) -> Seen:
    """New content words, beyond as many as the other sentence has of its own in the same place."""
    new, found = set(meaning.not_implied(pair, side)), []
    for before, run, after in _stretches(pair, side):
        in_place = [len(o.words) for o in _stretches(pair, 1 - side) if o.before == before or o.after == after]
        found += [token for token in run if token in new][max(in_place, default=0) :]
    return on(side, len(found), found)
