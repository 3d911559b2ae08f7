"""The working parts of the public API."""

import os
from collections.abc import Iterable
from dataclasses import fields
from pathlib import Path
from typing import Any

from sentsim_core.benchmark.policy import Policy
from sentsim_core.benchmark.reports import Report, report
from sentsim_core.datasets.catalogue import load_dataset, sources
from sentsim_core.datasets.dataset import Dataset
from sentsim_core.differences.verdict import Diff
from sentsim_core.errors import InputError, unknown
from sentsim_core.measures.plugins import measure
from sentsim_core.progress import Progress, quiet
from sentsim_core.scoring.comparison import Comparison
from sentsim_core.scoring.run import require_labels
from sentsim_core.scoring.runner import Runner
from sentsim_core.scoring.scorer import Scorer
from sentsim_core.settings import Settings
from sentsim_core.tables.inputs import ReadOptions

__all__ = ["Scorer", "compare", "diff", "evaluate", "load_dataset", "measure", "read_pairs"]


def compare(a: str, b: str, *, measures: Iterable[str] | None = None, settings: Settings | None = None) -> Comparison:
    """Score two sentences. `.scores` has the numbers, and `.results[id].evidence` how each came about."""
    return Scorer(settings, measures=measures).compare(a, b)


def diff(a: str, b: str) -> Diff:
    """Whether two sentences mean the same, and what differs. It is a reading aid, and can be wrong."""
    return compare(a, b, measures=["meaning"]).diff()


def read_pairs(source: Any, **choices: Any) -> Dataset:
    """The pairs in a file or a pandas DataFrame, one example a row.

    What would be guessed can be given: a, b, label, id, sheet, header, encoding, separator, quotes, positive, cutoff.
    """
    from sentsim_core.datasets.pair_file import open_pairs

    valid = [field.name for field in fields(ReadOptions)]
    if wrong := [name for name in choices if name not in valid]:
        raise unknown("choice for reading", wrong[0], valid)
    if (positive := choices.get("positive")) is not None:
        several = isinstance(positive, Iterable) and not isinstance(positive, str)
        choices["positive"] = tuple(map(str, positive if several else [positive]))
    choices |= {
        name: str(choices[name]) for name in ("a", "b", "label", "id", "sheet") if choices.get(name) is not None
    }
    return open_pairs(source, ReadOptions(**choices)).dataset()


def find_data(data: str | os.PathLike[str], **choices: Any) -> Dataset:
    """A benchmark by name, or else a file."""
    if isinstance(data, str) and not Path(data).is_file():
        if data.lower().partition(":")[0] in sources():
            if given := [name for name, value in choices.items() if value is not None]:
                raise InputError(f"--{given[0]} is for files, and {data} is a benchmark. Leave it out, or give a file.")
            return load_dataset(data)
        if not Path(data).suffix and not Path(data).exists():
            raise unknown("data set or file", data, sources())
    return read_pairs(data, **choices)


def evaluate(
    data: str | os.PathLike[str] | Dataset,
    *,
    measures: Iterable[str] | None = None,
    settings: Settings | None = None,
    threshold: float | str | None = None,
    objective: str = "accuracy",
    jobs: int = 1,
    progress: Progress = quiet,
) -> Report:
    """How well the measures do on labelled pairs, at each one's own threshold, at a given one, or "tuned"."""
    policy = Policy.parse(threshold, objective)
    dataset = require_labels(data if isinstance(data, Dataset) else find_data(data))
    middle = 0.3 if policy.tuned else 1.0
    runner = Runner(progress, jobs)
    scored = runner.step(0, middle).run(dataset, settings, measures)
    policy.check([measure.id for measure in scored.scorer.measures])
    return report(scored, policy, runner.step(middle, 1))
