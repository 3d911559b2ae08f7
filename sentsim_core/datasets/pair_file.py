"""A user's file as pairs."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from sentsim_core.datasets import native
from sentsim_core.datasets.dataset import Dataset, Example, OwnIds
from sentsim_core.surrogates import encodable
from sentsim_core.tables import labels, names, roles
from sentsim_core.tables.cells import as_text, content
from sentsim_core.tables.commands import file_argument
from sentsim_core.tables.inputs import NO_LIMITS, Limits, ReadOptions
from sentsim_core.tables.sheet import Sheet, as_sheet, open_cells
from sentsim_core.text.cleaning import pair_problem

OWN = "yours"
"""The name of a user's data set."""
_SHORT = "It has fewer than the table's {} cells, and a number where a sentence belongs."


class PairRow(NamedTuple):
    line: int
    cells: list[Any]
    a: str
    b: str
    problem: str
    """Why it cannot be scored, if it cannot. Its sentences are then empty."""
    doubt: str


@dataclass(frozen=True)
class PairFile:
    sheet: Sheet

    @cached_property
    def sentence_columns(self) -> tuple[int, int]:
        return roles.sentences(self.sheet)

    @cached_property
    def label_columns(self) -> tuple[int | None, int | None]:
        return roles.label_and_grade(self.sheet, self.sentence_columns)

    @cached_property
    def id_column(self) -> int | None:
        return roles.identifier(self.sheet, [*self.sentence_columns, *self.label_columns])

    @cached_property
    def label_counts(self) -> Counter[str]:
        column = self.label_columns[0]
        if column is None:
            return Counter()
        values = (labels.tidy(content(row.cells[column])) for row in self.rows() if not row.problem)
        return Counter(filter(None, values))

    def _class_names(self, column: int) -> dict[str, str]:
        """What the file calls the numbers in its label column: in its metadata, or in a column beside it."""
        if listed := self.sheet.cells.class_names.get(self.sheet.header[column]):
            return {str(number): labels.tidy(str(name)) for number, name in enumerate(listed)}
        for beside in roles.headed(self.sheet, names.CLASS_NAMES, [column]):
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

    def rows(self) -> Iterator[PairRow]:
        for row in self.sheet.data():
            a, b = (content(row.cells[column]) for column in self.sentence_columns)
            problem = row.fault or pair_problem(a, b) or ""
            if not problem and row.is_short and labels.number(b) is not None:
                problem = _SHORT.format(len(row.cells))
            if problem:
                a = b = ""
            yield PairRow(row.line, row.cells, a, b, problem, row.doubt)

    def pairs(self) -> Iterator[tuple[str, str]]:
        return ((row.a, row.b) for row in self.rows())

    def problems(self, row: PairRow) -> list[str]:
        return [f"{self.sheet.place(row.line)}: {text}" for text in (row.problem, row.doubt) if text]

    def detected(self) -> dict[str, str]:
        """How the table was read, in words. The labels are not looked at."""
        a, b = map(self.sheet.heading, self.sentence_columns)
        return self.sheet.detected() | {"A": a, "B": b}

    def _example(self, row: PairRow) -> Example:
        label_at, grade_at = self.label_columns
        if row.problem or label_at is None:
            return Example(str(row.line), row.a, row.b)
        label = self.scheme.read(content(row.cells[label_at]))
        if self.scheme.cutoff is not None:
            grade_at = None if label is None else label_at
        grade = None if grade_at is None else labels.number(labels.tidy(content(row.cells[grade_at])))
        return Example(str(row.line), row.a, row.b, label, grade)

    def dataset(self) -> Dataset:
        """An example for every row, with its line as its id."""
        sheet, label_at, id_at = self.sheet, self.label_columns[0], self.id_column
        examples, problems, ids = [], [], []
        for row in self.rows():
            examples.append(self._example(row))
            problems += self.problems(row)
            label = "" if label_at is None or row.problem else content(row.cells[label_at])
            if examples[-1].label is None and not self.scheme.is_missing(label):
                problems.append(f"{sheet.place(row.line)}: the label “{label[:40]}” fits no other, and is left out.")
            if id_at is not None:
                ids.append(as_text(row.cells[id_at]))

        detected = self.detected()
        if label_at is not None:
            detected["labels"] = f"{sheet.heading(label_at)}: {self.scheme.describe()}"
        if id_at is not None:
            detected["ids"] = sheet.heading(id_at)
        return Dataset(
            OWN,
            encodable(Path(sheet.name).name),
            tuple(examples),
            arguments=() if sheet.cells.is_frame else (file_argument(sheet.name), *sheet.options.arguments()),
            problems=tuple(problems),
            warnings=tuple(sheet.cells.warnings),
            detected=detected,
            own_ids=None if id_at is None else OwnIds(sheet.header[id_at], ids),
        )


def open_pairs(source: Any, options: ReadOptions, limits: Limits = NO_LIMITS) -> PairFile:
    """`source` is a path, an InputFile or a pandas DataFrame."""
    name, cells = open_cells(source, options, limits, native.as_cells)
    return PairFile(as_sheet(name, cells, options, limits))
