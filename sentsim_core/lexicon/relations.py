"""How WordNet relates two words or expressions, in any part of speech. An expression has "_" between its words."""

from collections.abc import Iterable
from functools import lru_cache

from sentsim_core.lexicon.index import POS_NAMES, wordnet

_remembered = lru_cache(maxsize=50_000)
_COMMON = 3
"""How many of a word's senses count for an indirect relation."""
_KNOWN = 12
"""How many count for a direct one."""
_REVERSING = ("un", "in", "im", "ir", "il", "dis", "de", "mis", "anti", "counter")
_OPPOSED_STARTS = (
    *(("up", "down"), ("in", "out"), ("in", "ex"), ("im", "ex"), ("on", "off"), ("over", "under"), ("pre", "post")),
    *(("hyper", "hypo"), ("en", "dis"), ("en", "de"), ("in", "de"), ("intra", "extra"), ("tachy", "brady")),
)


@_remembered
def bases(word: str) -> frozenset[str]:
    """The word, and the dictionary forms that it may be."""
    return frozenset({word, *(base for pos in POS_NAMES for base in wordnet().base_forms(word, pos))})


def verb_base(word: str) -> str:
    return (wordnet().base_forms(word, "v") or [word])[-1]


@_remembered
def senses(word: str, most: int = _KNOWN) -> frozenset[int]:
    index = wordnet()
    forms = [(base, pos) for pos in POS_NAMES for base in index.base_forms(word, pos)]
    return frozenset(sense for base, pos in forms for sense in index.lemma_senses(base, pos)[:most])


@_remembered
def family(word: str) -> frozenset[str]:
    """Its dictionary forms and their derivations."""
    return bases(word).union(*map(wordnet().derivations, bases(word)))


@_remembered
def _alike(word: str) -> frozenset[int]:
    return frozenset(other for sense in senses(word, _COMMON) for other in wordnet().alike[sense])


@_remembered
def _parents(word: str) -> frozenset[int]:
    return frozenset(parent for sense in senses(word, _COMMON) for parent in wordnet().parents[sense])


def _meet(some: frozenset[object], others: Iterable[object]) -> bool:
    return not some.isdisjoint(others)


def are_one_family(first: str, second: str) -> bool:
    """Whether one word derives from the other, as "allergic" does from "allergy"."""
    return _meet(family(first), bases(second)) or _meet(family(second), bases(first))


def are_synonyms(first: str, second: str) -> bool:
    return _meet(senses(first), senses(second))


def is_a_kind_of(first: str, second: str) -> bool:
    return _meet(_parents(first), senses(second))


def _antonyms(words: Iterable[str]) -> frozenset[str]:
    return frozenset(opposite for word in words for pos in POS_NAMES for opposite, _ in wordnet().antonyms(word, pos))


@_remembered
def _opposites(word: str) -> frozenset[str]:
    """The antonyms of the word's family, and of its common senses."""
    index = wordnet()
    meanings = senses(word, _COMMON)
    direct = {member.lower().replace(" ", "_") for sense in meanings | _alike(word) for member in index.members(sense)}
    in_these_senses = {
        opposite
        for member in direct
        for pos in POS_NAMES
        for opposite, sense in index.antonyms(member, pos)
        if sense in meanings or sense in _alike(word)
    }
    return _antonyms(family(word)) | in_these_senses


def _is_reversed(word: str, other: str) -> bool:
    """By its form alone, as "unmute" and "mute", or "upload" and "download"."""
    stems = [word.removeprefix(start) for start in _REVERSING if word.startswith(start)]
    if any(len(stem) > 2 and _meet(bases(stem), bases(other)) for stem in stems):
        return True
    if word.endswith("less") and _meet(bases(word.removesuffix("less")), {*bases(other), other.removesuffix("ful")}):
        return True
    return any(
        word.startswith(start) and len(word) > len(start) + 2 and end + word.removeprefix(start) in bases(other)
        for start, end in _OPPOSED_STARTS
    )


def are_antonyms(first: str, second: str) -> bool:
    """WordNet opposes these very words. A few, as "maternal" and "paternal", share a sense too."""
    return _meet(_antonyms([first]), bases(second))


def are_opposites(first: str, second: str) -> bool:
    return any(
        _meet(_opposites(one), bases(other)) or any(_is_reversed(base, other) for base in bases(one))
        for one, other in ((first, second), (second, first))
    )


def are_loose_opposites(first: str, second: str) -> bool:
    """Whether a common sense of one word is an antonym of the other."""
    return any(
        _meet(senses(opposite, 2), senses(other, 2))
        for one, other in ((first, second), (second, first))
        for opposite in _opposites(one)
    )
