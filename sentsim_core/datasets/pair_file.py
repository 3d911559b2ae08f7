"""A user's file as pairs, with every row accounted for."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from sentsim_core.datasets import native
from sentsim_core.datasets.dataset import Dataset, Example
from sentsim_core.errors import InputError
from sentsim_core.surrogates import encodable
from sentsim_core.tables import labels, layout, structured
from sentsim_core.tables.commands import file_argument
from sentsim_core.tables.formats import open_grid
from sentsim_core.tables.inputs import PAST_LIMITS, Cells, InputFile, Limits, ReadOptions
from sentsim_core.text.cleaning import pair_problem

OWN = "yours"
"""The name of a user's data set."""


class PairRow(NamedTuple):
    line: int
    cells: list[str]
    a: str
    b: str
    problem: str
    """Why it cannot be scored, if it cannot. Its sentences are then empty."""


@dataclass(frozen=True)
class PairFile:
    name: str
    grid: Cells
    choices: ReadOptions
    limits: Limits | None = None

    @cached_property
    def frame(self) -> layout.Placement:
        return layout.find_frame(self.grid, self.choices, self.name)

    @cached_property
    def sentence_columns(self) -> tuple[int, int]:
        return layout.sentence_columns(self.frame, self.choices)

    @cached_property
    def label_columns(self) -> tuple[int | None, int | None]:
        return layout.label_columns(self.frame, self.choices, self.sentence_columns)

    @cached_property
    def label_counts(self) -> Counter[str]:
        column = self.label_columns[0]
        return (
            Counter()
            if column is None
            else Counter(filter(None, (labels.tidy(row.cells[column]) for row in self.rows() if not row.problem)))
        )

    @cached_property
    def scheme(self) -> labels.Scheme | None:
        column = self.label_columns[0]
        return (
            labels.scheme(self.label_counts, self.frame.header[column], self.choices)
            if column is not None and self.label_counts
            else None
        )

    def rows(self) -> Iterator[PairRow]:
        """Every row but empty ones and repeats of the headings. A DataFrame keeps all, so that scores line up."""
        frame, (first, second), count = self.frame, self.sentence_columns, 0
        width = len(frame.header)
        for line, found in self.grid.lines():
            if line < frame.first_line or not ("".join(found).strip() or self.grid.is_frame):
                continue
            cells = found[frame.left : frame.left + width]
            cells += [""] * (width - len(cells))
            if frame.header_line and [text.strip() for text in cells] == frame.header:
                continue
            count += 1
            if self.limits and count > self.limits.pairs:
                raise InputError(f"{self.name} has over {self.limits.pairs:,} pairs. {PAST_LIMITS}")
            a, b = cells[first].strip(), cells[second].strip()
            problem = pair_problem(a, b) or ""
            if len(found) < frame.left + width and not problem and labels.number(b) is not None:
                problem = f"It has fewer than the table's {width} cells, and a number where a sentence belongs."
            outside = [text for text in found[: frame.left] + found[frame.left + width :] if text.strip()]
            if outside:
                cells[-1] = " | ".join([cells[-1], *outside])
                if "separator" in self.grid.detected:
                    problem = (
                        f"It has more than the table's {width} cells. Put quotation marks around a sentence that "
                        "holds the separator."
                    )
            yield PairRow(line, cells, *(("", "") if problem else (a, b)), problem)
        if not count:
            raise InputError(f"{self.name} has headings but no rows. Add the pairs beneath them.")

    def pairs(self) -> Iterator[tuple[str, str]]:
        return ((row.a, row.b) for row in self.rows())

    def place(self, row: PairRow) -> str:
        return f"{self.grid.unit.capitalize()} {row.line}"

    def detected(self) -> dict[str, str]:
        """How the table was read, in words. The labels are not looked at."""
        frame, (a, b) = self.frame, self.sentence_columns
        found = dict(self.grid.detected)
        if self.grid.header is None:
            found["headings"] = f"{self.grid.unit} {frame.header_line}" if frame.named else "none"
        if frame.titles:
            found["skipped above the table"] = "; ".join(frame.titles)[:120]
        return found | {"A": frame.header[a] or f"column {a + 1}", "B": frame.header[b] or f"column {b + 1}"}

    def dataset(self) -> Dataset:
        """An example for every row, with its line as its id."""
        (label_at, grade_at), scheme = self.label_columns, self.scheme
        grade_at = label_at if scheme and scheme.cutoff is not None else grade_at
        examples, problems = [], []
        for row in self.rows():
            text = "" if label_at is None else row.cells[label_at]
            label = scheme.read(text) if scheme and not row.problem else None
            grade = None if grade_at is None or row.problem else labels.number(labels.tidy(row.cells[grade_at]))
            grade = None if grade_at == label_at and label is None else grade
            examples.append(Example(str(row.line), row.a, row.b, label, grade))
            if row.problem:
                problems.append(f"{self.place(row)}: {row.problem}")
            elif label is None and labels.tidy(text):
                problems.append(
                    f"{self.place(row)}: the label “{text[:40]}” fits no other, so the pair counts as unlabelled."
                )
        detected = self.detected()
        if scheme and label_at is not None:
            detected["labels"] = f"{self.frame.header[label_at]}: {scheme.describe()}"
        arguments = () if self.grid.is_frame else (file_argument(self.name), *self.choices.arguments())
        return Dataset(
            OWN,
            encodable(Path(self.name).name),
            tuple(examples),
            arguments=arguments,
            problems=tuple(problems),
            detected=detected,
        )


def open_pairs(source: Any, choices: ReadOptions, limits: Limits | None = None) -> PairFile:
    """`source` is a path, a InputFile or a pandas DataFrame."""
    if hasattr(source, "notna"):
        return PairFile("DataFrame", structured.frame_grid(source), choices, limits)
    if not isinstance(source, InputFile | str | PathLike):
        raise InputError(f"Cannot read pairs from a {type(source).__name__}. Give a path or a pandas DataFrame.")
    if not isinstance(source, InputFile):
        path = Path(source).expanduser()
        # A pipe can be read only once.
        source = InputFile(
            str(source), path if path.is_file() or not path.exists() or path.is_dir() else path.read_bytes()
        )
    return PairFile(source.name, open_grid(source, choices, limits, native.as_cells), choices, limits)
