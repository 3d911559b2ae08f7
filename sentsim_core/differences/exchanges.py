"""Two things that have taken each other's place."""

from collections.abc import Callable, Hashable, Iterable, Sequence

from sentsim_core.differences.exact.items import CONTENT, FILLER, NAME, PRONOUN, WORD, Item
from sentsim_core.differences.exact.reader import Reading
from sentsim_core.differences.exact.roles import MUTUAL, Role
from sentsim_core.differences.finding import Finding, finding
from sentsim_core.differences.linking import SAME, ItemLinks
from sentsim_core.lexicon import relations
from sentsim_core.text.sentence import Token

_ARTICLES = frozenset({"a", "an", "the"})
_EITHER_WAY = MUTUAL | {"and", "or", "nor", "versus", "against", "same", "as", "equal"}
"""Words around which the order does not matter."""
_LONGEST_EXCHANGE = 12
Identify = Callable[[int, Token], Hashable]
"""What a token of a side is, so that it can be told in the other."""


def by_roles(readings: Sequence[Reading], pairs: Iterable[tuple[Token, Token]], identify: Identify) -> Finding | None:
    """Two things that have exchanged their roles, if any have. Each of `pairs` is one thing in A and in B."""

    def known_as(side: int, role: Role) -> Hashable:
        return role.name, role.verb and identify(side, role.verb)

    moves = {}
    for in_a, in_b in pairs:
        if in_a in readings[0].roles and in_b in readings[1].roles:
            was, now = known_as(0, readings[0].roles[in_a]), known_as(1, readings[1].roles[in_b])
            if was != now:
                moves[was, now] = (in_a, in_b)
    for (was, now), move in moves.items():
        if other := moves.get((now, was)):
            return Finding("roles", tuple(sorted((move[0], other[0]))), tuple(sorted((move[1], other[1]))))
    return None


def _identity(links: ItemLinks, item: Item) -> Hashable:
    if item.sort == FILLER and not (item in links.of and links.of[item].kind == "opposite"):
        return relations.verb_base(item.key)
    return links.of.get(item, item)


def _changed_middle(links: ItemLinks) -> tuple[list[Item], list[Item]]:
    """What is left of each side without the start and the end that they share."""
    a, b = (
        [one for one in reading.items if one.key not in _ARTICLES and (one in links.of or one.sort == FILLER)]
        for reading in links.readings
    )
    for end in (0, -1):
        while a and b and _identity(links, a[end]) == _identity(links, b[end]):
            del a[end], b[end]
    return a, b


def _by_places(links: ItemLinks) -> Finding | None:
    """One side is "X … Y" and the other "Y … X", with the same words between. This needs no tags."""
    a, b = _changed_middle(links)
    in_a, in_b = [_identity(links, one) for one in a], [_identity(links, one) for one in b]
    for x in range(1, min(len(a), _LONGEST_EXCHANGE)):
        for y in range(1, min(len(a) - x, _LONGEST_EXCHANGE)):
            if in_b == in_a[-y:] + in_a[x:-y] + in_a[:x]:
                moved = ([one for one in part if one.sort in (*CONTENT, PRONOUN)] for part in (a[:x], a[-y:]))
                is_either_way = all(one.readings & _EITHER_WAY or relations.bases(one.key) & MUTUAL for one in a[x:-y])
                if all(moved) and not is_either_way and not _are_whole_phrases(a[:x], a[x:-y], a[-y:]):
                    return finding("roles", a[:x] + a[-y:], b[:y] + b[-x:])
    return None


def _are_whole_phrases(first: Sequence[Item], between: Sequence[Item], last: Sequence[Item]) -> bool:
    """Members of a list, or phrases that took their own prepositions along."""
    said = [one for one in between if one.sort not in (FILLER, PRONOUN)]
    has_a_comma = between[0].start > first[-1].end
    is_a_list = bool(said) and said[-1].sort == "joining" and (has_a_comma or len(said) == 1)
    if has_a_comma and all(one.sort in (NAME, WORD) and one.tokens[0].pos != "v" for one in between):
        return True
    return is_a_list or any(part[0].tokens[0].tag in ("IN", "TO") for part in (first, last))


def find(links: ItemLinks) -> Finding | None:
    def identify(side: int, token: Token) -> Hashable:
        if sum(other.word == token.word for other in links.sentences[side].words) > 1:
            return relations.verb_base(token.word)  # Which of two equal verbs stands for which cannot be told.
        item = links.readings[side].item_at.get(token)
        return _identity(links, item) if item else token

    pairs = [
        (link.a[-1].tokens[-1], link.b[-1].tokens[-1]) for link in links.all if link.kind in (SAME, "form", "rewording")
    ]
    return by_roles(links.readings, pairs, identify) or _by_places(links)
