"""What a change would fix and break: another measure, other settings, or a cue as a veto."""

from typing import NamedTuple

from sentsim_core.benchmark.judging import judge
from sentsim_core.diagnosis.analysis import Analysis
from sentsim_core.evaluation.metrics import Bools, Confusion, Floats
from sentsim_core.evaluation.significance import LEVEL, mcnemar
from sentsim_core.progress import Progress, quiet
from sentsim_core.scoring.run import run
from sentsim_core.settings import Settings


class Duel(NamedTuple):
    fixed: Bools
    broken: Bools
    before: Confusion
    after: Confusion
    change: str
    scores: Floats | None
    """After the change, if it makes new ones."""

    @property
    def p(self) -> float:
        return mcnemar(int(self.fixed.sum()), int(self.broken.sum()))

    def summary(self) -> str:
        fixed, broken = int(self.fixed.sum()), int(self.broken.sum())
        if not fixed + broken:
            return f"{self.change} changes no verdict."
        verdict = "not distinguishable from no change" if self.p >= LEVEL else "better" if fixed > broken else "worse"
        return (
            f"{self.change} fixes {fixed:,} and breaks {broken:,}. Accuracy goes from "
            f"{self.before.get('accuracy'):.3f} to {self.after.get('accuracy'):.3f}, which is {verdict} (McNemar's "
            f"p = {self.p:.2g}). False positives go from {self.before.fp:,} to {self.after.fp:,}, and false negatives "
            f"from {self.before.fn:,} to {self.after.fn:,}."
        )


def _duel(analysis: Analysis, predicted: Bools, change: str, scores: Floats | None = None) -> Duel:
    gold = analysis.scored.gold
    was_right, is_right = analysis.verdicts.predicted == gold, predicted == gold
    return Duel(
        is_right & ~was_right,
        was_right & ~is_right,
        analysis.verdicts.counts,
        Confusion.of(predicted, gold),
        change,
        scores,
    )


def against(analysis: Analysis, measure: str, settings: Settings, progress: Progress = quiet) -> Duel:
    """The challenger gets its threshold by the same policy."""
    challenger = run(analysis.scored.dataset, settings, [measure], progress).only(measure)
    verdicts, present = judge(challenger, analysis.policy, progress)[measure], analysis.scored.scorer.settings
    changed = ", ".join(name for name in vars(settings) if getattr(settings, name) != getattr(present, name))
    change = (
        f"Going from {analysis.measure} above {analysis.verdicts.threshold:g} to {measure} above {verdicts.threshold:g}"
    )
    return _duel(
        analysis, verdicts.predicted, change + f", with the new {changed}," * bool(changed), challenger.of(measure)
    )


def veto(analysis: Analysis, cue: str) -> Duel:
    """Never say "similar" when the cue fires."""
    return _duel(analysis, analysis.verdicts.predicted & (analysis.traits[cue] == 0), "The veto")
