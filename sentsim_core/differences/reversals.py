"""Negations and opposites. Two reversals of one claim cancel: "not open" is "closed"."""

from collections.abc import Iterator
from itertools import pairwise, product
from typing import NamedTuple

from sentsim_core.differences import exchanges
from sentsim_core.differences.exact import word_lists
from sentsim_core.differences.exact.items import CONTENT, NEGATION, PRONOUN, WORD, Item
from sentsim_core.differences.finding import Finding, finding, on_one_side
from sentsim_core.differences.linking import SAME, ItemLink, ItemLinks, denies, is_light

_REACH = 5
"""How many tokens after a negation an opposite may stand, and still be what it denies."""


class Denial(NamedTuple):
    side: int
    item: Item
    target: Item | None
    """The first thing that it denies."""


def _denials(links: ItemLinks, side: int) -> list[Denial]:
    reading = links.readings[side]
    negations = []
    for number, item in enumerate(reading.items):
        if item not in links.of and (item.sort == NEGATION or denies(item)):
            clause = reading.clauses[item.start]
            after = reading.items[number + 1 : number + 1 + _REACH]
            before = reading.items[max(0, number - _REACH) : number][::-1]
            around = [*before, *after] if item.words == "- free" else [*after, *before]
            targets = [other for other in around if other.sort in CONTENT and reading.clauses[other.start] == clause]
            negations.append(Denial(side, item, targets[0] if targets else None))
    return negations


def _clause(links: ItemLinks, denial: Denial, side: int) -> int | None:
    """The clause of a side that a denial is about, if that can be told."""
    if denial.side == side:
        return links.readings[side].clauses[denial.item.start]
    partner = denial.target and links.partner(denial.target)
    return links.readings[side].clauses[partner.start] if partner else None


def _are_of_one_claim(links: ItemLinks, first: Denial, second: Denial) -> bool:
    clauses = [(_clause(links, first, side), _clause(links, second, side)) for side in {first.side, second.side}]
    if first.side == second.side and not 0 <= second.item.start - first.item.end <= _REACH:
        return False
    return any(None in both or both[0] == both[1] for both in clauses)


def _cancelled(*parts: Denial | ItemLink) -> Finding:
    sides: tuple[list[Item], list[Item]] = ([], [])
    for part in parts:
        if isinstance(part, Denial):
            sides[part.side].append(part.item)
        else:
            sides[0].extend(part.a)
            sides[1].extend(part.b)
    return finding("rewording", *sides)


def _denies_it(links: ItemLinks, denial: Denial, opposite: ItemLink) -> bool:
    word = (opposite.a, opposite.b)[denial.side][0]
    clauses = links.readings[denial.side].clauses
    return word is denial.target or (
        0 <= word.start - denial.item.end <= _REACH and clauses[word.start] == clauses[denial.item.start]
    )


def _is_turned_around(links: ItemLinks, opposite: ItemLink) -> bool:
    """Whether things have crossed it both ways, as in "Tom is taller than Ann" and "Ann is shorter than Tom"."""
    crossings = {
        link.a[0].start < opposite.a[0].start
        for link in links.all
        if link.a[0].sort in (*CONTENT, PRONOUN)
        and link is not opposite
        and (link.a[0].start < opposite.a[0].start) != (link.b[0].start < opposite.b[0].start)
    }
    first, second = opposite.a[0].tokens[0], opposite.b[0].tokens[0]
    if first.pos == "v":
        return len(crossings) == 2 and (first.tag == "VBN") == (second.tag == "VBN")  # A passive turns things too.
    if all(any(one.key == "than" for one in reading.items) for reading in links.readings):
        return bool(crossings)
    return len(crossings) == 2 and (
        opposite.a[0].sort != WORD or any(one.key == "of" for one in links.readings[0].items)
    )


def _is_a_direction(opposite: ItemLink) -> bool:
    return frozenset({opposite.a[0].key, opposite.b[0].key}) in word_lists.DIRECTIONS


def _is_a_real_denial(links: ItemLinks, denial: Denial) -> bool:
    """A denial of a word that the other side lacks is often a rewording: "does not go away" for "persists"."""
    others = [item for item in links.free(1 - denial.side, WORD) if not is_light(item)]
    if denial.item.sort != NEGATION:
        return denial.item.sort == WORD and not others
    return denial.target in links.of or not others


def _denied_on_both_sides(links: ItemLinks, denials: list[Denial]) -> Iterator[Finding]:
    for a, b in product(*([one for one in denials if one.side == side] for side in (0, 1))):
        if links.is_free(a.item) and links.is_free(b.item) and _are_of_one_claim(links, a, b):
            links.add(ItemLink((a.item,), (b.item,), SAME))
            if a.item.words != b.item.words:
                yield _cancelled(a, b)


def _denied_twice(links: ItemLinks, denials: list[Denial]) -> Iterator[Finding]:
    for first, second in pairwise(one for one in denials if links.is_free(one.item)):
        if first.side == second.side and links.is_free(first.item) and _are_of_one_claim(links, first, second):
            links.set_aside(first.item)
            links.set_aside(second.item)
            yield _cancelled(first, second)


def _opposites_and_roles(links: ItemLinks, opposites: list[ItemLink]) -> Iterator[Finding]:
    """Finds opposites and exchanged roles. Both together make a converse, which says the same."""
    if converse := next((one for one in opposites if _is_turned_around(links, one)), None):
        turned = [one for one in opposites if one is converse or _is_a_direction(one)]
        opposites = [one for one in opposites if one not in turned]
        yield _cancelled(*turned)
    elif exchange := exchanges.find(links):
        yield exchange
    for opposite in opposites:
        yield finding("roles" if _is_a_direction(opposite) else "opposite", opposite.a, opposite.b)


def find(links: ItemLinks) -> Iterator[Finding]:
    denials = _denials(links, 0) + _denials(links, 1)
    yield from _denied_on_both_sides(links, denials)
    yield from _denied_twice(links, denials)

    opposites = [link for link in links.all if link.kind == "opposite"]
    for denial in (one for one in denials if links.is_free(one.item)):
        if opposite := next((one for one in opposites if _denies_it(links, denial, one)), None):
            links.set_aside(denial.item)
            opposites.remove(opposite)
            yield _cancelled(denial, opposite)
        elif _is_a_real_denial(links, denial):
            links.set_aside(denial.item)
            yield on_one_side("negation", denial.side, [denial.item])
    yield from _opposites_and_roles(links, opposites)
