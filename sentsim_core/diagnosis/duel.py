"""What a change would fix and break: another measure, other settings, or a cue as a veto."""

from typing import NamedTuple

from sentsim_core.diagnosis.analysis import Analysis
from sentsim_core.evaluation.metrics import Bools, Confusion
from sentsim_core.evaluation.significance import LEVEL, mcnemar
from sentsim_core.progress import Progress, quiet
from sentsim_core.settings import Settings
from sentsim_core.studies.judging import judge
from sentsim_core.studies.run import run


class Duel(NamedTuple):
    fixed: Bools
    broken: Bools
    before: Confusion
    after: Confusion

    @property
    def p(self) -> float:
        return mcnemar(int(self.fixed.sum()), int(self.broken.sum()))

    def summary(self) -> str:
        fixed, broken = int(self.fixed.sum()), int(self.broken.sum())
        if not fixed + broken:
            return "This changes no verdict."
        verdict = "not distinguishable from no change" if self.p >= LEVEL else "better" if fixed > broken else "worse"
        return (
            f"This fixes {fixed:,} and breaks {broken:,}. Accuracy goes from {self.before.get('accuracy'):.3f} to "
            f"{self.after.get('accuracy'):.3f}, which is {verdict} (McNemar's p = {self.p:.2g}). False positives go "
            f"from {self.before.fp:,} to {self.after.fp:,}, and false negatives from {self.before.fn:,} to "
            f"{self.after.fn:,}."
        )


def _duel(analysis: Analysis, predicted: Bools) -> Duel:
    gold = analysis.scored.gold
    was_right, is_right = analysis.verdicts.predicted == gold, predicted == gold
    return Duel(is_right & ~was_right, was_right & ~is_right, analysis.verdicts.counts, Confusion.of(predicted, gold))


def against(analysis: Analysis, measure: str, settings: Settings, progress: Progress = quiet) -> Duel:
    """The challenger gets its threshold by the same policy."""
    challenger = run(analysis.scored.dataset, settings, [measure], progress).only(measure)
    return _duel(analysis, judge(challenger, analysis.policy, progress)[measure].predicted)


def veto(analysis: Analysis, cue: str) -> Duel:
    """Never say "similar" when the cue fires."""
    return _duel(analysis, analysis.verdicts.predicted & (analysis.traits[cue] == 0))
