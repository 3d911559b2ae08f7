"""Features of the words as they are written."""

from collections import Counter
from itertools import groupby, pairwise

from sentsim_core.differences import content
from sentsim_core.measures.learned.observation import Seen, on
from sentsim_core.pair import Pair
from sentsim_core.text.sentence import Sentence, Token


def _words(pair: Pair, side: int) -> tuple[Token, ...]:
    return (pair.a, pair.b)[side].words


def stems(pair: Pair, side: int) -> list[str]:
    return pair.remember(("stems", side), lambda: [content.stem(token.word) for token in _words(pair, side)])


def _grams(pair: Pair, side: int, n: int) -> list[tuple[str, ...]]:
    mine = stems(pair, side)
    return pair.remember(("grams", side, n), lambda: list(zip(*(mine[at:] for at in range(n)), strict=False)))


def unshared(pair: Pair, side: int, n: int) -> list[Token]:
    """The first word of each n-gram that the other side lacks, or has fewer times."""

    def find() -> list[Token]:
        left, lone = Counter(_grams(pair, 1 - side, n)), []
        for token, gram in zip(_words(pair, side), _grams(pair, side, n), strict=False):
            left[gram] -= 1
            if left[gram] < 0:
                lone.append(token)
        return lone

    return pair.remember(("unshared", side, n), find)


def shared_grams(n: int, pair: Pair, side: int) -> Seen:
    """In a sentence of fewer than n words, the whole sentence is the one n-gram."""
    n = min(n, len(_words(pair, side)))
    lone = unshared(pair, side, n)
    return on(side, 1 - len(lone) / len(_grams(pair, side, n)), lone)


def unshared_count(n: int, pair: Pair, side: int) -> Seen:
    return on(side, len(lone := unshared(pair, side, n)), lone)


def letters(pair: Pair, side: int) -> Seen:
    def pieces(of: Sentence) -> set[str]:
        padded = [f" {token.word} " for token in of.content]
        return {word[at : at + 3] for word in padded for at in range(len(word) - 2)}

    both = pair.remember("letters", lambda: (pieces(pair.a), pieces(pair.b)))
    return Seen(len(both[0] & both[1]) / len(both[side]))


def letter_pairs(pair: Pair, side: int) -> Seen:
    def pieces(of: Sentence) -> Counter[tuple[str, str]]:
        return Counter(pairwise(f" {' '.join([token.word for token in of.words])} "))

    both = pair.remember("letter pairs", lambda: (pieces(pair.a), pieces(pair.b)))
    return Seen((both[0] & both[1]).total() / both[side].total())


def figures(pair: Pair, side: int) -> Seen:
    return on(side, len(lone := [t for t in unshared(pair, side, 1) if any(map(str.isdigit, t.word))]), lone)


def repeats(pair: Pair) -> Seen:
    """Content words that both sides have, but one has more often."""
    a, b = (
        [token for token in unshared(pair, side, 1) if not token.dropped and token.word in pair.shared]
        for side in (0, 1)
    )
    return Seen(len(a) + len(b), a, b)


def size_gap(pair: Pair) -> Seen:
    shorter, longer = sorted(sum([len(token.word) + 1 for token in _words(pair, side)]) for side in (0, 1))
    return Seen(1 - shorter / longer)


def length(pair: Pair, side: int) -> Seen:
    return Seen(len(_words(pair, side)))


def length_gap(pair: Pair) -> Seen:
    return Seen(abs(len(pair.a.content) - len(pair.b.content)))


def longest_gap(pair: Pair, side: int) -> Seen:
    lone = set(unshared(pair, side, 1))
    runs = [list(run) for is_lone, run in groupby(_words(pair, side), lone.__contains__) if is_lone]
    return on(side, len(longest := max(runs, key=len, default=[])), longest)


def in_order(pair: Pair, side: int) -> Seen:
    """The longest common subsequence, by the bit-parallel method, as a share of this side."""
    mine, masks = stems(pair, side), Counter[str]()
    for at, stem in enumerate(mine):
        masks[stem] |= 1 << at
    row = full = (1 << len(mine)) - 1
    for stem in stems(pair, 1 - side):
        matched = row & masks.get(stem, 0)
        row = (row + matched | row - matched) & full
    return Seen(1 - row.bit_count() / len(mine))
