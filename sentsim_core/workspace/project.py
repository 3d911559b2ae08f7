"""A user's file, with their labels and their models."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from sentsim_core.datasets.dataset import Dataset
from sentsim_core.datasets.pair_file import PairFile
from sentsim_core.evaluation.advice import Adviser
from sentsim_core.evaluation.sampling import BANDS, FEWEST_TO_CHOOSE, MEASURE, Sample
from sentsim_core.measures.definition import Measure
from sentsim_core.scoring.run import Run
from sentsim_core.stats.metrics import Floats
from sentsim_core.storage import notes
from sentsim_core.tables import writing
from sentsim_core.tables.inputs import InputFile
from sentsim_core.workspace.decision import Choices, Decision
from sentsim_core.workspace.own_model import OwnModel
from sentsim_core.workspace.reading import PASTED_PAIRS

_ENOUGH_FROM_THE_FILE = 20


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
    _decided: tuple[object, Decision] | None = None

    @property
    def dataset(self) -> Dataset:
        """The file's pairs, with the user's labels."""
        if self._dataset is None:
            labelled = self.as_read.with_labels(self.labels)
            self._dataset = replace(labelled, arguments=()) if self.source.name == PASTED_PAIRS else labelled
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
        self._decided = None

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

    @property
    def is_sampled(self) -> bool:
        """Whether the labels are a sample by score bands. Beside enough of the file's own, they are a random one."""
        return self.lacks_labels and int(np.isfinite(self.as_read.labels).sum()) < _ENOUGH_FROM_THE_FILE

    def sample(self, scored: Run) -> Sample:
        self._sample = self._sample or Sample(scored, BANDS if self.is_sampled else 1)
        return self._sample

    def _adviser(self, scored: Run, usual: str) -> Adviser | None:
        """The adviser, or None until there are enough labels to advise by."""
        if not self.is_sampled:
            return Adviser.of(scored) if len(scored.rows) else None
        done, needed = self.sample(scored).progress(self.dataset)
        if needed or not done:
            return None
        return Adviser(scored, scored.weighted_labels(self.stands_for()), usual if done < FEWEST_TO_CHOOSE else "")

    def stands_for(self) -> Floats | None:
        """How many pairs each row stands for, if the user labelled a sample."""
        return self._sample.weights(self.dataset) if self._sample and self.labels and self.is_sampled else None

    def decide(self, scored: Run, choices: Choices) -> Decision:
        """The run must have the scores that a sample is drawn by."""
        given = (scored.signature, list(scored.measures), choices, [own.recipe for own in self.models.values()])
        if self._decided is None or self._decided[0] != given:
            usual = next(name for name in (*self.as_read.own_columns, "meaning", MEASURE) if name in scored.measures)
            self._decided = given, Decision(scored, choices, self._adviser(scored, usual), usual, dict(self.models))
        return self._decided[1]

    def scored_rows(self, decision: Decision) -> Iterator[list[Any]]:
        """The user's rows, then our scores and a verdict. Where they gave a label, that is the verdict."""
        scored, rule = decision.scored, decision.rule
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
