"""Two sentences with their differences marked: as plain lines, or word over word with their links."""

from collections.abc import Iterator, Mapping
from itertools import groupby, zip_longest

from rapidfuzz.distance import LCSseq

from sentsim_core.differences.kinds import KINDS
from sentsim_core.differences.result import Diff, Difference
from sentsim_core.render import sentences
from sentsim_core.render.html import Html, el, join

Column = tuple[int | None, int | None, bool]
"""A token of A over a token of B, and whether they are linked."""


def summary(verdict: Diff) -> Html:
    return el(f"div.ss-summary.{verdict.verdict}", el("span", verdict.summary))


def _links(verdict: Diff) -> dict[int, int]:
    """The positions in A and B that share a column. The two sides of a difference do, however unlike they are."""
    opposed = {
        difference.a_positions[0]: difference.b_positions[0]
        for difference in verdict.mattering
        if difference.a_positions and difference.b_positions and difference.kind != "roles"
    }
    return {a: b for a, b in verdict.links if b not in opposed.values()} | opposed


def _columns(verdict: Diff, links: Mapping[int, int]) -> Iterator[Column]:
    """Both sentences keep their order, so only the links that do not cross share a column."""
    in_a = [links.get(token.position, -1 - token.position) for token in verdict.sentences[0].tokens]
    in_b = [token.position for token in verdict.sentences[1].tokens]
    reached_a = reached_b = 0
    for start_a, start_b, size in LCSseq.editops(in_a, in_b).as_matching_blocks():
        yield from ((a, b, False) for a, b in zip_longest(range(reached_a, start_a), range(reached_b, start_b)))
        yield from ((start_a + step, start_b + step, True) for step in range(size))
        reached_a, reached_b = start_a + size, start_b + size


def linked(verdict: Diff) -> Html:
    """A line joins linked words. Those that moved have a number in its place."""
    links = {} if verdict.unrelated else _links(verdict)
    columns = list(_columns(verdict, links))
    in_line = {a for a, _, is_linked in columns if is_linked}
    moved = [
        (a, b) for a, b in sorted(links.items()) if a not in in_line and not verdict.sentences[0].tokens[a].dropped
    ]
    numbers = [{both[side]: str(number) for number, both in enumerate(moved, 1)} for side in (0, 1)]
    marks = [{at: one for one in reversed(verdict.differences) for at in one.positions(side)} for side in (0, 1)]
    named: set[Difference] = set()

    def word(side: int, at: int | None) -> Html:
        if at is None:
            return el("span")
        text, difference = verdict.sentences[side].tokens[at].text, marks[side].get(at)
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
    return el("div.ss-linked", sides, [column(*one) for one in columns], role="img", aria_label=verdict.summary)


def pieces(verdict: Diff, side: int) -> Iterator[tuple[str, str]]:
    """One text in stretches, each with its mark: "matters", "quiet" for a rewording, or none."""
    sentence, reached = verdict.sentences[side], 0
    shown = verdict.differences if verdict.same else verdict.mattering
    marks = {at: "matters" if one.matters else "quiet" for one in shown for at in one.positions(side)}
    for mark, run in groupby(sentence.tokens, lambda token: marks.get(token.position)):
        if mark:
            tokens = list(run)
            start, end = tokens[0].start, tokens[-1].start + len(tokens[-1].text)
            yield sentence.text[reached:start], ""
            yield sentence.text[start:end], mark
            reached = end
    yield sentence.text[reached:], ""


def marked(verdict: Diff, side: int) -> Html:
    return join(el(f"mark.{mark}", text) if mark else text for text, mark in pieces(verdict, side))


def marked_pair(verdict: Diff) -> Html:
    return join(sentences.line(side, marked(verdict, side)) for side in (0, 1))
