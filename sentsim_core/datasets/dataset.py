"""A data set in memory."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sentsim_core.corpus.corpus import Corpus
from sentsim_core.measures.definition import Measure
from sentsim_core.stats.splits import fingerprint
from sentsim_core.tables.commands import command_line


class Example(NamedTuple):
    """A pair with what people said of it."""

    id: str
    a: str
    b: str
    label: bool | None = None
    """Whether the pair counts as similar."""
    grade: float | None = None
    group: str = ""


class OwnIds(NamedTuple):
    """The user's own column of ids."""

    heading: str
    values: Sequence[str]


@dataclass(frozen=True, repr=False, eq=False)
class Dataset:
    """Examples under a name. Iterating gives each one's two sentences."""

    name: str
    title: str
    examples: tuple[Example, ...]
    positive: str = "similar"
    negative: str = "not similar"
    in_catalogue: bool = False
    """Whether `name` is a benchmark's, so that it may have a credit and a training split."""
    may_be_stored: bool = False
    """Whether its sentences and scores may be written to disk. A user's own may not."""
    arguments: tuple[str, ...] = ()
    """What names it on the command line, if anything does."""
    problems: tuple[str, ...] = ()
    """For a file: the rows that cannot be scored or whose label cannot be read, by line."""
    detected: dict[str, str] = field(default_factory=dict)
    """For a file: how it was read."""
    warnings: tuple[str, ...] = ()
    """For a file: what may be wrong with that."""
    own_ids: OwnIds | None = None
    own_measures: tuple[Measure, ...] = ()
    """The record of each column of the user's own scores."""
    own_columns: Mapping[str, NDArray[np.float64]] = field(default_factory=dict)
    """Those scores, by id. NaN where there is none."""
    other_columns: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """What else is known of each row, by heading, to slice the results by."""

    @property
    def is_directed(self) -> bool:
        """Whether a label says that A implies B."""
        return "entail" in self.positive or "entail" in self.detected.get("labels", "").lower()

    def __len__(self) -> int:
        return len(self.examples)

    def __iter__(self) -> Iterator[tuple[str, str]]:
        return ((example.a, example.b) for example in self.examples)

    def __repr__(self) -> str:
        return f"Dataset({self.name!r}, {len(self)} pairs)"

    @cached_property
    def digest(self) -> str:
        """Identifies the sentences, in order."""
        text = "\x1e".join(f"{len(a)}\x1f{a}{b}" for a, b in self)
        return hashlib.sha256(text.encode("utf-8", "surrogatepass")).hexdigest()

    @cached_property
    def own_digest(self) -> str:
        columns = [repr((one.id, one.scale)).encode() + self.own_columns[one.id].tobytes() for one in self.own_measures]
        return "".join(hashlib.sha256(column).hexdigest() for column in columns)

    @cached_property
    def signature(self) -> str:
        """Identifies the sentences with their labels, grades and own scores."""
        labels = repr([(example.label, example.grade) for example in self.examples])
        return f"data:{hashlib.sha256(f'{self.digest}{labels}{self.own_digest}'.encode()).hexdigest()[:10]}"

    @cached_property
    def row_fingerprints(self) -> list[str]:
        """Each row's fingerprint. Copies of a pair have the same."""
        return [fingerprint(a, b) for a, b in self]

    @cached_property
    def fingerprints(self) -> frozenset[str]:
        """The fingerprints of the pairs that can be scored."""
        return frozenset(one for one, pair in zip(self.row_fingerprints, self, strict=True) if all(pair))

    @cached_property
    def corpus(self) -> Corpus:
        """A data set is its own IDF corpus, unless it is too small."""
        return Corpus.of(self.__iter__, self.title)

    @cached_property
    def labels(self) -> NDArray[np.float64]:
        """1, 0, or NaN where there is none."""
        return np.array([example.label for example in self.examples], dtype=float)

    @cached_property
    def grades(self) -> NDArray[np.float64]:
        return np.array([example.grade for example in self.examples], dtype=float)

    @property
    def is_labelled(self) -> bool:
        return not np.isnan(self.labels).all()

    @property
    def is_graded(self) -> bool:
        return not np.isnan(self.grades).all()

    @property
    def follows_grades(self) -> bool:
        """Whether the labels are just the grades, cut at some point."""
        similar, dissimilar = (self.grades[self.labels == label] for label in (1, 0))
        return bool(len(similar) and len(dissimilar) and similar.min() > dissimilar.max())

    def own_scores(self, row: int) -> dict[str, float]:
        return {name: float(column[row]) for name, column in self.own_columns.items()}

    def with_labels(self, labels: Mapping[int, bool]) -> "Dataset":
        """A copy with these rows' labels in place of the file's. No command can then name it."""
        if not labels:
            return self
        examples = (one._replace(label=labels.get(row, one.label)) for row, one in enumerate(self.examples))
        return replace(self, examples=tuple(examples), arguments=())

    def command(self, verb: str, *options: str) -> str:
        """A command line on this data set. There is none for a DataFrame."""
        return command_line([verb, *self.arguments, *options]) if self.arguments else ""

    def name_of(self, row: int) -> str:
        """The row's name for a reader: the pair's id, and the user's own."""
        ours = self.examples[row].id
        return f"{self.own_ids.values[row]} (line {ours})" if self.own_ids else ours

    def gold(self, example: Example) -> str:
        """The example's label in words."""
        label = "no label" if example.label is None else self.positive if example.label else self.negative
        return label if example.grade is None else f"{label} (graded {example.grade:g})"

    @cached_property
    def _rows(self) -> dict[tuple[str, str], int]:
        return {pair: row for row, pair in reversed(list(enumerate(self)))}

    def row_of(self, a: str, b: str) -> int | None:
        """The first row with these two sentences."""
        return self._rows.get((a, b))

    def find(self, a: str, b: str) -> Example | None:
        row = self.row_of(a, b)
        return None if row is None else self.examples[row]

    def search(self, query: str) -> list[int]:
        """The rows with this id, or else those that have every word of the query."""
        wanted = query.strip().casefold()
        rows = list(enumerate(self.examples))
        by_id = [row for row, one in rows if wanted in (one.id.casefold(), *one.id.casefold().split("/"))]
        if self.own_ids:
            by_id += [row for row, own in enumerate(self.own_ids.values) if own.casefold() == wanted]
        words = wanted.split()

        def has_every_word(example: Example) -> bool:
            text = f"{example.a} {example.b} {example.group}".casefold()
            return all(word in text for word in words)

        return sorted(set(by_id)) or [row for row, example in rows if has_every_word(example)]
