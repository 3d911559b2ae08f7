"""How thresholds are chosen. One that is meant for one measure is never applied to another."""

import math
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace

from sentsim_core.datasets.catalogue import training_set
from sentsim_core.datasets.dataset import Dataset
from sentsim_core.exceptions import InputError, unknown
from sentsim_core.measures.definition import Measure
from sentsim_core.stats import thresholds
from sentsim_core.stats.metrics import METRICS
from sentsim_core.stats.splits import FOLDS

TUNED = "tuned"


_WRONG = "The threshold must be a number from 0 to 1, “tuned”, or as in sem=0.6, not “{}”."


def _threshold(written: str) -> float:
    """Reads a threshold. Its range is checked later, once its measure is known."""
    with suppress(ValueError):
        if math.isfinite(float(written)):
            return float(written)
    raise InputError(_WRONG.format(written[:40]))


@dataclass(frozen=True)
class Policy:
    """A measure may have its `own` threshold. The rest get the `fixed` one, a `tuned` one, or their default."""

    fixed: float | None = None
    tuned: bool = False
    objective: str = "accuracy"
    own: tuple[tuple[str, float], ...] = ()

    @staticmethod
    def parse(written: float | str | None, objective: str = "accuracy") -> "Policy":
        """The policy in "0.6", "tuned", "default" or "sem=0.6", or in several of these with commas between."""
        if objective not in thresholds.OBJECTIVES:
            raise unknown("objective", objective, thresholds.OBJECTIVES)
        policy = Policy(objective=objective)
        parts = [] if written is None else [part.strip() for part in str(written).split(",")]
        for_all = [part for part in parts if "=" not in part]
        if len(for_all) > 1:
            raise InputError(f"“{written}” is not one threshold. Write a decimal point, as in 0.5.")
        if for_all == [TUNED]:
            policy = replace(policy, tuned=True)
        elif for_all not in ([], [""], ["default"]):
            policy = replace(policy, fixed=_threshold(for_all[0]))
        for measure, _, threshold in (part.partition("=") for part in parts if "=" in part):
            policy = policy.with_own({measure: _threshold(threshold)})
        return policy

    def __str__(self) -> str:
        """The policy as `parse` reads it, without the objective."""
        parts = [f"{measure}={threshold}" for measure, threshold in self.own]
        if self.tuned:
            parts.insert(0, TUNED)
        elif self.fixed is not None:
            parts.insert(0, str(self.fixed))
        return ",".join(parts)

    def with_own(self, thresholds: Mapping[str, float]) -> "Policy":
        return replace(self, own=tuple({**dict(self.own), **thresholds}.items()))

    def only(self, measures: Collection[str]) -> "Policy":
        """Without the thresholds of other measures, which a command that repeats a table may not know."""
        return replace(self, own=tuple((name, threshold) for name, threshold in self.own if name in measures))

    def without(self, *measures: str) -> "Policy":
        return self.only(dict(self.own).keys() - set(measures))

    def own_threshold(self, measure: str) -> float | None:
        return dict(self.own).get(measure)

    def untuned(self, measure: Measure) -> float:
        """The measure's threshold where nothing is tuned."""
        choices = (self.own_threshold(measure.id), self.fixed)
        return next((threshold for threshold in choices if threshold is not None), measure.threshold)

    def is_tuned_for(self, measure: Measure) -> bool:
        """The user's own scores have no default threshold, so theirs is tuned unless one is given."""
        if self.own_threshold(measure.id) is not None:
            return False
        return self.tuned or (measure.is_a_column and self.fixed is None)

    def check(self, known: Mapping[str, Measure], judged: Iterable[Measure]) -> None:
        """Only the user's own scores may have a threshold outside 0 to 1."""
        for name, _ in self.own:
            if name not in known:
                raise unknown("measure in the threshold", name, known)
        for measure in (*judged, *(known[name] for name, _ in self.own)):
            threshold = self.untuned(measure)
            if not (measure.is_a_column or 0 <= threshold <= 1):
                own = next((name for name, one in known.items() if one.is_a_column), None)
                remedy = f" For your own scores alone, write: {own}={threshold:g}" if own else ""
                raise InputError(_WRONG.format(f"{threshold:g}") + remedy)

    @property
    def options(self) -> list[str]:
        """The command-line options that give this policy."""
        words = ["--threshold", str(self)] if str(self) else []
        if self.objective != "accuracy":
            words += ["--objective", self.objective]
        return words

    def describe(self, dataset: Dataset) -> str:
        own = ", ".join(f"{measure} at {threshold:g}" for measure, threshold in self.own)
        rule = self._describe_rule(dataset)
        if distances := [one.id for one in dataset.own_measures if one.scale.lower_is_similar]:
            rule += f" For {' and '.join(distances)}, similar is below the threshold."
        if not self.tuned and any(map(self.is_tuned_for, dataset.own_measures)):
            rule += " Your own scores have no default, so unless you set one it is tuned, by cross-validation."
        return f"{rule} These have their own: {own}." if own else rule

    def _describe_rule(self, dataset: Dataset) -> str:
        if not self.tuned:
            where = "its default threshold" if self.fixed is None else f"{self.fixed:g}"
            return f"A measure says “similar” when its score is above {where}."
        goal = "accuracy" if self.objective == "accuracy" else METRICS[self.objective]
        if training := training_set(dataset):
            return f"Thresholds were tuned for {goal} on {training.title}, and are reported on {dataset.title}."
        return (
            f"There is no training split to tune on, so thresholds were tuned for {goal} by {FOLDS}-fold "
            "cross-validation: each pair is judged at a threshold chosen without it. The one shown is tuned "
            "on all pairs."
        )
