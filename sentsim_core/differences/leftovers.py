"""The content that no rule could link: another word in the same place, or extra words on one side.

Whether it matters is a matter of degree. A small logistic model, fitted by `scripts/fit_leftovers.py`, says how likely.
"""

import json
import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import NamedTuple

from sentsim_core.corpus.reference import reference
from sentsim_core.differences.finding import Finding, finding
from sentsim_core.differences.linking import ItemLinks, Items, expressions
from sentsim_core.differences.reading import word_lists
from sentsim_core.differences.reading.items import (
    CONTENT,
    FILLER,
    LINKING,
    NAME,
    PRONOUN,
    QUANTITY,
    TIME,
    WORD,
    Item,
    tokens_of,
)
from sentsim_core.lexicon import relations
from sentsim_core.lexicon.index import wordnet
from sentsim_core.storage import paths

WEIGHTS: Mapping[str, Mapping[str, float]] = json.loads(paths.data_file("leftovers.json").read_bytes())
Signs = dict[str, float]
_SURE = 0.7
_LEAST_AFFINITY = 0.25


class Leftover(NamedTuple):
    kind: str
    a: Items
    b: Items
    signs: Signs

    def weighed(self) -> Finding:
        logit = sum(WEIGHTS[self.kind].get(name, 0) * value for name, value in self.signs.items())
        weight = 1 / (1 + math.exp(-logit))
        signs = self.signs
        is_the_only_change = self.kind == "extra" and signs["nothing else is free"]
        is_the_only_change = is_the_only_change and signs["the other side is wholly linked"]
        if is_the_only_change and (signs["a number, time or name"] or signs["a particle"]):
            weight = max(weight, _SURE)  # These are too rare among the tuning pairs to be learned.
        return finding(self.kind, self.a, self.b, weight)


def _is_light(one: Item) -> bool:
    if one.amount:
        return one.amount.value == 1 and not one.amount.unit
    return one.sort == WORD and not word_lists.LIGHT.isdisjoint(one.readings)


def _particles(links: ItemLinks, side: int) -> set[Item]:
    """Those that give a linked verb another meaning: the "off" of "called off", against "called"."""
    return {
        run[1]
        for run, expression in expressions(links.readings[side])
        if run[0] in links.of
        and run[1] not in links.of
        and run[1].tokens[0].tag == "RP"
        and not relations.helps_to_define(run[0].key, expression, senses_read=1)
        and relations.senses(expression, 1).isdisjoint(relations.senses(run[0].key))
    }


def _runs(links: ItemLinks, side: int) -> list[Items]:
    """Free content that stands together, with nothing but free small words between."""
    free = {*links.free(side, *CONTENT), *_particles(links, side)}
    runs: list[list[Item]] = [[]]
    for one in links.readings[side].items:
        if one in free:
            runs[-1].append(one)
        elif one in links.of and one.sort != FILLER:
            runs.append([])
    return [tuple(run) for run in runs if run]


def _heavy(run: Items) -> Items:
    return tuple(one for one in run if not _is_light(one))


def _has(run: Items, pos: str) -> bool:
    return any(one.tokens[0].pos == pos and one.sort in (WORD, NAME) for one in _heavy(run))


def _is_abstract(one: Item) -> bool:
    index = wordnet()
    physical = index.lemma_senses("physical_entity", "n")[0]
    return not any(physical in index.ancestors(sense) for sense in index.senses(one.key, "n")[:1])


def _rarity(run: Items) -> float:
    idf = reference().frequencies.idf
    return max((idf(one.tokens[0].word) for one in _heavy(run)), default=0) / 10


def _neighbours(links: ItemLinks, side: int, run: Items) -> tuple[object, object]:
    items = [one for one in links.readings[side].items if one in links.of or one in run]
    padded = [None, *(links.of.get(one) for one in items), None]
    return padded[items.index(run[0])], padded[items.index(run[-1]) + 2]


def _of_the_pair(links: ItemLinks, runs: Sequence[Sequence[Items]], own: Items) -> Signs:
    """Words change for many reasons in a sentence that is rebuilt, and for one in a sentence that is not."""
    small = [len(links.free(side, FILLER, PRONOUN)) for side in (0, 1)]
    elsewhere = sum(len(run) for side in runs for run in side) - len(own)
    return {
        "always": 1,
        "sentence cosine": links.alignment.sentence_cosine - 0.8,
        "other free words": math.log1p(elsewhere),
        "nothing else is free": not elsewhere,
        "free small words on both sides": math.log1p(min(small)),
        "free small words on one side": math.log1p(max(small) - min(small)),
    }


def _of_a_replacement(links: ItemLinks, a: Items, b: Items) -> Signs:
    heavy_a, heavy_b = _heavy(a) or a, _heavy(b) or b
    pairs = [(first.key, second.key) for first, second in product(heavy_a, heavy_b)]
    either_way = pairs + [(second, first) for first, second in pairs]
    before, after = zip(_neighbours(links, 0, a), _neighbours(links, 1, b), strict=True)
    return {
        "cosine in context": links.alignment.cosine(tokens_of(heavy_a), tokens_of(heavy_b)) - 0.5,
        "one word for one": len(a) == len(b) == 1,
        "same neighbours": ((before[0] == before[1]) + (after[0] == after[1])) / 2,
        "a light word": not (_heavy(a) and _heavy(b)),
        "nouns": _has(a, "n") and _has(b, "n"),
        "verbs": _has(a, "v") and _has(b, "v"),
        "adjectives": _has(a, "a") and _has(b, "a"),
        "prepositions": all(one.sort == LINKING for one in a + b),
        "near synonyms": any(relations.are_near_synonyms(*pair) for pair in pairs),
        "one is a kind of the other": any(relations.is_a_kind_of(*pair) for pair in either_way),
        "sisters": any(relations.are_sisters(*pair) for pair in pairs),
        "one defines the other": any(relations.helps_to_define(*pair) for pair in either_way),
        "gap in length": min(3, abs(len(_heavy(a)) - len(_heavy(b)))),
        "two names of things": _has(a, "n")
        and _has(b, "n")
        and not any(_is_abstract(one) for one in heavy_a + heavy_b),
        "one ending": any(first[-4:] == second[-4:] for first, second in pairs),
        "rarity": min(_rarity(a), _rarity(b)),
    }


def _of_an_extra(links: ItemLinks, side: int, run: Items, runs: Sequence[Sequence[Items]]) -> Signs:
    heavy = _heavy(run)
    theirs = links.readings[1 - side].of_sort(WORD, NAME)
    said = [one for one in links.readings[side].items if one.start < run[0].start and one.sort not in (FILLER, PRONOUN)]
    before = said[-1] if said else None
    best = links.alignment.best_cosines[side]
    words = [len(reading.sentence.words) for reading in links.readings]
    return {
        "closest word in context": min(float(best[token.position]) for token in tokens_of(heavy or run)) - 0.5,
        "only light words": not heavy,
        "words": math.log1p(len(heavy)),
        "a noun": _has(run, "n"),
        "a verb": _has(run, "v"),
        "an adjective": _has(run, "a"),
        "an adverb": _has(run, "r"),
        "a number, time or name": any(one.sort in (QUANTITY, TIME, NAME) for one in heavy),
        "a particle": any(one.tokens[0].tag == "RP" for one in run),
        "after and or or": before is not None and before.sort == "joining" and before not in links.of,
        "the other side is wholly linked": not links.free(1 - side),
        "a preposition": any(one.sort == LINKING for one in run),
        "free words on the other side": bool(runs[1 - side]),
        "its side is longer": max(-1, min(1, (words[side] - words[1 - side]) / 3)),
        "repeats a word": bool(heavy)
        and all(any(relations.are_one_family(one.key, other.key) for other in theirs) for one in heavy),
        "defines a word": any(relations.helps_to_define(one.key, other.key) for one in heavy for other in theirs),
        "rarity": _rarity(run),
    }


def find(links: ItemLinks) -> Iterator[Leftover]:
    runs = [_runs(links, 0), _runs(links, 1)]
    placed: set[Items] = set()
    for a, b in sorted(product(*runs), key=lambda both: -links.affinity(*both)):
        is_close = links.affinity(a, b) > _LEAST_AFFINITY or _neighbours(links, 0, a) == _neighbours(links, 1, b)
        if placed.isdisjoint((a, b)) and is_close:
            placed.update((a, b))
            yield Leftover("other", a, b, _of_the_pair(links, runs, a + b) | _of_a_replacement(links, a, b))
    for side in (0, 1):
        for run in runs[side]:
            if run not in placed:
                signs = _of_the_pair(links, runs, run) | _of_an_extra(links, side, run, runs)
                yield Leftover("extra", (), run, signs) if side else Leftover("extra", run, (), signs)
