"""A model with its threshold set for a precision. On top of the user's own score, it is a guard."""

from dataclasses import replace
from functools import partial
from numbers import Real

import numpy as np

from sentsim_core.datasets.dataset import Dataset
from sentsim_core.exceptions import InputError
from sentsim_core.measures.definition import Measure
from sentsim_core.measures.learned.features import AGAINST, FOR, candidates
from sentsim_core.measures.learned.model import OWN_SCORE
from sentsim_core.scale import UNIT
from sentsim_core.scoring.runner import QUIET, Runner
from sentsim_core.stats.metrics import DECIMALS, Floats
from sentsim_core.training import fitting, held_out, trainer
from sentsim_core.training.fitting import Belief
from sentsim_core.training.trainer import Trained

USUAL_PRECISION = 0.9
_PENALTY = 3.0
_SLOW = ("wordnet", "related", "implied", "nouns", "verbs", "adjectives", "objects", "behaviors")
"""Features that search WordNet. A guard answers while someone waits, and has the encoder's alignment in their place."""
_OWN_KNOTS = (0, 0.05, 0.2, 0.35, 0.5, 0.65, 0.8, 0.95, 1)
_CONFLICTS = {
    "conflicts": Belief(AGAINST, np.array([0.0, 1.0, 2.0]), 1.0),
    "plain_conflict": Belief(AGAINST, np.array([0.0, 1.0]), 8.0),
}
"""Until labels say otherwise, a plain opposite or a changed number outweighs the best of scores."""
_SUMMARY = "Your own score, corrected by what differs in the pair and by how its words line up."


def _trust_in(own: Measure, scores: Floats) -> Belief:
    """The starting belief in the user's score, which a guard with few labels follows."""
    knots = np.unique(np.quantile(scores, _OWN_KNOTS, method="lower").round(DECIMALS))
    return Belief(AGAINST if own.scale.lower_is_similar else FOR, knots, 0.6)


def _features(*, symmetric: bool, guarding: bool) -> list[str]:
    names = candidates(symmetric=symmetric, with_the_encoder=guarding)
    return [*(name for name in names if name.partition(":")[0] not in _SLOW), *_CONFLICTS] if guarding else names


def train(
    dataset: Dataset,
    name: str,
    own: Measure | None,
    precision: float,
    *,
    symmetric: bool = True,
    stands_for: Floats | None = None,
    runner: Runner = QUIET,
) -> Trained:
    """A model for the precision. For a sample, `stands_for` says how many pairs each row stands for."""
    (scored,), columns, _ = trainer.material(
        [dataset], _features(symmetric=symmetric, guarding=own is not None), runner.step(0, 0.85)
    )
    labels = scored.weighted_labels(stands_for)
    weights = trainer.row_weights(labels)
    beliefs = {}
    if own:
        columns[OWN_SCORE] = dataset.own_columns[own.id][scored.rows]
        beliefs = {OWN_SCORE: _trust_in(own, columns[OWN_SCORE]), **_CONFLICTS}

    fit = partial(fitting.fit, penalty=_PENALTY, beliefs=beliefs)
    target = labels.gold.astype(float)
    scores = trainer.cross_validated(columns, target, weights, labels.fold, fit, runner.step(0.85, 1).progress)
    trial = held_out.Trial(scored, labels, precision)
    ours = trial.of(scores)
    threshold = UNIT.strictest if ours.threshold is None else ours.threshold
    model = trainer.model_of(fit(columns, target, weights), name, [dataset], threshold)
    if own is None:
        return Trained(model, trial.table(model, ours), trial.alone(ours))
    model = replace(model, own_score=own.id, summary=_SUMMARY)
    plain = trial.of(columns[OWN_SCORE], own.scale)
    return Trained(model, trial.table(model, ours, plain), trial.against(ours, plain), trial.changed(ours, plain))


def train_as_asked(
    dataset: Dataset, name: str, precision: float | None, *, symmetric: bool, runner: Runner = QUIET
) -> Trained:
    """A guard if the data has the user's scores, and else a measure."""
    if precision is not None and not (isinstance(precision, Real) and 0 < precision <= 1):
        raise InputError(f"The precision must be above 0 and at most 1, as in 0.9, not {precision!r}.")
    if dataset.own_measures[1:]:
        raise InputError(f"A guard builds on one score. Name just one of: {', '.join(dataset.own_columns)}.")
    own = next(iter(dataset.own_measures), None)
    if own is None and precision is None:
        return trainer.train([dataset], name, symmetric=symmetric, graded=dataset.follows_grades, runner=runner)
    return train(dataset, name, own, precision or USUAL_PRECISION, symmetric=symmetric, runner=runner)
