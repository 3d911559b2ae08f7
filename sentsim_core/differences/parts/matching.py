"""Which claims of two texts stand for each other, and whether the other text implies each."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from sentsim_core.differences import marks
from sentsim_core.differences.parts.claims import Claim
from sentsim_core.differences.parts.support import FULL, Question, Support, is_implied, likeness, supports
from sentsim_core.differences.relation import CONFLICT, LIKELY, SAYS_MORE
from sentsim_core.differences.result import Diff
from sentsim_core.exceptions import InputError
from sentsim_core.pair import Pair
from sentsim_core.progress import Progress

Judge = Callable[[Sequence[Pair]], list[Diff]]
Place = tuple[int, int]
"""A side, and the number of one of its claims."""
MOST_CLAIMS = 4000
"""Each is set against every claim of the other text."""
_COUNTERPART_COSINE = 0.3
_ONE_SUBJECT_COSINE = 0.35
_MOST_IN_A_GROUP = 3
_AT_ONCE = 8
"""So few that Cancel, and another visitor's question, wait only a moment."""
_CONDITIONS = frozenset({"if", "unless", "except", "provided"})


@dataclass
class Group:
    """Claims of A and of B that stand for each other. One side may have none."""

    sides: tuple[list[int], list[int]] = field(default_factory=lambda: ([], []))


def _has_a_condition(found: Diff, side: int) -> bool:
    """Whether only this side has a condition. The model takes "if X, Y" to imply Y."""
    words = [{token.word for token in sentence.words} & _CONDITIONS for sentence in found.sentences]
    marked = {found.sentences[side].tokens[at].word for one in found.mattering for at in one.positions(side)}
    return bool(found.relation == SAYS_MORE[side] and words[side] & marked and not words[1 - side])


def supports_of(pair: Pair, found: Diff) -> tuple[Support, Support]:
    """The support for A and for B, as the verdict on two single sentences has it."""
    implied, both = [found.same, found.same], found.working.entailment
    probabilities = both.implied if both else (float(found.same),) * 2
    if not (found.same or found.obstacle or found.relation == CONFLICT):
        is_one_way = probabilities[0] != probabilities[1]
        for side, from_the_other in enumerate((pair.swapped(), pair)):
            says_less = is_one_way and probabilities[side] == max(probabilities) > LIKELY
            implied[side] = is_implied(from_the_other, says_less) and not _has_a_condition(found, 1 - side)
        implied = [False, False] if all(implied) else implied
    if found.same and not both:
        return FULL, FULL
    a, b = (Support(implied[at], likeness(probabilities[at], pair.texts[at], [pair.texts[1 - at]])) for at in (0, 1))
    return a, b


def _is_final(found: Diff) -> bool:
    """Whether the sentences around two counterparts could not change the verdict on them."""
    is_slight = marks.differ_slightly(*found.sentences) or marks.have_the_same_words(*found.sentences)
    is_settled = found.same or found.working.vetoes or found.obstacle
    return bool(is_settled or (is_slight and found.relation not in SAYS_MORE))


class Matching:
    def __init__(self, pair: Pair, claims: tuple[list[Claim], list[Claim]], judge: Judge, has_a_model: bool) -> None:
        self.pair = pair
        self.claims = claims
        self.groups: list[Group] = []
        self.support: dict[Place, Support] = {}
        self.misplaced: list[Group] = []
        """The groups of one sentence that stands under another topic in each text."""
        self._judge = judge
        self._has_a_model = has_a_model
        self._group_of: dict[Place, Group] = {}

    def _add(self, place: Place, group: Group) -> None:
        self._group_of[place] = group
        group.sides[place[0]].append(place[1])

    def _new_group(self, *places: Place) -> Group:
        self.groups.append(group := Group())
        for place in places:
            self._add(place, group)
        return group

    def _places(self) -> list[Place]:
        return [(side, at) for side in (0, 1) for at in range(len(self.claims[side]))]

    def _free(self, side: int) -> list[int]:
        return [at for at in range(len(self.claims[side])) if (side, at) not in self._group_of]

    def pair_of(self, in_a: Sequence[int], in_b: Sequence[int]) -> Pair:
        a, b = (" ".join(self.claims[side][at].text for at in sorted(of)) for side, of in enumerate((in_a, in_b)))
        return self.pair.of(a, b)

    def _pair_identical(self) -> None:
        """Under the same topic first. A sentence that has moved between two topics of both texts has changed."""
        topics = {one.topic for one in self.claims[0] if one.topic} & {one.topic for one in self.claims[1]}
        for with_topic in (True, False):
            waiting: dict[tuple[str, str], list[int]] = {}
            for at in self._free(1):
                one = self.claims[1][at]
                waiting.setdefault((one.key, one.topic * with_topic), []).append(at)
            for at in self._free(0):
                one = self.claims[0][at]
                if partners := waiting.get((one.key, one.topic * with_topic)):
                    partner = partners.pop(0)
                    group = self._new_group((0, at), (1, partner))
                    is_misplaced = not with_topic and topics >= {one.topic, self.claims[1][partner].topic}
                    self.misplaced += [group] * is_misplaced
                    self.support[0, at] = self.support[1, partner] = Support(False, 0.5) if is_misplaced else FULL

    def _cosines(self) -> NDArray[np.float32]:
        a, b = (
            np.array([one.vector for one in self.pair.encoder.encode([claim.text for claim in side])])
            for side in self.claims
        )
        cosines: NDArray[np.float32] = a @ b.T
        return cosines

    def _pair_nearest(self, cosines: NDArray[np.float32]) -> list[Group]:
        """The free claims that are each other's nearest."""
        in_a, in_b = self._free(0), self._free(1)
        if not (in_a and in_b):
            return []
        among = cosines[np.ix_(in_a, in_b)]
        is_the_only_pair = cosines.size == 1
        return [
            self._new_group((0, in_a[row]), (1, in_b[column]))
            for row, column in enumerate(among.argmax(axis=1).tolist())
            if among[:, column].argmax() == row and (among[row, column] > _COUNTERPART_COSINE or is_the_only_pair)
        ]

    def _judge_as_sentences(self, groups: Sequence[Group]) -> None:
        pairs = [self.pair_of(*group.sides) for group in groups]
        is_the_only_pair = len(self.claims[0]) == len(self.claims[1]) == 1
        for group, pair, found in zip(groups, pairs, self._judge(pairs), strict=True):
            # What is put into a sentence may have been a sentence of its own, but only if one is left over.
            is_lengthened = found.relation in SAYS_MORE and marks.only_inserts(*found.sentences)
            is_new = is_lengthened and not self._free(1 - SAYS_MORE.index(found.relation))
            if is_the_only_pair or is_new or _is_final(found):
                for side, support in enumerate(supports_of(pair, found)):
                    self.support[side, group.sides[side][0]] = support
            pair.forget()

    def _judge_in_context(self, places: Sequence[Place], cosines: NDArray[np.float32]) -> None:
        questions = [
            Question(self.claims[side][at], self.claims[1 - side], cosines[:, at] if side else cosines[at])
            for side, at in places
        ]
        found = supports(self.pair, questions) if self._has_a_model else [Support(False, 0.0)] * len(places)
        self.support.update(zip(places, found, strict=True))

    def _part_strangers(self, groups: Sequence[Group], cosines: NDArray[np.float32]) -> None:
        """Two claims that were paired for want of better, and have little in common, are one missing and one added."""
        for group in groups:
            (a,), (b,) = group.sides
            is_unsupported = not (self.support[0, a].is_implied or self.support[1, b].is_implied)
            if is_unsupported and cosines[a, b] < _ONE_SUBJECT_COSINE:
                group.sides[1].clear()
                self._new_group((1, b))

    def _place_the_rest(self, cosines: NDArray[np.float32], judged_in_context: set[Place]) -> None:
        """A claim that was merged or split off joins the sentence that is nearest to it."""
        for side, at in self._places():
            if (side, at) in self._group_of:
                continue
            row = cosines[:, at] if side else cosines[at]
            nearest = (1 - side, int(row.argmax()))
            is_kept = self.support[side, at].is_implied
            is_open = nearest in judged_in_context and not self.support[nearest].is_implied
            is_changed = is_open and row.max() > _ONE_SUBJECT_COSINE
            group = self._group_of.get(nearest)
            has_room = group and self.support[nearest] != FULL and len(group.sides[side]) < _MOST_IN_A_GROUP
            if not (is_kept or is_changed):
                self._new_group((side, at))
            elif group is None:
                self._new_group((side, at), nearest)
            elif has_room:
                self._add((side, at), group)
            else:
                self._new_group((side, at))

    def run(self, progress: Progress) -> None:
        self._pair_identical()
        if not (self._free(0) or self._free(1)):
            return
        if (count := max(map(len, self.claims))) > MOST_CLAIMS:
            too_many = f"A text has {count:,} sentences or lines, and the limit is {MOST_CLAIMS:,}."
            raise InputError(f"{too_many} Compare it in pieces.")
        cosines = self._cosines()
        paired = self._pair_nearest(cosines)
        for start in range(0, len(paired), _AT_ONCE):
            progress(start / len(paired) / 2, f"Compared {start:,} of {len(paired):,} pairs of sentences")
            self._judge_as_sentences(paired[start : start + _AT_ONCE])
        unjudged = [place for place in self._places() if place not in self.support]
        for start in range(0, len(unjudged), _AT_ONCE):
            progress(0.5 + start / len(unjudged) / 2, f"Looked for {start:,} of {len(unjudged):,} other sentences")
            self._judge_in_context(unjudged[start : start + _AT_ONCE], cosines)
        self._part_strangers(paired, cosines)
        self._place_the_rest(cosines, set(unjudged))
