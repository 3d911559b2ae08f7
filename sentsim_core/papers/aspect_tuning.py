"""The 2009 paper's grid search for the weights a, b, c and the threshold η."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from sentsim_core.datasets.catalogue import training_set
from sentsim_core.datasets.dataset import Dataset
from sentsim_core.exceptions import InputError
from sentsim_core.papers.published import PAPER
from sentsim_core.scoring.run import Run, require_labels
from sentsim_core.scoring.runner import QUIET, Runner
from sentsim_core.stats.metrics import is_similar, metric
from sentsim_core.tables.exports import Table
from sentsim_core.text.sentence import ASPECTS

STEPS = 20
FLAT = 0.003


class GridPoint(NamedTuple):
    a: float
    b: float
    c: float
    eta: float
    f1: float
    accuracy: float


def _try(scored: Run, weights: Sequence[float], etas: Sequence[float]) -> list[GridPoint]:
    """Under the paper preset the overall score is a plain weighted sum, so no pair is scored again."""
    overall = sum(weight * scored.of(name) for weight, name in zip(weights, ASPECTS, strict=True))
    predicted = np.array([is_similar(overall, eta) for eta in etas])
    tp, fp = predicted[:, scored.gold].sum(axis=1), predicted[:, ~scored.gold].sum(axis=1)
    counts = tp, fp, scored.gold.sum() - tp, (~scored.gold).sum() - fp
    a, b, c = weights
    return [
        GridPoint(a, b, c, *row)
        for row in zip(etas, metric("f1", *counts).tolist(), metric("accuracy", *counts).tolist(), strict=True)
    ]


def search(scored: Run) -> list[GridPoint]:
    """Every setting in steps of 0.05, with each value above 0 and below 1, best F-measure first."""
    if not scored.gold.any():
        raise InputError(
            f"{scored.dataset.title} has no similar pair, so there is no F-measure to tune. Check its labels."
        )
    etas = [step / STEPS for step in range(1, STEPS)]
    weights = [(a / STEPS, b / STEPS, (STEPS - a - b) / STEPS) for a in range(1, STEPS) for b in range(1, STEPS - a)]
    return sorted((setting for three in weights for setting in _try(scored, three, etas)), key=lambda one: -one.f1)


def surface(settings: Sequence[GridPoint]) -> list[GridPoint]:
    """For each a, b and c, the setting with the best η."""
    return list({(one.a, one.b): one for one in reversed(settings)}.values())


def flatness(settings: Sequence[GridPoint]) -> str:
    near = sum(one.f1 >= settings[0].f1 - FLAT for one in settings)
    return f"{near:,} of {len(settings):,} settings lie within {FLAT} of the best F-measure."


def tune(dataset: Dataset, runner: Runner = QUIET) -> Table:
    """The best five settings. Given a test split, it tunes on the training split and reports on both."""
    training = training_set(require_labels(dataset))
    scored = runner.run(training or dataset, PAPER, ASPECTS)
    trials = search(scored)
    best, best_five = trials[0], trials[:5]
    frame = pd.DataFrame(best_five)
    headings = {"a": "a", "b": "b", "c": "c", "eta": "η", "f1": "F1", "accuracy": "Accuracy"}
    flags = f"-m aspects --preset paper --set weights={best.a},{best.b},{best.c} --threshold {best.eta}"
    notes = [flatness(trials), f"Use the best with: {flags}"]
    if training:
        held_out = runner.run(dataset, PAPER, ASPECTS)
        again = [_try(held_out, (trial.a, trial.b, trial.c), [trial.eta])[0] for trial in best_five]
        frame["held_out_f1"] = [trial.f1 for trial in again]
        frame["held_out_accuracy"] = [trial.accuracy for trial in again]
        headings |= {"held_out_f1": f"F1 on {dataset.title}", "held_out_accuracy": f"Accuracy on {dataset.title}"}
    else:
        notes.append("These figures are for the pairs that were tuned on, so they flatter. Report on other pairs.")
    title = f"Aspect weights tuned on {scored.dataset.title}, paper preset"
    return Table(title, frame, headings, scored.scorer.signature, dataset.command("tune-aspects"), notes)
