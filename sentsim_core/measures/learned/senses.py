"""Features of what the words mean."""

import math
from collections.abc import Callable, Sequence

from sentsim_core.corpus.reference import reference
from sentsim_core.evidence import Result
from sentsim_core.lexicon.index import wordnet
from sentsim_core.measures.learned import content
from sentsim_core.measures.learned.observation import Observation, on
from sentsim_core.pair import Pair, once_per_pair
from sentsim_core.text.sentence import Token

Lacking = Callable[[Pair, int], list[Token]]


def _weight(pair: Pair, tokens: Sequence[Token]) -> float:
    return math.fsum([pair.idf[token.word] for token in tokens])


def covered(lacking: Lacking, pair: Pair, side: int) -> Observation:
    """The IDF-weighted share of a side's content that is not lacking in the other."""
    lone = lacking(pair, side)
    return on(side, 1 - _weight(pair, lone) / _weight(pair, pair.sides[side].content), lone)


def lacking_count(lacking: Lacking, pos: str, pair: Pair, side: int) -> Observation:
    lone = [token for token in lacking(pair, side) if not pos or token.pos == pos]
    return on(side, len(lone), lone)


def lacking_weight(lacking: Lacking, pair: Pair, side: int) -> Observation:
    lone = lacking(pair, side)
    return on(side, _weight(pair, lone), lone)


def _common_senses(token: Token) -> tuple[int, ...]:
    return wordnet().senses(token.word, token.pos)[:3]


@once_per_pair
def not_implied(pair: Pair, side: int) -> list[Token]:
    """Absent words that are no synonym or more general word for one on the other side, by its first three senses."""
    implied: set[int] = set()
    for token in pair.sides[1 - side].content:
        for sense in _common_senses(token):
            implied.update(wordnet().ancestors(sense))
    return [token for token in content.absent(pair, side) if implied.isdisjoint(_common_senses(token))]


def soft_coverage(by_cooccurrence: bool, pair: Pair, side: int) -> Observation:
    """The IDF-weighted mean of each word's best match, where another form of the word is a full match."""
    matches = pair.matching("content", reference() if by_cooccurrence else None).sides[side]
    lone = content.absent(pair, side)
    absent = set(lone)
    lost = math.fsum([(1 - match.score) * pair.idf[match.token.word] for match in matches if match.token in absent])
    return on(side, 1 - lost / _weight(pair, pair.sides[side].content), lone)


def longest_run(pair: Pair, side: int) -> Observation:
    run = max(content.unmatched_runs(pair, side), key=len, default=[])
    return on(side, len(run), run)


def score(function: Callable[[Pair], Result], pair: Pair) -> Observation:
    return Observation(function(pair).score)
