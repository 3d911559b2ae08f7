"""Which word of A is which word of B, and which of them have changed their order."""

from itertools import combinations
from typing import NamedTuple

from sentsim_core.measures.learned.surface import stems
from sentsim_core.pair import Pair
from sentsim_core.text.sentence import Sentence, Token
from sentsim_core.text.tags import BE

MOST_WORDS = 80
_JOINTS = frozenset({"and", "or", ","})
_MONTHS = frozenset("january february march april may june july august september october november december".split())


class Twin(NamedTuple):
    a: Token
    b: Token


def twins(pair: Pair) -> list[Twin]:
    """In A's order. A repeated word is paired where it stands in the longest shared run."""

    def find() -> list[Twin]:
        a, b = stems(pair, 0)[:MOST_WORDS], stems(pair, 1)[:MOST_WORDS]
        places = [(i, j) for i, stem in enumerate(a) if stem in b for j, other in enumerate(b) if stem == other]
        before: dict[tuple[int, int], int] = {}
        after: dict[tuple[int, int], int] = {}
        for i, j in places:
            before[i, j] = before.get((i - 1, j - 1), 0) + 1
        for i, j in reversed(places):
            after[i, j] = after.get((i + 1, j + 1), 0) + 1
        chosen: dict[int, int] = {}
        for i, j in sorted(places, key=lambda at: (-before[at] - after[at], abs(at[0] * len(b) - at[1] * len(a)))):
            if i not in chosen and j not in chosen.values():
                chosen[i] = j
        return [Twin(pair.a.words[i], pair.b.words[j]) for i, j in sorted(chosen.items())]

    return pair.remember("twins", find)


def _moves_freely(sentence: Sentence, token: Token) -> bool:
    """Function words, adverbs, and a date's day and month."""
    near = sentence.tokens[max(0, token.position - 1) : token.position + 2]
    is_day = token.word.isdigit() and len(token.word) < 3 and any(one.word in _MONTHS for one in near)
    return bool(token.dropped) or token.pos == "r" or token.word in BE or token.word in _MONTHS or is_day


def anchors(pair: Pair) -> list[Twin]:
    """The twins whose order can matter."""
    return pair.remember(
        "anchors", lambda: [t for t in twins(pair) if not (_moves_freely(pair.a, t.a) or _moves_freely(pair.b, t.b))]
    )


def _listed(sentence: Sentence, first: Token, second: Token) -> bool:
    """Whether two words are items of one list, whose order seldom matters."""
    between = sentence.tokens[first.position + 1 : second.position]
    return any(token.word in _JOINTS for token in between) and all(
        token.word in _JOINTS or token.tag[:2] in (first.tag[:2], second.tag[:2], "DT", "HY", "NN") for token in between
    )


def crossings(pair: Pair) -> dict[tuple[Twin, Twin], None]:
    """The ordered set of each two anchors that stand in opposite orders, and not in a list."""
    return pair.remember(
        "crossings",
        lambda: {
            (one, other): None
            for one, other in combinations(anchors(pair), 2)
            if one.b.position > other.b.position
            and not (_listed(pair.a, one.a, other.a) and _listed(pair.b, other.b, one.b))
        },
    )


def moved_pieces(pair: Pair) -> list[list[Twin]]:
    """The runs of anchors that stay together, and that cross another."""

    def find() -> list[list[Twin]]:
        rank = {twin: number for number, twin in enumerate(sorted(anchors(pair), key=lambda twin: twin.b))}
        pieces: list[list[Twin]] = []
        for twin in anchors(pair):
            if not pieces or rank[pieces[-1][-1]] + 1 != rank[twin]:
                pieces.append([])
            pieces[-1].append(twin)
        moved = {twin for crossing in crossings(pair) for twin in crossing}
        return [piece for piece in pieces if not moved.isdisjoint(piece)]

    return pair.remember("moved pieces", find) if crossings(pair) else []
