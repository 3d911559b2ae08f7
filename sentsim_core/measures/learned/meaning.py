"""Features of what the words mean. They share the error analysis's cues."""

import math
from collections.abc import Callable, Sequence

from sentsim_core.corpus.reference import reference
from sentsim_core.differences import content, numbers
from sentsim_core.differences.catalogue import CUES
from sentsim_core.evidence import Result
from sentsim_core.lexicon.index import wordnet
from sentsim_core.measures.learned.observation import Seen, on
from sentsim_core.pair import Pair
from sentsim_core.text.sentence import Token

Lacking = Callable[[Pair, int], list[Token]]


def _weight(pair: Pair, tokens: Sequence[Token]) -> float:
    return math.fsum([pair.idf[token.word] for token in tokens])


def covered(lacking: Lacking, pair: Pair, side: int) -> Seen:
    """The IDF-weighted share of a side's content that is not lacking in the other."""
    lone = lacking(pair, side)
    return on(side, 1 - _weight(pair, lone) / _weight(pair, (pair.a, pair.b)[side].content), lone)


def lacking_count(lacking: Lacking, pos: str, pair: Pair, side: int) -> Seen:
    return on(side, len(lone := [token for token in lacking(pair, side) if not pos or token.pos == pos]), lone)


def lacking_weight(lacking: Lacking, pair: Pair, side: int) -> Seen:
    return on(side, _weight(pair, lone := lacking(pair, side)), lone)


def not_implied(pair: Pair, side: int) -> list[Token]:
    """Absent words that are no synonym or more general word for one on the other side, by its first three senses."""
    index = wordnet()

    def find() -> list[Token]:
        theirs = (pair.a, pair.b)[1 - side].content
        implied = {
            above
            for token in theirs
            for sense in index.senses(token.word, token.pos)[:3]
            for above in index.ancestors(sense)
        }
        return [
            token for token in content.absent(pair, side) if implied.isdisjoint(index.senses(token.word, token.pos)[:3])
        ]

    return pair.remember(("not implied", side), find)


def soft_coverage(by_cooccurrence: bool, pair: Pair, side: int) -> Seen:
    """The IDF-weighted mean of each word's best match, where another form of the word is a full match."""
    matches = pair.matching("content", reference() if by_cooccurrence else None)[:2][side]
    lone = content.absent(pair, side)
    absent = set(lone)
    lost = math.fsum([(1 - match.score) * pair.idf[match.token.word] for match in matches if match.token in absent])
    return on(side, 1 - lost / _weight(pair, (pair.a, pair.b)[side].content), lone)


def longest_run(pair: Pair, side: int) -> Seen:
    return on(side, len(run := max(content.unmatched_runs(pair, side), key=len, default=[])), run)


def lone_numbers(pair: Pair, side: int) -> list[Token]:
    return numbers.lone_numbers(pair)[side]


def cue(name: str, pair: Pair) -> Seen:
    firing = CUES[name].find(pair)
    return Seen(1, firing.a, firing.b) if firing else Seen(0)


def either_way(name: str, pair: Pair) -> Seen:
    """A cue that must not depend on which sentence comes first."""
    found = cue(name, pair)
    return found if found.value else cue(name, pair.swapped()).swapped()


def if_little_else(observe: Callable[[Pair], Seen], pair: Pair) -> Seen:
    """A change of order is part of any rewording, and tells most where the words stay. So each new word dilutes it."""
    seen = observe(pair)
    return seen._replace(value=seen.value / (1 + len(content.absent(pair, 0)) + len(content.absent(pair, 1))))


def score(function: Callable[[Pair], Result], pair: Pair) -> Seen:
    return Seen(function(pair).score)
