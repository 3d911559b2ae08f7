"""The verdict on two texts. Those of one sentence each go to `verdict.py`, and others are judged part by part."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from statistics import fmean

from sentsim_core.differences import verdict
from sentsim_core.differences.parts.claims import Claim, claims
from sentsim_core.differences.parts.matching import Group, Judge, Matching, supports_of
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
from sentsim_core.pair import Pair, once_per_pair
from sentsim_core.progress import Progress, quiet
from sentsim_core.text import markup, splitting
from sentsim_core.text.sentence import Sentence
from sentsim_core.text.tagger import tag_all


@once_per_pair
def _claims(pair: Pair) -> tuple[tuple[str, str], tuple[list[Claim], list[Claim]]]:
    """The texts without their markup, and the claims in those."""
    a, b = markup.without_markup(*pair.texts)
    return (a, b), (claims(a), claims(b))


def has_one_sentence_each(pair: Pair) -> bool:
    texts, found = _claims(pair)
    stretches = ([one[:2] for one in splitting.split(text)] for text in texts)
    return all(
        len(of) == 1 and whole in ([], [(of[0].start, of[0].end)]) for of, whole in zip(found, stretches, strict=True)
    )


def _of_sentences(pair: Pair, obstacle: str, implied_sides: Sequence[int]) -> Diff:
    found = verdict.without_the_model(pair, obstacle) if obstacle else verdict.of_sentences(pair, *implied_sides)
    a, b = (sentence.text for sentence in found.sentences)
    in_a, in_b = supports_of(pair.of(*found.sentences), found)
    part = Part(a, b, (in_a.score, in_b.score), found.differences, (((0, len(a)),), ((0, len(b)),)), found.relation)
    return replace(found, parts=(part,))


def _judge(obstacle: str, pairs: Sequence[Pair]) -> list[Diff]:
    if obstacle:
        return [verdict.without_the_model(pair, obstacle) for pair in pairs]
    verdict.warm(pairs)
    return [verdict.of_sentences(pair, 0, 1) for pair in pairs]


class _Positions:
    """Finds the words of some claims among the tokens of their whole text."""

    def __init__(self, whole: Sentence) -> None:
        self.whole = whole
        self._at = {token.start: token.position for token in whole.tokens}

    def within(self, claim: Claim) -> tuple[int, ...]:
        return tuple(self._at[start] for start in range(claim.start, claim.end) if start in self._at)

    def of(self, joined: Sentence, of_claims: Sequence[Claim], positions: Sequence[int]) -> tuple[int, ...]:
        """`positions` are in `joined`, the claims' texts one after another."""
        places = [at for one in of_claims for at in range(one.start, one.end) if not self.whole.text[at].isspace()]
        counts = (len("".join(joined.text[: joined.tokens[at].start].split())) for at in positions)
        starts = (places[count] for count in counts if count < len(places))
        return tuple(self._at[start] for start in starts if start in self._at)


def _differences(
    matching: Matching, group: Group, positions: Sequence[_Positions], judge: Judge
) -> tuple[str, list[Difference]]:
    """The relation within a part that is not kept, and its marks."""
    own = [[matching.claims[side][at] for at in sorted(group.sides[side])] for side in (0, 1)]
    if any(group is one for one in matching.misplaced):
        (a,), (b,) = own
        topics = f"“{a.text}” of “{a.topic}”", f"of “{b.topic}”"
        return CONFLICT, [Difference("roles", *topics, positions[0].within(a), positions[1].within(b), True, 0)]
    lacking = [any(not matching.support[side, at].is_implied for at in group.sides[side]) for side in (0, 1)]
    if all(own):
        (found,) = judge([matching.pair_of(*group.sides)])
        marked = [
            replace(
                one,
                a_positions=positions[0].of(found.sentences[0], own[0], one.a_positions),
                b_positions=positions[1].of(found.sentences[1], own[1], one.b_positions),
            )
            for one in found.mattering
            if (one.a and lacking[0]) or (one.b and lacking[1])
        ]
        if marked:
            return found.relation, marked
    whole = [
        Difference("extra", claim.text, "", positions[side].within(claim), (), True, 0)
        for side in (0, 1)
        for claim, at in zip(own[side], sorted(group.sides[side]), strict=True)
        if not matching.support[side, at].is_implied
    ]
    in_a = sum(not matching.support[0, at].is_implied for at in group.sides[0])
    return DIFFERENT, whole[:in_a] + [one.swapped() for one in whole[in_a:]]


def _parts(matching: Matching, wholes: Sequence[Sentence], judge: Judge) -> Iterator[Part]:
    positions = [_Positions(whole) for whole in wholes]
    for group in matching.groups:
        own = [[matching.claims[side][at] for at in sorted(group.sides[side])] for side in (0, 1)]
        a, b = (" ".join(claim.text for claim in side) for side in own)
        in_a, in_b = (tuple((claim.start, claim.end) for claim in side) for side in own)
        of_a, of_b = (min((matching.support[side, at].score for at in group.sides[side]), default=1) for side in (0, 1))
        part = Part(a, b, (of_a, of_b), (), (in_a, in_b), SAME)
        if part.status != KEPT:
            relation, differences = _differences(matching, group, positions, judge)
            part = replace(part, relation=relation, differences=tuple(differences))
        yield part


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
    def words(one: Difference) -> int:
        return max(1, len(one.a_positions + one.b_positions))

    total = sum(words(one) for part in parts for one in part.differences)
    return tuple(
        replace(part, differences=tuple(replace(one, cost=lacking * words(one) / total) for one in part.differences))
        for part in parts
    )


def _of_parts(pair: Pair, obstacle: str, progress: Progress) -> Diff:
    texts, found = _claims(pair)
    judge = partial(_judge, obstacle)
    matching = Matching(pair, found, judge, has_a_model=not obstacle)
    matching.run(progress)
    a, b = tag_all(texts)
    parts = in_order_of_a(list(_parts(matching, (a, b), judge)))
    relation = _relation(parts)
    scores = [part.score for part in parts]
    likeness = (min(scores) + fmean(scores)) / 2
    score = ((relation == SAME) + likeness) / 2
    costed = _with_costs(parts, 1 - score)
    unrelated = not any(part.status == KEPT or (part.a and part.b) for part in parts)
    by_weight = sorted(costed, key=lambda part: (part.relation != CONFLICT, part.score))
    differences = () if unrelated else tuple(one for part in by_weight for one in part.differences)
    working = Working(likeness=likeness, is_by_parts=True)
    return Diff(relation, score, unrelated, differences, (), (a, b), pair.texts, working, obstacle, parts=costed)


def judge(pair: Pair, obstacle: str = "", progress: Progress = quiet, implied_sides: Sequence[int] = ()) -> Diff:
    """The verdict. With an `obstacle`, which says why, no entailment is asked, and only equals are the same.

    Give the `implied_sides` where it matters whether these follow from the other.
    """
    if has_one_sentence_each(pair):
        return _of_sentences(pair, obstacle, implied_sides)
    obstacle = obstacle or verdict.language_obstacle(pair)
    if verdict.is_swapped(pair):
        return _of_parts(pair.of(*pair.texts[::-1]), obstacle, progress).swapped()
    return _of_parts(pair, obstacle, progress)


@once_per_pair
def diff(pair: Pair) -> Diff:
    """The verdict. It raises ModelUnavailableError if it needs a model that cannot be had."""
    return judge(pair)
