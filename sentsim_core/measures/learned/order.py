"""Features of a changed order. Moving a whole phrase is harmless; giving words each other's places is not."""

from collections.abc import Callable, Iterable
from itertools import combinations
from typing import NamedTuple

from sentsim_core.lexicon.index import wordnet
from sentsim_core.measures.learned import surface
from sentsim_core.measures.learned.observation import Observation
from sentsim_core.measures.learned.shared_words import SharedWord, anchors, crossings, moved_pieces, shared_words
from sentsim_core.pair import Pair, once_per_pair
from sentsim_core.text.sentence import Sentence, Token

NAME = "name"
_VERB = "a verb"


class Governors(NamedTuple):
    """The preposition or verb that a moved word stands under in each sentence, or nothing."""

    in_a: str
    in_b: str


def _observed(words: Iterable[SharedWord], value: float | None = None) -> Observation:
    """An observation of these words. By default, its value is how many they are."""
    distinct = set(words)
    in_a = sorted(word.a for word in distinct)
    in_b = sorted(word.b for word in distinct)
    return Observation(len(distinct) if value is None else value, in_a, in_b)


def either_first(observe: Callable[[Pair], Observation], pair: Pair) -> Observation:
    """Observes the pair in alphabetical order, since ties in pairing the words depend on which sentence is first."""
    if pair.a.text <= pair.b.text:
        return observe(pair)
    return observe(pair.swapped()).swapped()


def _kind(token: Token) -> str:
    if token.position > 0 and token.text[0].isupper():
        return NAME
    return token.pos or token.tag


def _is_verb(word: SharedWord) -> bool:
    return "v" in (word.a.pos, word.b.pos)


def _share_a_sense(one: Token, other: Token) -> bool:
    return not set(wordnet().senses(one.word, one.pos)).isdisjoint(wordnet().senses(other.word, other.pos))


def _are_synonyms(one: SharedWord, other: SharedWord) -> bool:
    return _share_a_sense(one.a, other.a) or _share_a_sense(one.b, other.b)


def reordered(pair: Pair) -> Observation:
    return _observed(word for crossing in crossings(pair) for word in crossing)


def extra_pieces(pair: Pair) -> Observation:
    """One moved phrase makes two pieces: itself, and what it moved past."""
    extra = len(moved_pieces(pair)) - 2
    return reordered(pair)._replace(value=extra) if extra > 0 else Observation(0)


@once_per_pair
def _turned(pair: Pair) -> list[tuple[SharedWord, SharedWord]]:
    """Each two words that changed sides around a third."""
    crossed = crossings(pair)

    def have_a_pivot(first: SharedWord, last: SharedWord) -> bool:
        return any((first, middle) in crossed and (middle, last) in crossed for middle in anchors(pair))

    return [(first, last) for first, last in crossed if have_a_pivot(first, last) and not _are_synonyms(first, last)]


def turned_around(kind: str, pair: Pair) -> Observation:
    """Two words of the given kind, or else of any one kind, that changed sides around a third."""
    words: list[SharedWord] = []
    for first, last in _turned(pair):
        common_kinds = {_kind(first.a), _kind(first.b)} & {_kind(last.a), _kind(last.b)}
        if kind in common_kinds or (common_kinds and not kind):
            words += [first, last]
    return _observed(words)


def _neighbours(pair: Pair, piece: list[SharedWord], side: int) -> tuple[str, str]:
    """The stems just before and just after a piece."""
    words, stems = pair.sides[side].words, surface.stems(pair, side)
    first, last = words.index(piece[0][side]), words.index(piece[-1][side])
    before = stems[first - 1] if first > 0 else ""
    after = stems[last + 1] if last + 1 < len(stems) else ""
    return before, after


def _neighbours_taken(pair: Pair, giver: list[SharedWord], taker: list[SharedWord]) -> int:
    """How many of the two neighbours that one piece has in A have gone over to another in B."""
    had, has, taken = _neighbours(pair, giver, 0), _neighbours(pair, giver, 1), _neighbours(pair, taker, 1)
    return sum(1 for end in (0, 1) if taken[end] == had[end] and has[end] != had[end])


def traded(pair: Pair) -> Observation:
    """The most neighbours, of their four, that two moved pieces took from each other."""
    most = Observation(0)
    for one, other in combinations(moved_pieces(pair), 2):
        if one[0].b.position < other[0].b.position or _are_synonyms(one[0], other[0]):
            continue
        taken = _neighbours_taken(pair, one, other) + _neighbours_taken(pair, other, one)
        if taken > most.value:
            most = _observed([*one, *other], taken)
    return most


def _governor(sentence: Sentence, token: Token) -> str:
    """The preposition or the verb before a word's noun phrase, if there is one."""
    for before in reversed(sentence.tokens[: token.position]):
        if before.pos in ("n", "a") or before.tag in ("DT", "CD", "PRP$"):
            continue
        if before.tag in ("IN", "TO"):
            return before.word
        return _VERB if before.pos == "v" else ""
    return ""


@once_per_pair
def _governors(pair: Pair) -> dict[SharedWord, Governors]:
    moved = [word for piece in moved_pieces(pair) for word in piece if not _is_verb(word)]
    return {word: Governors(_governor(pair.a, word.a), _governor(pair.b, word.b)) for word in moved}


def new_governors(pair: Pair) -> Observation:
    changed = {word: both for word, both in _governors(pair).items() if all(both) and both.in_a != both.in_b}
    return _observed(changed, len(set(changed.values())))


def traded_governors(pair: Pair) -> Observation:
    moves = _governors(pair)
    return _observed(word for word, (in_a, in_b) in moves.items() if in_a != in_b and (in_b, in_a) in moves.values())


def moved_whole(pair: Pair) -> Observation:
    """The only piece that moved, if it took its preposition along."""
    pieces = moved_pieces(pair)
    if len(pieces) > 2:
        return Observation(0)
    words = []
    for piece in pieces:
        in_a, in_b = _governors(pair).get(piece[0], ("", ""))
        if in_a == in_b and in_a not in ("", _VERB):
            words += piece
    return _observed(words)


def _heads(pair: Pair, side: int) -> dict[SharedWord, SharedWord]:
    """For each anchor but a verb, the shared noun or adjective straight after it."""
    head_after = {word[side].position - 1: word for word in shared_words(pair) if word[side].pos in ("n", "a")}
    return {
        word: head_after[word[side].position]
        for word in anchors(pair)
        if word[side].position in head_after and not _is_verb(word)
    }


def new_heads(pair: Pair) -> Observation:
    in_a, in_b = _heads(pair, 0), _heads(pair, 1)
    return _observed(word for word in in_a if word in in_b and in_a[word].a.word != in_b[word].a.word)


def split_names(pair: Pair) -> Observation:
    """Words that begin a name on one side, and stand far from the rest of it on the other."""
    words = []
    for side, other in ((0, 1), (1, 0)):
        for word, head in _heads(pair, side).items():
            is_one_name = _kind(word[side]) == NAME and _kind(head[side]) == NAME
            if is_one_name and abs(head[other].position - word[other].position) >= 3:
                words.append(word)
    return _observed(words)


def _least_share(pair: Pair, n: int) -> float:
    return min(surface.shared_grams(n, pair, side).value for side in (0, 1))


def same_words_apart(pair: Pair) -> Observation:
    """How much of the word pairs' overlap is lost when the words themselves are nearly all shared."""
    words, word_pairs = _least_share(pair, 1), _least_share(pair, 2)
    lost = max(0.0, words - word_pairs)
    nearly_all = max(0.0, words - 0.7) / 0.3
    return reordered(pair)._replace(value=lost * nearly_all)


def same_words_reordered(pair: Pair) -> Observation:
    if not crossings(pair):
        return Observation(0)
    unshared = [[token for token in surface.unshared(pair, side, 1) if not token.dropped] for side in (0, 1)]
    return reordered(pair)._replace(value=1 / (1 + max(map(len, unshared))))
