"""Every feature that a model may use, with the direction in which it may move the score.

Saved models name these ids, so an id never changes its meaning: a changed feature gets a new id.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from sentsim_core.differences.kinds import KINDS, MATTERING
from sentsim_core.measures import aspects, tfidf
from sentsim_core.measures.learned import aligned, content, order, senses, signs, surface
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
    "words": ("Words that the other sentence has too", FOR, 1, partial(surface.shared_grams, 1)),
    "bigrams": ("Two-word phrases that the other has too", FOR, 1, partial(surface.shared_grams, 2)),
    "trigrams": ("Three-word phrases that the other has too", FOR, 1, partial(surface.shared_grams, 3)),
    "fourgrams": ("Four-word phrases that the other has too", FOR, 1, partial(surface.shared_grams, 4)),
    "letters": ("Alike spelling, three letters at a time", FOR, 1, surface.letters),
    "letter_pairs": ("Alike spelling, two letters at a time", FOR, 1, surface.letter_pairs),
    "in_order": ("Words that keep their order", FOR, 1, surface.in_order),
    "length": ("Length in words", FOR, 40, surface.length),
    "lone_words": ("Words that the other lacks", AGAINST, 30, partial(surface.unshared_count, 1)),
    "lone_bigrams": ("Two-word phrases that the other lacks", AGAINST, 30, partial(surface.unshared_count, 2)),
    "gap": ("Longest stretch that the other lacks", AGAINST, 20, surface.longest_gap),
    "ends": ("Words added at the start or the end", AGAINST, 25, surface.at_the_ends),
    "added": ("Words added, not just replaced", AGAINST, 15, surface.added),
    "figures": ("Figures that the other lacks", AGAINST, 8, surface.figures),
    "forms": ("Key words that the other has in some form", FOR, 1, partial(senses.covered, content.absent)),
    "implied": ("Key words that the other implies", FOR, 1, partial(senses.covered, senses.not_implied)),
    "wordnet": ("Key words with a close match in WordNet", FOR, 1, partial(senses.soft_coverage, False)),
    "related": ("Key words on the other's topic", FOR, 1, partial(senses.soft_coverage, True)),
    "unmatched": ("Rare words with no match", AGAINST, 100, partial(senses.lacking_weight, content.unmatched)),
    "run": ("Longest stretch with no match", AGAINST, 10, senses.longest_run),
    "nouns": ("Nouns not implied by the other", AGAINST, 10, partial(senses.lacking_count, senses.not_implied, "n")),
    "verbs": ("Verbs not implied by the other", AGAINST, 5, partial(senses.lacking_count, senses.not_implied, "v")),
    "adjectives": ("Adjectives not in the other", AGAINST, 5, partial(senses.lacking_count, senses.not_implied, "a")),
    "names": ("Missing names", AGAINST, 5, partial(senses.lacking_count, content.missing_names, "")),
    "numbers": ("Missing numbers", AGAINST, 5, partial(senses.lacking_count, signs.lone_numbers, "")),
}
_SIDED_BY_THE_ENCODER: dict[str, tuple[str, int, float, Callable[[Pair, int], Observation]]] = {
    "covered": ("Key words with a counterpart, by the encoder", FOR, 1, aligned.coverage),
    "worst_match": ("How well the loneliest word is matched", FOR, 1, aligned.worst_match),
    "poorly_matched": ("Words with no counterpart, by the encoder", AGAINST, 15, aligned.poorly_matched),
}
_SIDED |= _SIDED_BY_THE_ENCODER
_BY_THE_ENCODER = {
    "cosine": Feature("Alike as wholes, by the encoder", FOR, 1, aligned.cosine),
    "meaning": Feature("How Same meaning ranks the pair", FOR, 1, aligned.meaning),
    "entails:weaker": Feature("Each implies the other, by the entailment model", FOR, 1, aligned.weaker_entailment),
    "entails:stronger": Feature("One implies the other, by the entailment model", FOR, 1, aligned.stronger_entailment),
    "contradicts": Feature("They contradict each other, by the entailment model", AGAINST, 1, aligned.contradiction),
    "inversions": Feature("Linked words in another order", AGAINST, 1, aligned.inversions),
    "jumps": Feature("Linked words with new neighbours", AGAINST, 12, aligned.jumps),
    "drift": Feature("A shared word is used differently", AGAINST, 1, partial(aligned.drift, 0)),
    "second_drift": Feature("A second shared word is used differently", AGAINST, 1, partial(aligned.drift, 1)),
    "odd_drift": Feature("Two shared words have changed roles", AGAINST, 1, aligned.drift_beyond_the_rest),
    **{
        f"differs_{kind}": Feature(
            f"Difference found: {KINDS[kind].title.lower()}",
            AGAINST,
            1 if kind == "extra" else 3,  # Stored guards disagree on how many marks one addition makes.
            partial(aligned.differences, kind),
        )
        for kind in MATTERING
    },
}
POOLED = {
    "conflicts": Feature("An opposite, a number, a name or the like differs", AGAINST, 2, aligned.conflicts),
    "plain_conflict": Feature("A plain conflict, in otherwise equal sentences", AGAINST, 1, aligned.plain_conflict),
    "plain_opposite": Feature("An opposite is all that differs", AGAINST, 1, aligned.plain_opposite),
}
"""Features that a model has only if it is given a `Belief` about them."""
_ORDER = {
    "reordered": Feature("Words that moved", AGAINST, 15, order.reordered),
    "traded": Feature("Phrases that swapped places", AGAINST, 4, order.traded),
    "turned": Feature("Words that swapped places", AGAINST, 8, partial(order.turned_around, "")),
    "turned_names": Feature("Names that swapped places", AGAINST, 2, partial(order.turned_around, order.NAME)),
    "turned_adjectives": Feature("Adjectives that swapped places", AGAINST, 2, partial(order.turned_around, "a")),
    "pieces": Feature("The sentence is cut up and shuffled", AGAINST, 8, order.extra_pieces),
    "moved_whole": Feature("A phrase moved with its preposition", FOR, 1, order.moved_whole),
    "governors": Feature("Words that now go with another verb or preposition", AGAINST, 4, order.new_governors),
    "governors_traded": Feature("Words that swapped prepositions", AGAINST, 1, order.traded_governors),
    "heads": Feature("Words that now describe another noun", AGAINST, 5, order.new_heads),
    "split_names": Feature("Names that were split up", AGAINST, 5, order.split_names),
    "same_words_apart": Feature("The same words, grouped differently", AGAINST, 1, order.same_words_apart),
    "same_words_reordered": Feature("The same words in another order", AGAINST, 1, order.same_words_reordered),
}
_SYMMETRIC = {
    **{name: one._replace(observe=partial(order.either_first, one.observe)) for name, one in _ORDER.items()},
    "length_gap": Feature("One sentence has more key words", AGAINST, 15, surface.length_gap),
    "size_gap": Feature("One sentence is longer", AGAINST, 1, surface.size_gap),
    "repeats": Feature("Words repeated on one side", AGAINST, 8, surface.repeats),
    "tfidf": Feature("Rare words in common", FOR, 1, partial(senses.score, tfidf.tfidf_cosine)),
    "objects": Feature("Alike nouns", FOR, 1, partial(senses.score, partial(aspects.aspect, "objects"))),
    "behaviors": Feature("Alike verbs", FOR, 1, partial(senses.score, partial(aspects.aspect, "behaviors"))),
    "antonyms": Feature("Antonyms", AGAINST, 1, signs.opposites),
    "roles": Feature("Exchanged roles", AGAINST, 1, signs.exchanged_roles),
    "negation": Feature("Negation on one side", AGAINST, 1, partial(signs.on_one_side, signs.negations)),
    "hedge": Feature("Hedge on one side", AGAINST, 1, partial(signs.on_one_side, signs.hedges)),
    "numbers_conflict": Feature("Conflicting numbers", AGAINST, 1, signs.conflicting_numbers),
}


@once_per_pair
def _uncapped(pair: Pair, name: str) -> Observation:
    return FEATURES[name].observe(pair)


def _diluted(name: str, pair: Pair) -> Observation:
    """A change of order is part of any rewording, and tells most where the words stay. So each new word dilutes it."""
    observed = _uncapped(pair, name)
    new_words = len(content.absent(pair, 0)) + len(content.absent(pair, 1))
    return observed._replace(value=observed.value / (1 + new_words))


_DILUTED = "reordered traded turned turned_names turned_adjectives pieces heads split_names roles repeats".split()
_SYMMETRIC |= {
    f"{name}_alone": _SYMMETRIC[name]._replace(
        label=f"{_SYMMETRIC[name].label}, though the words stay much the same",
        observe=partial(_diluted, name),
    )
    for name in _DILUTED
}
_WHERE = {"a": "in A", "b": "in B", "min": "the lower of A and B", "max": "the higher of A and B"}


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
    yield from _BY_THE_ENCODER.items()
    yield from POOLED.items()


FEATURES = dict(_all())
_BY_THE_VERDICT = (
    "meaning",
    "entails:weaker",
    "entails:stronger",
    "contradicts",
    "differs_other",
    "differs_extra",
    "plain_conflict",
    "plain_opposite",
)


def needs_the_encoder(name: str) -> bool:
    return name in _BY_THE_ENCODER or name in POOLED or name.partition(":")[0] in _SIDED_BY_THE_ENCODER


def needs_the_verdict(name: str) -> bool:
    return name in _BY_THE_VERDICT


def candidates(*, symmetric: bool, with_the_encoder: bool = False) -> list[str]:
    """The features for a task in which the order of the sentences does not matter, or does."""
    names = [name for name in FEATURES if name not in POOLED and (with_the_encoder or not needs_the_encoder(name))]
    return [name for name in names if not name.endswith((":a", ":b") if symmetric else (":min", ":max"))]


def observe(name: str, pair: Pair) -> Observation:
    seen = _uncapped(pair, name)
    return Observation(min(max(0.0, seen.value), FEATURES[name].most), seen.a, seen.b)
