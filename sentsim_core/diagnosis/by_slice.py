"""Several measures against the slices of a data set, the largest reliable gaps first."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from sentsim_core.diagnosis.causes import CAUSES
from sentsim_core.diagnosis.slices import slice_names
from sentsim_core.evaluation import reports
from sentsim_core.evaluation.policy import Policy
from sentsim_core.evaluation.verdicts import Verdicts, judge
from sentsim_core.measures.registry import ALWAYS_SIMILAR
from sentsim_core.scoring.run import Run
from sentsim_core.scoring.runner import QUIET, Runner
from sentsim_core.stats.metrics import Bools, Confusion
from sentsim_core.stats.significance import LEVEL, holm, mcnemar
from sentsim_core.storage.notes import Mark
from sentsim_core.tables.exports import Table

_METHOD = (
    "A gap is between a slice's most and least accurate measure. It is reliable by McNemar's test at 5%, with "
    "Bonferroni's correction for the pairs of measures and Holm's for the slices. Thresholds are the whole set's."
)


@dataclass(frozen=True, eq=False, repr=False)
class SliceTable(Table):
    """A row for each slice and measure, with the columns of `evaluate`."""

    summary: str = ""

    @property
    def remarks(self) -> list[str]:
        return [self.summary, *self.notes]


class _Gap(NamedTuple):
    size: float
    p: float
    best: str
    worst: str


def _gap(scored: Run, verdicts: Mapping[str, Verdicts]) -> _Gap:
    right = {name: one.predicted == scored.gold for name, one in verdicts.items()}
    worst, best = (pick(right, key=lambda name: right[name].mean()) for pick in (min, max))
    p = mcnemar(scored.labels.count(right[best] & ~right[worst]), scored.labels.count(right[worst] & ~right[best]))
    size = float(right[best].mean() - right[worst].mean())
    return _Gap(size, min(1.0, p * max(1, math.comb(len(right), 2))), best, worst)


def _narrowed(scored: Run, verdicts: Mapping[str, Verdicts], inside: Bools) -> tuple[Run, dict[str, Verdicts]]:
    part = replace(scored, within=scored.rows[inside])
    return part, {
        name: Verdicts(
            judged.threshold,
            judged.each[inside],
            judged.predicted[inside],
            Confusion.of(judged.predicted[inside], part.gold),
        )
        for name, judged in verdicts.items()
    }


def _summary(scored: Run, by: str, frame: pd.DataFrame, gap: _Gap) -> str:
    first = frame.iloc[0]
    name = f"{by} “{first['slice_title']}”"
    if len(scored.measures) == 1:
        return f"{first['title']} errs most on {name}: {first['error_rate']:.0%} of {first['n']:,} pairs."
    if not first["reliable"]:
        return "No slice has a reliable gap between these measures."
    best, worst = scored.measures[gap.best].title, scored.measures[gap.worst].title
    return f"The largest reliable gap is on {name}: {best} is {gap.size * 100:.1f} points ahead of {worst}."


def by_slice(
    scored: Run, policy: Policy, by: str, marks: Mapping[str, Mark] | None = None, runner: Runner = QUIET
) -> SliceTable:
    verdicts = judge(scored, policy, runner)
    names = np.array(slice_names(scored, by, marks, runner), dtype=object)
    parts = {name: _narrowed(scored, verdicts, names == name) for name in dict.fromkeys(names)}
    gaps = {name: _gap(*part) for name, part in parts.items()}
    p_values = holm({name: gap.p for name, gap in gaps.items()})
    frames = {}
    titles = {
        name: one.title for name, one in CAUSES.items() if by == "cause" and by not in scored.dataset.other_columns
    }
    for name, (part, its_verdicts) in parts.items():
        frame = reports.of_verdicts(part, policy, its_verdicts).frame
        low, high = 1 - frame["accuracy_high"], 1 - frame["accuracy_low"]
        frame = frame.assign(
            slice=name,
            slice_title=titles.get(name, name),
            error_rate=1 - frame["accuracy"],
            error_rate_low=low,
            error_rate_high=high,
        )
        frames[name] = frame.assign(gap=gaps[name].size, p_gap=p_values[name], reliable=p_values[name] < LEVEL)
    order = sorted(frames, key=lambda name: (p_values[name] >= LEVEL, -gaps[name].size, -frames[name]["error_rate"][0]))
    frame = pd.concat([frames[name] for name in order], ignore_index=True)
    frame = frame[frame["measure"] != ALWAYS_SIMILAR].reset_index(drop=True)
    headings = {
        "slice_title": "Slice",
        "title": "Measure",
        "n": "Pairs",
        "fp": "False positives",
        "fn": "False negatives",
    }
    headings |= {"error_rate": "Error rate", "error_rate_low": "95% from", "error_rate_high": "to"}
    headings |= {"gap": "Gap", "p_gap": "Its p"} if len(verdicts) > 1 else {}
    policy = policy.only(scored.measures)
    options = [*policy.options, f"--by={by}", *(["--notes"] if marks is not None and by == "cause" else [])]
    return SliceTable(
        f"Errors by {by} on {scored.dataset.title}",
        frame,
        headings,
        scored.signature,
        scored.command("evaluate", *options),
        [
            policy.describe(scored.dataset),
            *scored.warnings,
            *scored.left_out,
            *([_METHOD] if len(verdicts) > 1 else []),
        ],
        _summary(scored, by, frame, gaps[order[0]]),
    )
