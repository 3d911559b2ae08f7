"""The duplicates in one list. Each text joins an earlier representative, or becomes one, so groups never chain."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from sentsim_core.lists import candidates, neighbours
from sentsim_core.lists.candidates import Candidates
from sentsim_core.lists.text_list import TextList
from sentsim_core.measures.definition import Measure
from sentsim_core.models.protocol import Embeddings
from sentsim_core.scoring.runner import Runner
from sentsim_core.settings import Settings
from sentsim_core.tables.writing import score_cells

HEADINGS = ("group", "representative", "score", "differences")
MOST_EXPLAINED = 2000
"""With the plain cosine, what differs would take most of the time. Past this many candidates it is left out."""
_NEIGHBOURS = 4
_CLOSE, _ALIKE = 0.75, 0.9
"""Cosines."""


def _close_pairs(vectors: Embeddings, measure: Measure, runner: Runner) -> list[tuple[int, int]]:
    """Each text with its nearest earlier ones.

    In a large group none of those may be the representative. So it also gets the text that its nearest leads back
    to: the first of its topic, and the first of those that are all alike.
    """
    found = neighbours.nearest_earlier(vectors, _NEIGHBOURS, runner.progress)
    bars = np.zeros(len(vectors)) if candidates.is_the_cosine(measure) else neighbours.bars(vectors, vectors)
    stands_out = found.cosines > (bars[:, None] + bars[found.entries]) / 2
    first_alike = list(range(len(vectors)))
    topic = list(range(len(vectors)))
    pairs = []
    for text in np.flatnonzero(stands_out.any(axis=1)).tolist():
        earlier = found.entries[text, stands_out[text]].tolist()
        topic[text] = topic[earlier[0]]
        if vectors[text] @ vectors[first_alike[earlier[0]]] > _ALIKE:
            first_alike[text] = first_alike[earlier[0]]
            earlier.append(first_alike[text])
        if vectors[text] @ vectors[topic[text]] > (bars[text] + bars[topic[text]]) / 2:
            earlier.append(topic[text])
        pairs += [(text, other) for other in dict.fromkeys(earlier)]
    return sorted(pairs, key=lambda pair: topic[pair[0]])


def search(texts: Sequence[str], measure: Measure, settings: Settings | None, runner: Runner) -> Candidates:
    """The texts are distinct. In each pair, the second is the earlier."""
    candidates.check(measure)
    vectors = neighbours.encode(texts, runner.step(0, 0.4))
    close = _close_pairs(vectors, measure, runner.step(0.4, 0.45)) if texts else []
    cosines = np.array([vectors[text] @ vectors[other] for text, other in close], dtype=float)
    pairs = [(texts[text], texts[other]) for text, other in close]
    return candidates.judge(
        pairs, cosines, measure, settings, runner.step(0.45, 1), explain=len(pairs) <= MOST_EXPLAINED
    )


class Group(NamedTuple):
    representative: str
    rows: int
    joined: list[int]
    """The candidates by which other texts joined it."""


@dataclass(frozen=True)
class Grouping:
    """The user's `labels` outrank the threshold."""

    listed: TextList
    found: Candidates
    threshold: float
    labels: Mapping[int, bool]

    @cached_property
    def joined_by(self) -> dict[str, int]:
        """For each text that is no representative, its candidate."""
        same = self.found.similar(self.threshold)
        same[list(self.labels)] = list(self.labels.values())
        options = defaultdict(list)
        for at in np.flatnonzero(same).tolist():
            options[self.found.pairs[at][0]].append(at)
        joined: dict[str, int] = {}
        for text in self.listed.distinct:
            if open_ones := [at for at in options.get(text, ()) if self.found.pairs[at][1] not in joined]:
                joined[text] = max(open_ones, key=lambda at: (at in self.labels, self.found.cosines[at]))
        return joined

    def representative(self, text: str) -> str:
        return self.found.pairs[self.joined_by[text]][1] if text in self.joined_by else text

    @cached_property
    def copies(self) -> Counter[str]:
        return Counter(filter(None, self.listed.texts))

    @cached_property
    def groups(self) -> list[Group]:
        """Those of several rows, the largest first."""
        rows, joined = Counter[str](), defaultdict(list)
        for text, count in self.copies.items():
            rows[self.representative(text)] += count
        for text, at in self.joined_by.items():
            joined[self.representative(text)].append(at)
        return [Group(text, count, joined[text]) for text, count in rows.most_common() if count > 1]

    def within(self, group: Group) -> list[int]:
        """Every candidate among a group's texts. To split the group, all of them must be turned down."""
        texts = {group.representative, *(self.found.pairs[at][0] for at in group.joined)}
        return [at for at, (a, b) in enumerate(self.found.pairs) if a in texts and b in texts]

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

    def added(self) -> Iterator[list[Any]]:
        """For each row, its cells under HEADINGS. A row with a problem is a group of its own."""
        numbers: dict[str | int, int] = {}
        for row, (text, problem) in enumerate(zip(self.listed.texts, self.listed.row_problems, strict=True)):
            number = numbers.setdefault(self.representative(text) or row, len(numbers) + 1)
            at = self.joined_by.get(text)
            if problem:
                yield [number, "", None, problem]
            elif at is None:
                yield [number, text, *score_cells([1.0]), ""]
            else:
                yield [
                    number,
                    self.representative(text),
                    *score_cells([float(self.found.scores[at])]),
                    self.found.differences[at],
                ]

    def rows(self) -> Iterator[list[Any]]:
        return self.listed.with_columns(HEADINGS, self.added())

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
