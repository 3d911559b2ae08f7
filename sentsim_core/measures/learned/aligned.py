"""Features of the encoder's alignment, and of the differences that `diff` finds."""

from itertools import combinations, pairwise

from sentsim_core.differences.alignment import align
from sentsim_core.differences.finding import Finding
from sentsim_core.differences.relation import CONFLICT
from sentsim_core.differences.rules import apply_rules
from sentsim_core.differences.texts import diff
from sentsim_core.differences.verdict import is_swapped, of_sentences, plain_pair
from sentsim_core.measures.learned.observation import Observation, on
from sentsim_core.pair import Pair, once_per_pair
from sentsim_core.text.sentence import Token

_POOR_MATCH = 0.5
_CLOSE = 0.6
BY_DEGREE = ("other", "extra")


def cosine(pair: Pair) -> Observation:
    return Observation(align(pair).sentence_cosine)


def meaning(pair: Pair) -> Observation:
    """The verdict's score, on the scale of stored models: related pairs that differ lie from 0.3 to 0.5."""
    verdict = diff(pair)
    return Observation(verdict.score if verdict.same or verdict.unrelated else 0.3 + 0.4 * verdict.score)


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
    word_links = apply_rules(pair.swapped() if is_swapped(pair) else pair).word_links
    positions = sorted(link[::-1] for link in word_links) if is_swapped(pair) else word_links
    links = [(pair.a.tokens[a], pair.b.tokens[b]) for a, b in positions]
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
    """The change of use of the word that moves furthest, or at `rank` 1 of the next."""
    for distance, a, b in _drifts(pair)[rank : rank + 1]:
        return Observation(distance, [a], [b])
    return Observation(0)


def drift_beyond_the_rest(pair: Pair) -> Observation:
    """How much further two words move than the median one. That tells exchanged places from a rewording."""
    drifts = _drifts(pair)
    if len(drifts) < 3:
        return Observation(0)
    (first, *one), (second, *other) = drifts[:2]
    usual = drifts[len(drifts) // 2][0]
    return Observation((first + second) / 2 - usual, [one[0], other[0]], [one[1], other[1]])


def _conflicts(pair: Pair) -> list[Finding]:
    """The conflicts that the rules find, with no entailment model."""
    return [one for one in apply_rules(plain_pair(pair)).conflicts if one.kind not in BY_DEGREE]


def differences(kind: str, pair: Pair) -> Observation:
    if kind not in BY_DEGREE:
        return _counted(pair, [one for one in _conflicts(pair) if one.kind == kind])
    listed = [one for one in diff(pair).mattering if one.kind == kind]
    return _marked(pair, len(listed), [[at for one in listed for at in one.positions(side)] for side in (0, 1)])


def conflicts(pair: Pair) -> Observation:
    """Differences of all the kinds that rules find, pooled, so that a few labels speak for every kind."""
    return _counted(pair, _conflicts(pair))


def plain_conflict(pair: Pair) -> Observation:
    """Such a difference, in sentences that otherwise say the same."""
    findings = apply_rules(plain_pair(pair))
    is_alike = (findings.links.alignment.sentence_cosine + findings.coverage) / 2 > _CLOSE
    is_alone = not any(
        one.kind in BY_DEGREE and len(one.a_positions + one.b_positions) > 1 for one in diff(pair).mattering
    )
    return conflicts(pair) if is_alike and is_alone else Observation(0)


def plain_opposite(pair: Pair) -> Observation:
    """An opposite, where the verdict is a conflict and finds no other difference."""
    verdict = diff(pair)
    is_plain = verdict.relation == CONFLICT and {one.kind for one in verdict.mattering} == {"opposite"}
    return differences("opposite", pair) if is_plain else Observation(0)


def weaker_entailment(pair: Pair) -> Observation:
    return _of_the_model(pair, "weaker")


def stronger_entailment(pair: Pair) -> Observation:
    return _of_the_model(pair, "stronger")


def contradiction(pair: Pair) -> Observation:
    return _of_the_model(pair, "contradiction")


def _of_the_model(pair: Pair, term: str) -> Observation:
    """Its log odds, from -10 to 10, as a number from 0 to 1."""
    terms = {name: value for name, value, _ in of_sentences(pair).working.terms}
    of_equal_texts = -10.0 if "contradiction" in term else 10.0
    return Observation(0.5 + terms.get(term, of_equal_texts) / 20)


def _counted(pair: Pair, findings: list[Finding]) -> Observation:
    positions = [[token.position for one in findings for token in one.sides[side]] for side in (0, 1)]
    return _marked(pair, len(findings), positions[::-1] if is_swapped(pair) else positions)


def _marked(pair: Pair, count: int, positions: list[list[int]]) -> Observation:
    """An observation with the words at these positions. With any markup the positions are off, so none is marked."""
    if sorted(plain_pair(pair).texts) != sorted(pair.texts):
        return Observation(count)
    a, b = ([pair.sides[side].tokens[at] for at in positions[side]] for side in (0, 1))
    return Observation(count, a, b)
