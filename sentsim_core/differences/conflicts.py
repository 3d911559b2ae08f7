"""Items of one sort that do not agree: other amounts, times, names, questions and levels of force."""

from collections.abc import Iterator
from itertools import groupby

from sentsim_core.differences.exact import word_lists
from sentsim_core.differences.exact.equality import exclude_each_other
from sentsim_core.differences.exact.items import NAME, NEGATION, QUANTITY, TIME, Item
from sentsim_core.differences.exact.reader import Reading
from sentsim_core.differences.finding import Finding, finding, on_one_side
from sentsim_core.differences.linking import (
    AFTER,
    BEFORE,
    ItemLink,
    ItemLinks,
    Items,
    share_a_neighbour,
)
from sentsim_core.lexicon import relations
from sentsim_core.text.sentence import Token
from sentsim_core.text.tags import HAVE

_FUTURE = frozenset({"will", "shall", "going to", "gon na", "about to"})
_TITLES = frozenset({"mr", "mrs", "ms", "miss", "dr"})


def _phrases(links: ItemLinks, side: int, sort: str) -> list[Items]:
    """The free items of a sort. The words of one name go together."""
    if sort != NAME:
        return [(one,) for one in links.free(side, sort)]
    runs = groupby(links.readings[side].items, lambda one: one.sort == NAME and one not in links.of)
    return [tuple(run) for is_a_free_name, run in runs if is_a_free_name]


def _is_a_title(name: Items) -> bool:
    return all(one.words.rstrip(".") in _TITLES for one in name)


def _may_conflict(a: Item, b: Item) -> bool:
    if a.amount and b.amount:
        return a.amount.is_comparable_to(b.amount)
    return not (a.amount or b.amount)  # A rank, such as sixth, has no amount.


def _set_against(links: ItemLinks, sort: str, kind: str, least_affinity: float = -9) -> list[ItemLink]:
    """Links the free items of a sort to each other, the closest first."""
    in_a, in_b = _phrases(links, 0, sort), _phrases(links, 1, sort)
    pairs = [(a, b) for a in in_a for b in in_b if links.affinity(a, b) > least_affinity]
    pairs = [(a, b) for a, b in pairs if _is_a_title(a) == _is_a_title(b)]  # Mr Smith may be John Smith.
    candidates = [ItemLink(a, b, kind) for a, b in pairs if _may_conflict(a[0], b[0]) or _are_in_one_place(links, a, b)]
    links.add_best(candidates)
    return [link for link in candidates if links.of.get(link.a[0]) is link]


def _are_in_one_place(links: ItemLinks, a: Items, b: Items) -> bool:
    """Whether the nearest content is the same both before and after them."""
    return share_a_neighbour(links, a[0], b[0], BEFORE) and share_a_neighbour(links, a[-1], b[-1], AFTER)


def _follows_a_name(links: ItemLinks, item: Item) -> bool:
    """Whether a number follows a name, as in "Python 3.11" and "Room 12"."""
    items = links.readings[0].items
    before = items[items.index(item) - 1]
    return item.amount is not None and not item.amount.unit and before.sort == NAME and before.end == item.start


def _is_a_year(item: Item) -> bool:
    return len(item.words) == 4 and item.words.startswith(("19", "20")) and item.words.isdigit()


def _value_conflicts(links: ItemLinks) -> Iterator[tuple[ItemLink, str, bool]]:
    """Each with its kind, and whether it is between exact values."""
    for link in _set_against(links, QUANTITY, "quantity"):
        kind = "name" if _follows_a_name(links, link.a[0]) else "quantity"
        yield link, "time" if _is_a_year(link.a[0]) and _is_a_year(link.b[0]) else kind, True
    for link in _set_against(links, TIME, "time"):
        yield link, "time", True
    for link in _set_against(links, NAME, "name", least_affinity=0.15):
        yield link, "name", all(any(part.is_an_identifier for part in name) for name in (link.a, link.b))


def _is_measured(value: Item) -> bool:
    """Whether it is between measurements. Unlike a bare number or a name, those seldom stand for two things."""
    is_a_path = value.sort == NAME and value.key.startswith(("/", "./", "../", "~/"))
    return value.sort == TIME or is_a_path or bool(value.amount and value.amount.unit)


def values(links: ItemLinks) -> Iterator[Finding]:
    for link, kind, is_exact in list(_value_conflicts(links)):
        a, b = link.a[0], link.b[0]
        conflict = finding(kind, link.a, link.b, is_in_place=is_exact and _are_in_one_place(links, link.a, link.b))
        yield conflict._replace(is_measured=_is_measured(a) and _is_measured(b) and exclude_each_other(a, b))


def _levels_conflict(links: ItemLinks, a: Item, b: Item) -> bool:
    levels = {a.key, b.key}
    is_denied = sum(len(reading.of_sort(NEGATION)) for reading in links.readings) > 1
    if is_denied and a.sort in ("joining", "amount"):
        return False
    if is_denied and a.sort == "modal" and levels <= {"must", "can", "should", "will"}:
        return False  # "must not" and "may not" both forbid.
    if "what" in levels or levels == {"how", "how_much"}:
        # Anything can be asked with "what" and a further word: "how heavy is it" and "what is its weight".
        return links.is_all_linked and levels != {"what", "how"}
    if "will" in levels and levels & {"can", "must"} and not {a.words, b.words} & {"may", "could"}:
        return links.is_all_linked
    return True


def _matters_alone(links: ItemLinks, side: int, item: Item) -> bool:
    other = links.readings[1 - side]
    if any(item.agrees_with(theirs) for theirs in other.of_sort(item.sort)):
        return False
    if "can" in item.readings and links.readings[side].of_sort(NEGATION):
        return False  # "cannot reach" is "does not reach".
    if item.words == "can" and links.is_all_linked and not other.of_sort("question") and "?" not in other.sentence.text:
        return True  # "can cause" against "causes".
    return any(word_lists.LEVELS[level].matters_alone for level in item.readings)


def levels(links: ItemLinks) -> Iterator[Finding]:
    for scale, kind in word_lists.SCALE_KINDS.items():
        for link in _set_against(links, scale, kind):
            are_signs = {link.a[0].words, link.b[0].words} == {"<", ">"}
            if _levels_conflict(links, link.a[0], link.b[0]):
                yield finding("opposite" if are_signs else kind, link.a, link.b)
        for side in (0, 1):
            for item in links.free(side, scale):
                if _matters_alone(links, side, item):
                    yield on_one_side(kind, side, [item])


def _future(reading: Reading) -> list[Token]:
    return [token for one in reading.of_sort("modal") if one.words in _FUTURE for token in one.tokens]


def _past(reading: Reading) -> list[Token]:
    """The verbs of "shipped" and "has shipped"."""
    verbs = [token for token in reading.sentence.tokens if token.pos == "v" or token.tag == "MD"]
    before = dict(zip(verbs[1:], verbs, strict=False))
    perfect = [verb for verb in before if verb.tag == "VBN" and before[verb].word in HAVE]
    alone = [verb for verb in verbs if verb.tag == "VBN" and len(verbs) == 1]
    return sorted([verb for verb in verbs if verb.tag == "VBD"] + perfect + alone)


def tense(links: ItemLinks) -> Iterator[Finding]:
    """Past against future, or "was" against "is" when nothing else has changed."""
    a, b = links.readings
    if _future(a) and not _future(b) and _past(b) and len(_past(b)) > len(_past(a)):
        yield Finding("time", tuple(_future(a)), tuple(_past(b)[:1]))
    elif _future(b) and not _future(a) and _past(a) and len(_past(a)) > len(_past(b)):
        yield Finding("time", tuple(_past(a)[:1]), tuple(_future(b)))
    elif len(a.sentence.words) == len(b.sentence.words):
        changed = [
            (one, other)
            for one, other in zip(a.sentence.words, b.sentence.words, strict=True)
            if one.word != other.word
        ]
        if len(changed) == 1:
            first, second = changed[0]
            is_one_verb = relations.bases(first.word) & relations.bases(second.word) and first.pos == second.pos == "v"
            if is_one_verb and [first.tag, second.tag].count("VBD") == 1 and "VBN" not in (first.tag, second.tag):
                yield Finding("time", (first,), (second,))
