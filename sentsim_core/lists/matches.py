"""Each text's best entry in another list, such as a FAQ."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from sentsim_core.differences.relation import SAME
from sentsim_core.exceptions import InputError
from sentsim_core.lists import candidates, neighbours
from sentsim_core.lists.candidates import Candidates, Found, Items
from sentsim_core.lists.text_list import TextList
from sentsim_core.measures.definition import Measure
from sentsim_core.scoring.runner import Runner
from sentsim_core.settings import Settings
from sentsim_core.stats import targets
from sentsim_core.stats.metrics import Bools, Floats
from sentsim_core.stats.splits import Labels, fingerprint
from sentsim_core.tables.exports import Table
from sentsim_core.tables.writing import score_cells

ACCEPT, REVIEW, NONE = "accept", "review", "none"
_NEIGHBOURS = 3
_MOST_WITH_FIGURES = 200
_WORTH_JUDGING, _WORTH_A_LOOK = 0.35, 0.5
"""Cosines."""
_NEARLY_AS_CLOSE, _NEARLY_AS_GOOD, _THE_VERY_TEXT = 0.1, 0.2, 0.99
_SHOWN_THRESHOLDS = (0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95)


class Search(NamedTuple):
    found: Candidates
    ranked: Mapping[str, Sequence[int]]
    """Each text's candidates, the best first. It lacks a text whose scope no entry has."""
    stands_out: Bools
    entries: Items


def _nearest_entries(texts: Items, entries: Items, runner: Runner) -> Iterator[tuple[Found, bool]]:
    """Each text's nearest entries of its scope, then one with its numbers, and whether each stands out."""
    everything = list(dict.fromkeys(item.said for item in (*entries.values(), *texts.values())))
    vector = dict(zip(everything, neighbours.encode(everything, runner.step(0, 0.9)), strict=True))
    of_scope: defaultdict[str, tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
    with_figures, values = defaultdict(list), candidates.values_in({**texts, **entries}, runner.step(0.9, 0.9).progress)
    for side, listed in enumerate((texts, entries)):
        for text, item in listed.items():
            of_scope[item.scope][side].append(text)
    for text, item in entries.items():
        with_figures[item.scope, values[text]].append(text)
    for scope, (asked, known) in ((scope, both) for scope, both in of_scope.items() if all(both)):
        queries = np.array([vector[texts[text].said] for text in asked])
        vectors = np.array([vector[entries[text].said] for text in known])
        near = neighbours.nearest(queries, vectors, min(_NEIGHBOURS, len(known)), runner.step(0.9, 1).progress)
        bars = neighbours.bars(queries, vectors)
        for at in np.argsort(near.entries[:, 0], kind="stable").tolist():
            chosen, figures = [known[entry] for entry in near.entries[at]], values[asked[at]]
            if figures and (alike := with_figures[scope, figures][:_MOST_WITH_FIGURES]):
                chosen.append(max(alike, key=lambda entry: float(vector[entries[entry].said] @ queries[at])))
            for entry in dict.fromkeys(chosen):
                cosine = float(vector[entries[entry].said] @ queries[at])
                yield Found(asked[at], entry, cosine, cosine > _WORTH_JUDGING), cosine > bars[at]


def search(texts: Items, entries: Items, measure: Measure, settings: Settings | None, runner: Runner) -> Search:
    """The best entry is the closest that the measure calls similar, at its own threshold, or else the closest."""
    candidates.check(measure)
    if not texts or not entries:
        raise InputError(f"The list to match{'' if entries else ' against'} has no text that can be used. Add some.")
    if len({(len(item.fields), bool(item.scope)) for item in (*texts.values(), *entries.values())}) > 1:
        raise InputError("Only one list has a second column, or one to compare within. Choose it for both, or neither.")
    nearest = list(_nearest_entries(texts, entries, runner.step(0, 0.35)))
    found = candidates.judge([one for one, _ in nearest], {**texts, **entries}, measure, settings, runner.step(0.35, 1))
    similar = found.similar(candidates.default_threshold(measure))
    ranked = defaultdict(list)
    for at in np.argsort(~similar, kind="stable").tolist():
        ranked[found.pairs[at][0]].append(at)
    return Search(found, dict(ranked), np.array([stands_out for _, stands_out in nearest]), entries)


class Answers(NamedTuple):
    of_entries: Mapping[str, str]
    of_rows: Sequence[str] | None
    """The right one for each text, if its list says."""
    headings: Mapping[str, str]
    """Of the columns that they were read from."""


def answers(texts: TextList, entries: TextList, column: str | None = None) -> Answers | None:
    """Two columns are compared only if they have the same heading, or some answers in common."""
    theirs = entries.answer_columns(column)
    if not theirs:
        return None
    try:
        ours = texts.answer_columns(column)
    except InputError:
        ours = {}
    common = next((name for name in theirs if name in ours), None)
    given_at, right_at = theirs[common or next(iter(theirs))], ours.get(common or next(iter(ours), ""))
    given = entries.cells(given_at)
    right = None if right_at is None else texts.cells(right_at)
    if right and not common and not set(filter(None, right)) & set(given):
        right = None
    headings = {"the entries' answers": entries.sheet.heading(given_at)}
    if right and right_at is not None:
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
        return self.answers.of_entries[self.search.found.pairs[at][1]] if self.answers else ""

    def doubt(self, text: str) -> str:
        """Why a best entry is only for review, however high its score."""
        found, (best, *others) = self.search.found, self.search.ranked[text]
        if candidates.is_the_cosine(found.measure) or found.cosines[best] > _THE_VERY_TEXT:
            return ""
        if any(found.cosines[other] > found.cosines[best] + _NEARLY_AS_CLOSE for other in others):
            return "A much closer entry was turned down."
        if not self.answers:
            is_clear = self.search.stands_out[best] or found.relations[best] == SAME
            return "" if is_clear else "It does not stand out from the other entries."
        for other in others:
            is_close = found.cosines[other] > found.cosines[best] - _NEARLY_AS_CLOSE
            is_good = found.scores[other] > found.scores[best] - _NEARLY_AS_GOOD
            if is_close and is_good and self.answer(other) != self.answer(best):
                return "An entry with another answer is nearly as good."
        return ""

    @cached_property
    def verdicts(self) -> dict[str, str]:
        similar = self.search.found.similar(self.threshold)

        def verdict(text: str) -> str:
            best = self.best(text)
            if best in self.labels:
                return ACCEPT if self.labels[best] else NONE
            if similar[best]:
                return REVIEW if self.doubt(text) else ACCEPT
            return REVIEW if self.search.found.cosines[best] > _WORTH_A_LOOK else NONE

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
        """A best entry that is in doubt is accepted at no threshold, as if it scored 0."""
        scores = [0.0 if self.doubt(text) else self.search.found.scores[self.best(text)] for text, _ in self.rights]
        pairs = [fingerprint(*self.search.found.pairs[self.best(text)]) for text, _ in self.rights]
        return np.array(scores), Labels.of(pairs, np.array([is_right for _, is_right in self.rights]))

    def coverage(self) -> Table | None:
        """Precision against coverage, on best matches."""
        if not self.rights:
            return None
        scores, labels = self._scores_and_labels()
        gold, rows = labels.gold, []
        for threshold in sorted({*_SHOWN_THRESHOLDS, self.threshold}):
            accepted = self.search.found.measure.scale.is_similar(scores, threshold)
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
        found = self.search.found

        def entry(at: int) -> list[Any]:
            return [self.search.entries[found.pairs[at][1]].shown, *score_cells([float(found.scores[at])])]

        for text, problem in zip(self.listed.texts, self.listed.row_problems, strict=True):
            if text in self.search.ranked:
                best, *others = self.search.ranked[text]
                runner_up = entry(others[0]) if others else ["", None]
                cells = [*entry(best), self.verdicts[text], found.differences[best], *runner_up]
                answer = "" if self.verdicts[text] == NONE else self.answer(best)
                relation, decider = found.relations[best], "a person" if best in self.labels else "the score"
            else:
                cells = ["", None, NONE, problem or "No entry has its value in the column to compare within.", "", None]
                answer = relation = decider = ""
            yield [*cells, *[answer] * bool(self.answers), relation, *[decider] * bool(self.labels)]

    def rows(self) -> Iterator[list[Any]]:
        return self.listed.with_columns(self.headings, self.added())
