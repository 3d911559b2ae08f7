"""A trained model at work on one pair at a time."""

import math
import os
from dataclasses import dataclass, replace
from functools import cached_property
from numbers import Real
from pathlib import Path

from sentsim_core.differences.result import Difference
from sentsim_core.differences.texts import diff
from sentsim_core.evidence import Note, Terms
from sentsim_core.exceptions import InputError, ModelUnavailableError
from sentsim_core.measures import registry
from sentsim_core.measures.learned.model import NOT_ENGLISH, OWN_SCORE, Model, model_id
from sentsim_core.scoring.scorer import Scorer
from sentsim_core.settings import Settings
from sentsim_core.storage import files

_NAMED_FEATURES = 3
_FAR_IN_RANGES = 3


@dataclass(frozen=True)
class Ruling:
    """A model's decision on a pair. As a truth value, it says whether the pair is similar."""

    similar: bool
    score: float
    threshold: float
    reasons: tuple[str, ...]
    """What weighed most, and the differences that matter. Those come first if the pair is turned down."""
    differences: tuple[Difference, ...]
    warnings: tuple[str, ...]

    def __bool__(self) -> bool:
        return self.similar

    def __str__(self) -> str:
        return f"{'Similar' if self.similar else 'Not similar'} ({self.score:.3f}). {' '.join(self.reasons)}"


def free_id(name: str) -> str:
    """An id for a model that no other measure has."""
    taken = (*registry.from_environment().available, registry.ALWAYS_SIMILAR)
    return model_id(f"my_{name}" if model_id(name) in taken else name)


@dataclass(frozen=True, repr=False)
class Decider:
    """Immutable, and safe to share among threads."""

    model: Model

    def __repr__(self) -> str:
        return f"<model {self.model.id}, similar above {self.threshold:g}>"

    @property
    def threshold(self) -> float:
        return self.model.threshold

    @cached_property
    def _scorer(self) -> Scorer:
        return Scorer(Settings(entailment_model="small"), measures=[self.model.measure()])

    def _own_scores(self, score: float | None) -> dict[str, float]:
        if not self.model.own_score:
            return {}
        if not isinstance(score, Real) or not math.isfinite(score):
            raise InputError(
                f"{self.model.id} builds on your own score, “{self.model.own_score}”. "
                f"Give the pair's as a number, as in score=0.93, not {score!r}."
            )
        return {self.model.own_score: float(score)}

    def _range_warnings(self, score: float | None) -> list[str]:
        """A score far from all that the guard was trained on is likely to be in other units."""
        if score is None or OWN_SCORE not in self.model.curves:
            return []
        seen = self.model.curves[OWN_SCORE].values
        low, high = seen[0], seen[-1]
        slack = _FAR_IN_RANGES * (high - low)
        if low - slack <= score <= high + slack:
            return []
        return [
            f"The score {score:g} is far outside those that it was trained on, {low:g} to {high:g}. Check its units."
        ]

    def decide(self, a: str, b: str, score: float | None = None) -> Ruling:
        """Whether the pair is similar, and why. A guard needs the `score` that your own model gave it."""
        comparison = self._scorer.compare(a, b, own_scores=self._own_scores(score))
        if comparison.failures:
            raise ModelUnavailableError(comparison.failures[self.model.id])
        (measure,), result = comparison.measures, comparison.results[self.model.id]
        similar = bool(measure.scale.is_similar(result.score, self.threshold))
        if Note(NOT_ENGLISH) in result.evidence:
            return Ruling(similar, result.score, self.threshold, (NOT_ENGLISH,), (), tuple(comparison.warnings))
        differences = diff(comparison.pair).mattering if "encoder" in measure.needs else ()
        added = next(item for item in result.evidence if isinstance(item, Terms) and not item.formula)
        _, *features = added.terms
        weighty = [f"{term.label}." for term in features if (term.value > 0) == similar][:_NAMED_FEATURES]
        if similar:
            reasons = (*weighty, *(f"In spite of this: {one.why}" for one in differences))
        else:
            reasons = (*(one.why for one in differences), *weighty)
        warnings = (*comparison.warnings, *self._range_warnings(score))
        return Ruling(similar, result.score, self.threshold, reasons, differences, warnings)

    def save(self, path: str | os.PathLike[str]) -> None:
        """The file's stem becomes the model's id."""
        file = Path(path)
        files.write(file, replace(self.model, id=free_id(file.stem), title=file.stem).dumps().encode())
