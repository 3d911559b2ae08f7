"""The decision on a user's file: a measure, its settings and its threshold.

The scored file, Errors, Benchmarks, Compare, a downloaded model and the lines to paste all read this one value.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from sentsim_core.evaluation.advice import Adviser, Recommendation, Rule
from sentsim_core.measures.definition import Measure
from sentsim_core.measures.learned.model import Model
from sentsim_core.scoring.run import Run
from sentsim_core.workspace.own_model import OwnModel


class Choices(NamedTuple):
    """What the user has said. All else follows the advice."""

    precision: float
    measure: str
    accept: Mapping[str, float]
    """The thresholds that were moved, by measure."""
    reject: Mapping[str, float]


class Promise(NamedTuple):
    text: str
    holds: bool
    """Whether the threshold in use is one for the wanted precision."""


@dataclass(frozen=True)
class Decision:
    scored: Run
    """It has the settings."""
    choices: Choices
    adviser: Adviser | None
    """None until there are enough labels."""
    usual: str
    """The measure to go by without advice."""
    models: Mapping[str, OwnModel]

    @cached_property
    def _recommended(self) -> Recommendation | None:
        return self.adviser.recommend(self.choices.precision, self.choices.measure) if self.adviser else None

    @cached_property
    def measure(self) -> Measure:
        if self.choices.measure in self.scored.measures:
            return self.scored.measures[self.choices.measure]
        return self._recommended.measure if self._recommended else self.scored.measures[self.usual]

    @cached_property
    def advised(self) -> Recommendation | None:
        """The advice about the measure. There is none for one that was trained on these pairs."""
        is_fair = self.measure.id not in self.scored.trained_on_this
        return self._recommended if is_fair else None

    @property
    def unmoved_threshold(self) -> float:
        """The advised threshold. Where the precision cannot be had, it is one that accepts nothing."""
        if self.advised is None:
            return self.measure.threshold
        return self.measure.scale.strictest if self.advised.threshold is None else self.advised.threshold

    @property
    def threshold(self) -> float:
        return self.choices.accept.get(self.measure.id, self.unmoved_threshold)

    @property
    def is_moved(self) -> bool:
        return self.threshold != self.unmoved_threshold

    @property
    def thresholds(self) -> dict[str, float]:
        """Those that hold on every page: the measure's, the user's models', and any that was moved."""
        trained = {name: own.measure.threshold for name, own in self.models.items()}
        return {**trained, **self.choices.accept, self.measure.id: self.threshold}

    @cached_property
    def rule(self) -> Rule:
        """The threshold, with the review band below it."""
        reject = self.choices.reject.get(self.measure.id)
        if reject is None:
            reject = self.adviser.reject_threshold(self.measure) if self.adviser else self.threshold
        return Rule(self.measure, min(reject, self.threshold, key=self.measure.scale.rising), self.threshold)

    @property
    def own_model(self) -> OwnModel | None:
        return self.models.get(self.measure.id)

    @property
    def model(self) -> Model | None:
        """What is deployed, if the measure is a model that the user trained."""
        return replace(self.own_model.trained.model, threshold=self.threshold) if self.own_model else None

    @property
    def promise(self) -> Promise:
        """What the labels say of this very threshold."""
        measure, goal = self.measure, f"{self.choices.precision * 100:g}% precision"
        in_use = f"{measure.label} {measure.scale.past} {self.threshold:g}"
        if self.is_moved:
            return Promise(f"You moved the threshold: {in_use}. It was not chosen for {goal}.", False)
        if self.advised:
            return Promise(self.advised.answer, self.advised.threshold is not None)
        if self.own_model and self.own_model.recipe.precision == self.choices.precision:
            is_had = self.threshold != measure.scale.strictest
            return Promise(f"In use: {in_use}. {self.own_model.trained.summary}", is_had)
        if self.own_model:
            return Promise(f"In use: {in_use}. It was not trained for {goal}: train it again for that.", False)
        obstacle = self.adviser.obstacle if self.adviser else "There are too few labels to advise by."
        return Promise(obstacle or f"{measure.title} was trained on these pairs, so they cannot vouch for it.", False)
