"""Which word of A is which word of B, and which of them have changed their order.

It goes by stems, unlike `differences.alignment`, so that the learned measures that use it need no encoder.
"""

from itertools import combinations, pairwise
from typing import NamedTuple

from sentsim_core.measures.learned.surface import stems
from sentsim_core.pair import Pair, once_per_pair
from sentsim_core.text.sentence import Sentence, Token
from sentsim_core.text.tags import BE

MOST_WORDS = 80
_JOINTS = frozenset({"and", "or", ","})
_MONTHS = frozenset("january february march april may june july august september october november december".split())


class SharedWord(NamedTuple):
    """One word, as it stands in A and in B."""

    a: Token
    b: Token


@once_per_pair
def shared_words(pair: Pair) -> list[SharedWord]:
    """The shared words, in A's order. A repeated word is paired where it stands in the longest shared run."""
    a, b = stems(pair, 0)[:MOST_WORDS], stems(pair, 1)[:MOST_WORDS]
    places = [(i, j) for i, stem in enumerate(a) if stem in b for j, other in enumerate(b) if stem == other]
    run_before: dict[tuple[int, int], int] = {}
    run_after: dict[tuple[int, int], int] = {}
    for i, j in places:
        run_before[i, j] = run_before.get((i - 1, j - 1), 0) + 1
    for i, j in reversed(places):
        run_after[i, j] = run_after.get((i + 1, j + 1), 0) + 1

    def longest_then_nearest(place: tuple[int, int]) -> tuple[int, int]:
        i, j = place
        return -(run_before[place] + run_after[place]), abs(i * len(b) - j * len(a))

    chosen: dict[int, int] = {}
    for i, j in sorted(places, key=longest_then_nearest):
        if i not in chosen and j not in chosen.values():
            chosen[i] = j
    return [SharedWord(pair.a.words[i], pair.b.words[j]) for i, j in sorted(chosen.items())]


def _moves_freely(sentence: Sentence, token: Token) -> bool:
    """Function words, adverbs, and a date's day and month."""
    near = sentence.tokens[max(0, token.position - 1) : token.position + 2]
    is_day = token.word.isdigit() and len(token.word) < 3 and any(one.word in _MONTHS for one in near)
    return bool(token.dropped) or token.pos == "r" or token.word in BE or token.word in _MONTHS or is_day


@once_per_pair
def anchors(pair: Pair) -> list[SharedWord]:
    """The shared words whose order can matter."""
    return [word for word in shared_words(pair) if not (_moves_freely(pair.a, word.a) or _moves_freely(pair.b, word.b))]


def _listed(sentence: Sentence, first: Token, second: Token) -> bool:
    """Whether two words are items of one list, whose order seldom matters."""
    between = sentence.tokens[first.position + 1 : second.position]
    others = [token for token in between if token.word not in _JOINTS]
    tags_of_items = (first.tag[:2], second.tag[:2], "DT", "HY", "NN")
    return len(others) < len(between) and all(token.tag[:2] in tags_of_items for token in others)


@once_per_pair
def crossings(pair: Pair) -> set[tuple[SharedWord, SharedWord]]:
    """Each two anchors that stand in opposite orders, and not in a list."""
    return {
        (one, other)
        for one, other in combinations(anchors(pair), 2)
        if one.b.position > other.b.position
        and not (_listed(pair.a, one.a, other.a) and _listed(pair.b, other.b, one.b))
    }


@once_per_pair
def moved_pieces(pair: Pair) -> list[list[SharedWord]]:
    """The runs of anchors that stay together, and that cross another."""
    in_order_of_b = sorted(anchors(pair), key=lambda word: word.b.position)
    next_in_b = dict(pairwise(in_order_of_b))
    pieces: list[list[SharedWord]] = []
    for word in anchors(pair):
        if pieces and next_in_b.get(pieces[-1][-1]) == word:
            pieces[-1].append(word)
        else:
            pieces.append([word])
    moved = {word for crossing in crossings(pair) for word in crossing}
    return [piece for piece in pieces if not moved.isdisjoint(piece)]
