"""The one main cause of a false positive: a conflict, or else what a side adds."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from sentsim_core.diagnosis.causes import Cause, kind_of
from sentsim_core.diagnosis.conflicting import Stretches, conflicts_in, may_be_one_value
from sentsim_core.differences import marks, texts, verdict
from sentsim_core.differences.kinds import MATTERING
from sentsim_core.differences.relation import LIKELY, SAYS_MORE
from sentsim_core.differences.result import Diff
from sentsim_core.differences.rules import apply_rules
from sentsim_core.models.protocol import Offsets
from sentsim_core.pair import Pair
from sentsim_core.text.sentence import PUNCTUATION, Sentence

Run = tuple[int, ...]
_PHRASE, _CLAUSE = 2, 3
"""In content words. A clause that nothing matches is blamed even if the verdict has not marked it."""
_MAY_BE_IMPLIED = 0.02
_STANDS_FOR = 0.75
"""The cosine, each in its sentence, from which a word is taken for a rewording of another.

These numbers were chosen on ETPC's training part.
"""


def stretch(sentence: Sentence, positions: Sequence[int]) -> Offsets | None:
    if not positions:
        return None
    last = sentence.tokens[max(positions)]
    return sentence.tokens[min(positions)].start, last.start + len(last.text)


def _marked(judged: Diff, side: int) -> set[int]:
    return {at for one in judged.mattering for at in one.positions(side)}


def _matched(pair: Pair, judged: Diff, side: int) -> set[int]:
    """The positions of the content words that the other side has too, and of the small words that it has there."""
    tokens, others = judged.sentences[side].tokens, judged.sentences[1 - side].tokens
    if judged.working.is_by_parts:
        return set(range(len(tokens))) - _marked(judged, side)
    rules, plain_side = apply_rules(verdict.plain_pair(pair)), side ^ verdict.is_swapped(pair)
    cosines = rules.links.alignment.best_cosines[plain_side]
    linked = [(tokens[link[side]], others[link[1 - side]]) for link in judged.links]
    content = {token.position for token in rules.agreeing[plain_side] if not token.dropped}
    content |= {token.position for token, _ in linked if not token.dropped and cosines[token.position] > _STANDS_FOR}
    small = {token.position for token, partner in linked if token.dropped and token.word == partner.word}
    return (content - _marked(judged, side)) | small | may_be_one_value(rules.links, plain_side)


def _unmatched(sentence: Sentence, matched: set[int]) -> Iterator[Run]:
    """The stretches between matched content words. Small words at the end belong to one only if they end a clause."""
    for is_matched, group in groupby(sentence.tokens, lambda token: token.position in matched and not token.dropped):
        tokens = list(group)
        own = [token for token in tokens if token.position not in matched and token.dropped != PUNCTUATION]
        content = [token.position for token in own if not token.dropped]
        if content and not is_matched:
            stops = (
                token.position for token in tokens if token.dropped == PUNCTUATION and token.position > content[-1]
            )
            yield tuple(range(own[0].position, next(stops, content[-1] + 1)))


def _added(pair: Pair, judged: Diff, side: int) -> dict[Stretches, int]:
    """What a side has of its own, each stretch with its number of content words."""
    sentence, marked = judged.sentences[side], _marked(judged, side)
    return {
        Stretches("extra", (), run) if side else Stretches("extra", run, ()): size
        for run in _unmatched(sentence, _matched(pair, judged, side))
        if (size := sum(not sentence.tokens[at].dropped for at in run)) >= _CLAUSE or not marked.isdisjoint(run)
    }


def _not_implied(pair: Pair, judged: Diff, added: list[Stretches]) -> list[Stretches]:
    """Of several stretches, those that are no mere rewording. Each is tried in its sentence, without the others."""

    def question(kept: Stretches) -> tuple[str, str]:
        side = int(bool(kept.b))
        gone = {at for other in added if other != kept for at in other.sides[side]}
        tokens = judged.sentences[side].tokens
        return judged.sentences[1 - side].text, " ".join(token.text for token in tokens if token.position not in gone)

    if len(added) < 2 or judged.working.is_by_parts:
        return added
    answers = pair.entailment.first.predict(list(map(question, added)))
    return [one for one, answer in zip(added, answers, strict=True) if answer.entailment < _MAY_BE_IMPLIED] or added


def _without_a_conflict(pair: Pair, judged: Diff, sides: Sequence[int]) -> tuple[str, list[Stretches]]:
    """What these sides add, or else other words in one place. A single word is not blamed beside a phrase."""
    marked = [Stretches(one.kind, one.a_positions, one.b_positions) for one in judged.mattering]
    sizes = {added: size for side in sides for added, size in _added(pair, judged, side).items()}
    least = min(_PHRASE, max(sizes.values(), default=0))
    in_place = [one for one in marked if one.a and one.b and not set(one.a) <= _matched(pair, judged, 0)]
    if in_place and judged.relation not in SAYS_MORE and (least < _PHRASE or marks.differ_slightly(*judged.sentences)):
        return "other", in_place
    blamed = _not_implied(pair, judged, [added for added, size in sizes.items() if size >= least])
    blamed = blamed or [one for one in marked if any(one.sides[side] for side in sides)]
    adding = [side for side in sides if any(one.sides[side] for one in blamed)] or sides
    if len(adding) == 1:
        return SAYS_MORE[adding[0]], blamed
    return "each_adds" if blamed else "none", blamed


def cause_in(pair: Pair, *, directed: bool) -> Cause:
    """With `directed` labels, A is to imply B, so what only A says is no cause."""
    judged = texts.judge(pair, implied_sides=[1] * directed)
    a, b = judged.sentences
    if judged.unrelated:
        return Cause("unrelated", (a.text, b.text))
    if judged.same or (directed and all(part.support[1] > LIKELY for part in judged.parts)):
        return Cause("none", (a.text, b.text))
    sides = [SAYS_MORE.index(judged.relation)] if judged.relation in SAYS_MORE else [0, 1]
    name, blamed = _without_a_conflict(pair, judged, [1] if directed else sides)
    conflicts = conflicts_in(pair, judged, directed=directed)
    kinds = {one.kind for one in conflicts}
    if any(not any(map(one.overlaps, conflicts)) for one in blamed) or not conflicts:
        kinds.add(kind_of(name))
    if conflicts:
        name = conflicts[0].kind
        blamed = [one for one in conflicts if one.kind == name and all(one.sides)] or conflicts[:1]
    stretches = tuple((stretch(a, one.a), stretch(b, one.b)) for one in blamed)
    return Cause(name, (a.text, b.text), stretches, tuple(kind for kind in MATTERING if kind in kinds))
