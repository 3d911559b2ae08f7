"""What a change would fix and break: another measure, other settings, or a veto."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from sentsim_core.diagnosis.analysis import Analysis
from sentsim_core.differences.kinds import KINDS, MATTERING
from sentsim_core.evaluation.verdicts import judge
from sentsim_core.exceptions import unknown
from sentsim_core.measures.definition import Measure
from sentsim_core.scoring.runner import QUIET, Runner
from sentsim_core.settings import Settings
from sentsim_core.stats.metrics import Bools, Confusion, Floats
from sentsim_core.stats.significance import LEVEL, mcnemar
from sentsim_core.stats.splits import Labels
from sentsim_core.storage.notes import Mark


class Change(NamedTuple):
    fixed: Bools
    broken: Bools
    before: Confusion
    after: Confusion
    change: str
    scores: Floats | None
    """After the change, if it makes new ones."""
    labels: Labels

    @property
    def p(self) -> float:
        return mcnemar(self.labels.count(self.fixed), self.labels.count(self.broken))

    @property
    def finding(self) -> str:
        gain = self.labels.count(self.fixed) - self.labels.count(self.broken)
        outcome = "no clear gain" if self.p >= LEVEL else "better" if gain > 0 else "worse"
        return f"It fixes {self.fixed.sum():,} and breaks {self.broken.sum():,}: {outcome}"

    def summary(self) -> str:
        fixed, broken = int(self.fixed.sum()), int(self.broken.sum())
        if not fixed + broken:
            return f"{self.change} changes no verdict."
        verdict = "better" if self.labels.count(self.fixed) > self.labels.count(self.broken) else "worse"
        if self.p >= LEVEL:
            verdict = "not distinguishable from no change"
        return (
            f"{self.change} fixes {fixed:,} and breaks {broken:,}. Accuracy goes from "
            f"{self.before.get('accuracy'):.3f} to {self.after.get('accuracy'):.3f}, which is {verdict} (McNemar's "
            f"p = {self.p:.2g}). False positives go from {self.before.fp:,} to {self.after.fp:,}, and false negatives "
            f"from {self.before.fn:,} to {self.after.fn:,}. {self.labels.note_on_repeats}"
        ).strip()


def _change(analysis: Analysis, predicted: Bools, change: str, scores: Floats | None = None) -> Change:
    gold = analysis.scored.gold
    was_right, is_right = analysis.verdicts.predicted == gold, predicted == gold
    return Change(
        is_right & ~was_right,
        was_right & ~is_right,
        analysis.verdicts.counts,
        Confusion.of(predicted, gold),
        change,
        scores,
        analysis.scored.labels,
    )


def against(analysis: Analysis, rival: Measure, settings: Settings, runner: Runner = QUIET) -> Change:
    """Compares with another measure, which gets its threshold by the same policy."""
    scored = runner.run(analysis.scored.dataset, settings, [rival]).only(rival.id)
    verdicts = judge(scored, analysis.policy, runner)[rival.id]
    what = f"Going from {analysis.title} {analysis.verdicts.rule(analysis.definition)}"
    what += f" to {rival.title} {verdicts.rule(rival)}"
    present = vars(analysis.scored.scorer.settings)
    if changed := [name for name, value in vars(settings).items() if value != present[name]]:
        what += f", with the new {', '.join(changed)},"
    return _change(analysis, verdicts.predicted, what, scored.of(rival.id))


def veto(analysis: Analysis, vetoed: Sequence[str], marks: Mapping[str, Mark], runner: Runner = QUIET) -> Change:
    """Never say "similar" of a pair with a difference of one of these kinds."""
    check_kinds(vetoed)
    predicted = analysis.verdicts.predicted.copy()
    accepted = np.flatnonzero(predicted).tolist()
    analysis.explain(accepted, runner, "accepted")
    predicted[accepted] = [set(vetoed).isdisjoint(analysis.kinds(case, marks)) for case in accepted]
    return _change(analysis, predicted, f"The veto on {' and '.join(KINDS[kind].title.lower() for kind in vetoed)}")


def check_kinds(kinds: Sequence[str]) -> None:
    if wrong := [kind for kind in kinds if kind not in MATTERING]:
        raise unknown("kind of difference", wrong[0], MATTERING)
