"""The recipes of the models that come with SentSim."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from sentsim_core.datasets import catalogue
from sentsim_core.measures.learned.features import AGAINST, candidates
from sentsim_core.scoring.runner import QUIET, Runner
from sentsim_core.training.fitting import Belief
from sentsim_core.training.trainer import Trained, sketch, train

RECIPES = {
    "paraphrase": (
        {"msrp:train": 2, "paws:train": 1},
        "Adds up readable features to judge whether the sentences say the same.",
    ),
    "aligned": (
        {"msrp:train": 2, "paws:train": 1},
        "Adds up readable features, with entailment and the encoder's alignment, to judge paraphrase.",
    ),
    "entailment": (
        {"rte1:train": 1, "rte2:train": 1, "rte3:train": 1, "sick:train": 5},
        "Adds up readable features to judge whether A entails B.",
    ),
    "similarity": (
        {"stsb:train": 1},
        "Adds up readable features and the encoder's cosine, to follow people's grades.",
    ),
}
"""For each task: the training sets with their weights, and the measure's summary."""
_OPPOSITES = {"plain_opposite": Belief(AGAINST, np.array([0.0, 1.0]), 8.0)}
"""News and Wikipedia paraphrases have too few plain opposites to learn them from."""
_NEURAL_FEATURES = {
    "aligned": [*candidates(symmetric=True, with_the_encoder=True), *_OPPOSITES],
    "similarity": ["cosine"],
}
SHARED = 0.02
"""A benchmark is marked if more than this share of its pairs was trained on, under whatever name."""


def rebuild(runner: Runner = QUIET) -> Iterator[Trained]:
    benchmarks = {name: catalogue.load_dataset(name).fingerprints for name in catalogue.titles()}
    for task, (names, summary) in RECIPES.items():
        datasets = list(map(catalogue.load_dataset, names))
        trained = train(
            datasets,
            f"learned_{task}",
            symmetric=task != "entailment",
            graded=task == "similarity",
            also=_NEURAL_FEATURES.get(task, ()),
            beliefs=_OPPOSITES if task == "aligned" else None,
            shares=list(names.values()),
            runner=runner,
        )
        seen = frozenset().union(*(one.fingerprints for one in datasets))
        marked = [name for name, pairs in benchmarks.items() if len(pairs & seen) > SHARED * len(pairs)]
        others = [pairs for name, pairs in benchmarks.items() if name not in marked]
        marked += [mark for one in datasets for mark in sketch(one.fingerprints.difference(*others))]
        yield Trained(
            replace(trained.model, title=f"Learned {task}", summary=summary, trained_on=marked),
            replace(trained.results, signature=""),
        )
