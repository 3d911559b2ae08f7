"""The conflicts in a pair that can be named: both sides speak of one thing, and the verdict's model confirms it."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from sentsim_core.differences import entailment, marks, verdict
from sentsim_core.differences.exact.amounts import Amount
from sentsim_core.differences.exact.equality import exclude_each_other
from sentsim_core.differences.exact.items import NAME, NEGATION, QUANTITY, TIME, Item
from sentsim_core.differences.exact.times import DAY_NAMES
from sentsim_core.differences.linking import AFTER, BEFORE, ItemLinks, share_a_neighbour
from sentsim_core.differences.relation import LIKELY
from sentsim_core.differences.result import Diff, Difference
from sentsim_core.differences.rules import RuleFindings, apply_rules
from sentsim_core.pair import Pair

_IN_ONE_PLACE = 0.6
"""The least affinity of two amounts that measure one thing. It was chosen on ETPC's training part."""


class Stretches(NamedTuple):
    """The positions of some tokens of A, and of those of B that stand for them."""

    kind: str
    a: tuple[int, ...]
    b: tuple[int, ...]

    @property
    def sides(self) -> tuple[tuple[int, ...], tuple[int, ...]]:
        return self.a, self.b

    def overlaps(self, other: "Stretches") -> bool:
        return bool(set(self.a) & set(other.a) or set(self.b) & set(other.b))


def _is_a_year(item: Item) -> bool:
    return len(item.words) == 4 and item.words.startswith(("19", "20")) and item.words.isdigit()


def _is_rounded(a: Amount, b: Amount) -> bool:
    """Whether one amount is the other rounded, as 2.9% is 2.86%. That is seldom what sets two sentences apart."""
    return a.step != b.step and abs(a.value - b.value) <= max(a.step, b.step) / 2 and min(a.step, b.step) < 1


def _measure_one_thing(links: ItemLinks, a: Item, b: Item) -> bool:
    """Whether two amounts have comparable units, or else count the same thing or follow the same word."""
    if not exclude_each_other(a, b) or _is_a_year(a) != _is_a_year(b) or links.affinity([a], [b]) < _IN_ONE_PLACE:
        return False
    if a.amount and b.amount and _is_rounded(a.amount, b.amount):
        return False
    units = sum(bool(item.amount and item.amount.unit) for item in (a, b))
    return units == 2 or _is_a_year(a) or share_a_neighbour(links, a, b, *((BEFORE,) if units else (BEFORE, AFTER)))


def _amounts(rules: RuleFindings) -> Iterator[tuple[Item, Item]]:
    """Each amount against its closest counterpart, though it stand inside a longer difference."""
    in_a, in_b = (
        [item for item in reading.of_sort(QUANTITY) if item.amount and agreeing.isdisjoint(item.tokens)]
        for reading, agreeing in zip(rules.links.readings, rules.agreeing, strict=True)
    )
    used: set[Item] = set()
    for a, b in sorted(product(in_a, in_b), key=lambda both: -rules.links.affinity(both[:1], both[1:])):
        if used.isdisjoint((a, b)) and _measure_one_thing(rules.links, a, b):
            used |= {a, b}
            yield a, b


def _is_one_date(a: Item, b: Item) -> bool:
    """As "July 1st" and "1 July 1997": no part that both give differs."""
    parts = a.key.split("-"), b.key.split("-")
    return len(parts[0]) == len(parts[1]) == 3 and all(x == y for x, y in zip(*parts, strict=True) if x and y)


def may_be_one_value(links: ItemLinks, side: int) -> set[int]:
    """The positions of a side's values that the other has too, but rounded or with less of the date."""
    in_a, in_b = (reading.of_sort(QUANTITY, TIME) for reading in links.readings)
    return {
        token.position
        for a, b in product(in_a, in_b)
        if (_is_rounded(a.amount, b.amount) if a.amount and b.amount else _is_one_date(a, b))
        for token in (a, b)[side].tokens
    }


def _speak_of_one_thing(links: ItemLinks, difference: Difference, *, is_all_that_differs: bool) -> bool:
    """Whether a conflict of the verdict's is about one thing. In two reports, Friday may be today."""
    a, b = (
        next((item for item in reading.items if item.start in difference.positions(side)), None)
        for side, reading in enumerate(links.readings)
    )
    if not (a and b and a.sort == b.sort):
        if difference.kind == "negation":  # Unless both have as many, and one is only in another place.
            return is_all_that_differs or len({len(reading.of_sort(NEGATION)) for reading in links.readings}) > 1
        return difference.kind != QUANTITY or (is_all_that_differs and not (difference.a and difference.b))
    if a.sort == NAME:
        return share_a_neighbour(links, a, b, BEFORE, AFTER)
    if a.sort == TIME:
        are_comparable = exclude_each_other(a, b) or {a.key, b.key} <= set(DAY_NAMES)
        return (are_comparable or is_all_that_differs) and not _is_one_date(a, b)
    return not (a.amount and b.amount)


def _is_contradicted(plain: Pair, premises: tuple[int, ...]) -> bool:
    """Whether the deciding model finds a contradiction. The verdict may not have asked it."""
    texts = verdict.question(plain) or plain.texts
    model = plain.entailment.second or plain.entailment.first
    return any(model.predict([(texts[side], texts[1 - side])])[0].contradiction > LIKELY for side in premises)


def _is_a_change(plain: Pair, conflict: Stretches) -> bool:
    """Whether B says something else once it has A's words. Jim for James changes nothing."""
    b, words = plain.b, plain.a.stretch(min(conflict.a), max(conflict.a) + 1)
    start = b.tokens[min(conflict.b)].start
    changed = b.text[:start] + words + b.text[start + len(b.stretch(min(conflict.b), max(conflict.b) + 1)) :]
    ways = (b.text, changed), (changed, b.text)
    return any(entailment.implications(plain.entailment, [way])[0].entailment < LIKELY for way in ways)


def _confirmed(plain: Pair, named: list[Difference], premises: tuple[int, ...]) -> list[Stretches]:
    rules = apply_rules(plain)
    amounts = [
        Stretches(TIME if _is_a_year(a) else QUANTITY, tuple(range(a.start, a.end)), tuple(range(b.start, b.end)))
        for a, b in _amounts(rules)
    ]
    taken = {position for amount in amounts for position in amount.a}
    is_all_that_differs = marks.differ_slightly(*plain.sides) or marks.have_the_same_words(*plain.sides)
    others = [
        Stretches(difference.kind, difference.a_positions, difference.b_positions)
        for difference in named
        if taken.isdisjoint(difference.a_positions)
        and _speak_of_one_thing(rules.links, difference, is_all_that_differs=is_all_that_differs)
    ]
    if others and not is_all_that_differs and not _is_contradicted(plain, premises):
        others = []
    return [
        stretches
        for stretches in amounts + others
        if stretches.kind not in (QUANTITY, NAME) or not all(stretches.sides) or _is_a_change(plain, stretches)
    ]


def conflicts_in(pair: Pair, judged: Diff, *, directed: bool) -> list[Stretches]:
    """Amounts come first. Where no model was needed, or the texts have several parts, they are the verdict's."""
    named = [one for one in judged.mattering if one.kind not in ("extra", "other")]
    if judged.working.entailment is None:
        return [Stretches(one.kind, one.a_positions, one.b_positions) for one in named]
    plain, is_swapped = verdict.plain_pair(pair), verdict.is_swapped(pair)
    premises = (int(is_swapped),) if directed else (0, 1)
    if not is_swapped:
        return _confirmed(plain, named, premises)
    return [Stretches(kind, b, a) for kind, a, b in _confirmed(plain, [one.swapped() for one in named], premises)]
