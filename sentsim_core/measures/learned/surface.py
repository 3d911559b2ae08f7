"""Features of the words as they are written, and of their order."""

from collections import Counter
from itertools import combinations, groupby, pairwise

from sentsim_core.measures.learned.observation import Seen, on
from sentsim_core.pair import Pair
from sentsim_core.text.sentence import Token

_STEM = 5
_JOINTS = frozenset({"and", "or", ","})


def _words(pair: Pair, side: int) -> tuple[Token, ...]:
    return (pair.a, pair.b)[side].words


def stems(pair: Pair, side: int) -> list[str]:
    return pair.remember(
        ("stems", side), lambda: [t.word[:_STEM] if t.word.isalpha() else t.word for t in _words(pair, side)]
    )


def _grams(pair: Pair, side: int, n: int) -> list[tuple[str, ...]]:
    mine = stems(pair, side)
    return pair.remember(("grams", side, n), lambda: list(zip(*(mine[at:] for at in range(n)), strict=False)))


def _unshared(pair: Pair, side: int, n: int) -> list[Token]:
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
    lone = _unshared(pair, side, n)
    return on(side, 1 - len(lone) / len(_grams(pair, side, n)), lone)


def unshared_count(n: int, pair: Pair, side: int) -> Seen:
    return on(side, len(lone := _unshared(pair, side, n)), lone)


def letters(pair: Pair, side: int) -> Seen:
    def pieces(of: int) -> set[str]:
        padded = [f" {token.word} " for token in (pair.a, pair.b)[of].content]
        return pair.remember(
            ("letters", of), lambda: {word[at : at + 3] for word in padded for at in range(len(word) - 2)}
        )

    return Seen(len(pieces(0) & pieces(1)) / len(pieces(side)))


def letter_pairs(pair: Pair, side: int) -> Seen:
    def pieces(of: int) -> Counter[tuple[str, str]]:
        text = f" {' '.join([token.word for token in _words(pair, of)])} "
        return pair.remember(("letter pairs", of), lambda: Counter(pairwise(text)))

    return Seen((pieces(0) & pieces(1)).total() / pieces(side).total())


def figures(pair: Pair, side: int) -> Seen:
    return on(side, len(lone := [t for t in _unshared(pair, side, 1) if any(map(str.isdigit, t.word))]), lone)


def repeats(pair: Pair) -> Seen:
    """Content words that both sides have, but one has more often."""
    a, b = (
        [token for token in _unshared(pair, side, 1) if not token.dropped and token.word in pair.shared]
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
    lone = set(_unshared(pair, side, 1))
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


def _anchors(pair: Pair) -> list[tuple[Token, Token]]:
    """The content words that occur exactly once on each side, in A's order."""

    def find() -> list[tuple[Token, Token]]:
        in_b = {token.word: token for token in pair.b.content if pair.b.counts[token.word] == 1}
        return [(t, in_b[t.word]) for t in pair.a.content if pair.a.counts[t.word] == 1 and t.word in in_b]

    return pair.remember("anchors", find)


def _neighbour(pair: Pair, side: int, token: Token, step: int) -> str:
    tokens, at = (pair.a, pair.b)[side].tokens, token.position + step
    return tokens[at].word if 0 <= at < len(tokens) else ""


def _listed(pair: Pair, side: int, first: Token, second: Token) -> bool:
    """Whether two words are items of one list, whose order seldom matters."""
    start, end = sorted((first.position, second.position))
    between = (pair.a, pair.b)[side].tokens[start + 1 : end]
    joined = any(token.word in _JOINTS for token in between)
    return joined and all(
        token.word in _JOINTS or token.tag[:2] in (first.tag[:2], "DT", "HY", "NN") for token in between
    )


def _crossings(pair: Pair) -> list[tuple[tuple[Token, Token], tuple[Token, Token]]]:
    """The pairs of shared words that stand in opposite orders, and not in a list."""
    return pair.remember(
        "crossings",
        lambda: [
            (one, other)
            for one, other in combinations(_anchors(pair)[:80], 2)
            if one[1].position > other[1].position
            and not (_listed(pair, 0, one[0], other[0]) and _listed(pair, 1, one[1], other[1]))
        ],
    )


def _seen(found: list[tuple[Token, Token]], value: float | None = None) -> Seen:
    distinct = list(dict.fromkeys(found))
    return Seen(
        len(distinct) if value is None else value, sorted(a for a, _ in distinct), sorted(b for _, b in distinct)
    )


def reordered(pair: Pair) -> Seen:
    return _seen([anchor for crossing in _crossings(pair) for anchor in crossing])


def traded(sides: int, pair: Pair) -> Seen:
    """Words that took each other's places: of their four neighbours, at least `sides` are each other's old ones."""

    def took(one: tuple[Token, Token], other: tuple[Token, Token]) -> int:
        return sum(
            _neighbour(pair, 0, one[0], step)
            == _neighbour(pair, 1, other[1], step)
            != _neighbour(pair, 1, one[1], step)
            for step in (-1, 1)
        )

    counts = pair.remember("traded", lambda: [took(x, y) + took(y, x) for x, y in _crossings(pair)])
    return _seen(
        [
            anchor
            for crossing, count in zip(_crossings(pair), counts, strict=True)
            if count >= sides
            for anchor in crossing
        ]
    )


def turned_around(pair: Pair) -> Seen:
    """Two words of a kind that changed sides around a third. Moving a phrase whole never does that."""
    crossing = {(one, other) for one, other in _crossings(pair)}
    after: dict[tuple[Token, Token], list[tuple[Token, Token]]] = {}
    for one, other in _crossings(pair):
        after.setdefault(one, []).append(other)
    return _seen(
        [
            anchor
            for first, last in _crossings(pair)
            if {first[0].tag[:3], first[1].tag[:3]} & {last[0].tag[:3], last[1].tag[:3]}
            and any((middle, last) in crossing for middle in after[first])
            for anchor in (first, last)
        ]
    )


def same_words_apart(pair: Pair) -> Seen:
    """How much of the word pairs' overlap is lost when the words themselves are nearly all shared."""
    words, twos = (min(shared_grams(n, pair, side).value for side in (0, 1)) for n in (1, 2))
    return reordered(pair)._replace(value=(words - twos) * max(0.0, words - 0.7) / 0.3 if words > twos else 0.0)


def same_words_reordered(pair: Pair) -> Seen:
    lone = max(sum(not token.dropped for token in _unshared(pair, side, 1)) for side in (0, 1))
    return reordered(pair)._replace(value=bool(_crossings(pair)) / (1 + lone))
