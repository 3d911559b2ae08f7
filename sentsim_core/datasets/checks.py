"""What may be wrong with a user's labelled pairs, though every row was read."""

import re
from collections.abc import Iterator

import numpy as np

from sentsim_core.datasets.dataset import Dataset, Example
from sentsim_core.measures import registry
from sentsim_core.stats.metrics import auc
from sentsim_core.tables.roles import LOWER

_FEWEST = 5
_REVERSED_BELOW = 0.35
_UNRELATED_BELOW = 0.15
_NEARLY_ALL = 0.85
_FEWEST_NEGATIVES, _MOST_NEGATIVES = 20, 2000


def _reversed_columns(dataset: Dataset) -> Iterator[str]:
    for measure in dataset.own_measures:
        scores = measure.scale.rising(dataset.own_columns[measure.id])
        known = ~np.isnan(scores + dataset.labels)
        gold = dataset.labels[known] == 1
        area = auc(scores[known], gold)
        if area is not None and area < _REVERSED_BELOW and min(gold.sum(), (~gold).sum()) >= _FEWEST:
            way, given = ("higher", measure.id) if measure.scale.lower_is_similar else ("lower", measure.id + LOWER)
            yield (
                f"The direction of “{measure.id}” looks reversed: the similar pairs tend to have the {way} scores "
                f"(AUC {area:.2f}). If {way} is more similar, give it as: {given}"
            )


def _overlap(example: Example) -> float:
    """Jaccard's, on words of four letters or more, which needs no tagger."""
    a, b = (set(re.findall(r"\w{4,}", text.lower())) for text in (example.a, example.b))
    return len(a & b) / max(1, len(a | b))


def _easy_negatives(dataset: Dataset) -> Iterator[str]:
    negatives = [example for example in dataset.examples if example.label is False][:_MOST_NEGATIVES]
    unrelated = [_overlap(example) < _UNRELATED_BELOW for example in negatives]
    if len(negatives) >= _FEWEST_NEGATIVES and np.mean(unrelated) >= _NEARLY_ALL:
        yield (
            f"{np.mean(unrelated):.0%} of the dissimilar pairs look unrelated: they share hardly a word. A threshold "
            "from such easy pairs will not hold on best matches. Label the pairs that your system really retrieves."
        )


def _taken_ids(dataset: Dataset) -> Iterator[str]:
    for name in dataset.own_columns:
        if name in registry.from_environment().available:
            yield f"“{name}” now means your column. To see SentSim's measure of that id too, rename the column."


def warnings_about(dataset: Dataset) -> list[str]:
    return [*_reversed_columns(dataset), *_easy_negatives(dataset), *_taken_ids(dataset)]
