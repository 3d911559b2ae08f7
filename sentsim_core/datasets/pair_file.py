"""A user's file as pairs."""

import math
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from sentsim_core import scale
from sentsim_core.datasets import native, references
from sentsim_core.datasets.checks import warnings_about
from sentsim_core.datasets.dataset import Dataset, Example, OwnIds
from sentsim_core.exceptions import InputError
from sentsim_core.measures import own_scores
from sentsim_core.measures.definition import Measure
from sentsim_core.stats import thresholds
from sentsim_core.stats.metrics import Floats
from sentsim_core.storage.surrogates import encodable
from sentsim_core.tables import labels, names, roles
from sentsim_core.tables.cells import as_text, content
from sentsim_core.tables.commands import file_argument, shell_words
from sentsim_core.tables.inputs import NO_LIMITS, Limits, ReadOptions
from sentsim_core.tables.sheet import Sheet, as_sheet, open_cells
from sentsim_core.text.cleaning import MAX_CHARACTERS

OWN = "yours"
"""The name of a user's data set."""
_LONGEST_VALUE = 80
_SHORT = "It has fewer than the table's {} cells, and a number where a sentence belongs."


class PairRow(NamedTuple):
    line: int
    cells: list[Any]
    a: str
    b: str
    problem: str
    """Why it cannot be scored, if it cannot. Its sentences are then empty."""
    doubt: str


def _score(cell: Any) -> float:
    number = labels.number(content(cell).lower().replace("−", "-"))
    return math.nan if number is None else number


@dataclass(frozen=True)
class PairFile:
    sheet: Sheet

    @cached_property
    def sentence_columns(self) -> tuple[int, int]:
        return roles.sentences(self.sheet)

    @cached_property
    def label_columns(self) -> tuple[int | None, int | None]:
        return roles.label_and_grade(self.sheet, [*self.sentence_columns, *self._score_places])

    @cached_property
    def score_columns(self) -> dict[str, roles.ScoreColumn]:
        """The columns of the user's own scores, by the id of the measure that each makes."""
        return {own_scores.id_for(self.sheet.heading(one.column)): one for one in roles.scores(self.sheet)}

    @property
    def _score_places(self) -> list[int]:
        return [one.column for one in self.score_columns.values()]

    @cached_property
    def id_column(self) -> int | None:
        return roles.identifier(self.sheet, [*self.sentence_columns, *self.label_columns, *self._score_places])

    @cached_property
    def label_counts(self) -> Counter[str]:
        column = self.label_columns[0]
        if column is None:
            return Counter()
        values = (labels.tidy(content(row.cells[column])) for row in self.rows() if not row.problem)
        return Counter(filter(None, values))

    @cached_property
    def _class_names_column(self) -> int | None:
        taken = [*self.sentence_columns, *self.label_columns]
        return next(iter(roles.headed(self.sheet, names.CLASS_NAMES, taken)), None)

    def _class_names(self, column: int) -> dict[str, str]:
        """What the file calls the numbers in its label column: in its metadata, or in a column beside it."""
        if listed := self.sheet.cells.class_names.get(self.sheet.header[column]):
            return {str(number): labels.tidy(str(name)) for number, name in enumerate(listed)}
        if (beside := self._class_names_column) is not None:
            named = {tuple(labels.tidy(content(row.cells[at])) for at in (column, beside)) for row in self.rows()}
            return {value: name for value, name in sorted(named) if name and value.isdecimal()}
        return {}

    @cached_property
    def scheme(self) -> labels.Scheme:
        column = self.label_columns[0]
        if column is None:
            return labels.Scheme()
        heading = self.sheet.heading(column)
        return labels.scheme(self.label_counts, self._class_names(column), heading, self.sheet.options)

    def rows(self, limit: int = MAX_CHARACTERS) -> Iterator[PairRow]:
        for row in self.sheet.data():
            a, b = references.read(*(content(row.cells[column]) for column in self.sentence_columns))
            problem = row.fault or references.problem(a, b, limit) or ""
            if not problem and row.is_short and labels.number(b) is not None:
                problem = _SHORT.format(len(row.cells))
            if problem:
                a = b = ""
            yield PairRow(row.line, row.cells, a, b, problem, row.doubt)

    def pairs(self) -> Iterator[tuple[str, str]]:
        return ((row.a, row.b) for row in self.rows())

    def own_scores(self, row: PairRow) -> dict[str, float]:
        """NaN where there is none."""
        cells = {name: row.cells[one.column] for name, one in self.score_columns.items()}
        return {name: math.nan if row.problem else _score(cell) for name, cell in cells.items()}

    def _score_problems(self, row: PairRow) -> Iterator[str]:
        for name, score in self.own_scores(row).items():
            if math.isnan(score) and not row.problem:
                cell = content(row.cells[self.score_columns[name].column])
                described = f"“{cell[:40]}”, which is not a number" if cell else "blank"
                yield f"the score “{name}” is {described}, so the pair is left out of the metrics."

    def problems_in(self, row: PairRow) -> list[str]:
        return list(filter(None, (row.problem, row.doubt, *self._score_problems(row))))

    def problems(self, row: PairRow) -> list[str]:
        """The row's problems, each with the row's place."""
        return [f"{self.sheet.place(row.line)}: {text}" for text in self.problems_in(row)]

    def own_measure(self, name: str, scores: Floats, gold: Floats | None = None) -> Measure:
        """Its threshold is the most accurate one on the labels, or else the middle of its range."""
        if np.isnan(scores).all():
            raise InputError(f"The column “{name}” has no numbers, so it cannot be your scores. Name another.")
        range_ = scale.around(scores, lower_is_similar=self.score_columns[name].lower_is_similar)
        threshold = round((range_.low + range_.high) / 2, scale.DECIMALS)
        if gold is not None and (known := ~np.isnan(scores + gold)).any():
            threshold = range_.rising(thresholds.tune(range_.rising(scores[known]), gold[known] == 1))
        return own_scores.measure(name, range_, threshold)

    def own_columns(self) -> dict[str, Floats]:
        rows = [self.own_scores(row) for row in self.rows()] if self.score_columns else []
        return {name: np.array([row[name] for row in rows]) for name in self.score_columns}

    def detected(self) -> dict[str, str]:
        """How the table was read, in words. The labels are not looked at."""
        a, b = map(self.sheet.heading, self.sentence_columns)
        detected = self.sheet.detected() | {"A": a, "B": b}
        if self.score_columns:
            ways = {name: "lower" if one.lower_is_similar else "higher" for name, one in self.score_columns.items()}
            detected["your scores"] = "; ".join(f"{name} ({way} is more similar)" for name, way in ways.items())
        return detected

    def _example(self, row: PairRow) -> Example:
        label_at, grade_at = self.label_columns
        if row.problem or label_at is None:
            return Example(str(row.line), row.a, row.b)
        label = self.scheme.read(content(row.cells[label_at]))
        if self.scheme.cutoff is not None:
            grade_at = None if label is None else label_at
        grade = None if grade_at is None else labels.number(labels.tidy(content(row.cells[grade_at])))
        return Example(str(row.line), row.a, row.b, label, grade)

    def _offers(self) -> Iterator[str]:
        """A hint for each column that looks like scores, and is not used."""
        taken = [*self.sentence_columns, *self.label_columns, *self._score_places]
        for column in roles.headed(self.sheet, names.GRADES, taken) if self.label_columns[0] is not None else ():
            if (heading := self.sheet.heading(column)) in roles.may_be_scores(self.sheet):
                yield (
                    f"The column “{heading}” is not used. If it has your own model's scores, say so: "
                    f"{shell_words(['--scores', heading])}"
                )

    def dataset(self) -> Dataset:
        """An example for every row, with its line as its id."""
        sheet, label_at, id_at = self.sheet, self.label_columns[0], self.id_column
        examples, problems, ids = [], [], []
        taken = (*self.sentence_columns, id_at)
        others: dict[int, list[str]] = {at: [] for at in range(len(sheet.header)) if at not in taken}
        for row in self.rows():
            examples.append(self._example(row))
            problems += self.problems(row)
            for at, values in others.items():
                values.append(sys.intern(content(row.cells[at])[:_LONGEST_VALUE]))
            label = "" if label_at is None or row.problem else content(row.cells[label_at])
            if examples[-1].label is None and not self.scheme.is_missing(label):
                problems.append(f"{sheet.place(row.line)}: the label “{label[:40]}” fits no other, and is left out.")
            if id_at is not None:
                ids.append(as_text(row.cells[id_at]))

        detected = self.detected()
        if label_at is not None:
            detected["labels"] = f"{sheet.heading(label_at)}: {self.scheme.describe()}"
            if self._class_names_column is not None:
                detected["names of the labels"] = sheet.heading(self._class_names_column)
        if self.label_columns[1] is not None:
            detected["grades"] = sheet.heading(self.label_columns[1])
        if id_at is not None:
            detected["ids"] = sheet.heading(id_at)
        dataset = Dataset(
            OWN,
            encodable(Path(sheet.name).name),
            tuple(examples),
            arguments=()
            if sheet.cells.is_frame
            else (file_argument(sheet.name), *replace(sheet.options, question=None).arguments()),
            problems=tuple(problems),
            detected=detected,
            own_ids=None if id_at is None else OwnIds(sheet.header[id_at], ids),
            own_columns=self.own_columns(),
            other_columns={sheet.heading(at): values for at, values in others.items()},
        )
        measures = [self.own_measure(name, scores, dataset.labels) for name, scores in dataset.own_columns.items()]
        dataset = replace(dataset, own_measures=tuple(measures))
        return replace(dataset, warnings=(*sheet.cells.warnings, *self._offers(), *warnings_about(dataset)))


def open_pairs(source: Any, options: ReadOptions, limits: Limits = NO_LIMITS) -> PairFile:
    """`source` is a path, an InputFile or a pandas DataFrame."""
    name, cells = open_cells(source, options, limits, native.as_cells)
    return PairFile(as_sheet(name, cells, options, limits))
