"""The gate for CI: does each row's text say what its reference says?"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from sentsim_core.datasets import answers, references
from sentsim_core.datasets.pair_file import PairFile, PairRow
from sentsim_core.differences import texts, verdict
from sentsim_core.differences.result import ADDED, CHANGED, MISSING, Diff, Part
from sentsim_core.exceptions import InputError, unknown
from sentsim_core.progress import Progress, quiet
from sentsim_core.scoring.scorer import Scorer
from sentsim_core.scoring.workers import batches
from sentsim_core.tables.sheet import Sheet
from sentsim_core.text.cleaning import MAX_TEXT_CHARACTERS, pair_problem

ALLOWANCES = (MISSING, ADDED)
_FAULTS = (MISSING, ADDED, CHANGED)
_AT_ONCE = 32
Requirements = Sequence[Sequence[tuple[str, str]]]


def allowed(given: str | Sequence[str] | None) -> frozenset[str]:
    listed = given.split(",") if isinstance(given, str) else [one for some in given or () for one in some.split(",")]
    for one in listed:
        if one not in ALLOWANCES:
            raise unknown("difference to allow", one, ALLOWANCES)
    return frozenset(listed)


def score_of(part: Part, allow: frozenset[str]) -> float:
    """Above 0.5 exactly if the part is kept, or differs only as allowed. A change is never allowed."""
    if part.status == CHANGED:
        return min(part.support) if len(allow) != 1 else part.support[MISSING in allow]
    return min((score for score, fault in zip(part.support, ALLOWANCES, strict=True) if fault not in allow), default=1)


class Outcome(NamedTuple):
    line: int
    score: float | None
    """That of the worst part. None for a row that could not be checked."""
    relation: str
    faults: tuple[Part, ...]
    """The parts that are not kept, whether they are allowed or not."""
    reference: str
    """The best one, if the row has several."""
    problem: str

    @property
    def passed(self) -> bool:
        return self.score is not None and self.score > 0.5

    def sentences(self, status: str) -> list[str]:
        """The sentences with this fault, each with its words where only some of it is at fault."""
        return [_named(part) for part in self.faults if part.status == status]


def _named(part: Part) -> str:
    if part.status == CHANGED:
        return " → ".join(filter(None, (part.a, part.b)))
    sentence = part.a if part.status == MISSING else part.b
    words = [one.a if part.status == MISSING else one.b for one in part.differences]
    if all(one.endswith((".", "?", "!")) or one == sentence for one in words):
        return " ".join(words) or sentence
    return f"{sentence} ({'; '.join(filter(None, words))})"


@dataclass(frozen=True)
class Check:
    sheet: Sheet
    allow: frozenset[str]
    outcomes: Sequence[Outcome]
    signature: str

    @property
    def failed(self) -> list[Outcome]:
        return [one for one in self.outcomes if not one.passed]

    @property
    def summary(self) -> str:
        if not self.failed:
            return f"All {len(self.outcomes):,} rows pass."
        counts = Counter(fault for one in self.failed for fault in self.faults_of(one))
        reasons = [f"{count:,} with something {fault}" for fault, count in counts.most_common()]
        unchecked = sum(bool(one.problem) for one in self.failed)
        reasons += [f"{unchecked:,} that cannot be checked"] * bool(unchecked)
        return f"{len(self.failed):,} of {len(self.outcomes):,} rows fail: {', '.join(reasons)}."

    def faults_of(self, outcome: Outcome) -> dict[str, list[str]]:
        """The sentences that fail a row, by what is wrong with them."""
        found = {fault: outcome.sentences(fault) for fault in _FAULTS if fault not in self.allow}
        return {fault: sentences for fault, sentences in found.items() if sentences}

    def rows(self) -> Iterator[list[Any]]:
        """The user's headings and rows, with ours after them."""
        has_references = any(one.reference for one in self.outcomes)
        has_problems = any(one.problem for one in self.outcomes)
        headings = ["passed", "score", "relation", *_FAULTS]
        headings += ["best_reference"] * has_references + ["problem"] * has_problems
        added = (
            [one.passed, one.score and round(one.score, 6), one.relation]
            + ["\n".join(one.sentences(fault)) for fault in _FAULTS]
            + [one.reference] * has_references
            + [one.problem] * has_problems
            for one in self.outcomes
        )
        return self.sheet.with_columns(headings, added)


def worst_score(found: Diff, allow: frozenset[str]) -> float:
    return min(score_of(part, allow) for part in found.parts)


def _outcome(scorer: Scorer, row: PairRow, required: Requirements, allow: frozenset[str], report: Progress) -> Outcome:
    def score(found: Diff) -> float:
        return worst_score(found, allow)

    def judged(a: str, b: str) -> Diff:
        if problem := pair_problem(a, b, MAX_TEXT_CHARACTERS):
            raise InputError(problem)
        implied_sides = [side for side, fault in enumerate(ALLOWANCES) if allow and allow != {fault}]
        return texts.judge(scorer.pair(a, b), "", report, implied_sides)

    if row.problem:
        return Outcome(row.line, None, "", (), "", row.problem)
    try:
        best = [max((judged(*pair) for pair in choices), key=score) for choices in required]
    except InputError as error:
        return Outcome(row.line, None, "", (), "", str(error))
    worst, has_several = min(best, key=score), sum(map(len, required)) > 1
    is_in_b = not isinstance(row.a, references.References)
    faults = tuple(part for found in best for part in found.parts if part.status in _FAULTS)
    obstacle = f"No verdict: {worst.obstacle}." if worst.obstacle and score(worst) <= 0.5 else ""
    return Outcome(row.line, score(worst), worst.relation, faults, worst.texts[is_in_b] * has_several, obstacle)


def check(file: PairFile, allow: frozenset[str], scorer: Scorer, progress: Progress = quiet) -> Check:
    """Each row's result. It raises ModelUnavailableError without the models, so that no gate decides blindly."""
    rows = list(file.rows(MAX_TEXT_CHARACTERS))
    outcomes: list[Outcome] = []

    def report(done: float = 0, doing: str = "") -> None:
        progress(len(outcomes) / len(rows), f"Checked {len(outcomes):,} of {len(rows):,} rows")

    for batch in batches(rows, _AT_ONCE):
        required = [[] if row.problem else answers.requirements(file, row) for row in batch]
        pairs = [scorer.pair(*pair) for lists in required for choices in lists for pair in choices]
        verdict.warm([pair for pair in pairs if not pair_problem(*pair.texts) and texts.has_one_sentence_each(pair)])
        for row, lists in zip(batch, required, strict=True):
            report()
            outcomes.append(_outcome(scorer, row, lists, allow, report))
    return Check(file.sheet, allow, outcomes, scorer.signature)
