"""What a model buys at a precision, on pairs that neither it nor its threshold has seen."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from sentsim_core.evaluation import metrics, targets, thresholds
from sentsim_core.evaluation.metrics import Bools, Floats
from sentsim_core.evaluation.significance import LEVEL, mcnemar
from sentsim_core.evaluation.targets import Estimate
from sentsim_core.measures.learned.model import Model
from sentsim_core.measures.scale import UNIT, Scale
from sentsim_core.scoring.run import Run
from sentsim_core.tables.exports import Table

STOPS, COSTS = "stops", "costs"


class Outcome(NamedTuple):
    scores: Floats
    scale: Scale
    threshold: float
    """Chosen on all the pairs."""
    accepted: Bools
    """Each pair at the threshold that the other folds chose."""
    precision: Estimate | None
    recall: Estimate

    @property
    def accepts_nothing(self) -> bool:
        return not self.scale.is_similar(self.scores, self.threshold).any()


def _is_clearly_more(these: Bools, those: Bools) -> bool:
    only_these, only_those = int((these & ~those).sum()), int((those & ~these).sum())
    return only_these > only_those and mcnemar(only_these, only_those) < LEVEL


def _kept(outcome: Outcome) -> str:
    return f"{outcome.recall.value:.0%} (95% interval {outcome.recall.low:.0%} to {outcome.recall.high:.0%})"


@dataclass(frozen=True)
class Trial:
    scored: Run
    weights: Floats
    fold: NDArray[np.int64]
    wanted: float

    def of(self, scores: Floats, scale: Scale = UNIT) -> Outcome:
        gold, rising = self.scored.gold, scale.rising(scores)

        def threshold(seen: Bools) -> float:
            return float(scale.rising(targets.threshold_for(rising[seen], gold[seen], self.weights[seen], self.wanted)))

        each = np.array([threshold(self.fold != number) for number in range(thresholds.FOLDS)])[self.fold]
        accepted = scale.is_similar(scores, each)
        precision = targets.proportion(gold, accepted, self.weights)
        recall = targets.proportion(accepted, gold, self.weights) or Estimate(0, 0, 1)
        return Outcome(scores, scale, threshold(np.ones_like(gold)), accepted, precision, recall)

    @property
    def _goal(self) -> str:
        return f"{self.wanted * 100:g}% precision"

    def _out_of_reach(self) -> str:
        return f"{self._goal} cannot be had on these labels, so the model accepts nothing. Ask for less, or label more."

    def _shortfall(self, ours: Outcome) -> str:
        if ours.precision and ours.precision.high < self.wanted:
            return f" But held out, its precision was only {ours.precision}."
        return ""

    def alone(self, ours: Outcome) -> str:
        if ours.accepts_nothing:
            return self._out_of_reach()
        return f"At {self._goal} you keep {_kept(ours)} of true matches.{self._shortfall(ours)}"

    def against(self, ours: Outcome, plain: Outcome) -> str:
        """The answer in words."""
        gold = self.scored.gold
        use_plain = f"Use your score alone, and accept {plain.scale.past} {plain.threshold:g}."
        if ours.accepts_nothing:
            return f"The guard buys nothing. {self._out_of_reach() if plain.accepts_nothing else use_plain}"
        kept = f"At {self._goal} you keep {_kept(ours)} of true matches, against {_kept(plain)} with your score alone."
        kept += self._shortfall(ours)
        if plain.accepts_nothing or _is_clearly_more(ours.accepted & gold, plain.accepted & gold):
            return kept
        keeps_as_many = ours.recall.value >= plain.recall.value
        if keeps_as_many and _is_clearly_more(plain.accepted & ~gold, ours.accepted & ~gold):
            return f"{kept} The guard lets fewer false positives through."
        return f"{kept} So the guard buys nothing that these labels can show. {use_plain}"

    def _row(self, name: str, outcome: Outcome) -> dict[str, Any]:
        gold = self.scored.gold
        row: dict[str, Any] = {"measure": name, "threshold": outcome.threshold}
        for metric, estimate in (("precision", outcome.precision), ("recall", outcome.recall)):
            row |= dict(zip((metric, f"{metric}_low", f"{metric}_high"), estimate or (None, None, None), strict=True))
        row["fp"] = int((outcome.accepted & ~gold).sum())
        return row | {"auc": metrics.auc(outcome.scale.rising(outcome.scores), gold)}

    def table(self, model: Model, ours: Outcome, plain: Outcome | None = None) -> Table:
        rows = [self._row(model.id, ours)]
        if plain:
            rows.append(self._row(f"{model.own_score} alone", plain))
        headings = {"measure": "Measure", "threshold": "Threshold"}
        for metric in ("precision", "recall"):
            headings |= {metric: metric.capitalize(), f"{metric}_low": "95% from", f"{metric}_high": "to"}
        note = (
            f"{thresholds.FOLDS}-fold cross-validation: each pair is judged by a model that was fitted without it, at "
            f"a threshold chosen on the other folds. The saved model is trained on all pairs, and says “similar” "
            f"above {model.threshold:g}."
        )
        return Table(
            f"{model.id} at {self._goal}, held out, on {len(self.fold):,} pairs",
            pd.DataFrame(rows),
            headings | {"fp": "False positives", "auc": "AUC"},
            f"{model.id}:{model.measure().version}",
            notes=[note],
        )

    def changed(self, ours: Outcome, plain: Outcome) -> Table:
        """The pairs that the user's score accepts and the guard turns down, the clearest first."""
        dataset, gold = self.scored.dataset, self.scored.gold
        cases = sorted(
            np.flatnonzero(plain.accepted & ~ours.accepted), key=lambda case: (gold[case], ours.scores[case])
        )
        rows = []
        for case in cases:
            row = int(self.scored.rows[case])
            example, effect = dataset.examples[row], COSTS if gold[case] else STOPS
            rows.append([effect, dataset.name_of(row), plain.scores[case], ours.scores[case], example.a, example.b])
        costs = int(gold[cases].sum())
        gains = int((ours.accepted & ~plain.accepted & gold).sum())
        headings = {"effect": "Guard", "id": "Id", "yours": "Your score", "guard": "Its score", "a": "A", "b": "B"}
        return Table(
            f"Against your score alone at {self._goal} ({plain.scale.past} {plain.threshold:g}). "
            f"False positives stopped: {len(cases) - costs:,}. True matches lost: {costs:,}, and gained: {gains:,}",
            pd.DataFrame(rows, columns=list(headings)),
            headings,
        )
