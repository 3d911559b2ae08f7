"""Features of the words as they are written."""

from collections import Counter
from itertools import groupby, pairwise
from typing import NamedTuple

from rapidfuzz.distance import LCSseq

from sentsim_core.measures.learned import content, senses
from sentsim_core.measures.learned.observation import Observation, on
from sentsim_core.pair import Pair, once_per_pair
from sentsim_core.text.sentence import Token


def _words(pair: Pair, side: int) -> tuple[Token, ...]:
    return pair.sides[side].words


@once_per_pair
def stems(pair: Pair, side: int) -> list[str]:
    return [content.stem(token.word) for token in _words(pair, side)]


@once_per_pair
def _grams(pair: Pair, side: int, n: int) -> list[tuple[str, ...]]:
    mine = stems(pair, side)
    return [tuple(mine[at : at + n]) for at in range(len(mine) - n + 1)]


@once_per_pair
def unshared(pair: Pair, side: int, n: int) -> list[Token]:
    """The first word of each n-gram that the other side lacks, or has fewer times."""
    unused = Counter(_grams(pair, 1 - side, n))
    lone = []
    for token, gram in zip(_words(pair, side), _grams(pair, side, n), strict=False):
        unused[gram] -= 1
        if unused[gram] < 0:
            lone.append(token)
    return lone


def shared_grams(n: int, pair: Pair, side: int) -> Observation:
    """The share of a side's n-grams that the other has. A sentence of under n words is one n-gram."""
    n = min(n, len(_words(pair, side)))
    lone = unshared(pair, side, n)
    return on(side, 1 - len(lone) / len(_grams(pair, side, n)), lone)


def unshared_count(n: int, pair: Pair, side: int) -> Observation:
    lone = unshared(pair, side, n)
    return on(side, len(lone), lone)


@once_per_pair
def _letter_triples(pair: Pair, side: int) -> set[str]:
    padded = [f" {token.word} " for token in pair.sides[side].content]
    return {word[at : at + 3] for word in padded for at in range(len(word) - 2)}


def letters(pair: Pair, side: int) -> Observation:
    mine, theirs = _letter_triples(pair, side), _letter_triples(pair, 1 - side)
    return Observation(len(mine & theirs) / len(mine))


@once_per_pair
def _letter_pairs(pair: Pair, side: int) -> Counter[tuple[str, str]]:
    text = " ".join([token.word for token in _words(pair, side)])
    return Counter(pairwise(f" {text} "))


def letter_pairs(pair: Pair, side: int) -> Observation:
    mine, theirs = _letter_pairs(pair, side), _letter_pairs(pair, 1 - side)
    return Observation((mine & theirs).total() / mine.total())


def figures(pair: Pair, side: int) -> Observation:
    lone = [token for token in unshared(pair, side, 1) if any(map(str.isdigit, token.word))]
    return on(side, len(lone), lone)


def repeats(pair: Pair) -> Observation:
    """Content words that both sides have, but one has more often."""
    a, b = (
        [token for token in unshared(pair, side, 1) if not token.dropped and token.word in pair.shared]
        for side in (0, 1)
    )
    return Observation(len(a) + len(b), a, b)


def size_gap(pair: Pair) -> Observation:
    shorter, longer = sorted(sum([len(token.word) + 1 for token in _words(pair, side)]) for side in (0, 1))
    return Observation(1 - shorter / longer)


def length(pair: Pair, side: int) -> Observation:
    return Observation(len(_words(pair, side)))


def length_gap(pair: Pair) -> Observation:
    return Observation(abs(len(pair.a.content) - len(pair.b.content)))


def longest_gap(pair: Pair, side: int) -> Observation:
    lone = set(unshared(pair, side, 1))
    runs = [list(run) for is_lone, run in groupby(_words(pair, side), lone.__contains__) if is_lone]
    longest = max(runs, key=len, default=[])
    return on(side, len(longest), longest)


def in_order(pair: Pair, side: int) -> Observation:
    """The longest common subsequence, as a share of this side."""
    mine = stems(pair, side)
    return Observation(LCSseq.similarity(mine, stems(pair, 1 - side)) / len(mine))


class Stretch(NamedTuple):
    before: str
    """The stem of the shared word before it, or empty at the start."""
    words: tuple[Token, ...]
    after: str


@once_per_pair
def _stretches(pair: Pair, side: int) -> list[Stretch]:
    """Runs of unshared words. A function word between two unshared words does not end a run."""
    words = pair.sides[side].words
    mine, theirs = stems(pair, side), set(stems(pair, 1 - side))
    before, after = ["", *mine], [*mine[1:], ""]

    def is_unshared(at: int) -> bool:
        is_between_unshared = before[at] not in theirs and after[at] not in theirs
        return mine[at] not in theirs or (bool(words[at].dropped) and is_between_unshared)

    runs = [list(run) for unshared, run in groupby(range(len(words)), is_unshared) if unshared]
    return [Stretch(before[run[0]], words[run[0] : run[-1] + 1], after[run[-1]]) for run in runs]


def at_the_ends(pair: Pair, side: int) -> Observation:
    words = [token for before, run, after in _stretches(pair, side) if not (before and after) for token in run]
    return on(side, len(words), words)


def added(pair: Pair, side: int) -> Observation:
    """New content words, beyond as many as the other sentence has of its own in the same place."""
    new = set(senses.not_implied(pair, side))
    tokens = []
    for before, run, after in _stretches(pair, side):
        in_its_place = [other for other in _stretches(pair, 1 - side) if other.before == before or other.after == after]
        replaced = max((len(other.words) for other in in_its_place), default=0)
        tokens += [token for token in run if token in new][replaced:]
    return on(side, len(tokens), tokens)
