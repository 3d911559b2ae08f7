"""Checking a file of answers, perhaps against the result of an earlier check."""

import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from sentsim_core.checking.outcome import Allow, Outcome, outcome, unchecked
from sentsim_core.datasets import answers, references
from sentsim_core.datasets.pair_file import PairFile, PairRow
from sentsim_core.differences.result import ADDED, CHANGED, MISSING
from sentsim_core.exceptions import InputError
from sentsim_core.progress import Progress, quiet
from sentsim_core.scoring.scorer import Scorer
from sentsim_core.tables.cells import content
from sentsim_core.tables.sheet import Sheet, named_rows
from sentsim_core.tables.writing import inert
from sentsim_core.text.cleaning import MAX_TEXT_CHARACTERS

NEW, AS_BEFORE, FIXED = "new", "as before", "fixed"
ONLY_CONTEXTS = (
    "The reference is the contexts, and an answer seldom says all that they do. To check only that they support it"
)
_FAULTS = (MISSING, ADDED, CHANGED)
Key = tuple[str, ...]


def _comparable(text: str) -> str:
    """A form of the cell that is the same before and after it is written to a file."""
    return " ".join(inert(unicodedata.normalize("NFC", text)).split())


class Baseline:
    """The answers that failed an earlier check. A row goes by its id, or else by its question and its reference."""

    def __init__(self, file: PairFile, source: Any) -> None:
        reference, self._answer = file.sentence_columns
        question, ids = answers.question_column(file), answers.id_column(file)
        self._columns = [column for column in ([question, reference] if ids is None else [ids]) if column is not None]
        *header, passed = file.sheet.header_with(["passed"])
        wanted = [header[column] for column in (*self._columns, self._answer)]
        self._failed: dict[Key, set[str]] = {}
        for place, cells in named_rows(source, [*wanted, passed]):
            *key, answer = (_comparable(cells[heading]) for heading in wanted)
            if cells[passed].lower() not in ("true", "false"):
                raise InputError(f"{place}: “{passed}” must be TRUE or FALSE. Give the file that check -o wrote.")
            if cells[passed].lower() == "false":
                self._failed.setdefault(tuple(key), set()).add(answer)

    def change(self, row: PairRow, *, has_passed: bool) -> str:
        *key, answer = (_comparable(content(row.cells[column])) for column in (*self._columns, self._answer))
        failed = self._failed.get(tuple(key), set())
        if has_passed:
            return FIXED if failed else ""
        return AS_BEFORE if answer in failed else NEW


class CheckedRow(NamedTuple):
    name: str
    """The row's name in messages: the user's id, or else its line."""
    question: str
    answer: str
    best_reference: str
    outcome: Outcome
    change: str
    """How the result has changed since the baseline, if there is one."""

    @property
    def fails_the_gate(self) -> bool:
        return not self.outcome.passed and self.change != AS_BEFORE


@dataclass(frozen=True)
class Check:
    sheet: Sheet
    allow: Allow
    checked: Sequence[CheckedRow]
    signature: str
    has_a_baseline: bool

    @property
    def failed(self) -> list[CheckedRow]:
        return [row for row in self.checked if row.fails_the_gate]

    def changed(self, change: str) -> list[CheckedRow]:
        return [row for row in self.checked if row.change == change]

    @property
    def finding(self) -> str:
        count, total = len(self.failed), len(self.checked)
        if self.has_a_baseline:
            return f"{count:,} of {total:,} rows newly fail" if count else f"None of {total:,} rows newly fails"
        return f"{count:,} of {total:,} rows fail" if count else f"All {total:,} rows pass"

    @property
    def detail(self) -> str:
        counts = Counter(status for row in self.failed for status in {fault.status for fault in row.outcome.failing})
        reasons = [f"{counts[status]:,} with something {status}" for status in _FAULTS if counts[status]]
        problems = sum(bool(row.outcome.problem) for row in self.failed)
        reasons += [f"{problems:,} that cannot be checked"] * bool(problems)
        since = f"Failing as before: {len(self.changed(AS_BEFORE)):,}. Fixed: {len(self.changed(FIXED)):,}"
        return ". ".join(filter(None, (", ".join(reasons), since * self.has_a_baseline)))

    @property
    def summary(self) -> str:
        return f"{self.finding}{': ' if self.failed else '. '}{self.detail}".rstrip(". ") + "."

    def _cells(self, row: CheckedRow) -> dict[str, Any]:
        result = row.outcome
        cells: dict[str, Any] = {"passed": result.passed, "score": result.score and round(result.score, 6)}
        cells |= {"relation": result.relation}
        cells |= {
            status: "\n".join(fault.named for fault in result.faults if fault.status == status) for status in _FAULTS
        }
        return cells | {"best_reference": row.best_reference, "problem": result.problem, "baseline": row.change}

    def rows(self) -> Iterator[list[Any]]:
        """The user's headings and rows, with ours after them."""
        headings = ["passed", "score", "relation", *_FAULTS]
        headings += ["best_reference"] * any(row.best_reference for row in self.checked)
        headings += ["problem"] * any(row.outcome.problem for row in self.checked) + ["baseline"] * self.has_a_baseline
        return self.sheet.with_columns(headings, (list(map(self._cells(row).get, headings)) for row in self.checked))


def check(
    file: PairFile, allow: Allow, scorer: Scorer, progress: Progress = quiet, baseline: Baseline | None = None
) -> Check:
    """Each row's result. It raises ModelUnavailableError without the models, so that no gate decides blindly."""
    rows, sheet = list(file.rows(MAX_TEXT_CHARACTERS)), file.sheet
    columns = answers.id_column(file), answers.question_column(file), file.sentence_columns[1]
    checked: list[CheckedRow] = []

    def report(done: float = 0, doing: str = "") -> None:
        progress(len(checked) / len(rows), f"Checked {len(checked):,} of {len(rows):,} rows")

    for row in rows:
        report()
        own_id, question, answer = ("" if column is None else content(row.cells[column]) for column in columns)
        result = (
            unchecked(row.problem)
            if row.problem
            else outcome(scorer, answers.requirements(file, row), allow, question, report)
        )
        best = result.best_pair[not isinstance(row.a, references.References)]
        change = baseline.change(row, has_passed=result.passed) if baseline else ""
        name = f"Id {own_id}" if own_id else sheet.place(row.line)
        checked.append(CheckedRow(name, question, answer, best, result, change))
    return Check(sheet, allow, checked, scorer.signature, baseline is not None)
