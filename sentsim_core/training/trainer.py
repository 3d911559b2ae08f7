"""Training a learned measure, with every choice made by cross-validation on the training pairs alone."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from sentsim_core.corpus.corpus import REFERENCE
from sentsim_core.datasets.dataset import Dataset
from sentsim_core.exceptions import InputError
from sentsim_core.measures.learned.features import FEATURES, candidates
from sentsim_core.measures.learned.model import FEATURE_SETTINGS, Model, feature_column, model_id
from sentsim_core.progress import Progress
from sentsim_core.scoring.decider import Decider
from sentsim_core.scoring.run import Run, require_labels
from sentsim_core.scoring.runner import QUIET, Runner
from sentsim_core.stats import metrics, significance, thresholds
from sentsim_core.stats.metrics import METRICS, Confusion, Floats, is_similar
from sentsim_core.stats.splits import FOLDS, Labels
from sentsim_core.tables.exports import Table
from sentsim_core.training import fitting

FEWEST_OF_A_KIND = 10
PENALTIES = (1.0, 5.0)
_SKETCHED = 32


@dataclass(frozen=True, repr=False)
class Trained(Decider):
    results: Table
    summary: str = ""
    """Where a precision was asked for: what the model buys."""
    changed: Table | None = None
    """For a guard: the false positives that it stops, and the true matches that it costs."""


def _target(scored: Run, graded: bool) -> Floats:
    """Grades become shares of their range, so that the score follows them."""
    grades = scored.dataset.grades[scored.rows]
    if not graded or np.isnan(grades).any() or not np.ptp(grades):
        return scored.gold.astype(float)
    return np.asarray((grades - grades.min()) / np.ptp(grades))


def cross_validated(
    columns: fitting.Columns,
    target: Floats,
    weights: Floats,
    fold: NDArray[np.int64],
    fit: Callable[[fitting.Columns, Floats, Floats], fitting.Fit],
    progress: Progress,
) -> Floats:
    """Each pair's score from a model whose features and weights were chosen without it."""
    scores = np.zeros(len(target))
    for number in np.unique(fold):
        progress(number / FOLDS, "Cross-validating")
        seen = fold != number
        fitted = fit({name: values[seen] for name, values in columns.items()}, target[seen], weights[seen])
        scores[~seen] = fitted.predict({name: values[~seen] for name, values in columns.items()})
    return scores


class Material(NamedTuple):
    """The labelled pairs of some data sets, as features."""

    runs: list[Run]
    columns: dict[str, Floats]
    labels: Labels


def material(datasets: Sequence[Dataset], names: Sequence[str], runner: Runner) -> Material:
    _check_labels(_labels([(one, np.flatnonzero(~np.isnan(require_labels(one).labels))) for one in datasets]))
    runs = [
        runner.run(_only_labelled(dataset), FEATURE_SETTINGS, list(map(feature_column, names))) for dataset in datasets
    ]
    columns = {
        feature: np.concatenate([scored.of(f"feature:{feature}") for scored in runs]) * FEATURES[feature].most
        for feature in names
    }
    labels = _labels([(scored.dataset, scored.rows) for scored in runs])
    _check_labels(labels)
    return Material(runs, columns, labels)


def _labels(parts: Sequence[tuple[Dataset, NDArray[np.int64]]]) -> Labels:
    """Of some rows of each data set."""
    fingerprints = [dataset.row_fingerprints[row] for dataset, rows in parts for row in rows]
    return Labels.of(fingerprints, np.concatenate([dataset.labels[rows] == 1 for dataset, rows in parts]))


def row_weights(labels: Labels) -> Floats:
    """The rows' weights in a fit. They add up to the distinct pairs, so repeats do not weaken the penalty."""
    return np.asarray(labels.weights * labels.distinct / labels.weights.sum())


def _only_labelled(dataset: Dataset) -> Dataset:
    """The other rows stay, but blank, so that they cost no time."""
    if not np.isnan(dataset.labels).any():
        return dataset
    examples = (one._replace(a="", b="") if one.label is None else one for one in dataset.examples)
    return replace(dataset, examples=tuple(examples))


def _check_labels(labels: Labels) -> None:
    similar, dissimilar = labels.count(labels.gold), labels.count(~labels.gold)
    if min(similar, dissimilar) < FEWEST_OF_A_KIND:
        raise InputError(
            f"Training needs at least {FEWEST_OF_A_KIND} similar and {FEWEST_OF_A_KIND} dissimilar pairs, and "
            f"there are {similar} and {dissimilar}, with copies counted once. Label more pairs."
        )


def model_of(fit: fitting.Fit, name: str, datasets: Sequence[Dataset], threshold: float) -> Model:
    return Model(
        id=model_id(name),
        title=name,
        summary="Adds up readable features of the pair, with weights learned from labelled pairs.",
        data=" and ".join(dataset.title for dataset in datasets),
        trained_on=[mark for dataset in datasets for mark in _marks(dataset)],
        threshold=threshold,
        settings=FEATURE_SETTINGS.changes(),
        corpus=REFERENCE.name,
        intercept=fit.intercept,
        curves=fit.curves,
    )


def _row(scored: Run, scores: Floats, threshold: float) -> dict[str, object]:
    counts = Confusion.of(is_similar(scores, threshold), scored.gold)
    distinct = Confusion.of(is_similar(scores, threshold), scored.gold, scored.labels.once)
    low, high = significance.widened(significance.intervals(distinct)["accuracy"], counts.get("accuracy"))
    row = {
        "data": scored.dataset.title,
        "n": len(scores),
        **{name: counts.get(name) for name in METRICS},
        "low": low,
        "high": high,
    }
    grades = scored.dataset.grades[scored.rows]
    return row | {
        "auc": metrics.auc(scores, scored.gold),
        "spearman": None if np.isnan(grades).any() else metrics.spearman(scores, grades),
    }


def sketch(fingerprints: Iterable[str]) -> list[str]:
    """The smallest of the pairs' hashes: a random sample, by which a sorted or trimmed copy can be recognised."""
    return sorted(fingerprints)[:_SKETCHED]


def _marks(dataset: Dataset) -> list[str]:
    """What a model keeps of its training data, to know it again."""
    return [dataset.name, *sketch(dataset.fingerprints)] if dataset.in_catalogue else sketch(dataset.fingerprints)


def _results(model: Model, runs: Sequence[Run], held_out: Floats, graded: bool) -> Table:
    ends = np.cumsum([len(scored.rows) for scored in runs])
    by_run = zip(runs, np.split(held_out, ends[:-1]), strict=True)
    frame = pd.DataFrame(_row(scored, scores, model.threshold) for scored, scores in by_run)
    headings = {"data": "Data", "n": "Pairs", **METRICS, "low": "95% from", "high": "to", "auc": "AUC"}
    if graded:
        headings["spearman"] = "Spearman"
    note = (
        f"{FOLDS}-fold cross-validation: each pair is scored by a model that was made without it. The saved "
        f"model has {len(model.curves)} features, is trained on all pairs, "
        f"and says “similar” above {model.threshold:g}."
    )
    notes = list(filter(None, (note, *(scored.labels.note_on_repeats for scored in runs))))
    return Table(f"{model.id}, cross-validated", frame, headings, f"{model.id}:{model.measure().version}", "", notes)


def train(
    datasets: Sequence[Dataset],
    name: str,
    *,
    symmetric: bool = True,
    graded: bool = False,
    also: Sequence[str] = (),
    beliefs: fitting.Beliefs | None = None,
    shares: Sequence[float] = (),
    runner: Runner = QUIET,
) -> Trained:
    """A model of the data sets. Each weighs the same, whatever its size, or else as `shares` says.

    The model may use the features that need no neural model, and `also` these.
    """
    names = list(dict.fromkeys((*candidates(symmetric=symmetric), *also)))
    runs, columns, labels = material(datasets, names, runner)
    gold, fold = labels.gold, labels.fold
    target = np.concatenate([_target(scored, graded) for scored in runs])
    sizes = np.array([len(scored.rows) for scored in runs])
    weights = row_weights(replace(labels, stands_for=np.repeat(np.array(shares or 1) / sizes, sizes)))

    fits = {penalty: partial(fitting.fit, penalty=penalty, beliefs=beliefs) for penalty in PENALTIES}
    held_out = {
        penalty: cross_validated(columns, target, weights, fold, fit, runner.progress) for penalty, fit in fits.items()
    }
    penalty = min(PENALTIES, key=lambda penalty: float(weights @ (held_out[penalty] - target) ** 2))
    threshold = thresholds.tune(held_out[penalty], gold) if graded else 0.5
    model = model_of(fits[penalty](columns, target, weights), name, datasets, threshold)
    return Trained(model, _results(model, runs, held_out[penalty], graded))
