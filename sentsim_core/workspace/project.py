"""A user's file, with their labels and their models."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from sentsim_core.datasets import native
from sentsim_core.datasets.dataset import Dataset
from sentsim_core.datasets.pair_file import PairFile
from sentsim_core.evaluation.advice import Adviser, Rule
from sentsim_core.evaluation.sampling import FEWEST_TO_CHOOSE, MEASURE, Sample
from sentsim_core.exceptions import InputError
from sentsim_core.measures.definition import Measure
from sentsim_core.scoring.run import Run
from sentsim_core.scoring.runner import Runner
from sentsim_core.stats.metrics import Floats
from sentsim_core.storage import notes
from sentsim_core.tables import writing
from sentsim_core.tables.cells import Cells
from sentsim_core.tables.inputs import APP_LIMITS, InputFile, ReadOptions
from sentsim_core.tables.sheet import as_sheet, open_cells
from sentsim_core.training import guard
from sentsim_core.training.trainer import Trained

_ENOUGH_FROM_THE_FILE = 20


class Recipe(NamedTuple):
    """All that a model is trained by."""

    name: str
    own_score: str
    precision: float | None
    directed: bool
    data: str
    """The signature of the labelled pairs."""

    def train(self, dataset: Dataset, stands_for: Floats | None, runner: Runner) -> Trained:
        own = next((one for one in dataset.own_measures if one.id == self.own_score), None)
        if own is None or self.precision is None:
            plain = replace(dataset, own_measures=(), own_columns={})
            return guard.train_as_asked(plain, self.name, None, symmetric=not self.directed, runner=runner)
        symmetric = not self.directed
        return guard.train(
            dataset, self.name, own, self.precision, symmetric=symmetric, stands_for=stands_for, runner=runner
        )


@dataclass(frozen=True)
class OwnModel:
    recipe: Recipe
    trained: Trained

    @cached_property
    def measure(self) -> Measure:
        """A command names it by the file that it is downloaded as."""
        model = self.trained.model
        return replace(model.measure(), family="Your models", file=f"{model.id}.json")


@dataclass
class Project:
    source: InputFile
    file: PairFile
    as_read: Dataset
    labels: dict[int, bool] = field(default_factory=dict)
    """The user's, for rows that the file gives none."""
    models: dict[str, OwnModel] = field(default_factory=dict)
    warnings: list[str] | None = None
    answered: dict[int, bool | None] = field(default_factory=dict)
    """The rows that were labelled or skipped on this visit, in that order."""
    _sample: Sample | None = None
    _dataset: Dataset | None = None
    _keys: list[str] | None = None

    @property
    def dataset(self) -> Dataset:
        """The file's pairs, with the user's labels."""
        if self._dataset is None:
            labelled = self.as_read.with_labels(self.labels)
            self._dataset = replace(labelled, arguments=()) if self.source.name == PASTED else labelled
        return self._dataset

    @property
    def keys(self) -> list[str]:
        """Each row's key in the notes."""
        if self._keys is None:
            self._keys = [notes.key(a, b) for a, b in self.as_read]
        return self._keys

    @property
    def measures(self) -> list[Measure]:
        return [*self.as_read.own_measures, *(model.measure for model in self.models.values())]

    @property
    def lacks_labels(self) -> bool:
        return any(example.a and example.label is None for example in self.as_read.examples)

    def model_named(self, name: str) -> OwnModel | None:
        return next((own for own in self.models.values() if own.recipe.name == name), None)

    def copy(self) -> "Project":
        """A copy for another tab. The file is shared, and what a tab can change is not."""
        return replace(self, labels=dict(self.labels), models=dict(self.models), answered=dict(self.answered))

    def read_as(self, file: PairFile, dataset: Dataset) -> None:
        if dataset.digest != self.as_read.digest:
            self.warnings, self._keys, self.answered, self.labels = None, None, {}, {}
        self.file, self.as_read, self._dataset, self._sample = file, dataset, None, None

    def take_labels(self, marks: Mapping[str, notes.Mark]) -> None:
        given = {pair: mark.label for pair, mark in marks.items() if mark.label is not None}
        open_rows = [row for row, one in enumerate(self.as_read.examples) if one.a and one.label is None]
        labels = {row: given[self.keys[row]] for row in open_rows if given and self.keys[row] in given}
        if labels != self.labels:
            self.labels, self._dataset = labels, None

    def identities(self) -> dict[str, dict[str, str]]:
        """What an export of notes may say of each pair."""
        dataset = self.as_read
        ids = dataset.own_ids.values if dataset.own_ids else [example.id for example in dataset.examples]
        rows = zip(self.keys, ids, dataset, strict=True)
        return {key: {"id": name, "a": a, "b": b} for key, name, (a, b) in rows}

    def sample(self, scored: Run) -> Sample:
        self._sample = self._sample or Sample(scored)
        return self._sample

    def usual_measure(self, scored: Run) -> str:
        """The one to go by until labels can choose."""
        return next(name for name in (*self.as_read.own_columns, "meaning", MEASURE) if name in scored.measures)

    def adviser(self, scored: Run) -> Adviser | None:
        """The adviser, or None until there are enough labels to advise by."""
        if not self.lacks_labels or (not self.labels and len(scored.rows) >= _ENOUGH_FROM_THE_FILE):
            return Adviser.of(scored) if len(scored.rows) else None
        done, needed = self.sample(scored).progress(self.dataset)
        if needed or not done:
            return None
        usual = self.usual_measure(scored) if done < FEWEST_TO_CHOOSE else ""
        return Adviser(scored, scored.weighted_labels(self.stands_for()), usual)

    def stands_for(self) -> Floats | None:
        """How many pairs each row stands for, if the user labelled a sample."""
        return self._sample.weights(self.dataset) if self._sample and self.labels else None

    def scored_rows(self, scored: Run, rule: Rule) -> Iterator[list[Any]]:
        """The user's rows, then our scores and a verdict. Where they gave a label, that is the verdict."""
        ours = {name: column for name, column in scored.scores.items() if not scored.measures[name].is_a_column}
        verdicts = rule.verdicts(scored.scores[rule.measure.id])
        labels = dict(self.labels)

        def added() -> Iterator[list[Any]]:
            for at, (row, numbers) in enumerate(
                zip(self.file.rows(), np.column_stack(list(ours.values())), strict=True)
            ):
                verdict = {True: "accept", False: "reject", None: verdicts[at]}[labels.get(at)]
                cells = [*writing.score_cells(numbers.tolist()), verdict, " ".join(self.file.problems_in(row))]
                yield [*cells, int(labels[at]) if at in labels else None] if labels else cells

        headings = [*ours, "verdict", "problem"]
        return self.file.sheet.with_columns([*headings, "your_label"] if labels else headings, added())


PASTED = "Pasted rows"
"""The name of a file that is none."""


class ReadAttempt:
    def __init__(self, source: InputFile, choices: ReadOptions) -> None:
        self.source = source
        self.choices = choices
        self.cells: Cells | None = None
        self.file: PairFile | None = None
        self.dataset: Dataset | None = None
        self.error: InputError | None = None
        self.classes: list[str] = []
        try:
            name, self.cells = open_cells(source, choices, APP_LIMITS, native.as_cells)
            self.file = PairFile(as_sheet(name, self.cells, choices, APP_LIMITS))
            self.classes = [name for name, _ in self.file.label_counts.most_common(50)]
            self.dataset = self.file.dataset()
        except InputError as error:
            self.error = error
