"""The duplicates in one list. Each text joins an earlier representative, or becomes one, so groups never chain."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from sentsim_core.lists import candidates, neighbours
from sentsim_core.lists.candidates import Candidates, Found, Items
from sentsim_core.lists.text_list import TextList
from sentsim_core.measures.definition import Measure
from sentsim_core.models.protocol import Embeddings
from sentsim_core.progress import Progress, quiet
from sentsim_core.scoring.runner import Runner
from sentsim_core.settings import Settings
from sentsim_core.tables.writing import score_cells

HEADINGS = ("group", "representative", "score", "differences")
_NEIGHBOURS = 4
_FAR, _CLOSE, _ALIKE = 0.3, 0.75, 0.88
"""Cosines."""
_FEW_TEXTS = 300
"""In so short a list, there is time to judge looser pairs, and a text's second nearest too."""


def _close_pairs(vectors: Embeddings, progress: Progress) -> list[tuple[int, int, bool]]:
    """Each text with its nearest earlier ones, and whether the two are close enough to be judged.

    In a large group none of those may be the representative. So it also gets the text that its nearest leads back
    to: the first of its topic, and the first of those that are all alike.
    """
    found = neighbours.nearest_earlier(vectors, _NEIGHBOURS, progress)
    highest_bar, judged = (_ALIKE, 1) if len(vectors) > _FEW_TEXTS else (_CLOSE, 2)
    bars = np.minimum(neighbours.bars(vectors, vectors), highest_bar)
    first_alike, topic, first_near = (list(range(len(vectors))) for _ in range(3))
    pairs = []
    for text in np.flatnonzero(found.cosines[:, 0] > _FAR).tolist():
        earlier = found.entries[text, found.cosines[text] > _FAR].tolist()
        nearest = earlier[0]
        first_near[text] = first_near[nearest] if vectors[text] @ vectors[first_near[nearest]] > _FAR else text
        if found.cosines[text, 0] > (bars[text] + bars[nearest]) / 2:
            topic[text] = topic[nearest]
        if vectors[text] @ vectors[first_alike[nearest]] > _ALIKE:
            first_alike[text] = first_alike[nearest]
        leaders = (first_alike[text], topic[text])
        for other in dict.fromkeys((*earlier, *leaders, first_near[text])).keys() - {text}:
            stands_out = vectors[text] @ vectors[other] > (bars[text] + bars[other]) / 2
            pairs.append((text, other, bool(stands_out) and other in (*earlier[:judged], *leaders)))
    return sorted(pairs, key=lambda pair: (topic[pair[0]], pair))


def search(
    items: Items,
    measure: Measure,
    settings: Settings | None,
    runner: Runner,
    begun: Callable[[Candidates], None] = lambda found: None,
) -> Candidates:
    """The close pairs, judged. In each, the second text is the earlier.

    Texts with the same numbers are also searched among themselves. In a list made from a template, the encoder
    hardly tells one number from another.
    """
    candidates.check(measure)
    texts = list(items)
    vectors = neighbours.encode([item.said for item in items.values()], runner.step(0, 0.3))
    among = defaultdict(list)
    for at, (text, values) in enumerate(candidates.values_in(items, runner.step(0.3, 0.3).progress).items()):
        for its_values in dict.fromkeys((values, frozenset())):
            among[items[text].scope, its_values].append(at)
    found: dict[tuple[int, int], bool] = {}
    for places in (places for places in among.values() if places[1:]):
        progress = runner.step(0.3, 0.35).progress if places[_FEW_TEXTS:] else quiet
        for later, other, is_close in _close_pairs(vectors[places], progress):
            found[places[later], places[other]] = is_close or found.get((places[later], places[other]), False)
    listed = [Found(texts[a], texts[b], float(vectors[a] @ vectors[b]), is_close) for (a, b), is_close in found.items()]
    return candidates.judge(listed, items, measure, settings, runner.step(0.35, 1), begun)


class Group(NamedTuple):
    representative: str
    rows: int
    members: list[str]
    """Its other texts."""


@dataclass(frozen=True)
class Grouping:
    """The user's `labels` outrank the threshold."""

    listed: TextList
    found: Candidates
    threshold: float
    labels: Mapping[int, bool]

    @cached_property
    def _by_score(self) -> dict[str, int]:
        """For each text that is no representative, its candidate. Labels play no part yet."""
        options = defaultdict(list)
        for at in np.flatnonzero(self.found.similar(self.threshold)).tolist():
            options[self.found.pairs[at][0]].append(at)
        joined: dict[str, int] = {}
        for text in self.listed.distinct:
            if open_ones := [at for at in options.get(text, ()) if self.found.pairs[at][1] not in joined]:
                joined[text] = max(open_ones, key=lambda at: self.found.scores[at])
        return joined

    @cached_property
    def _edited(self) -> tuple[dict[str, int], dict[str, str]]:
        """Each member's candidate, and its representative.

        A label does just what it says: "not the same" takes one text out, and "the same" joins two whole groups.
        """
        joined = {text: at for text, at in self._by_score.items() if self.labels.get(at, True)}
        leader = {text: self.found.pairs[at][1] for text, at in joined.items()}
        order = {text: place for place, text in enumerate(self.listed.distinct)}
        for at in sorted(at for at, is_same in self.labels.items() if is_same):
            first, second = sorted((leader.get(text, text) for text in self.found.pairs[at]), key=order.__getitem__)
            if first != second:
                leader = {text: first if its == second else its for text, its in leader.items()} | {second: first}
                joined[second] = at
        return joined, leader

    @property
    def joined_by(self) -> dict[str, int]:
        return self._edited[0]

    def representative(self, text: str) -> str:
        return self._edited[1].get(text, text)

    @cached_property
    def decided(self) -> set[str]:
        """The texts that a person's label names, or has moved."""
        named = {self.found.pairs[at][0] for at in self.labels}
        by_score = {text: self.found.pairs[at][1] for text, at in self._by_score.items()}
        return named | {text for text in self.listed.distinct if self.representative(text) != by_score.get(text, text)}

    @cached_property
    def copies(self) -> Counter[str]:
        return Counter(filter(None, self.listed.texts))

    @cached_property
    def groups(self) -> list[Group]:
        """The groups of several rows, the largest first."""
        rows, joined = Counter[str](), defaultdict(list)
        for text, count in self.copies.items():
            rows[self.representative(text)] += count
        for text in self.joined_by:
            joined[self.representative(text)].append(text)
        return [Group(text, count, joined[text]) for text, count in rows.most_common() if count > 1]

    @property
    def summary(self) -> str:
        spare, total = sum(group.rows - 1 for group in self.groups), len(self.listed.texts)
        if not spare:
            return f"No duplicates among {total:,} {'row' if total == 1 else 'rows'}."
        groups = f"{len(self.groups):,} {'group' if len(self.groups) == 1 else 'groups'}"
        return f"{spare:,} of {total:,} rows would go, as duplicates in {groups}. {total - spare:,} would stay."

    @cached_property
    def near_misses(self) -> list[int]:
        """The candidates that were judged different and kept apart, the highest cosine first."""
        same = self.found.similar(self.threshold)
        missed: dict[frozenset[str], int] = {}
        for at in np.argsort(-self.found.cosines, kind="stable").tolist():
            groups = frozenset(map(self.representative, self.found.pairs[at]))
            is_close = self.found.cosines[at] > _CLOSE or at in self.labels
            if len(groups) == 2 and is_close and not self.labels.get(at, same[at]):
                missed.setdefault(groups, at)
        return list(missed.values())

    @cached_property
    def numbers(self) -> dict[str | int, int]:
        """Each group's number, by its representative. A row with a problem is a group of its own, by its place."""
        leaders = dict.fromkeys(self.representative(text) or row for row, text in enumerate(self.listed.texts))
        return {leader: number for number, leader in enumerate(leaders, 1)}

    def added(self) -> Iterator[list[Any]]:
        """For each row, its cells under HEADINGS."""
        for row, (text, problem) in enumerate(zip(self.listed.texts, self.listed.row_problems, strict=True)):
            number = self.numbers[self.representative(text) or row]
            at = self.joined_by.get(text)
            if problem:
                yield [number, "", None, problem]
                continue
            score, differences = (1.0, "") if at is None else (float(self.found.scores[at]), self.found.differences[at])
            yield [number, self.listed.items[self.representative(text)].shown, *score_cells([score]), differences]

    def rows(self) -> Iterator[list[Any]]:
        if not self.labels:
            return self.listed.with_columns(HEADINGS, self.added())
        rows = zip(self.added(), self.listed.texts, strict=True)
        added = ([*cells, "a person" if text in self.decided else "the score"] for cells, text in rows)
        return self.listed.with_columns([*HEADINGS, "decided_by"], added)

    def first_rows(self) -> Iterator[list[Any]]:
        """A row a group: its representative's, with the group's number and size."""
        numbers = [number for number, *_ in self.added()]
        sizes = Counter(numbers)
        header, *rows = self.listed.with_columns(["group", "rows"], ([number, sizes[number]] for number in numbers))
        yield header
        seen = set()
        for number, row in zip(numbers, rows, strict=True):
            if number not in seen:
                seen.add(number)
                yield row
