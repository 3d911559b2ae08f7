"""Checking one answer against its references."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from sentsim_core.differences import texts
from sentsim_core.differences.result import (
    ADDED,
    CHANGED,
    KEPT,
    MISSING,
    ONLY_AS_A_WHOLE,
    Diff,
    Part,
    Pieces,
    bracketed,
)
from sentsim_core.exceptions import InputError, unknown
from sentsim_core.progress import Progress, quiet
from sentsim_core.scoring.scorer import Scorer
from sentsim_core.text import markup
from sentsim_core.text.cleaning import MAX_TEXT_CHARACTERS, has_word, pair_problem

ALLOWANCES = (MISSING, ADDED)
MOST_FAULTS_SHOWN = 3
_CUT_OFF = re.compile(r":\**\s*$")
Allow = frozenset[str]
Requirements = Sequence[Sequence[tuple[str, str]]]
"""Pairs of a reference and the answer. One pair of each list must pass."""


def allowed(given: str | Sequence[str] | None) -> Allow:
    listed = given.split(",") if isinstance(given, str) else [one for some in given or () for one in some.split(",")]
    for name in listed:
        if name not in ALLOWANCES:
            raise unknown("difference to allow", name, ALLOWANCES)
    return frozenset(listed)


def _score(part: Part, allow: Allow) -> float:
    """Above 0.5 exactly if the part is kept, or differs only as allowed. A change is never allowed."""
    if part.status == CHANGED:
        return min(part.support) if len(allow) != 1 else part.support[MISSING in allow]
    return min((score for score, fault in zip(part.support, ALLOWANCES, strict=True) if fault not in allow), default=1)


def worst_score(verdict: Diff, allow: Allow) -> float:
    return min(_score(part, allow) for part in verdict.parts)


class Fault(NamedTuple):
    """A part that is not kept."""

    status: str
    score: float
    sides: tuple[Pieces, Pieces]
    """Its sentences in the reference and in the answer. There are none where only the whole texts differ."""
    named: str
    """For a cell: the sentence, and its words where only some of it is at fault."""

    def __str__(self) -> str:
        return f"{self.status}: {' → '.join(filter(None, map(bracketed, self.sides))) or self.named}"


def _named(part: Part) -> str:
    if part.is_whole:
        return ONLY_AS_A_WHOLE
    if part.status == CHANGED:
        return " → ".join(filter(None, (part.a, part.b)))
    sentence = part.a if part.status == MISSING else part.b
    words = [one.a if part.status == MISSING else one.b for one in part.differences]
    if all(one.endswith((".", "?", "!")) or one == sentence for one in words):
        return " ".join(words) or sentence
    return f"{sentence} ({'; '.join(filter(None, words))})"


def _fault(verdict: Diff, part: Part, allow: Allow) -> Fault:
    sides = ((), ()) if part.is_whole else (verdict.pieces(part, 0), verdict.pieces(part, 1))
    return Fault(part.status, _score(part, allow), sides, _named(part))


class Outcome(NamedTuple):
    score: float | None = None
    """The worst part's score. None for an answer that could not be checked."""
    relation: str = ""
    faults: tuple[Fault, ...] = ()
    """All of them, the allowed ones too."""
    best_pair: tuple[str, str] = ("", "")
    """The reference and the answer that scored best, if the row has several references."""
    problem: str = ""

    @property
    def passed(self) -> bool:
        return self.score is not None and self.score > 0.5

    @property
    def failing(self) -> list[Fault]:
        """The faults that are not allowed, the worst first."""
        return sorted((fault for fault in self.faults if fault.score <= 0.5), key=lambda fault: fault.score)

    def reasons(self) -> list[str]:
        """The worst few, with the words at fault in square brackets."""
        shown, more = self.failing[:MOST_FAULTS_SHOWN], len(self.failing) - MOST_FAULTS_SHOWN
        return [*filter(None, [self.problem]), *map(str, shown), *[f"and {more:,} more"] * (more > 0)]


def judged(scorer: Scorer, a: str, b: str, allow: Allow, question: str = "", progress: Progress = quiet) -> Diff:
    """The verdict on an answer, B. The large model reads only the ways that may not differ."""
    if problem := pair_problem(a, b, MAX_TEXT_CHARACTERS):
        raise InputError(problem)
    if not has_word(markup.without_reasoning(b)):
        raise InputError("The answer is only reasoning, in <think>. The model may have been cut off.")
    if _CUT_OFF.search(b[-20:]) and not _CUT_OFF.search(a[-20:]):
        raise InputError(f"The answer breaks off at “{b.split()[-1]}”. The model may have been cut off.")
    if not allow:
        return texts.judge(scorer.pair(a, b), "", progress, (), question)
    sides = [side for side, fault in enumerate(ALLOWANCES) if allow != {fault}]
    return texts.in_context(scorer.pair(a, b), "", progress, sides, question)


def unchecked(problem: str) -> Outcome:
    return Outcome(problem=problem.replace("Sentence A", "The reference").replace("Sentence B", "The answer"))


def outcome(scorer: Scorer, required: Requirements, allow: Allow, question: str, progress: Progress = quiet) -> Outcome:
    def score(verdict: Diff) -> float:
        return worst_score(verdict, allow)

    try:
        best = [
            max((judged(scorer, *pair, allow, question, progress) for pair in choices), key=score)
            for choices in required
        ]
    except InputError as error:
        return unchecked(str(error))
    worst, has_several = min(best, key=score), sum(map(len, required)) > 1
    faults = tuple(_fault(found, part, allow) for found in best for part in found.parts if part.status != KEPT)
    obstacle = f"No verdict: {worst.obstacle}." if worst.obstacle and score(worst) <= 0.5 else ""
    return Outcome(score(worst), worst.relation, faults, worst.texts if has_several else ("", ""), obstacle)
