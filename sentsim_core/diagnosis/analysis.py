"""One measure's right and wrong verdicts on a data set."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from sentsim_core.datasets.dataset import Example
from sentsim_core.diagnosis.causes import (
    DIFFERENCES,
    DISGUISES,
    Cause,
    Description,
    cause_of,
    correction,
    disguise_of,
    is_a_correction,
)
from sentsim_core.diagnosis.explanations import Explanations, explanations_of
from sentsim_core.differences.kinds import MATTERING
from sentsim_core.evaluation.policy import Policy
from sentsim_core.evaluation.verdicts import Verdicts, judge
from sentsim_core.measures.definition import Measure
from sentsim_core.scoring.run import Run
from sentsim_core.scoring.runner import QUIET, Runner
from sentsim_core.stats.metrics import CELLS, Bools, Floats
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

    @staticmethod
    def of(scored: Run, measure: str, policy: Policy, runner: Runner = QUIET) -> "Analysis":
        scored.of(measure)
        return Analysis(scored, measure, policy, judge(scored, policy, runner))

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

    def case_of(self, pair_id: str) -> int | None:
        cases = range(len(self.scored.rows) if pair_id else 0)
        return next((case for case in cases if self.example(case).id == pair_id), None)

    def kind(self, case: int) -> str:
        return next(kind for kind, members in self.cells.items() if members[case])

    def cases(self, among: Bools, *, search: str = "") -> list[int]:
        """The cases that pass the search, most confident first: furthest from the threshold."""
        kept = among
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

    @property
    def flattery(self) -> list[str]:
        """A warning, if the measure knows the pairs."""
        text = f"{self.title} was trained on these pairs, or on some, so it makes fewer errors here than on others."
        return [text] if self.measure in self.scored.trained_on_this else []

    def mark(self, case: int, marks: Mapping[str, Mark]) -> Mark:
        example = self.example(case)
        return marks.get(notes.key(example.a, example.b), Mark()) if marks else Mark()

    @cached_property
    def explanations(self) -> Explanations:
        return explanations_of(self.scored)

    def explain(self, cases: Iterable[int], runner: Runner = QUIET, which: str = "listed") -> None:
        self.explanations.require(self.scored.rows[list(cases)], runner, f"Explaining the {which} pairs")

    def cause(self, case: int, marks: Mapping[str, Mark], of: str = "") -> Cause | None:
        """The case's cause, or the user's correction of it. None until the pair is explained.

        It is a cause `of` a false positive or of a false negative; by default, as suits the pair's own cell.
        """
        digest = self.explanations.digests.get(int(self.scored.rows[case]))
        if digest is None:
            return None
        of, example = of or self.kind(case), self.example(case)
        if corrected := correction(self.mark(case, marks), causes_for(of)):
            return Cause(corrected, is_corrected=True)
        if of == "fn":
            return disguise_of(example.a, example.b, digest)
        return cause_of(example, digest, directed=self.scored.dataset.is_directed)

    def kinds(self, case: int) -> list[str]:
        """The kinds of the differences that matter in an explained pair."""
        found = {one.kind for one in self.explanations.digests[int(self.scored.rows[case])].mattering}
        return [kind for kind in MATTERING if kind in found]

    def tag_counts(self, marks: Mapping[str, Mark]) -> Table:
        """How many pairs of each cell have each of the analyst's tags, the commonest first."""
        tagged = [(tag, case) for case in range(len(self.scores)) for tag in self.mark(case, marks).tags]
        tagged = [(tag, case) for tag, case in tagged if not is_a_correction(tag)]
        counts = Counter((tag, self.kind(case)) for tag, case in tagged)
        tags = Counter(tag for tag, _ in tagged)
        rows = [[tag, *(counts[tag, kind] for kind in CELLS)] for tag, _ in tags.most_common()]
        sizes = {kind: f"Of {int(self.cells[kind].sum()):,} {title}" for kind, title in CELLS.items()}
        alone, policy = self.scored.only(self.measure), self.policy.only([self.measure])
        return Table(
            f"Tags on {alone.dataset.title}, as {self.title} judged the pairs",
            pd.DataFrame(rows, columns=["tag", *CELLS]),
            {"tag": "Tag", **sizes},
            alone.signature,
            alone.command("errors", *policy.options, "--tag-counts"),
            [policy.describe(alone.dataset)],
        )


def causes_for(cell: str) -> dict[str, Description]:
    return DISGUISES if cell == "fn" else DIFFERENCES
