"""The working parts of the public API."""

from collections.abc import Iterable

from sentsim_core.datasets.catalogue import load_dataset
from sentsim_core.datasets.dataset import Dataset
from sentsim_core.progress import Progress, part, quiet
from sentsim_core.scoring.comparison import Comparison
from sentsim_core.scoring.scorer import Scorer
from sentsim_core.settings import Settings
from sentsim_core.studies.benchmark import Report, report
from sentsim_core.studies.judging import Policy
from sentsim_core.studies.run import require_labels, run

__all__ = ["Scorer", "compare", "evaluate", "load_dataset"]


def compare(a: str, b: str, *, measures: Iterable[str] | None = None, settings: Settings | None = None) -> Comparison:
    """Score two sentences. `.scores` has the numbers, and `.results[id].evidence` how each came about."""
    return Scorer(settings, measures=measures).compare(a, b)


def evaluate(
    data: str | Dataset,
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
    dataset = require_labels(load_dataset(data) if isinstance(data, str) else data)
    middle = 0.3 if policy.tuned else 1.0
    scored = run(dataset, settings, measures, part(progress, 0, middle), jobs)
    return report(scored, policy, part(progress, middle, 1))
