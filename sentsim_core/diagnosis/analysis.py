"""One measure's right and wrong verdicts on a data set."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from sentsim_core.datasets.dataset import Example
from sentsim_core.diagnosis.by_kind import Kinds
from sentsim_core.differences.cues.catalogue import CUES
from sentsim_core.differences.kinds import MATTERING
from sentsim_core.evaluation.policy import Policy
from sentsim_core.evaluation.verdicts import Verdicts, judge
from sentsim_core.exceptions import unknown
from sentsim_core.measures.definition import Measure
from sentsim_core.measures.traits import TRAITS
from sentsim_core.scoring.run import Run
from sentsim_core.scoring.runner import QUIET, Runner
from sentsim_core.stats.metrics import CELLS, Bools, Floats
from sentsim_core.stats.significance import ratio_interval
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
        traits = runner.run(scored.dataset, None, TRAITS).scores
        found = {name.removeprefix("trait:"): column[scored.rows] for name, column in traits.items()}
        return Analysis(scored, measure, policy, judge(scored, policy, runner), found)

    @property
    def definition(self) -> Measure:
        return self.scored.measures[self.measure]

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

    @cached_property
    def cue_names(self) -> list[str]:
        """A rare sense can mislead only a measure that looks words up in WordNet."""
        uses_wordnet = "wordnet" in self.definition.needs
        return [name for name in CUES if uses_wordnet or name != "rare_sense"]

    def cues(self, case: int, asked_for: str = "") -> list[str]:
        return [name for name in CUES if name in (*self.cue_names, asked_for) and self.traits[name][case]]

    def cases(self, among: Bools, *, search: str = "", cue: str = "") -> list[int]:
        """Those that pass the filters, most confident first: furthest from the threshold."""
        if cue and cue not in CUES:
            raise unknown("cue", cue, CUES)
        kept = among & (self.traits[cue] == 1) if cue else among
        if search.strip():
            kept = kept & np.isin(self.scored.rows, self.scored.dataset.search(search))
        # The user knows their own scores, and expects them in order, whatever their folds' thresholds.
        threshold = self.verdicts.threshold if self.definition.is_a_column else self.verdicts.each
        past = self.definition.scale.rising(self.scores - threshold)
        order = np.argsort(-np.where(self.verdicts.predicted, past, -past), kind="stable")
        return [int(case) for case in order[kept[order]]]

    @property
    def title(self) -> str:
        return self.definition.title

    def mark(self, case: int, marks: Mapping[str, Mark]) -> Mark:
        example = self.example(case)
        return marks.get(notes.key(example.a, example.b), Mark()) if marks else Mark()

    def _contrast(self, has: Bools, wrong: str, right: str) -> dict[str, Any]:
        """How often something holds in a cell of errors, and where the same verdict was right."""
        sizes = [int(self.cells[kind].sum()) for kind in (wrong, right)]
        hits = [int(has[self.cells[kind]].sum()) for kind in (wrong, right)]
        row: dict[str, Any] = {}
        for side, count, size in zip(("wrong", "right"), hits, sizes, strict=True):
            row |= {side: count, f"{side}_rate": count / size if size else None}
        in_wrong, in_right = self.cells[wrong], self.cells[right]
        distinct = map(self.scored.labels.count, (has & in_wrong, in_wrong, has & in_right, in_right))
        ratio = ratio_interval(*distinct) or (None, None, None)
        return row | dict(zip(("ratio", "low", "high"), ratio, strict=True))

    def _contrasts(self, rows: list[dict[str, Any]], wrong: str, right: str, flag: str) -> Table:
        rates = {"wrong_rate": f"Among {CELLS[wrong]}", "right_rate": f"Among {CELLS[right]}"}
        headings = {"cue": "Cue", "differs": "Difference", **rates, "ratio": "Ratio", "low": "95% from", "high": "to"}
        headings["words"] = "Commonest words"
        alone = self.scored.only(self.measure)
        return Table(
            f"How {CELLS[wrong]} differ from {CELLS[right]}",
            pd.DataFrame(rows),
            {name: heading for name, heading in headings.items() if name in rows[0]},
            alone.signature,
            alone.command("errors", *self.policy.options, "--kind", wrong, flag),
            [self.policy.describe(alone.dataset), "Where a rate is 0% or 100%, the ratio adds a half to each count."],
        )

    def cue_rates(self, wrong: str = "fp", right: str = "tp") -> Table:
        """The clearest first."""
        rows = [{"cue": name, **self._contrast(self.traits[name] == 1, wrong, right)} for name in self.cue_names]
        return self._contrasts(sorted(rows, key=lambda row: -(row["low"] or 0)), wrong, right, "--rates")

    def kind_rates(self, kinds: Kinds, wrong: str = "fp", right: str = "tp") -> Table:
        """First the kinds of difference that are most often in the wrong cell and not in the right one."""
        rows = []
        for kind in MATTERING:
            has = kinds.has(kind)[self.scored.rows]
            words = kinds.commonest(kind, self.scored.rows[has & self.cells[wrong]].tolist())
            rows.append({"differs": kind, **self._contrast(has, wrong, right), "words": words})
        rows.sort(key=lambda row: (not row["wrong"], (row["right_rate"] or 0) - (row["wrong_rate"] or 0)))
        return self._contrasts(rows, wrong, right, "--summary")

    def tag_counts(self, marks: Mapping[str, Mark]) -> Table:
        """How many pairs of each cell have each of the analyst's tags, the commonest first."""
        tagged = [(tag, case) for case in range(len(self.scores)) for tag in self.mark(case, marks).tags]
        counts = Counter((tag, self.kind(case)) for tag, case in tagged)
        tags = Counter(tag for tag, _ in tagged)
        rows = [[tag, *(counts[tag, kind] for kind in CELLS)] for tag, _ in tags.most_common()]
        sizes = {kind: f"Of {int(self.cells[kind].sum()):,} {title}" for kind, title in CELLS.items()}
        alone = self.scored.only(self.measure)
        return Table(
            f"Tags on {alone.dataset.title}, as {self.title} judged the pairs",
            pd.DataFrame(rows, columns=["tag", *CELLS]),
            {"tag": "Tag", **sizes},
            alone.signature,
            alone.command("errors", *self.policy.options, "--tag-counts"),
            [self.policy.describe(alone.dataset)],
        )

    def any_cue_rate(self, kind: str) -> float | None:
        fires = np.any([self.traits[cue] == 1 for cue in self.cue_names], axis=0)[self.cells[kind]]
        return float(fires.mean()) if len(fires) else None


CONTRASTS = {"fp": ("fp", "tp"), "tp": ("fp", "tp"), "fn": ("fn", "tn"), "tn": ("fn", "tn")}
"""For each cell, the wrong and the right cell that share its verdict."""
