"""A list's groups. Each text joins an earlier representative, or becomes one, so groups never chain."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from sentsim_core.lists.candidates import Candidates
from sentsim_core.lists.moves import NEW, Move, Moves, key_of
from sentsim_core.lists.text_list import TextList
from sentsim_core.tables.writing import score_cells

HEADINGS = ("group", "representative", "score", "differences")
_NEAR_MISS_COSINE = 0.75


class Group(NamedTuple):
    representative: str
    rows: int
    members: list[str]
    """Its other texts."""


@dataclass(frozen=True)
class Grouping:
    """The user's `moves` outrank the threshold."""

    listed: TextList
    candidates: Candidates
    threshold: float
    moves: Moves = field(default_factory=Moves)

    @cached_property
    def texts_by_key(self) -> dict[str, str]:
        return {key_of(text): text for text in self.listed.distinct}

    @cached_property
    def _by_score(self) -> dict[str, str]:
        """Each text's representative, before any move."""
        options = defaultdict(list)
        for at in np.argsort(-self.candidates.scores, kind="stable").tolist():
            if self.candidates.measure.scale.is_similar(self.candidates.scores[at], self.threshold):
                options[self.candidates.pairs[at][0]].append(self.candidates.pairs[at][1])
        leaders: dict[str, str] = {}
        for text in self.listed.distinct:
            leaders[text] = next((other for other in options.get(text, ()) if leaders[other] == other), text)
        return leaders

    @cached_property
    def moved_by(self) -> dict[str, Move]:
        """The last move of each text that has one."""
        named = ((self.texts_by_key.get(row), move) for move in self.moves.in_order for row in move.rows)
        return {text: move for text, move in named if text}

    @cached_property
    def places(self) -> dict[str, str]:
        """Each text's place. Texts with the same place are one group, and a move names its target by it."""
        by_score = {key: key_of(self._by_score[text]) for key, text in self.texts_by_key.items()}
        moved = {text: move.place_of(key_of(text)) for text, move in self.moved_by.items()}
        chosen = {text: moved.get(text, key) for key, text in self.texts_by_key.items()}
        return {text: by_score.get(place, place) for text, place in chosen.items()}

    @cached_property
    def representatives(self) -> dict[str, str]:
        """For each text, the first of its group that was not moved there, or else the first to be moved."""
        firsts: dict[str, str] = {}
        for text in sorted(self.places, key=lambda text: self.moved_by[text].id if text in self.moved_by else ""):
            firsts.setdefault(self.places[text], text)
        return {text: firsts[place] for text, place in self.places.items()}

    def with_representative(self, text: str) -> int | None:
        """The candidate that sets a text against its representative, if those two were judged."""
        return self.candidates.judged.get(frozenset((text, self.representatives[text])))

    @cached_property
    def copies(self) -> Counter[str]:
        return Counter(filter(None, self.listed.texts))

    @cached_property
    def groups(self) -> list[Group]:
        """The groups of several rows, the largest first."""
        rows, members = Counter[str](), defaultdict[str, list[str]](list)
        for text, representative in self.representatives.items():
            rows[representative] += self.copies[text]
            members[representative] += [text] * (text != representative)
        return [Group(text, count, members[text]) for text, count in rows.most_common() if count > 1]

    @property
    def summary(self) -> str:
        spare, total = sum(group.rows - 1 for group in self.groups), len(self.listed.texts)
        if not spare:
            return f"No duplicates among {total:,} {'row' if total == 1 else 'rows'}."
        groups = f"{len(self.groups):,} {'group' if len(self.groups) == 1 else 'groups'}"
        return f"{spare:,} of {total:,} rows would go, as duplicates in {groups}. {total - spare:,} would stay."

    @cached_property
    def near_misses(self) -> list[int]:
        """The close candidates that were not judged the same and are apart, the highest cosine first."""
        same = self.candidates.similar(self.threshold)
        missed: dict[frozenset[str], int] = {}
        for at in np.argsort(-self.candidates.cosines, kind="stable").tolist():
            places = frozenset(self.places[text] for text in self.candidates.pairs[at])
            if len(places) == 2 and self.candidates.cosines[at] > _NEAR_MISS_COSINE and not same[at]:
                missed.setdefault(places, at)
        return list(missed.values())

    def search(self, words: str) -> list[str]:
        """The texts that have all these words."""
        wanted = words.casefold().split()
        return [text for text in self.listed.distinct if all(word in text.casefold() for word in wanted)]

    def with_labels(self, labels: Mapping[int, bool]) -> "Grouping":
        """Lists of kept work 2 have their edits as labels: "not the same" takes a text out, "the same" joins groups."""
        grouping = replace(self, moves=Moves())
        for at, is_same in sorted(labels.items(), key=lambda label: label[1]):
            later, earlier = self.candidates.pairs[at]
            places, name = grouping.places, f"0{int(is_same)}{int(key_of(later + earlier), 16):015}"
            if is_same != (places[later] == places[earlier]):
                rows = [text for text in places if places[text] == places[later]] if is_same else [later]
                moves = grouping.moves.with_move(map(key_of, rows), places[earlier] if is_same else NEW, name)
                grouping = replace(self, moves=moves)
        return replace(self, moves=grouping.moves | self.moves)

    @cached_property
    def numbers(self) -> dict[str | int, int]:
        """Each group's number, by its representative. A row with a problem is a group of its own, by its place."""
        leaders = dict.fromkeys(self.representatives.get(text, row) for row, text in enumerate(self.listed.texts))
        return {leader: number for number, leader in enumerate(leaders, 1)}

    def added(self) -> Iterator[list[Any]]:
        """For each row, its cells under HEADINGS."""
        for row, (text, problem) in enumerate(zip(self.listed.texts, self.listed.row_problems, strict=True)):
            if problem:
                yield [self.numbers[row], "", None, problem]
                continue
            representative, at = self.representatives[text], self.with_representative(text)
            score = float(self.candidates.scores[at]) if at is not None else 1.0 if text == representative else np.nan
            differences = "" if at is None else self.candidates.differences[at]
            yield [
                self.numbers[representative],
                self.listed.items[representative].shown,
                *score_cells([score]),
                differences,
            ]

    def rows(self) -> Iterator[list[Any]]:
        if not self.moved_by:
            return self.listed.with_columns(HEADINGS, self.added())
        rows = zip(self.added(), self.listed.texts, strict=True)
        added = ([*cells, "a person" if text in self.moved_by else "the score"] for cells, text in rows)
        return self.listed.with_columns([*HEADINGS, "decided_by"], added)

    def first_rows(self) -> Iterator[list[Any]]:
        """A row a group: its representative's first, with the group's number and size."""
        numbers = [number for number, *_ in self.added()]
        sizes = Counter(numbers)
        header, *rows = self.listed.with_columns(["group", "rows"], ([number, sizes[number]] for number in numbers))
        yield header
        for number, text, row in zip(numbers, self.listed.texts, rows, strict=True):
            if self.representatives.get(text, text) == text and sizes.pop(number, 0):
                yield row
