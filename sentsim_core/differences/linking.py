"""Links between the items that say the same, or the opposite. The surest are made first."""

import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from sentsim_core.differences import forms
from sentsim_core.differences.alignment import WordAlignment
from sentsim_core.differences.exact import word_lists
from sentsim_core.differences.exact.items import (
    CONTENT,
    FILLER,
    LINKING,
    NAME,
    NEGATION,
    PRONOUN,
    WORD,
    Item,
    tokens_of,
)
from sentsim_core.differences.exact.reader import Reading
from sentsim_core.lexicon import relations
from sentsim_core.text.sentence import Sentence

Items = tuple[Item, ...]
SAME = ""
_WORDS = (WORD, NAME)
AFTER, BEFORE = 1, -1
_LONGEST_PHRASE = 5
_FURTHEST_PARTICLE = 4
_PARTICLES = frozenset("on off in out up down away back over through along around".split())
_IN_ONE_PLACE = 0.45
"""The least affinity of two opposites. Without it, any "up" would be set against any "down"."""


class ItemLink(NamedTuple):
    a: Items
    b: Items
    kind: str


class ItemLinks:
    def __init__(self, readings: tuple[Reading, Reading], alignment: WordAlignment) -> None:
        self.readings = readings
        self.alignment = alignment
        self.of: dict[Item, ItemLink] = {}
        self._aside: set[Item] = set()

    @property
    def sentences(self) -> tuple[Sentence, Sentence]:
        return self.readings[0].sentence, self.readings[1].sentence

    @property
    def all(self) -> list[ItemLink]:
        return list(dict.fromkeys(self.of.values()))

    def free(self, side: int, *sorts: str) -> list[Item]:
        return [one for one in self.readings[side].of_sort(*sorts) if self.is_free(one)]

    def is_free(self, item: Item) -> bool:
        return item not in self.of and item not in self._aside

    def set_aside(self, item: Item) -> None:
        """Counts the item as accounted for, though it has no link."""
        self._aside.add(item)

    @property
    def is_all_linked(self) -> bool:
        """Whether the sentences have the same content and the same pronouns."""
        return not (self.free(0, *CONTENT, PRONOUN) or self.free(1, *CONTENT, PRONOUN))

    def partner(self, item: Item) -> Item | None:
        link = self.of.get(item)
        if link is None:
            return None
        return link.b[0] if item in link.a else link.a[0]

    def affinity(self, a: Iterable[Item], b: Iterable[Item]) -> float:
        return self.alignment.affinity(tokens_of(a), tokens_of(b))

    def add(self, link: ItemLink) -> None:
        """Adds the link, in place of any that its items had."""
        for broken in {self.of[one] for one in link.a + link.b if one in self.of}:
            for released in broken.a + broken.b:
                del self.of[released]
        self.of |= dict.fromkeys((*link.a, *link.b), link)

    def add_best(self, candidates: Iterable[ItemLink]) -> None:
        """The longest first, and then the closest. Each may break earlier rounds' links, but none of this round's."""
        used: set[Item] = set()
        for link in sorted(candidates, key=lambda one: (-len(one.a + one.b), -self.affinity(one.a, one.b))):
            if used.isdisjoint(link.a + link.b):
                used.update(link.a + link.b)
                self.add(link)

    def one_to_one(self, sorts: Sequence[str], relate: Callable[[Item, Item], str | None]) -> None:
        in_a, in_b = self.free(0, *sorts), self.free(1, *sorts)
        self.add_best(ItemLink((a,), (b,), kind) for a in in_a for b in in_b if (kind := relate(a, b)) is not None)


def _agreeing(a: Item, b: Item) -> str | None:
    if not a.agrees_with(b):
        return SAME if a.words == b.words and a.sort != b.sort and a.key[0].isdigit() else None
    if a.words == b.words:
        return SAME
    return "form" if a.sort in ("quantity", "time", NAME) else "rewording"


def _respelled(a: Item, b: Item) -> str | None:
    if len(a.tokens) > 1 or len(b.tokens) > 1 or not {a.sort, b.sort} & set(_WORDS):
        return None
    first, second = a.tokens[0], b.tokens[0]
    if first.word == second.word and a.key == b.key:
        return SAME
    if a.is_an_identifier and b.is_an_identifier:
        return None
    if relations.are_opposites(a.key, b.key):
        return None
    is_a_form = (
        forms.is_respelled(first, second) or forms.is_shortened(first, second) or forms.is_shortened(second, first)
    )
    return "form" if is_a_form else None


def _symbol_words(item: Item) -> list[str]:
    return unicodedata.name(item.key[0], "").lower().split()


def _are_opposite(a: Item, b: Item) -> bool:
    if frozenset({a.key, b.key}) in word_lists.OPPOSITES or frozenset({a.words, b.words}) in word_lists.OPPOSITES:
        return True
    if not (a.key[0].isalnum() or b.key[0].isalnum()):
        return frozenset(_symbol_words(a)) ^ frozenset(_symbol_words(b)) in word_lists.OPPOSITES
    return a.sort in _WORDS and b.sort in _WORDS and relations.are_opposites(a.key, b.key)


def is_light(item: Item) -> bool:
    """Whether it says little on its own, as "make" and "thing" do."""
    return item.sort == WORD and not word_lists.LIGHT.isdisjoint(item.readings)


def denies(item: Item) -> bool:
    return item.sort in (WORD, FILLER) and not word_lists.DENYING.isdisjoint(item.readings)


def share_a_neighbour(links: ItemLinks, a: Item, b: Item, *steps: int) -> bool:
    """Whether the nearest content after them or before them is the same."""

    def neighbour(side: int, item: Item, step: int) -> object:
        items = links.readings[side].items
        onward = items[items.index(item) :: step][1:]
        content = [other for other in onward if other.sort in CONTENT]
        return links.of.get(content[0], content[0]) if content else None

    return any(neighbour(0, a, step) == neighbour(1, b, step) for step in steps)


def _is_a_moved_particle(links: ItemLinks, a: Item, b: Item) -> bool:
    """Whether they stand on either side of one object, as in "turn the light on" and "turn off the light"."""

    def content(side: int, item: Item, step: int) -> list[object]:
        items = links.readings[side].items
        onward = items[items.index(item) :: step][1 : _FURTHEST_PARTICLE + 1]
        return [links.of.get(other, other) for other in onward if other.sort in CONTENT]

    if not {a.key, b.key} <= _PARTICLES:
        return False
    before_a, before_b = content(0, a, BEFORE)[:1], content(1, b, BEFORE)[:1]
    return any(one in content(1, b, AFTER) for one in before_a) or any(one in content(0, a, AFTER) for one in before_b)


def _are_other_directions(links: ItemLinks, a: Item, b: Item) -> bool:
    """With "from", one neighbour is enough. The other prepositions take each other's place in many a rewording."""
    before, after = (share_a_neighbour(links, a, b, step) for step in (BEFORE, AFTER))
    if "from" in (a.key, b.key):
        return after or links.affinity([a], [b]) > 0.9
    return before and after


def _related(links: ItemLinks, a: Item, b: Item) -> str | None:
    if frozenset({a.key, b.key}) in word_lists.DIRECTIONS:
        return "opposite" if _are_other_directions(links, a, b) else None
    if _is_a_moved_particle(links, a, b) and _are_opposite(a, b):
        return "opposite"
    if FILLER in (a.sort, b.sort) and not (_are_opposite(a, b) and share_a_neighbour(links, a, b, AFTER, BEFORE)):
        return None
    return _related_words(links, a, b)


def _related_words(links: ItemLinks, a: Item, b: Item) -> str | None:
    is_in_place = links.affinity([a], [b]) > _IN_ONE_PLACE or share_a_neighbour(links, a, b, AFTER, BEFORE)
    are_words = a.sort in _WORDS and b.sort in _WORDS
    if are_words and relations.are_synonyms(a.key, b.key) and not relations.are_antonyms(a.key, b.key):
        return "rewording"
    if is_in_place and _are_opposite(a, b):
        return "opposite"
    if are_words and (relations.are_one_family(a.key, b.key) or (denies(a) and denies(b))):
        return "rewording"
    if are_words and is_in_place and relations.are_loose_opposites(a.key, b.key):
        return "opposite"
    return None


def _runs(reading: Reading) -> Iterator[Items]:
    items = reading.items
    for start in range(len(items)):
        for end in range(start + 2, min(len(items), start + _LONGEST_PHRASE) + 1):
            yield tuple(items[start:end])


def _spelled_out(links: ItemLinks, side: int) -> Iterator[tuple[Items, Items]]:
    """Several words on this side that the other has as one: "log in" as "login", or by their initials."""
    short = [one for one in links.free(1 - side, *_WORDS) if one.key[0].isalnum()]
    starts = {one.key[0] for one in short}
    for run in _runs(links.readings[side]):
        if run[0].key[0] in starts and any(one not in links.of for one in run):
            words = [
                word
                for item in run
                for word in (item.key.split()[:1] if item.amount or len(item.tokens) == 1 else item.words.split())
            ]
            for item in short:
                may_be_initials = item.tokens[0].text.isupper() or not relations.senses(item.key) or len(item.key) < 5
                if "".join(words) in item.readings or (
                    may_be_initials and run[0] not in links.of and forms.are_initials(item.key, words)
                ):
                    yield run, (item,)


def expressions(reading: Reading) -> Iterator[tuple[Items, str]]:
    """The phrases that WordNet has as one entry, such as "blood pressure", or "call off" in "called it off"."""
    items = reading.items
    apart = [
        (verb, particle)
        for number, verb in enumerate(items)
        if verb.tokens[0].pos == "v" or number == 0
        for particle in items[number + 2 : number + 2 + _FURTHEST_PARTICLE]
        if particle.key in _PARTICLES and (particle.tokens[0].tag in ("RP", "RB") or particle is items[-1])
    ]
    for run in (*_runs(reading), *apart):
        if len(run) < 4:
            rest = "_".join([token.word for one in run for token in one.tokens][1:])
            for base in sorted(relations.bases(run[0].tokens[0].word)):
                if relations.senses(f"{base}_{rest}"):
                    yield run, f"{base}_{rest}"
                    break


def _terms(links: ItemLinks, side: int) -> list[tuple[Items, str]]:
    """The words and expressions of a side that are not yet wholly linked."""
    phrases = [term for term in expressions(links.readings[side]) if not all(one in links.of for one in term[0])]
    return phrases + [((one,), one.key) for one in links.free(side, *_WORDS)]


def _by_expressions(links: ItemLinks) -> Iterator[ItemLink]:
    in_b = _terms(links, 1)
    for a, first in _terms(links, 0):
        for b, second in in_b:
            if len(a + b) > 2 and first != second and relations.are_synonyms(first, second):
                yield ItemLink(a, b, "rewording")


def link(readings: tuple[Reading, Reading], alignment: WordAlignment) -> ItemLinks:
    """Links the items of A to those of B. Negations are left free, since each is matched by what it denies."""
    links = ItemLinks(readings, alignment)
    sorts = list({one.sort for reading in readings for one in reading.items} - {NEGATION})
    links.one_to_one(sorts, _agreeing)
    links.add_best(
        [ItemLink(run, one, "form") for run, one in _spelled_out(links, 0)]
        + [ItemLink(one, run, "form") for run, one in _spelled_out(links, 1)]
    )
    links.one_to_one(sorts, _respelled)
    links.add_best(_by_expressions(links))
    links.one_to_one((*_WORDS, LINKING, FILLER), lambda a, b: _related(links, a, b))
    return links
