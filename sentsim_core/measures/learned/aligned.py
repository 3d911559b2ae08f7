"""Features of the encoder's alignment, and of the differences that `diff` finds."""

from itertools import combinations, pairwise

from sentsim_core.differences.alignment import align
from sentsim_core.differences.verdict import Difference, diff
from sentsim_core.measures.learned.observation import Observation, on
from sentsim_core.pair import Pair, once_per_pair
from sentsim_core.text.sentence import Token

_POOR_MATCH = 0.5
_CLOSE = 0.6
_BY_DEGREE = ("other", "extra")


def cosine(pair: Pair) -> Observation:
    return Observation(align(pair).sentence_cosine)


def meaning(pair: Pair) -> Observation:
    return Observation(diff(pair).score)


def _matches(pair: Pair, side: int) -> dict[Token, float]:
    best = align(pair).best_cosines[side]
    return {token: float(best[token.position]) for token in pair.sides[side].content}


def coverage(pair: Pair, side: int) -> Observation:
    """The IDF-weighted mean of each content word's best cosine."""
    matches = _matches(pair, side)
    total = sum(pair.idf[token.word] for token in matches)
    return Observation(sum(pair.idf[token.word] * match for token, match in matches.items()) / total)


def worst_match(pair: Pair, side: int) -> Observation:
    token, match = min(_matches(pair, side).items(), key=lambda one: one[1])
    return on(side, match, [token])


def poorly_matched(pair: Pair, side: int) -> Observation:
    poor = [token for token, match in _matches(pair, side).items() if match < _POOR_MATCH]
    return on(side, len(poor), poor)


@once_per_pair
def _linked(pair: Pair) -> list[tuple[Token, Token]]:
    links = [(pair.a.tokens[a], pair.b.tokens[b]) for a, b in diff(pair).links]
    return [(a, b) for a, b in links if not (a.dropped or b.dropped)]


def inversions(pair: Pair) -> Observation:
    """The share of pairs of links that cross."""
    crossings = [first.position > second.position for (_, first), (_, second) in combinations(_linked(pair), 2)]
    return Observation(sum(crossings) / max(1, len(crossings)))


def jumps(pair: Pair) -> Observation:
    """How often linked words that follow each other in one sentence do not in the other."""
    ranks = {token: rank for rank, token in enumerate(sorted(b for _, b in _linked(pair)))}
    return Observation(sum(ranks[second] != ranks[first] + 1 for (_, first), (_, second) in pairwise(_linked(pair))))


def _drifts(pair: Pair) -> list[tuple[float, Token, Token]]:
    """How far the vector of each word that both sentences have moves from one to the other, furthest first."""
    cosines = align(pair).cosines
    shared = [(a, b) for a, b in _linked(pair) if a.word == b.word]
    return sorted(((1 - float(cosines[a.position, b.position]), a, b) for a, b in shared), reverse=True)


def drift(rank: int, pair: Pair) -> Observation:
    """Of the word that moves furthest, or of the next."""
    for distance, a, b in _drifts(pair)[rank : rank + 1]:
        return Observation(distance, [a], [b])
    return Observation(0)


def drift_beyond_the_rest(pair: Pair) -> Observation:
    """Words that change places move much more than the others. In a rewording, all move."""
    drifts = _drifts(pair)
    if len(drifts) < 3:
        return Observation(0)
    (first, *one), (second, *other) = drifts[:2]
    usual = drifts[len(drifts) // 2][0]
    return Observation((first + second) / 2 - usual, [one[0], other[0]], [one[1], other[1]])


def differences(kind: str, pair: Pair) -> Observation:
    return _counted(pair, [one for one in diff(pair).mattering if one.kind == kind])


def conflicts(pair: Pair) -> Observation:
    """Differences of all the kinds that rules find, pooled, so that a few labels speak for every kind."""
    return _counted(pair, [one for one in diff(pair).mattering if one.kind not in _BY_DEGREE])


def plain_conflict(pair: Pair) -> Observation:
    """Such a difference, in sentences that otherwise say the same."""
    found = conflicts(pair)
    return found if found.value == len(diff(pair).mattering) and diff(pair).start > _CLOSE else Observation(0)


def _counted(pair: Pair, found: list[Difference]) -> Observation:
    a, b = ([pair.sides[side].tokens[at] for one in found for at in one.positions(side)] for side in (0, 1))
    return Observation(len(found), a, b)
