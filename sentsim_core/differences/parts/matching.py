"""Which claims of two texts stand for each other, and whether the other text implies each."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, pairwise
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from sentsim_core.differences import marks, verdict
from sentsim_core.differences.parts import qualifiers
from sentsim_core.differences.parts.claims import IN_TURN, Claim, Claims, passage
from sentsim_core.differences.parts.support import FULL, NONE, ONE_SUBJECT_COSINE, Reader, Support, is_a_short_answer
from sentsim_core.differences.relation import CONFLICT
from sentsim_core.exceptions import InputError
from sentsim_core.models.protocol import Offsets
from sentsim_core.pair import Pair
from sentsim_core.progress import Progress
from sentsim_core.text.tagger import tag_all

T = TypeVar("T")
MOST_CLAIMS = 4000
"""The limit for a text, since each claim is set against every claim of the other."""
_MOST_IN_A_GROUP = 3
_FAULTY = Support(False, 0.5)


class ClaimPlace(NamedTuple):
    side: int
    at: int


class Objection(NamedTuple):
    """What a rule holds against two claims, with its words in A and in B, and where they stand in the texts."""

    kind: str
    words: tuple[str, str]
    stretches: tuple[Offsets, Offsets]


@dataclass(eq=False)
class ClaimGroup:
    """Claims of A and of B that stand for each other. One side may have none."""

    places: list[ClaimPlace]
    fault: Objection | None = None


def _mirrored(side: int, own: T, other: T) -> tuple[T, T]:
    return (other, own) if side else (own, other)


def _is_an_order(text: str) -> bool:
    return any(token.tag == "VB" for token in tag_all([text])[0].words[: 1 + bool(IN_TURN.match(text))])


class ClaimMatching:
    def __init__(self, pair: Pair, texts: Sequence[Claims], question: str, decisive: Collection[int]) -> None:
        """`decisive` has the sides for which the caller needs to know whether the other text implies them."""
        self.pair = pair
        self.decisive = decisive
        self.claims = [text.checked for text in texts]
        self.support: dict[ClaimPlace, Support] = {}
        self.wholes: list[Support | None] = [None, None]
        self._readers = [Reader(pair, texts[1 - side], question, side in decisive) for side in (0, 1)]
        self._group_of: dict[ClaimPlace, ClaimGroup] = {}

    @property
    def groups(self) -> list[ClaimGroup]:
        return list(dict.fromkeys(self._group_of.values()))

    def claim(self, place: ClaimPlace) -> Claim:
        return self.claims[place.side][place.at]

    def _places(self, *sides: int) -> list[ClaimPlace]:
        return [ClaimPlace(side, at) for side in sides for at in range(len(self.claims[side]))]

    def _free(self, *sides: int) -> list[ClaimPlace]:
        return [place for place in self._places(*sides) if place not in self._group_of]

    def _group(self, *places: ClaimPlace, support: Support | None = None, fault: Objection | None = None) -> None:
        """Makes a group of these claims, and takes them out of the groups that they were in."""
        group = ClaimGroup(list(places), fault)
        for place in places:
            if place in self._group_of:
                self._group_of[place].places.remove(place)
            self._group_of[place] = group
        self.support |= dict.fromkeys(places, support) if support else {}

    @cached_property
    def _cosines(self) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """For each side, a row for each of its claims and a column for each of the other's."""
        a, b = (
            np.array([one.vector for one in self.pair.encoder.encode([claim.text for claim in side])])
            for side in self.claims
        )
        return a @ b.T, b @ a.T

    def _nearest(self, place: ClaimPlace, count: int = 1) -> list[ClaimPlace]:
        order = np.argsort(-self._cosines[place.side][place.at], kind="stable")
        return [ClaimPlace(1 - place.side, at) for at in order[:count].tolist()]

    def _twins(self, *, under_one_title: bool) -> Iterator[tuple[ClaimPlace, ClaimPlace]]:
        def key(place: ClaimPlace) -> tuple[str, ...]:
            return self.claim(place).key, *self.claim(place).titles * under_one_title

        waiting = defaultdict(list)
        for place in self._free(1):
            waiting[key(place)].append(place)
        return ((place, waiting[key(place)].pop(0)) for place in self._free(0) if waiting[key(place)])

    def _pair_identical(self) -> None:
        """A sentence under another title is left to the model. A title that is only renamed is read once."""
        for twins in self._twins(under_one_title=True):
            self._group(*twins, support=FULL)
        in_a, in_b = ({title for claim in side for title in claim.titles} for side in self.claims)
        renamings = set()
        for twins in self._twins(under_one_title=False):
            changed = frozenset(self.claim(twins[0]).titles) ^ frozenset(self.claim(twins[1]).titles)
            self._group(*twins, support=FULL if changed in renamings else None)
            renamings |= {changed} if changed.isdisjoint(in_a & in_b) else set()

    def _counterparts(self, places: Sequence[ClaimPlace]) -> list[tuple[ClaimPlace, ClaimPlace]]:
        """Those of these claims that are each other's nearest."""
        in_a, in_b = ([place for place in places if place.side == side] for side in (0, 1))
        if not (in_a and in_b):
            return []
        among = self._cosines[0][np.ix_([place.at for place in in_a], [place.at for place in in_b])]
        least = ONE_SUBJECT_COSINE if self._cosines[0].size > 1 else -1
        nearest = enumerate(among.argmax(axis=1).tolist())
        return [(in_a[a], in_b[b]) for a, b in nearest if among[:, b].argmax() == a and among[a, b] > least]

    def _settle_as_sentences(self, a: ClaimPlace, b: ClaimPlace, obstacle: str) -> None:
        """Where only a word or two differ, the verdict on two sentences sees more than a reading in context."""
        pair = self.pair.of(self.claim(a).text, self.claim(b).text)
        is_slight = marks.differ_slightly(*pair.sides) or marks.have_the_same_words(*pair.sides)
        if self.claim(a).titles != self.claim(b).titles or not is_slight:
            return
        if verdict.question(verdict.plain_pair(pair)) and (obstacle or any(map(is_a_short_answer, pair.texts))):
            return
        judged = verdict.without_the_model(pair, obstacle) if obstacle else verdict.of_sentences(pair)
        if judged.same or judged.relation == CONFLICT:
            self._group(a, b, support=Support(judged.same, judged.working.likeness))
        pair.forget()

    def _read(self, side: int, progress: Progress) -> None:
        reader, cosines, places = self._readers[side], self._cosines[side], self._places(side)
        unsettled = [place for place in places if place not in self.support]
        is_open = all(self.support.get(place, FULL).is_implied for place in places)
        is_a_copy = not unsettled and not reader.question and not self.claims[side][1:]
        whole = self.wholes[side] = (
            reader.whole(self.claims[side], cosines) if (unsettled or is_open) and not is_a_copy else None
        )
        for done, place in enumerate(unsettled):
            progress(
                (side + done / len(unsettled)) / 2, f"Read {done:,} of {len(unsettled):,} sentences of {'AB'[side]}"
            )
            is_the_whole = whole and not places[1:]
            self.support[place] = (is_the_whole and whole) or reader.claim(
                self.claim(place), cosines[[place.at]], whole
            )

    def _find_dropped_qualifiers(self, side: int) -> None:
        reader = self._readers[side]
        for place in self._places(side):
            claim, around = self.claim(place), passage(self.claims[side][max(0, place.at - 2) : place.at + 3])
            is_doubtful = self.support[place].is_implied and self.support[place] != FULL
            for other in self._nearest(place, 2 * is_doubtful):
                source = self.claim(other)
                elsewhere = passage([self.claim(near) for near in sorted(self._nearest(place, 5)) if near != other])
                for kind, (start, end), instead in qualifiers.dropped(source, claim, around, elsewhere, reader):
                    words = _mirrored(side, instead, source.text[start:end].strip())
                    at = claim.start + max(0, claim.text.find(instead))
                    stretches = _mirrored(side, (at, at + len(instead)), (source.start + start, source.start + end))
                    self._group(place, other, support=_FAULTY, fault=Objection(kind, words, stretches))
                    break

    def _find_steps_out_of_order(self) -> None:
        """Finds steps that both texts number, in another order. Numbered statements may have any order."""
        others = [place for place in self._places(1) if self.claim(place).is_a_step]
        for is_a_step, run in groupby(self._places(0), lambda place: self.claim(place).is_a_step):
            steps = list(run) if is_a_step and others else []
            if not any(_is_an_order(self.claim(step).text) for step in steps):
                continue
            for (before, before_in_b), (step, in_b) in pairwise(self._counterparts(steps + others)):
                if in_b.at < before_in_b.at and self.claim(before).under == self.claim(step).under:
                    first, second = self.claim(before).text, self.claim(step).text
                    stretches = self.claim(step)[1:3], self.claim(in_b)[1:3]
                    fault = Objection("time", (f"“{second}” after “{first}”", "before it"), stretches)
                    self._group(step, in_b, support=_FAULTY, fault=fault)

    def _find_moves(self) -> None:
        """A sentence that is not implied under its new title has changed, whatever is held of its old one."""
        for places in (group.places for group in self.groups if len(group.places) == 2):
            a, b = map(self.claim, places)
            if a.key == b.key and a.titles and b.titles and not all(self.support[place].is_implied for place in places):
                self.support |= dict.fromkeys(places, _FAULTY)

    def _place_the_rest(self) -> None:
        """Faults are paired first. A claim that was merged or split off joins its nearest. A new one stands alone."""
        for places in self._counterparts([place for place in self._free(0, 1) if not self.support[place].is_implied]):
            self._group(*places)
        for places in self._counterparts(self._free(0, 1)):
            self._group(*places)
        for place in self._free(0, 1):
            (nearest,) = self._nearest(place)
            group = self._group_of.get(nearest)
            has_room = group and self.support[nearest] != FULL and len(group.places) <= _MOST_IN_A_GROUP
            if group and has_room and self.support[place].is_implied and not group.fault:
                group.places.append(place)
                self._group_of[place] = group
            else:
                self._group(place)

    def run(self, obstacle: str, progress: Progress) -> None:
        """With an `obstacle`, no entailment is asked."""
        self._pair_identical()
        a, b = ([(claim.key, claim.titles) for claim in side] for side in self.claims)
        if a == b:
            return
        if (count := max(len(a), len(b))) > MOST_CLAIMS:
            raise InputError(
                f"A text has {count:,} sentences or lines, and the limit is {MOST_CLAIMS:,}. Compare it in pieces."
            )
        counterparts = self._counterparts(self._free(0, 1))
        for done, places in enumerate(counterparts):
            progress(0, f"Compared {done:,} of {len(counterparts):,} pairs of sentences")
            self._settle_as_sentences(*places, obstacle)
        if obstacle:
            self.support = dict.fromkeys(self._places(0, 1), NONE) | self.support
        else:
            for side in (0, 1):
                self._read(side, progress)
            for side in sorted(self.decisive):
                self._find_dropped_qualifiers(side)
        self._find_moves()
        self._find_steps_out_of_order()
        self._place_the_rest()
