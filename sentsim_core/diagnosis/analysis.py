"""One measure's right and wrong verdicts on a data set."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from sentsim_core.benchmark.judging import Verdicts, judge
from sentsim_core.benchmark.policy import Policy
from sentsim_core.datasets.dataset import Example
from sentsim_core.diagnosis.traits import traits
from sentsim_core.differences.catalogue import CUES
from sentsim_core.errors import unknown
from sentsim_core.evaluation.metrics import CELLS, Bools, Floats
from sentsim_core.evaluation.significance import ratio_interval
from sentsim_core.scoring.run import Run
from sentsim_core.scoring.runner import QUIET, Runner
from sentsim_core.storage import notes
from sentsim_core.storage.notes import Mark
from sentsim_core.tables.exports import Table


@dataclass(frozen=True)
class Analysis:
    """A case is an index into the run's labelled, scored rows."""

    scored: Run
    measure: str
    policy: Policy
    all_verdicts: Mapping[str, Verdicts]
    traits: Mapping[str, Floats]

    @staticmethod
    def of(scored: Run, measure: str, policy: Policy, runner: Runner = QUIET) -> "Analysis":
        scored.of(measure)
        found = {name: column[scored.rows] for name, column in traits(scored.dataset, runner).items()}
        return Analysis(scored, measure, policy, judge(scored, policy, runner), found)

    @property
    def verdicts(self) -> Verdicts:
        return self.all_verdicts[self.measure]

    @cached_property
    def scores(self) -> Floats:
        return self.scored.of(self.measure)

    @cached_property
    def cells(self) -> Mapping[str, Bools]:
        said, gold = self.verdicts.predicted, self.scored.gold
        return {"fp": said & ~gold, "fn": ~said & gold, "tp": said & gold, "tn": ~said & ~gold}

    @cached_property
    def wrong_for_all(self) -> Bools:
        return np.asarray(np.all([one.predicted != self.scored.gold for one in self.all_verdicts.values()], axis=0))

    def example(self, case: int) -> Example:
        return self.scored.dataset.examples[int(self.scored.rows[case])]

    def kind(self, case: int) -> str:
        return next(kind for kind, members in self.cells.items() if members[case])

    def cues(self, case: int) -> list[str]:
        return [name for name in CUES if self.traits[name][case]]

    def cases(self, among: Bools, *, search: str = "", cue: str = "") -> list[int]:
        """Those that pass the filters, most confident first: furthest from the threshold."""
        if cue and cue not in CUES:
            raise unknown("cue", cue, CUES)
        kept = among & (self.traits[cue] == 1) if cue else among
        if search.strip():
            kept = kept & np.isin(self.scored.rows, self.scored.dataset.search(search))
        order = np.argsort(-np.abs(self.scores - self.verdicts.each), kind="stable")
        return [int(case) for case in order[kept[order]]]

    @property
    def title(self) -> str:
        return self.scored.measures[self.measure].title

    def mark(self, case: int, marks: Mapping[str, Mark]) -> Mark:
        example = self.example(case)
        return marks.get(notes.key(example.a, example.b), Mark()) if marks else Mark()

    def cue_rates(self, wrong: str = "fp", right: str = "tp") -> Table:
        """Each cue's rate in a cell of errors, beside its rate where the same verdict was right. Clearest first."""
        sizes = [int(self.cells[kind].sum()) for kind in (wrong, right)]
        rows = []
        for name in CUES:
            hits = [int(self.traits[name][self.cells[kind]].sum()) for kind in (wrong, right)]
            row: dict[str, Any] = {"cue": name}
            for side, count, size in zip(("wrong", "right"), hits, sizes, strict=True):
                row |= {side: count, f"{side}_rate": count / size if size else None}
            ratio = ratio_interval(hits[0], sizes[0], hits[1], sizes[1]) or (None, None, None)
            rows.append(row | dict(zip(("ratio", "low", "high"), ratio, strict=True)))
        rows.sort(key=lambda row: -(row["low"] or 0))
        headings = {"cue": "Cue", "wrong_rate": f"Among {CELLS[wrong]}", "right_rate": f"Among {CELLS[right]}"}
        headings |= {"ratio": "Ratio", "low": "95% from", "high": "to"}
        alone = self.scored.only(self.measure)
        return Table(
            f"How {CELLS[wrong]} differ from {CELLS[right]}",
            pd.DataFrame(rows),
            headings,
            alone.signature,
            alone.command("errors", *self.policy.options, "--kind", wrong, "--rates"),
            [self.policy.describe(alone.dataset), "Where a rate is 0% or 100%, the ratio adds a half to each count."],
        )

    def any_cue_rate(self, kind: str) -> float | None:
        fires = np.any([self.traits[cue] == 1 for cue in CUES], axis=0)[self.cells[kind]]
        return float(fires.mean()) if len(fires) else None


CONTRASTS = {"fp": ("fp", "tp"), "tp": ("fp", "tp"), "fn": ("fn", "tn"), "tn": ("fn", "tn")}
"""For each cell, the wrong and the right cell that share its verdict."""
