"""The 2009 paper's grid search for the weights a, b, c and the threshold η."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from sentsim_core.benchmark.judging import training_set
from sentsim_core.datasets.dataset import Dataset
from sentsim_core.errors import InputError
from sentsim_core.evaluation.metrics import is_similar, metric
from sentsim_core.papers.published import PAPER
from sentsim_core.progress import Progress, quiet
from sentsim_core.scoring.run import Run, require_labels, run
from sentsim_core.tables.exports import Table
from sentsim_core.text.sentence import ASPECTS

STEPS = 20
FLAT = 0.003


class Setting(NamedTuple):
    a: float
    b: float
    c: float
    eta: float
    f1: float
    accuracy: float


def _try(scored: Run, weights: Sequence[float], etas: Sequence[float]) -> list[Setting]:
    """Under the paper preset the overall score is a plain weighted sum, so no pair is scored again."""
    overall = sum(weight * scored.of(name) for weight, name in zip(weights, ASPECTS, strict=True))
    predicted = np.array([is_similar(overall, eta) for eta in etas])
    tp, fp = predicted[:, scored.gold].sum(axis=1), predicted[:, ~scored.gold].sum(axis=1)
    counts = tp, fp, scored.gold.sum() - tp, (~scored.gold).sum() - fp
    a, b, c = weights
    return [
        Setting(a, b, c, *row)
        for row in zip(etas, metric("f1", *counts).tolist(), metric("accuracy", *counts).tolist(), strict=True)
    ]


def search(scored: Run) -> list[Setting]:
    """Every setting in steps of 0.05, with each value above 0 and below 1, best F-measure first."""
    if not scored.gold.any():
        raise InputError(
            f"{scored.dataset.title} has no similar pair, so there is no F-measure to tune. Check its labels."
        )
    etas = [step / STEPS for step in range(1, STEPS)]
    weights = [(a / STEPS, b / STEPS, (STEPS - a - b) / STEPS) for a in range(1, STEPS) for b in range(1, STEPS - a)]
    return sorted((setting for three in weights for setting in _try(scored, three, etas)), key=lambda one: -one.f1)


def surface(settings: Sequence[Setting]) -> list[Setting]:
    """For each a, b and c, the setting with the best η."""
    return list({(one.a, one.b): one for one in reversed(settings)}.values())


def flatness(settings: Sequence[Setting]) -> str:
    near = sum(one.f1 >= settings[0].f1 - FLAT for one in settings)
    return f"{near:,} of {len(settings):,} settings lie within {FLAT} of the best F-measure."


def tune(dataset: Dataset, progress: Progress = quiet, jobs: int = 1) -> Table:
    """The best five settings. Given a test split, it tunes on the training split and reports on both."""
    training = training_set(require_labels(dataset))
    scored = run(training or dataset, PAPER, ASPECTS, progress, jobs)
    settings = search(scored)
    rows = [setting._asdict() for setting in settings[:5]]
    headings = {"a": "a", "b": "b", "c": "c", "eta": "η", "f1": "F1", "accuracy": "Accuracy"}
    table = Table(
        f"Aspect weights tuned on {scored.dataset.title}, paper preset", rows, headings, scored.scorer.signature
    )
    a, b, c, eta, *_ = settings[0]
    notes = [
        flatness(settings),
        f"Use the best with: -m aspects --preset paper --set weights={a},{b},{c} --threshold {eta}",
    ]
    if training:
        held_out = run(dataset, PAPER, ASPECTS, progress, jobs)
        for row, setting in zip(rows, settings, strict=False):
            (result,) = _try(held_out, setting[:3], [setting.eta])
            row |= {"held_out_f1": result.f1, "held_out_accuracy": result.accuracy}
        headings |= {"held_out_f1": f"F1 on {dataset.title}", "held_out_accuracy": f"Accuracy on {dataset.title}"}
    else:
        notes.append("These figures are for the pairs that were tuned on, so they flatter. Report on other pairs.")
    return replace(table, command=dataset.command("tune-aspects"), notes=notes)
