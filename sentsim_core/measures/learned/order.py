"""Features of a changed order. Moving a whole phrase is harmless; giving words each other's places is not."""

from collections.abc import Callable, Iterable
from itertools import combinations

from sentsim_core.lexicon.index import wordnet
from sentsim_core.measures.learned import surface
from sentsim_core.measures.learned.observation import Seen
from sentsim_core.measures.learned.shared_words import Twin, anchors, crossings, moved_pieces, twins
from sentsim_core.pair import Pair
from sentsim_core.text.sentence import Sentence, Token

NAME = "name"
_VERB = "a verb"


def _seen(found: Iterable[Twin], value: float | None = None) -> Seen:
    """By default, the value is how many there are."""
    distinct = set(found)
    a, b = sorted(twin.a for twin in distinct), sorted(twin.b for twin in distinct)
    return Seen(len(distinct) if value is None else value, a, b)


def either_first(observe: Callable[[Pair], Seen], pair: Pair) -> Seen:
    """Ties in pairing the words fall by which sentence comes first, so they are always taken in one order."""
    return observe(pair) if pair.a.text <= pair.b.text else observe(pair.swapped()).swapped()


def _kind(token: Token) -> str:
    return NAME if token.text[0].isupper() and token.position else token.pos or token.tag


def _are_synonyms(one: Twin, other: Twin) -> bool:
    senses = wordnet().senses
    return any(
        x.pos and set(senses(x.word, x.pos)) & set(senses(y.word, y.pos)) for x, y in zip(one, other, strict=True)
    )


def reordered(pair: Pair) -> Seen:
    return _seen(twin for crossing in crossings(pair) for twin in crossing)


def extra_pieces(pair: Pair) -> Seen:
    """One moved phrase makes two pieces: itself, and what it moved past."""
    pieces = moved_pieces(pair)
    return reordered(pair)._replace(value=len(pieces) - 2) if len(pieces) > 2 else Seen(0)


def turned_around(kind: str, pair: Pair) -> Seen:
    """Two words of one kind, or of the given one, that changed sides around a third."""

    def find() -> list[tuple[set[str], Twin, Twin]]:
        crossed = crossings(pair)
        return [
            (kinds, first, last)
            for first, last in crossed
            if (kinds := set(map(_kind, first)) & set(map(_kind, last)))
            and any((first, middle) in crossed and (middle, last) in crossed for middle in anchors(pair))
            and not _are_synonyms(first, last)
        ]

    return _seen(twin for kinds, *both in pair.remember("turned", find) if not kind or kind in kinds for twin in both)


def traded(pair: Pair) -> Seen:
    """The most neighbours, of their four, that two moved pieces took from each other."""
    padded = [["", *surface.stems(pair, side), ""] for side in (0, 1)]

    def neighbours(piece: list[Twin], side: int) -> tuple[str, str]:
        words = (pair.a, pair.b)[side].words
        return padded[side][words.index(piece[0][side])], padded[side][words.index(piece[-1][side]) + 2]

    def took(one: list[Twin], other: list[Twin]) -> int:
        around = zip(neighbours(one, 0), neighbours(one, 1), neighbours(other, 0), neighbours(other, 1), strict=True)
        return sum(
            (was == their_now != now) + (their_was == now != their_now) for was, now, their_was, their_now in around
        )

    found = [
        _seen([*one, *other], took(one, other))
        for one, other in combinations(moved_pieces(pair), 2)
        if one[0].b.position > other[0].b.position and not _are_synonyms(one[0], other[0])
    ]
    return max((seen for seen in found if seen.value), key=lambda seen: seen.value, default=Seen(0))


def _governor(sentence: Sentence, token: Token) -> str:
    """The preposition or the verb before a word's noun phrase, if there is one."""
    for before in reversed(sentence.tokens[: token.position]):
        if before.pos not in ("n", "a") and before.tag not in ("DT", "CD", "PRP$"):
            return before.word if before.tag in ("IN", "TO") else _VERB if before.pos == "v" else ""
    return ""


def _governors(pair: Pair) -> dict[Twin, tuple[str, str]]:
    return pair.remember(
        "governors",
        lambda: {
            twin: (_governor(pair.a, twin.a), _governor(pair.b, twin.b))
            for piece in moved_pieces(pair)
            for twin in piece
            if "v" not in (twin.a.pos, twin.b.pos)
        },
    )


def new_governors(pair: Pair) -> Seen:
    changed = {twin: both for twin, both in _governors(pair).items() if all(both) and both[0] != both[1]}
    return _seen(changed, len(set(changed.values())))


def traded_governors(pair: Pair) -> Seen:
    moves = _governors(pair)
    return _seen(twin for twin, (was, now) in moves.items() if was != now and (now, was) in moves.values())


def moved_whole(pair: Pair) -> Seen:
    pieces = moved_pieces(pair)
    governors = [(piece, *_governors(pair).get(piece[0], ("", ""))) for piece in pieces if len(pieces) <= 2]
    return _seen(twin for piece, was, now in governors if was == now not in ("", _VERB) for twin in piece)


def _heads(pair: Pair, side: int) -> dict[Twin, Twin]:
    """For each anchor but a verb, the twin of the noun or adjective straight after it."""
    at = {twin[side].position: twin for twin in twins(pair) if twin[side].pos in ("n", "a")}
    return {
        twin: head
        for twin in anchors(pair)
        if (head := at.get(twin[side].position + 1)) and "v" not in (twin.a.pos, twin.b.pos)
    }


def new_heads(pair: Pair) -> Seen:
    in_a, in_b = _heads(pair, 0), _heads(pair, 1)
    return _seen(twin for twin in in_a if twin in in_b and in_a[twin].a.word != in_b[twin].a.word)


def split_names(pair: Pair) -> Seen:
    return _seen(
        twin
        for side in (0, 1)
        for twin, head in _heads(pair, side).items()
        if _kind(twin[side]) == _kind(head[side]) == NAME
        and not -3 < head[1 - side].position - twin[1 - side].position < 3
    )


def same_words_apart(pair: Pair) -> Seen:
    """How much of the word pairs' overlap is lost when the words themselves are nearly all shared."""
    words, twos = (min(surface.shared_grams(n, pair, side).value for side in (0, 1)) for n in (1, 2))
    return reordered(pair)._replace(value=(words - twos) * max(0.0, words - 0.7) / 0.3 if words > twos else 0.0)


def same_words_reordered(pair: Pair) -> Seen:
    lone = max(sum(not token.dropped for token in surface.unshared(pair, side, 1)) for side in (0, 1))
    return reordered(pair)._replace(value=bool(crossings(pair)) / (1 + lone))
