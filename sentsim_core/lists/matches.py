"""Each text's best entry in another list, such as a FAQ."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from sentsim_core.exceptions import InputError
from sentsim_core.lists.candidates import Candidates, Items
from sentsim_core.lists.text_list import TextList
from sentsim_core.stats import targets
from sentsim_core.stats.metrics import Floats
from sentsim_core.stats.splits import Labels, fingerprint
from sentsim_core.tables.exports import Table
from sentsim_core.tables.writing import score_cells

ACCEPT, REVIEW, NONE = "accept", "review", "none"
_WORTH_A_LOOK = 0.5
"""A cosine."""
_SHOWN_THRESHOLDS = (0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95)


class Search(NamedTuple):
    candidates: Candidates
    ranked: Mapping[str, Sequence[int]]
    """Each text's candidates, the best first. It lacks a text whose scope no entry has."""
    entries: Items


class Answers(NamedTuple):
    of_entries: Mapping[str, str]
    of_rows: Sequence[str] | None
    """The right one for each text, if its list says."""
    headings: Mapping[str, str]
    """Of the columns that they were read from."""


def answers(texts: TextList | None, entries: TextList, column: str | None = None) -> Answers | None:
    """The entries' answers, and the texts' right ones if a column has the same heading or some of the same values."""
    theirs = entries.answer_columns(column)
    if not theirs:
        return None
    try:
        ours = texts.answer_columns(column) if texts else {}
    except InputError:
        ours = {}
    common = next((name for name in theirs if name in ours), None)
    given_at, right_at = theirs[common or next(iter(theirs))], ours.get(common or next(iter(ours), ""))
    given = entries.cells(given_at)
    right = None if right_at is None or not texts else texts.cells(right_at)
    if right and not common and not set(filter(None, right)) & set(given):
        right = None
    headings = {"the entries' answers": entries.sheet.heading(given_at)}
    if texts and right and right_at is not None:
        headings["the right answers"] = texts.sheet.heading(right_at)
    return Answers(dict(reversed(list(zip(entries.texts, given, strict=True)))), right, headings)


@dataclass(frozen=True)
class BestMatches:
    """The user's `labels` outrank the threshold."""

    listed: TextList
    search: Search
    answers: Answers | None
    threshold: float
    labels: Mapping[int, bool]

    def best(self, text: str) -> int:
        return self.search.ranked[text][0]

    def answer(self, at: int) -> str:
        return self.answers.of_entries[self.search.candidates.pairs[at][1]] if self.answers else ""

    @cached_property
    def verdicts(self) -> dict[str, str]:
        similar = self.search.candidates.similar(self.threshold)

        def verdict(text: str) -> str:
            best = self.best(text)
            if best in self.labels:
                return ACCEPT if self.labels[best] else NONE
            if similar[best]:
                return ACCEPT
            return REVIEW if self.search.candidates.cosines[best] > _WORTH_A_LOOK else NONE

        return {text: verdict(text) for text in self.search.ranked}

    @cached_property
    def counts(self) -> Counter[str]:
        return Counter(self.verdicts.get(text, NONE) for text in self.listed.texts)

    @property
    def summary(self) -> str:
        accept, review, none = (self.counts[verdict] for verdict in (ACCEPT, REVIEW, NONE))
        return f"Of {len(self.listed.texts):,} rows: {accept:,} accepted, {review:,} to review, {none:,} with no match."

    @cached_property
    def rights(self) -> list[tuple[str, bool]]:
        """Each row that has an answer: its text, and whether its best entry has the same."""
        if not (self.answers and self.answers.of_rows):
            return []
        rows = zip(self.listed.texts, self.answers.of_rows, strict=True)
        return [
            (text, self.answer(self.best(text)).casefold() == answer.casefold())
            for text, answer in rows
            if text in self.search.ranked and answer
        ]

    def _scores_and_labels(self) -> tuple[Floats, Labels]:
        scores = np.nan_to_num([self.search.candidates.scores[self.best(text)] for text, _ in self.rights])
        pairs = [fingerprint(*self.search.candidates.pairs[self.best(text)]) for text, _ in self.rights]
        return scores, Labels.of(pairs, np.array([is_right for _, is_right in self.rights]))

    def coverage(self) -> Table | None:
        """Precision against coverage, on best matches."""
        if not self.rights:
            return None
        scores, labels = self._scores_and_labels()
        gold, rows = labels.gold, []
        for threshold in sorted({*_SHOWN_THRESHOLDS, self.threshold}):
            accepted = self.search.candidates.measure.scale.is_similar(scores, threshold)
            precision = labels.share(gold, accepted)
            rows.append([threshold, float(accepted.mean()), *(precision or (None, None, None))])
        headings = {
            "threshold": "Threshold",
            "coverage": "Coverage",
            "precision": "Precision",
            "low": "95% from",
            "high": "to",
        }
        title = f"The best entry has the right answer for {gold.mean():.1%} of {len(gold):,} rows"
        note = "Coverage is the share of rows that are accepted, and precision the share of those that are right."
        notes = list(filter(None, (note, labels.note_on_repeats)))
        return Table(title, pd.DataFrame(rows, columns=list(headings)), headings, notes=notes)

    def for_precision(self, wanted: float) -> tuple[float, str]:
        """A threshold for this precision, and in words how it did under cross-validation."""
        if not self.rights:
            raise InputError("A precision needs the right answers. Give both files a column of answers or intents.")
        scores, labels = self._scores_and_labels()
        advice = targets.advise(scores, labels, wanted)
        if advice.threshold is None:
            return 1.0, f"{advice.goal} cannot be had: {advice.refusal}. So nothing is accepted. {advice.remedy}"
        return advice.threshold, (
            f"Accept above {advice.threshold:g}. Cross-validated on {labels.distinct:,} distinct texts, its precision "
            f"is {advice.precision}. {advice.certainty}"
        )

    def best_matches(self) -> dict[int, bool | None]:
        """Each text's best candidate, with a label where the answers give one."""
        rights = dict(self.rights)
        return {self.best(text): rights.get(text) for text in self.search.ranked}

    @property
    def headings(self) -> list[str]:
        ours = ["match", "score", "verdict", "differences", "runner_up", "runner_up_score"]
        return [*ours, *["match_answer"] * bool(self.answers), "relation", *["decided_by"] * bool(self.labels)]

    def added(self) -> Iterator[list[Any]]:
        candidates = self.search.candidates

        def entry(at: int) -> list[Any]:
            return [self.search.entries[candidates.pairs[at][1]].shown, *score_cells([float(candidates.scores[at])])]

        for text, problem in zip(self.listed.texts, self.listed.row_problems, strict=True):
            if text in self.search.ranked:
                best, *others = self.search.ranked[text]
                runner_up = entry(others[0]) if others else ["", None]
                cells = [*entry(best), self.verdicts[text], candidates.differences[best], *runner_up]
                answer = "" if self.verdicts[text] == NONE else self.answer(best)
                relation, decider = candidates.relations[best], "a person" if best in self.labels else "the score"
            else:
                cells = ["", None, NONE, problem or "No entry has its value in the column to compare within.", "", None]
                answer = relation = decider = ""
            yield [*cells, *[answer] * bool(self.answers), relation, *[decider] * bool(self.labels)]

    def rows(self) -> Iterator[list[Any]]:
        return self.listed.with_columns(self.headings, self.added())
