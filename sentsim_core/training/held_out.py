"""What a model buys at a precision, on pairs that neither it nor its threshold has seen."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from sentsim_core.measures.learned.model import Model
from sentsim_core.scale import UNIT, Scale
from sentsim_core.scoring.run import Run
from sentsim_core.stats import metrics, targets
from sentsim_core.stats.metrics import Bools, Floats
from sentsim_core.stats.significance import LEVEL, mcnemar
from sentsim_core.stats.splits import FOLDS, Labels
from sentsim_core.stats.targets import Advice
from sentsim_core.tables.exports import Table

STOPS, COSTS = "stops", "costs"


class HeldOutResult(NamedTuple):
    """Some scores, and the advice on them."""

    scores: Floats
    scale: Scale
    advice: Advice

    @property
    def threshold(self) -> float | None:
        """The threshold, in the scores' own units. None if the precision cannot be had."""
        return None if self.advice.threshold is None else float(self.scale.rising(self.advice.threshold))

    @property
    def accepted(self) -> Bools:
        """The held-out verdicts. With no threshold, nothing is accepted."""
        return np.zeros(len(self.scores), dtype=bool) if self.advice.accepted is None else self.advice.accepted

    @property
    def kept(self) -> str:
        recall = self.advice.recall
        if recall is None:
            return "none"
        return f"{recall.value:.0%} (95% interval {recall.low:.0%} to {recall.high:.0%})"


@dataclass(frozen=True)
class Trial:
    """Judges scores on a run's labelled pairs, at a wanted precision."""

    scored: Run
    labels: Labels
    wanted: float

    def of(self, scores: Floats, scale: Scale = UNIT) -> HeldOutResult:
        return HeldOutResult(scores, scale, targets.advise(scale.rising(scores), self.labels, self.wanted))

    def _is_clearly_more(self, these: Bools, those: Bools) -> bool:
        only_these, only_those = self.labels.count(these & ~those), self.labels.count(those & ~these)
        return only_these > only_those and mcnemar(only_these, only_those) < LEVEL

    def alone(self, ours: HeldOutResult) -> str:
        """The answer in words, for a model that builds on no score."""
        if ours.threshold is None:
            return (
                f"{ours.advice.goal} cannot be had: {ours.advice.refusal}. So the model accepts nothing. "
                f"{ours.advice.remedy}"
            )
        return f"At {ours.advice.goal} you keep {ours.kept} of true matches."

    def against(self, ours: HeldOutResult, plain: HeldOutResult) -> str:
        """The answer in words, for a guard beside the user's score."""
        gold = self.labels.gold
        kept = (
            f"At {ours.advice.goal} you keep {ours.kept} of true matches, against {plain.kept} with your score alone."
        )
        if plain.threshold is None:
            return f"The guard buys nothing. {self.alone(ours)}" if ours.threshold is None else kept
        use_plain = f"Use your score alone, and accept {plain.scale.past} {plain.threshold:g}."
        if ours.threshold is None:
            return f"The guard buys nothing. {use_plain}"
        if self._is_clearly_more(ours.accepted & gold, plain.accepted & gold):
            return kept
        keeps_as_many = self.labels.count(ours.accepted & gold) >= self.labels.count(plain.accepted & gold)
        if keeps_as_many and self._is_clearly_more(plain.accepted & ~gold, ours.accepted & ~gold):
            return f"{kept} The guard lets fewer false positives through."
        return f"{kept} So the guard buys nothing that these labels can show. {use_plain}"

    def _row(self, name: str, outcome: HeldOutResult) -> dict[str, Any]:
        """Where the precision cannot be had, nothing is accepted: there is no precision, and a recall of 0."""
        gold, accepted = self.labels.gold, outcome.accepted
        row: dict[str, Any] = {"measure": name, "threshold": outcome.threshold}
        estimates = {"precision": outcome.advice.precision, "recall": outcome.advice.recall or (0.0, 0.0, 0.0)}
        for metric, estimate in estimates.items():
            row |= dict(zip((metric, f"{metric}_low", f"{metric}_high"), estimate or (None, None, None), strict=True))
        row["fp"] = self.labels.count(accepted & ~gold)
        return row | {"auc": metrics.auc(outcome.scale.rising(outcome.scores), gold)}

    def table(self, model: Model, ours: HeldOutResult, plain: HeldOutResult | None = None) -> Table:
        rows = [self._row(model.id, ours)]
        if plain:
            rows.append(self._row(f"{model.own_score} alone", plain))
        headings = {"measure": "Measure", "threshold": "Threshold"}
        for metric in ("precision", "recall"):
            headings |= {metric: metric.capitalize(), f"{metric}_low": "95% from", f"{metric}_high": "to"}
        note = (
            f"{FOLDS}-fold cross-validation: each pair is judged by a model that was fitted without it, at "
            f"a threshold chosen on the other folds. The saved model is trained on all pairs, and the threshold "
            f"that was advised for it is {model.threshold:g}."
        )
        return Table(
            f"{model.id} at {ours.advice.goal}, held out, on {self.labels.distinct:,} distinct pairs",
            pd.DataFrame(rows),
            headings | {"fp": "False positives", "auc": "AUC"},
            f"{model.id}:{model.measure().version}",
            notes=list(filter(None, (note, self.labels.note_on_repeats))),
        )

    def changed(self, ours: HeldOutResult, plain: HeldOutResult) -> Table | None:
        """The pairs that the user's score accepts and the guard turns down, the clearest first.

        None unless both can have the precision.
        """
        if ours.threshold is None or plain.threshold is None:
            return None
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
            f"Against your score alone at {ours.advice.goal} ({plain.scale.past} {plain.threshold:g}). "
            f"False positives stopped: {len(cases) - costs:,}. True matches lost: {costs:,}, and gained: {gains:,}",
            pd.DataFrame(rows, columns=list(headings)),
            headings,
        )
