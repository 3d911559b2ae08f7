"""Every feature that a model may use, with the direction in which it may move the score.

Saved models name these ids, so an id never changes its meaning: a changed feature gets a new id.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from sentsim_core.differences import content
from sentsim_core.differences.catalogue import CUES
from sentsim_core.measures import aspects, tfidf
from sentsim_core.measures.learned import meaning, order, stretches, surface
from sentsim_core.measures.learned.observation import Observation
from sentsim_core.pair import Pair, once_per_pair

FOR, AGAINST = 1, -1


class Feature(NamedTuple):
    label: str
    sign: int
    most: float
    """Higher values count as this one."""
    observe: Callable[[Pair], Observation]


# What can be asked of either sentence: a label, a sign, a cap, and a function of the pair and the side.
_SIDED: dict[str, tuple[str, int, float, Callable[[Pair, int], Observation]]] = {
    "words": ("Share of words in the other", FOR, 1, partial(surface.shared_grams, 1)),
    "bigrams": ("Share of word pairs in the other", FOR, 1, partial(surface.shared_grams, 2)),
    "trigrams": ("Share of word triples in the other", FOR, 1, partial(surface.shared_grams, 3)),
    "fourgrams": ("Share of four-word runs in the other", FOR, 1, partial(surface.shared_grams, 4)),
    "letters": ("Share of letter triples in the other", FOR, 1, surface.letters),
    "letter_pairs": ("Share of letter pairs in the other", FOR, 1, surface.letter_pairs),
    "in_order": ("Share of words in the same order", FOR, 1, surface.in_order),
    "length": ("Length in words", FOR, 40, surface.length),
    "lone_words": ("Words that the other lacks", AGAINST, 30, partial(surface.unshared_count, 1)),
    "lone_bigrams": ("Word pairs that the other lacks", AGAINST, 30, partial(surface.unshared_count, 2)),
    "gap": ("Longest run of unshared words", AGAINST, 20, surface.longest_gap),
    "ends": ("Unshared words at the start or end", AGAINST, 25, stretches.at_the_ends),
    "added": ("New content with nothing in its place", AGAINST, 15, stretches.added),
    "figures": ("Figures that the other lacks", AGAINST, 8, surface.figures),
    "forms": ("Content found in the other, by IDF", FOR, 1, partial(meaning.covered, content.absent)),
    "implied": ("Content implied by the other, by IDF", FOR, 1, partial(meaning.covered, meaning.not_implied)),
    "wordnet": ("WordNet coverage, by IDF", FOR, 1, partial(meaning.soft_coverage, False)),
    "related": ("Coverage by words that occur together", FOR, 1, partial(meaning.soft_coverage, True)),
    "unmatched": ("IDF of unmatched content", AGAINST, 100, partial(meaning.lacking_weight, content.unmatched)),
    "run": ("Longest run of unmatched content", AGAINST, 10, meaning.longest_run),
    "nouns": ("Nouns not implied by the other", AGAINST, 10, partial(meaning.lacking_count, meaning.not_implied, "n")),
    "verbs": ("Verbs not implied by the other", AGAINST, 5, partial(meaning.lacking_count, meaning.not_implied, "v")),
    "adjectives": ("Adjectives not in the other", AGAINST, 5, partial(meaning.lacking_count, meaning.not_implied, "a")),
    "names": ("Missing names", AGAINST, 5, partial(meaning.lacking_count, content.missing_names, "")),
    "numbers": ("Missing numbers", AGAINST, 5, partial(meaning.lacking_count, meaning.lone_numbers, "")),
}
_ORDER = {
    "reordered": Feature("Shared words out of order", AGAINST, 15, order.reordered),
    "traded": Feature("Stretches that took each other's neighbours", AGAINST, 4, order.traded),
    "turned": Feature("Words that changed sides around another", AGAINST, 8, partial(order.turned_around, "")),
    "turned_names": Feature("Names that changed sides", AGAINST, 2, partial(order.turned_around, order.NAME)),
    "turned_adjectives": Feature("Adjectives that changed sides", AGAINST, 2, partial(order.turned_around, "a")),
    "pieces": Feature("Moved pieces beyond the first two", AGAINST, 8, order.extra_pieces),
    "moved_whole": Feature("A phrase moved with its preposition", FOR, 1, order.moved_whole),
    "governors": Feature("Moved words under another preposition or verb", AGAINST, 4, order.new_governors),
    "governors_traded": Feature("Words that traded prepositions", AGAINST, 1, order.traded_governors),
    "heads": Feature("Words that now describe another noun", AGAINST, 5, order.new_heads),
    "split_names": Feature("Names that were split up", AGAINST, 5, order.split_names),
    "same_words_apart": Feature("Same words, other neighbours", AGAINST, 1, order.same_words_apart),
    "same_words_reordered": Feature("Same words, other order", AGAINST, 1, order.same_words_reordered),
}
_SYMMETRIC = {
    **{name: one._replace(observe=partial(order.either_first, one.observe)) for name, one in _ORDER.items()},
    "length_gap": Feature("Difference in content words", AGAINST, 15, surface.length_gap),
    "size_gap": Feature("Difference in length, as a share", AGAINST, 1, surface.size_gap),
    "repeats": Feature("Words repeated on one side", AGAINST, 8, surface.repeats),
    "tfidf": Feature("TF-IDF cosine", FOR, 1, partial(meaning.score, tfidf.tfidf_cosine)),
    "objects": Feature("Objects alike", FOR, 1, partial(meaning.score, partial(aspects.aspect, "objects"))),
    "behaviors": Feature("Behaviors alike", FOR, 1, partial(meaning.score, partial(aspects.aspect, "behaviors"))),
    "antonyms": Feature(CUES["antonyms"].title, AGAINST, 1, partial(meaning.either_way, "antonyms")),
    **{
        name: Feature(CUES[name].title, AGAINST, 1, partial(meaning.cue, name))
        for name in ("roles", "negation", "hedge", "numbers_conflict")
    },
}


@once_per_pair
def _uncapped(pair: Pair, name: str) -> Observation:
    return FEATURES[name].observe(pair)


def _diluted(name: str, pair: Pair) -> Observation:
    """A change of order is part of any rewording, and tells most where the words stay. So each new word dilutes it."""
    found = _uncapped(pair, name)
    new_words = len(content.absent(pair, 0)) + len(content.absent(pair, 1))
    return found._replace(value=found.value / (1 + new_words))


_DILUTED = "reordered traded turned turned_names turned_adjectives pieces heads split_names roles repeats".split()
_SYMMETRIC |= {
    f"{name}_alone": _SYMMETRIC[name]._replace(
        label=f"{_SYMMETRIC[name].label}, with little else changed",
        observe=partial(_diluted, name),
    )
    for name in _DILUTED
}
_WHERE = {"a": "A", "b": "B", "min": "the side with less", "max": "the side with more"}


@once_per_pair
def _of_side(pair: Pair, name: str, side: int) -> Observation:
    *_, observe = _SIDED[name]
    return observe(pair, side)


def _sided(name: str, where: str, pair: Pair) -> Observation:
    if where in ("a", "b"):
        return _of_side(pair, name, "ab".index(where))
    pick = min if where == "min" else max
    return pick(_of_side(pair, name, 0), _of_side(pair, name, 1), key=lambda found: found.value)


def _all() -> Iterator[tuple[str, Feature]]:
    for name, (label, sign, most, _) in _SIDED.items():
        for where, words in _WHERE.items():
            yield f"{name}:{where}", Feature(f"{label} ({words})", sign, most, partial(_sided, name, where))
    yield from _SYMMETRIC.items()


FEATURES = dict(_all())


def candidates(*, symmetric: bool) -> list[str]:
    """The features for a task in which the order of the sentences does not matter, or does."""
    return [name for name in FEATURES if not name.endswith((":a", ":b") if symmetric else (":min", ":max"))]


def observe(name: str, pair: Pair) -> Observation:
    seen = _uncapped(pair, name)
    return Observation(min(max(0.0, seen.value), FEATURES[name].most), seen.a, seen.b)
