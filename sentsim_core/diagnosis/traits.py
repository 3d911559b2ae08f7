"""What is true of a pair whatever the measure. Traits are scored like measures, and so share their cache."""

from collections.abc import Mapping
from functools import partial

from sentsim_core.benchmark.coverage import is_covered
from sentsim_core.datasets.dataset import Dataset
from sentsim_core.differences.cues.catalogue import CUES
from sentsim_core.evaluation.metrics import Floats
from sentsim_core.measures.definition import column
from sentsim_core.pair import Pair
from sentsim_core.scoring.runner import QUIET, Runner


def _fires(cue: str, pair: Pair) -> float:
    return float(CUES[cue].find(pair) is not None)


def _coverage(pair: Pair) -> float:
    words = pair.a.content + pair.b.content
    return sum(map(is_covered, words)) / len(words)


_TRAITS = [
    *(column(f"trait:{name}", partial(_fires, name)) for name in CUES),
    column("trait:coverage", _coverage),
    column("trait:overlap", lambda pair: len(pair.shared) / len(pair.joint)),
]


def traits(dataset: Dataset, runner: Runner = QUIET) -> Mapping[str, Floats]:
    """For every row: 1 or 0 for each cue, its WordNet "coverage" and its word "overlap"."""
    scores = runner.run(dataset, None, _TRAITS).scores
    return {name.removeprefix("trait:"): values for name, values in scores.items()}
