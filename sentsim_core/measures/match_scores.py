"""Three ways to turn word matches into a score, which measures of both papers are built from."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence

from sentsim_core.evidence import Evidence, Result, Vectors
from sentsim_core.measures.explaining import annotated, calculation, cosine, cosine_calculation, idf_notes, word_matches
from sentsim_core.pair import Match, Matching, Pair


def by_word(matches: Sequence[Match]) -> dict[str, Match]:
    """Each distinct word's best match. A word can have two, if it is used as two parts of speech."""
    best: dict[str, Match] = {}
    for match in matches:
        word = match.token.word
        if word not in best or match.score > best[word].score:
            best[word] = match
    return best


def _joint_matches(a: Mapping[str, Match], b: Mapping[str, Match]) -> Callable[[int, Match], bool]:
    """Whether a match is the one that stands for its word among the joint words."""
    return lambda side, match: (
        (a if side == 0 else b)[match.token.word] is match and not (side and match.token.word in a)
    )


def semantic_cosine(
    pair: Pair,
    matching: Matching,
    *,
    name: str = "Semantic",
    counts: Callable[[float], bool] = bool,
    information: Callable[[str], float] | None = None,
) -> Result:
    """The cosine of vectors over the joint words. An entry is 1 for a word that is there, else its best match.

    A match for which `counts` is false is 0. With `information`, entries are weighted by that of both words.
    """
    in_a, in_b = by_word(matching.a), by_word(matching.b)
    joint = tuple({**in_a, **in_b})

    def entry(word: str, here: Mapping[str, Match], there: Mapping[str, Match]) -> float:
        if word in here:
            return information(word) ** 2 if information else 1.0
        _, partner, similarity = there[word]
        if partner is None or not counts(similarity):
            return 0.0
        return similarity * information(word) * information(partner.word) if information else similarity

    a, b = [entry(word, in_a, in_b) for word in joint], [entry(word, in_b, in_a) for word in joint]
    score = cosine(a, b)

    def evidence() -> Iterator[Evidence]:
        norms = math.hypot(*a) * math.hypot(*b)
        added = {word: x * y / norms for word, x, y in zip(joint, a, b, strict=True)}
        stands = _joint_matches(in_a, in_b)

        def weigh(side: int, match: Match) -> float | None:
            return (added[match.token.word] / match.score if match.score else 0.0) if stands(side, match) else None

        yield cosine_calculation(a, b)
        yield Vectors(f"{name} vectors", joint, tuple(a), tuple(b))
        links = word_matches(pair, matching, weigh, "Word matches" if name == "Semantic" else f"{name} matches")
        yield annotated(links, lambda link: "too weak to count" if link.score and not link.weight else None)

    return Result(score, evidence)


def order_similarity(pair: Pair, matching: Matching, above: float = 0.0) -> Result:
    """1 − ‖r₁ − r₂‖ ÷ ‖r₁ + r₂‖, where r holds each joint word's place, or that of its match if it is `above`."""
    in_a, in_b = by_word(matching.a), by_word(matching.b)
    joint = tuple({**in_a, **in_b})

    def places(matches: Sequence[Match], there: Mapping[str, Match]) -> list[int]:
        place = {match.token.position: number for number, match in enumerate(matches, 1)}
        first = {match.token.word: place[match.token.position] for match in reversed(matches)}
        borrowed = {word: place[m.partner.position] for word, m in there.items() if m.partner and m.score > above}
        return [first.get(word) or borrowed.get(word, 0) for word in joint]

    r1, r2 = places(matching.a, in_b), places(matching.b, in_a)
    difference, total = math.dist(r1, r2), math.hypot(*map(int.__add__, r1, r2))
    score = 1 - difference / total

    def evidence() -> Iterator[Evidence]:
        stands = _joint_matches(in_a, in_b)
        yield calculation(
            "1 - difference / total",
            difference=(difference, "‖r₁ − r₂‖: how far apart the two vectors of places are"),
            total=(total, "‖r₁ + r₂‖: the length of their sum"),
        )
        yield Vectors("Word-order vectors", joint, tuple(r1), tuple(r2))
        yield word_matches(pair, matching, lambda side, match: 0.0 if stands(side, match) else None)

    return Result(score, evidence)


def idf_coverage(pair: Pair, matching: Matching, silenced: Callable[[Match], bool] | None = None) -> Result:
    """Equation 3 of the 2008 paper: each sentence's IDF-weighted mean best match, averaged. `silenced` words add 0."""
    idf = pair.idf
    sides = [by_word(matching.a), by_word(matching.b)]
    totals = [math.fsum([idf[word] for word in side]) for side in sides]
    matched = [
        math.fsum([match.score * idf[word] for word, match in side.items() if not (silenced and silenced(match))])
        for side in sides
    ]
    score = (matched[0] / totals[0] + matched[1] / totals[1]) / 2

    def evidence() -> Iterator[Evidence]:
        muted = {(side, m.token.position) for side in (0, 1) for m in sides[side].values() if silenced and silenced(m)}

        def weigh(side: int, match: Match) -> float | None:
            if sides[side][match.token.word] is not match:
                return None
            return 0.0 if (side, match.token.position) in muted else idf[match.token.word] / totals[side] / 2

        yield calculation(
            "(1 / 2) * (matched_A / IDF_A + matched_B / IDF_B)",
            matched_A=(matched[0], "best match × IDF, summed over A's words"),
            IDF_A=(totals[0], "the IDF of A's words, summed"),
            matched_B=(matched[1], "best match × IDF, summed over B's words"),
            IDF_B=(totals[1], "the IDF of B's words, summed"),
        )
        remark = "but it has no synset, so the paper preset counts it as 0"
        yield annotated(
            word_matches(pair, matching, weigh),
            lambda link: remark if link.score and (link.side, link.position) in muted else None,
        )
        yield from idf_notes(pair)

    return Result(score, evidence)
