"""The parts of two texts, each with its marks, and the verdict that they add up to."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import fmean

from sentsim_core.differences import verdict
from sentsim_core.differences.parts.claims import Claim
from sentsim_core.differences.parts.data import Leaves
from sentsim_core.differences.parts.matching import ClaimGroup, ClaimMatching, Objection
from sentsim_core.differences.parts.support import FULL, NONE
from sentsim_core.differences.relation import CLOSE, CONFLICT, DIFFERENT, SAME, SAYS_MORE
from sentsim_core.differences.result import (
    ADDED,
    CHANGED,
    KEPT,
    MISSING,
    Diff,
    Difference,
    Part,
    Working,
    in_order_of_a,
)
from sentsim_core.models.protocol import Offsets
from sentsim_core.pair import Pair
from sentsim_core.text.sentence import Sentence
from sentsim_core.text.tagger import tag_all


class _Positions:
    """Finds words among the tokens of their whole text."""

    def __init__(self, whole: Sentence) -> None:
        self.whole = whole
        self._at = {token.start: token.position for token in whole.tokens}

    def within(self, stretch: Offsets) -> tuple[int, ...]:
        return tuple(self._at[start] for start in range(*stretch) if start in self._at)

    def of(self, joined: Sentence, of_claims: Sequence[Claim], positions: Sequence[int]) -> tuple[int, ...]:
        """`positions` are in `joined`, the claims' texts one after another."""
        places = [at for one in of_claims for at in range(one.start, one.end) if not self.whole.text[at].isspace()]
        counts = (len("".join(joined.text[: joined.tokens[at].start].split())) for at in positions)
        starts = (places[count] for count in counts if count < len(places))
        return tuple(self._at[start] for start in starts if start in self._at)


def _difference(fault: Objection, positions: Sequence[_Positions]) -> Difference:
    in_a, in_b = (positions[side].within(fault.stretches[side]) for side in (0, 1))
    return Difference(fault.kind, *fault.words, in_a, in_b, True, 0)


def _moved(own: Sequence[Sequence[Claim]]) -> Objection | None:
    """The objection to one sentence that stands under another title in each text."""
    if list(map(len, own)) != [1, 1] or own[0][0].key != own[1][0].key:
        return None
    (a,), (b,) = own
    of_a, of_b = (f"of “{': '.join(claim.titles)}”" if claim.titles else "alone" for claim in (a, b))
    return Objection("roles", (f"“{a.text}” {of_a}", of_b), (a[1:3], b[1:3]))


def _part(matching: ClaimMatching, group: ClaimGroup, positions: Sequence[_Positions], obstacle: str) -> Part:
    places = [sorted(place for place in group.places if place.side == side) for side in (0, 1)]
    own = [list(map(matching.claim, of_side)) for of_side in places]
    a, b = (" ".join(claim.text for claim in claims) for claims in own)
    in_a, in_b = (tuple(claim[1:3] for claim in claims) for claims in own)
    of_a, of_b = (min((matching.support[place].score for place in of_side), default=1) for of_side in places)
    part = Part(a, b, (of_a, of_b), (), (in_a, in_b), SAME)
    if part.status == KEPT:
        return part
    if fault := group.fault or _moved(own):
        return replace(part, relation=CONFLICT, differences=(_difference(fault, positions),))
    if a and b:
        pair = matching.pair.of(a, b)
        pair = pair.under(pair.settings, entailment=pair.entailment._replace(second=None))  # Marks decide nothing.
        judged = verdict.without_the_model(pair, obstacle) if obstacle else verdict.of_sentences(pair)
        marked = tuple(
            replace(
                mark,
                a_positions=positions[0].of(judged.sentences[0], own[0], mark.a_positions),
                b_positions=positions[1].of(judged.sentences[1], own[1], mark.b_positions),
            )
            for mark in judged.mattering
            if (mark.a and of_a <= 0.5) or (mark.b and of_b <= 0.5)
        )
        if marked:
            return replace(part, relation=judged.relation, differences=marked)
    whole = []
    for place in (place for place in sorted(group.places) if not matching.support[place].is_implied):
        claim = matching.claim(place)
        mark = Difference("extra", claim.text, "", positions[place.side].within(claim[1:3]), (), True, 0)
        whole.append(mark.swapped() if place.side else mark)
    return replace(part, relation=DIFFERENT, differences=tuple(whole))


def _as_a_whole(matching: ClaimMatching, texts: Sequence[str]) -> Iterator[Part]:
    """A part for the whole texts, if one is not implied though each of its claims is. That is a change."""
    scores = [
        whole.score
        for side, whole in enumerate(matching.wholes)
        if whole and not whole.is_implied and side in matching.decisive
        if all(support.is_implied for place, support in matching.support.items() if place.side == side)
    ]
    if scores:
        in_a, in_b = (((0, len(text)),) for text in texts)
        yield Part(texts[0], texts[1], (min(scores), min(scores)), (), (in_a, in_b), DIFFERENT, is_whole=True)


def _relation(parts: Sequence[Part]) -> str:
    statuses = {part.status for part in parts} - {KEPT}
    changes = {part.relation for part in parts if part.status == CHANGED}
    if not statuses:
        return SAME
    if statuses in ({MISSING}, {ADDED}):
        return SAYS_MORE[ADDED in statuses]
    if CONFLICT in changes:
        return CONFLICT
    return CLOSE if statuses == {CHANGED} and changes == {CLOSE} else DIFFERENT


def _with_costs(parts: Sequence[Part], lacking: float) -> tuple[Part, ...]:
    def words(difference: Difference) -> int:
        return max(1, len(difference.a_positions + difference.b_positions))

    total = sum(words(one) for part in parts for one in part.differences)
    return tuple(
        replace(part, differences=tuple(replace(one, cost=lacking * words(one) / total) for one in part.differences))
        for part in parts
    )


def _verdict(pair: Pair, parts: Sequence[Part], wholes: Sequence[Sentence], obstacle: str = "") -> Diff:
    relation, scores = _relation(parts), [part.score for part in parts]
    likeness = (min(scores) + fmean(scores)) / 2
    score = ((relation == SAME) + likeness) / 2
    costed = _with_costs(in_order_of_a(parts), 1 - score)
    unrelated = not any(part.status == KEPT or (part.a and part.b) for part in parts)
    by_weight = sorted(costed, key=lambda part: (part.relation != CONFLICT, part.score))
    differences = () if unrelated else tuple(one for part in by_weight for one in part.differences)
    working = Working(likeness=likeness, is_by_parts=True)
    return Diff(
        relation, score, unrelated, differences, (), (wholes[0], wholes[1]), pair.texts, working, obstacle, parts=costed
    )


def of_claims(matching: ClaimMatching, texts: Sequence[str], obstacle: str) -> Diff:
    wholes = tag_all(texts)
    positions = list(map(_Positions, wholes))
    parts = [_part(matching, group, positions, obstacle) for group in matching.groups]
    return _verdict(matching.pair, [*parts, *_as_a_whole(matching, texts)], wholes, obstacle)


def _lines(leaves: Leaves) -> tuple[str, dict[str, Offsets]]:
    """A line for each value, and where each line is, by its path."""
    text, stretches = "", {}
    for path, value in leaves.items():
        line = f"{path}: {value}".removeprefix(": ")
        stretches[path] = len(text), len(text) + len(line)
        text += f"{line}\n"
    return text, stretches


def of_data(pair: Pair, in_a: Leaves, in_b: Leaves) -> Diff:
    (text_a, lines_a), (text_b, lines_b) = _lines(in_a), _lines(in_b)
    texts = text_a, text_b
    wholes, parts = tag_all(texts), []
    positions = list(map(_Positions, wholes))
    for path in in_a | in_b:
        values = in_a.get(path, ""), in_b.get(path, "")
        lines = lines_a.get(path, (0, 0)), lines_b.get(path, (0, 0))
        a, b = (texts[side][slice(*lines[side])] for side in (0, 1))
        of_a, of_b = ((FULL if value in ("", values[1 - side]) else NONE).score for side, value in enumerate(values))
        part = Part(a, b, (of_a, of_b), (), ((lines[0],) * bool(a), (lines[1],) * bool(b)), SAME)
        if a != b:
            at_a, at_b = ((end - len(value), end) for (_, end), value in zip(lines, values, strict=True))
            fault = Objection("other", values, (at_a, at_b)) if a and b else Objection("extra", (a, b), lines)
            part = replace(
                part, relation=CONFLICT if a and b else DIFFERENT, differences=(_difference(fault, positions),)
            )
        parts.append(part)
    return _verdict(pair, parts, wholes)
