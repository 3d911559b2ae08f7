"""Training a learned measure, with every choice made by cross-validation on the training pairs alone."""

import re
from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from sentsim_core.corpus.corpus import REFERENCE
from sentsim_core.datasets.dataset import Dataset
from sentsim_core.errors import InputError
from sentsim_core.evaluation import metrics, significance, thresholds
from sentsim_core.evaluation.metrics import METRICS, Confusion, Floats, is_similar
from sentsim_core.measures.definition import column
from sentsim_core.measures.learned.features import FEATURES, candidates, observe
from sentsim_core.measures.learned.model import Model
from sentsim_core.pair import Pair
from sentsim_core.progress import Progress, part, quiet
from sentsim_core.scoring.run import Run, require_labels, run
from sentsim_core.settings import Settings
from sentsim_core.tables.exports import Table
from sentsim_core.training import fitting

FEWEST_OF_A_KIND = 10
PENALTIES = (1.0, 5.0)
_SETTINGS = Settings()
_SKETCHED = 32


class Trained(NamedTuple):
    model: Model
    results: Table


def _scaled(name: str, pair: Pair) -> float:
    return observe(name, pair.under(_SETTINGS, REFERENCE)).value / FEATURES[name].most


def _features(dataset: Dataset, names: Sequence[str], progress: Progress, jobs: int) -> Run:
    return run(
        require_labels(dataset),
        _SETTINGS,
        [column(f"feature:{name}", partial(_scaled, name)) for name in names],
        progress,
        jobs,
    )


def _target(scored: Run, graded: bool) -> Floats:
    """Grades become shares of their range, so that the score follows them."""
    grades = scored.dataset.grades[scored.rows]
    if not graded or np.isnan(grades).any() or not np.ptp(grades):
        return scored.gold.astype(float)
    return np.asarray((grades - grades.min()) / np.ptp(grades))


def _cross_validated(
    columns: fitting.Columns, target: Floats, weights: Floats, penalty: float, progress: Progress
) -> Floats:
    """Each pair's score from a model whose features and weights were chosen without it."""
    fold, scores = thresholds.folds(target > 0.5), np.zeros(len(target))
    for number in range(thresholds.FOLDS):
        progress(number / thresholds.FOLDS, "Cross-validating")
        seen = fold != number
        fit = fitting.fit(
            {name: values[seen] for name, values in columns.items()}, target[seen], weights[seen], penalty
        )
        scores[~seen] = fit.predict({name: values[~seen] for name, values in columns.items()})
    return scores


def _row(scored: Run, scores: Floats, threshold: float) -> dict[str, object]:
    counts = Confusion.of(is_similar(scores, threshold), scored.gold)
    low, high = significance.intervals(counts)["accuracy"] or (None, None)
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
    """Enough of the training pairs to know a sorted or trimmed copy by. The least are as good as a random draw."""
    return sorted(fingerprints)[:_SKETCHED]


def model_id(name: str) -> str:
    plain = re.sub(r"\W", "_", name, flags=re.ASCII)
    return plain if plain[:1].isalpha() else f"model_{plain}"


def train(
    datasets: Sequence[Dataset],
    name: str,
    *,
    symmetric: bool = True,
    graded: bool = False,
    shares: Sequence[float] = (),
    progress: Progress = quiet,
    jobs: int = 1,
) -> Trained:
    """Each data set weighs the same, whatever its size, or else as `shares` says."""
    names, step = candidates(symmetric=symmetric), 0.7 / len(datasets)
    runs = [_features(one, names, part(progress, at * step, (at + 1) * step), jobs) for at, one in enumerate(datasets)]
    gold = np.concatenate([one.gold for one in runs])
    if min(gold.sum(), (~gold).sum()) < FEWEST_OF_A_KIND:
        raise InputError(
            f"Training needs at least {FEWEST_OF_A_KIND} similar and {FEWEST_OF_A_KIND} dissimilar pairs, and "
            f"there are {gold.sum()} and {(~gold).sum()}. Label more pairs."
        )
    columns = {one: np.concatenate([r.of(f"feature:{one}") for r in runs]) * FEATURES[one].most for one in names}
    target = np.concatenate([_target(one, graded) for one in runs])
    weights = np.concatenate(
        [
            np.full(len(one.rows), share / len(one.rows))
            for one, share in zip(runs, shares or [1] * len(runs), strict=True)
        ]
    )

    step = 0.3 / len(PENALTIES)
    tried = {
        p: _cross_validated(columns, target, weights, p, part(progress, 0.7 + at * step, 0.7 + (at + 1) * step))
        for at, p in enumerate(PENALTIES)
    }
    penalty = min(tried, key=lambda p: float(weights @ (tried[p] - target) ** 2))
    threshold = thresholds.tune(tried[penalty], gold) if graded else 0.5
    fit = fitting.fit(columns, target, weights, penalty)
    data = " and ".join(one.title for one in datasets)
    summary = "Adds up readable features of the pair, with weights learned from labelled pairs."
    seen = [mark for one in datasets for mark in [one.name] * (not one.private) + sketch(one.fingerprints)]
    model = Model(model_id(name), name, summary, data, seen, threshold, _SETTINGS.changes(), REFERENCE.name, *fit)

    held_out = np.split(tried[penalty], np.cumsum([len(one.rows) for one in runs])[:-1])
    rows = [_row(one, scores, threshold) for one, scores in zip(runs, held_out, strict=True)]
    headings = {"data": "Data", "n": "Pairs", **METRICS, "low": "95% from", "high": "to", "auc": "AUC"} | (
        {"spearman": "Spearman"} if graded else {}
    )
    note = (
        f"{thresholds.FOLDS}-fold cross-validation: each pair is scored by a model that was made without it. The "
        f"saved model has {len(fit.curves)} features, is trained on all pairs, and says “similar” above {threshold:g}."
    )
    return Trained(
        model,
        Table(f"{model.id}, cross-validated", rows, headings, f"{model.id}:{model.measure().version}", "", [note]),
    )
