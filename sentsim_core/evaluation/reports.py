"""The table of metrics for a data set, with intervals and paired tests."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from sentsim_core.evaluation.policy import Policy
from sentsim_core.evaluation.verdicts import Verdicts, judge
from sentsim_core.exceptions import unknown
from sentsim_core.measures.registry import ALWAYS_SIMILAR
from sentsim_core.scoring.run import Run
from sentsim_core.scoring.runner import QUIET, Runner
from sentsim_core.stats import metrics, significance
from sentsim_core.stats.metrics import METRICS, Bools, Confusion, Floats
from sentsim_core.stats.splits import Labels
from sentsim_core.tables.exports import Row, Table

TRAINED_MARK = "†"
_ACCEPTS_NOTHING = "accepts nothing"
_LIKE_NEVER = "not shown to beat never similar"


@dataclass(frozen=True, eq=False, repr=False)
class Report(Table):
    """A row a measure, and one for answering "similar" every time."""

    summary: str = ""
    objective: str = "accuracy"
    order: str = ""
    """The column that the rows were sorted by, if they were."""
    scored: Run | None = None
    """The scores, for the charts of one measure. A pickle leaves them out."""

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"scored": None}

    def in_order_of(self, column: str) -> "Report":
        """A copy whose rows, in every format, are in the order of a column that `ranked` shows."""
        ranked = self.ranked()
        if column not in ranked.headings:
            raise unknown("column to sort by", column, ranked.headings)
        frame = self.frame.loc[ranked.sorted_by(column).frame.index]
        return replace(self, frame=frame, order=column, command=self.command and f"{self.command} --sort={column}")

    def ranked(self) -> Table:
        """The table of the app and LaTeX: the best first, each with the objective's interval and two tests."""
        goal = self.objective
        frame = self.frame.copy() if self.order else self.frame.sort_values(goal, ascending=False, kind="stable")
        ends = zip(frame[f"{goal}_low"], frame[f"{goal}_high"], strict=True)
        frame["interval"] = [None if pd.isna(low) else f"{low:.3f}–{high:.3f}" for low, high in ends]
        for column in ("against_best", "against_always"):
            frame[column] = frame[column].str.replace(r" (than|from) (?!never similar).*", "", regex=True)
        headings = [("title", "Measure"), *(item for item in self.headings.items() if item[0] != "name")]
        headings.insert(list(self.headings).index(goal) + 1, ("interval", "Its 95% interval"))
        headings += [("against_best", "Against the best"), ("against_always", "Against always similar")]
        tests = f"The paired tests are of {METRICS[goal]}, at 5%, with Holm's correction."
        return Table(self.title, frame, dict(headings), self.signature, self.command, [*self.notes, tests])

    @property
    def finding(self) -> str:
        """The summary in a few plain words. It names a winner only if that beats the baseline."""
        best = next(row for row in self.rows if row["p_best"] is None)
        if not best["against_always"].startswith("better"):
            return "No measure is shown to beat a blind guess"
        among = f"Of {len(self.rows) - 1} measures, {best['title']}"
        if self.objective == "accuracy":
            return f"{among} is right most often: {best['accuracy']:.0%}"
        return f"{among} has the highest {METRICS[self.objective]}, {best[self.objective]:.2f}"

    @property
    def remarks(self) -> Sequence[str]:
        return [self.summary, *self.notes]

    def to_latex(self) -> str:
        return self.ranked().to_latex()

    def __getitem__(self, measure: str) -> Row:
        return {row["measure"]: row for row in self.rows}[measure]


def _row(scored: Run, name: str, threshold: float | None, predicted: Bools, scores: Floats) -> dict[str, Any]:
    counts = Confusion.of(predicted, scored.gold)
    row: dict[str, Any] = {"measure": name, "threshold": threshold, "n": sum(counts), **counts._asdict()}
    row |= {metric: counts.get(metric) for metric in METRICS} | {"auc": metrics.auc(scores, scored.gold)}
    intervals = significance.intervals(Confusion.of(predicted, scored.gold, scored.labels.once))
    if scored.dataset.is_graded:
        grades = scored.dataset.grades[scored.rows]
        known = ~np.isnan(grades)
        for kind, correlate in (("pearson", metrics.pearson), ("spearman", metrics.spearman)):
            row[kind] = correlate(scores[known], grades[known])
            intervals[kind] = significance.correlation_interval(
                row[kind], scored.labels.count(known), of_ranks=kind == "spearman"
            )
    for metric, interval in intervals.items():
        row[f"{metric}_low"], row[f"{metric}_high"] = significance.widened(interval, row[metric])
    return row


def _against(rival: str, predicted: Mapping[str, Bools], labels: Labels, objective: str) -> dict[str, float]:
    others = {name: verdicts for name, verdicts in predicted.items() if name != rival}
    return significance.holm(
        {
            name: significance.paired_test(verdicts, predicted[rival], labels.gold, labels.once, objective)
            for name, verdicts in others.items()
        }
    )


def _in_words(row: Row, rival: Row, p: float, objective: str) -> str:
    name = "always similar" if rival["measure"] == ALWAYS_SIMILAR else rival["measure"]
    if p >= significance.LEVEL:
        return f"not distinguishable from {name}"
    return f"{'better' if (row[objective] or 0) > (rival[objective] or 0) else 'worse'} than {name}"


def _hollow_win(row: Row, predicted: Bools, labels: Labels, objective: str) -> str:
    """Where few pairs are similar, refusing all beats accepting all. This names a rule that does no more than that."""
    if not predicted.any():
        return _ACCEPTS_NOTHING
    if objective != "accuracy" or not row["against_always"].startswith("better"):
        return ""
    is_ahead = row["tp"] > row["fp"]
    p = significance.paired_test(predicted, np.zeros_like(predicted), labels.gold, labels.once)
    return "" if is_ahead and p < significance.LEVEL else _LIKE_NEVER


def _standing(top: Row, always: Row, objective: str) -> str:
    """A sentence's start, on how the best measure stands to the baseline."""
    never = 1 - always["accuracy"]
    if top["against_always"] == _ACCEPTS_NOTHING:
        return f"But it accepts nothing, and {never:.1%} of the pairs are dissimilar, so it is of no use"
    baseline = never if top["against_always"] == _LIKE_NEVER else always[objective]
    standing = top["against_always"].replace("always similar", "calling every pair similar")
    return f"It is {standing.replace('never similar', 'calling no pair similar')} ({baseline:.3f})"


def _summary(rows: Mapping[str, Row], best: str, objective: str) -> str:
    top, goal = rows[best], "accuracy" if objective == "accuracy" else METRICS[objective]
    if top[objective] is None:
        return f"{goal} is undefined here, because the labels are all of one kind."
    ties = [
        name for name, row in rows.items() if name not in (best, ALWAYS_SIMILAR) and row["p_best"] >= significance.LEVEL
    ]
    listed = ", ".join(rows[name]["title"] for name in ties) if len(ties) <= 4 else f"{len(ties)} other measures"
    unranked = any(row["trained_on_this"] for row in rows.values()) and not top["trained_on_this"]
    return (
        f"{top['title']} has the highest {goal}, {top[objective]:.3f} (95% interval {top[f'{objective}_low']:.3f} to "
        f"{top[f'{objective}_high']:.3f}). {_standing(top, rows[ALWAYS_SIMILAR], objective)}"
        + (f", and not distinguishable from {listed}." if ties else ".")
        + (f" Measures marked {TRAINED_MARK} were trained on some of the pairs, so are unranked." if unranked else "")
    )


def report(scored: Run, policy: Policy, runner: Runner = QUIET) -> Report:
    return of_verdicts(scored, policy, judge(scored, policy, runner))


def of_verdicts(scored: Run, policy: Policy, verdicts: Mapping[str, Verdicts]) -> Report:
    dataset, objective = scored.dataset, policy.objective
    predicted = {name: one.predicted for name, one in verdicts.items()} | {ALWAYS_SIMILAR: np.ones_like(scored.gold)}
    rows = {
        name: _row(scored, name, one.threshold, one.predicted, scored.rising(name)) for name, one in verdicts.items()
    }
    rows[ALWAYS_SIMILAR] = _row(scored, ALWAYS_SIMILAR, None, predicted[ALWAYS_SIMILAR], np.ones(len(scored.gold)))

    seen = scored.trained_on_this
    fair = [name for name in verdicts if name not in seen] or list(rows)
    best = max(fair, key=lambda name: rows[name][objective] or 0)
    for column, rival in (("best", best), ("always", ALWAYS_SIMILAR)):
        p_values = _against(rival, predicted, scored.labels, objective)
        for name, row in rows.items():
            p = p_values.get(name)
            row[f"p_{column}"] = p
            itself = "the best" if column == "best" else ""
            row[f"against_{column}"] = itself if p is None else _in_words(row, rows[rival], p, objective)
    for name, row in rows.items():
        row["against_always"] = _hollow_win(row, predicted[name], scored.labels, objective) or row["against_always"]
        row["trained_on_this"] = name in seen
        row["name"] = f"{name} {TRAINED_MARK}" if name in seen else name
        title = scored.measures[name].title if name in scored.measures else "Always similar"
        row["title"] = f"{title} {TRAINED_MARK}" if name in seen else title
    rows[ALWAYS_SIMILAR]["name"] = "always similar"

    policy = policy.only(scored.measures)
    notes = [policy.describe(dataset), *scored.warnings, *scored.left_out]
    if repeats := scored.labels.note_on_repeats:
        notes.append(repeats)
    if seen:
        notes.append(f"{TRAINED_MARK} Trained on these pairs, or on some of them, so the result flatters it.")
    headings = {"name": "Measure", "threshold": "Threshold", **METRICS, "auc": "AUC"}
    headings |= {"pearson": "Pearson", "spearman": "Spearman"} if dataset.is_graded else {}
    return Report(
        f"{dataset.title}, {len(scored.rows):,} pairs, {scored.scorer.settings.preset} preset",
        pd.DataFrame(rows.values()),
        headings,
        scored.signature,
        scored.command("evaluate", *policy.options),
        notes,
        _summary(rows, best, objective) if verdicts else "",
        objective,
        scored=scored,
    )
