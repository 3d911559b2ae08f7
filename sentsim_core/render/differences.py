"""The verdict on a pair: two sentences one over the other, with their links, and each difference marked and named."""

from collections.abc import Iterator, Mapping
from itertools import zip_longest

from rapidfuzz.distance import LCSseq

from sentsim_core.differences.kinds import KINDS
from sentsim_core.differences.result import Diff, Difference
from sentsim_core.render import parts, sentences
from sentsim_core.render.html import Child, Html, el

Column = tuple[int | None, int | None, bool]
"""A token of A over a token of B, and whether they are linked."""
_SIGNS = {"same": "=", "close": "≈", "a_says_more": ">", "b_says_more": "<", "conflict": "≠", "different": "≠"}
_MEANINGS = {
    "same": "Each implies the other.",
    "close": "No conflict or addition was found.",
    "a_says_more": "A implies B, but B does not imply A.",
    "b_says_more": "B implies A, but A does not imply B.",
    "conflict": "A conflict: they speak of one thing, and disagree.",
    "different": "Each says something else.",
}


def headline(found: Diff, beside: Child = None) -> Html:
    is_explained = not (found.obstacle or found.unrelated or found.working.is_by_parts)
    return el(
        f"div.ss-headline.{found.verdict}",
        el("i", _SIGNS[found.relation], aria_hidden="true"),
        el("span", found.summary),
        el("small", _MEANINGS[found.relation]) if is_explained else None,
        beside,
    )


def _links(found: Diff) -> dict[int, int]:
    """The two sides of a difference stand against each other, however unlike they are."""
    opposed = {
        one.a_positions[0]: one.b_positions[0]
        for one in found.mattering
        if one.a_positions and one.b_positions and one.kind != "roles"
    }
    return {a: b for a, b in found.links if b not in opposed.values()} | opposed


def _columns(found: Diff, links: Mapping[int, int]) -> Iterator[Column]:
    """Both sentences keep their order, so only the links that do not cross share a column."""
    in_a = [links.get(token.position, -1 - token.position) for token in found.sentences[0].tokens]
    in_b = [token.position for token in found.sentences[1].tokens]
    reached_a = reached_b = 0
    for start_a, start_b, size in LCSseq.editops(in_a, in_b).as_matching_blocks():
        yield from ((a, b, False) for a, b in zip_longest(range(reached_a, start_a), range(reached_b, start_b)))
        yield from ((start_a + step, start_b + step, True) for step in range(size))
        reached_a, reached_b = start_a + size, start_b + size


def linked(found: Diff, href: parts.Href = lambda part: None) -> Html:
    """A line joins linked words. Those that moved have a number in its place. Longer texts go part by part."""
    if found.working.is_by_parts:
        return parts.side_by_side(found, href)
    links = {} if found.unrelated else _links(found)
    columns = list(_columns(found, links))
    in_line = {a for a, _, is_linked in columns if is_linked}
    moved = [(a, b) for a, b in sorted(links.items()) if a not in in_line and not found.sentences[0].tokens[a].dropped]
    numbers = [{both[side]: str(number) for number, both in enumerate(moved, 1)} for side in (0, 1)]
    marks = [{at: one for one in reversed(found.differences) for at in one.positions(side)} for side in (0, 1)]
    named: set[Difference] = set()

    def word(side: int, at: int | None) -> Html:
        if at is None:
            return el("span")
        text, difference = found.sentences[side].tokens[at].text, marks[side].get(at)
        number = el("sup", numbers[side][at]) if at in numbers[side] else None
        if difference is None:
            return el("span", text, number)
        return el("mark.matters" if difference.matters else "mark.quiet", text, number, title=str(difference))

    def column(a: int | None, b: int | None, is_linked: bool) -> Html:
        here = [marks[side][at] for side, at in enumerate((a, b)) if at in marks[side]]
        fresh = [one for one in dict.fromkeys(here) if one not in named and (one.matters or (one.a and one.b))]
        named.update(fresh)
        names = [el("b" if one.matters else "span", one.kind, title=KINDS[one.kind].about) for one in fresh]
        return el("span", word(0, a), el("small.line" if is_linked and not names else "small", names), word(1, b))

    sides = el("span.sides", el("span", "A"), el("small"), el("span", "B"))
    return el("div.ss-linked", sides, [column(*one) for one in columns], role="img", aria_label=found.summary)


def marked(found: Diff, side: int) -> Html:
    """One sentence, with the words that matter marked."""
    return sentences.marked(
        found.sentences[side], {"matters": {at for one in found.mattering for at in one.positions(side)}}
    )
