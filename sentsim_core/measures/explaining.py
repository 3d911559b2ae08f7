"""Evidence that several measures give in the same way."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from operator import mul

from sentsim_core.evidence import SAME_WORD, Alignment, Evidence, Link, Note, Term, Terms
from sentsim_core.lexicon.index import POS_NAMES
from sentsim_core.lexicon.similarity import WordNetSimilarity
from sentsim_core.pair import Match, Matching, Pair, once_per_pair

Weigh = Callable[[int, Match], float | None]
"""The weight of a match on one side, or None to leave it out."""


def calculation(formula: str, **terms: tuple[float, str]) -> Terms:
    """The arithmetic that gives the score: a formula, and each symbol's value and meaning."""
    return Terms("The arithmetic", tuple(Term(symbol, *term) for symbol, term in terms.items()), formula)


def cosine(a: Sequence[float], b: Sequence[float]) -> float:
    norms = math.hypot(*a) * math.hypot(*b)
    return math.fsum(map(mul, a, b)) / norms if norms else 0.0


def cosine_calculation(a: Sequence[float], b: Sequence[float]) -> Terms:
    return calculation(
        "dot / (length_A * length_B)",
        dot=(math.fsum(map(mul, a, b)), "the two vectors multiplied entry by entry, and summed"),
        length_A=(math.hypot(*a), "the length of A's vector"),
        length_B=(math.hypot(*b), "the length of B's vector"),
    )


def idf_notes(pair: Pair) -> Iterator[Note]:
    yield Note(f"IDF comes from {pair.corpus.title}: {pair.corpus.frequencies().size:,} distinct sentences.")
    if pair.idf_is_flat:
        yield Note("One sentence's IDF weights sum to 0, so all words were given equal weight.")


def shared_words(pair: Pair, score: float, parts: Mapping[str, float] | None = None) -> Alignment:
    """The words of an exact-match measure, with the score split among the shared ones in proportion to `parts`."""
    parts = parts or dict.fromkeys(pair.shared, 1.0)
    total = math.fsum(parts.values())
    first_in = [{token.word: token.position for token in reversed(one.content)} for one in pair.sides]
    links = []
    for word in pair.joint:
        side = 0 if word in first_in[0] else 1
        if word in parts:
            share = score * parts[word] / total if total else 0.0
            links.append(Link(0, first_in[0][word], word, first_in[1][word], word, 1.0, share, SAME_WORD))
        else:
            links.append(Link(side, first_in[side][word], word, None, None, 0.0, 0.0, f"not in {'BA'[side]}"))
    return Alignment("Shared words", tuple(links))


def _reason(match: Match, others: Sequence[Match], matching: Matching) -> str:
    token, similarity = match.token, matching.similarity
    if match.partner:
        return similarity.reason(token.word, token.pos, match.partner.word, match.partner.pos)
    if isinstance(similarity, WordNetSimilarity) and (obstacle := similarity.obstacle(token.word, token.pos)):
        return obstacle
    alike = [other.token for other in others if matching.may_match(token, other.token)]
    if not alike:
        return f"the other sentence has no {POS_NAMES.get(token.pos, 'word of its kind')} to match"
    reason = similarity.reason(token.word, token.pos, alike[0].word, alike[0].pos)
    return f"against “{alike[0].word}”: {reason}" + ("; the others score 0 too" if len(alike) > 1 else "")


@once_per_pair
def _reasons(pair: Pair, matching: Matching, side: int) -> list[str]:
    return [_reason(match, matching.sides[1 - side], matching) for match in matching.sides[side]]


def word_matches(pair: Pair, matching: Matching, weigh: Weigh, title: str = "Word matches") -> Alignment:
    """The links of a matching, each with its reason, and the grid that they were picked from."""
    links = []
    for side, matches in enumerate(matching.sides):
        for match, reason in zip(matches, _reasons(pair, matching, side), strict=True):
            token, partner, score = match
            if (weight := weigh(side, match)) is None:
                continue
            position, word = (partner.position, partner.word) if partner else (None, None)
            links.append(Link(side, token.position, token.word, position, word, score, weight, reason, token.pos))
    return Alignment(title, tuple(links), matching.similarity.name, pair.grid(matching))


def annotated(alignment: Alignment, remark: Callable[[Link], str | None]) -> Alignment:
    """The alignment with a remark after the reasons of some links."""
    links = [
        link._replace(reason=f"{link.reason}; {extra}") if (extra := remark(link)) else link for link in alignment.links
    ]
    return alignment._replace(links=tuple(links))


def as_part(evidence: Iterable[Evidence], share: float) -> Iterator[Evidence]:
    """One measure's evidence inside another's, of whose score it makes up `share`."""
    for item in evidence:
        if isinstance(item, Alignment):
            yield item._replace(links=tuple(link._replace(weight=link.weight * share) for link in item.links))
        elif not isinstance(item, Terms):
            yield item
