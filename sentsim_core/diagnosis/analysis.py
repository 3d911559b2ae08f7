"""One measure's right and wrong verdicts on a data set."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd

from sentsim_core.datasets.dataset import Example
from sentsim_core.diagnosis.causes import Cause, causes_for, is_of_a_cause, kind_of, tagged
from sentsim_core.diagnosis.explanations import explanations_of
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

RIGHT_FOR = {"fp": "tn", "fn": "tp"}
"""For each kind of error, the cell of the pairs with the same label that the measure gets right."""


@dataclass(frozen=True)
class Analysis:
    """A case is an index into the run's labelled, scored rows."""

    scored: Run
    measure: str
    policy: Policy
    all_verdicts: Mapping[str, Verdicts]
    repair_scores: Mapping[tuple[str, str, str], float] = field(default_factory=dict)
    """The user's own scores of repaired pairs: by the measure, the pair's id and the version."""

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
        """A warning, if the measure was trained or tuned on these pairs."""
        text = f"{self.title} was trained on these pairs, or on some, so it makes fewer errors here than on others."
        return [text] if self.measure in self.scored.trained_on_this else []

    def mark(self, case: int, marks: Mapping[str, Mark]) -> Mark:
        example = self.example(case)
        return marks.get(notes.key(example.a, example.b), Mark()) if marks else Mark()

    def explain(self, cases: Iterable[int], runner: Runner = QUIET, which: str = "listed", of: str = "") -> None:
        """Finds their causes `of` a false positive or of a false negative; by default, as suits each pair's cell."""
        by_sort: dict[str, list[int]] = {}
        for case in cases:
            by_sort.setdefault("fn" if (of or self.kind(case)) == "fn" else "fp", []).append(case)
        for sort, members in by_sort.items():
            title = f"{'Reading' if sort == 'fn' else 'Explaining'} the {which} pairs"
            explanations_of(self.scored, sort).require(self.scored.rows[members], runner, title)

    def cause(self, case: int, marks: Mapping[str, Mark], of: str = "") -> Cause | None:
        """The case's cause, with the user's correction of it. None until the pair is explained."""
        of = of or self.kind(case)
        attribution = explanations_of(self.scored, of).causes.get(int(self.scored.rows[case]))
        corrected = tagged(self.mark(case, marks), causes_for(of))
        if not (attribution and corrected):
            return attribution
        return attribution._replace(
            name=corrected, corrected_from=attribution.name, kinds=(*attribution.kinds, kind_of(corrected))
        )

    def kinds(self, case: int, marks: Mapping[str, Mark]) -> list[str]:
        """The kinds of difference in a pair that is explained as a false positive."""
        cause = self.cause(case, marks, "fp")
        return [kind for kind in MATTERING if cause and kind in cause.kinds]

    def exposed(self, wrong: str) -> list[int]:
        """The cases that could be such an error, the errors first: the dissimilar pairs, or the similar ones."""
        return [case for cell in (wrong, RIGHT_FOR[wrong]) for case in self.cases(self.cells[cell])]

    def tag_counts(self, marks: Mapping[str, Mark]) -> Table:
        """How many pairs of each cell have each of the analyst's tags, the commonest first."""
        given = [(tag, case) for case in range(len(self.scores)) for tag in self.mark(case, marks).tags]
        given = [(tag, case) for tag, case in given if not is_of_a_cause(tag)]
        counts = Counter((tag, self.kind(case)) for tag, case in given)
        tags = Counter(tag for tag, _ in given)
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
