"""What is true of a pair whatever the measure. Traits are scored like measures, and so share their cache."""

from collections.abc import Callable, Mapping

from sentsim_core.cues.catalogue import CUES
from sentsim_core.datasets.dataset import Dataset
from sentsim_core.evaluation.metrics import Floats
from sentsim_core.evidence import Result
from sentsim_core.measures.record import Measure
from sentsim_core.pair import Pair
from sentsim_core.progress import Progress, quiet
from sentsim_core.studies.coverage import is_covered
from sentsim_core.studies.run import run


def _trait(name: str, value: Callable[[Pair], object]) -> Measure:
    def function(pair: Pair) -> Result:
        found = value(pair)
        return Result(found if isinstance(found, float) else float(found is not None))

    texts = dict.fromkeys(("title", "family", "summary", "formula", "citation", "when_zero"), "")
    return Measure(id=f"trait:{name}", function=function, symmetric=False, **texts)  # type: ignore[arg-type]


def _coverage(pair: Pair) -> float:
    words = pair.a.content + pair.b.content
    return sum(map(is_covered, words)) / len(words)


_TRAITS = [
    *(_trait(name, cue.find) for name, cue in CUES.items()),
    _trait("coverage", _coverage),
    _trait("overlap", lambda pair: len(pair.shared) / len(pair.joint)),
]


def traits(dataset: Dataset, progress: Progress = quiet, jobs: int = 1) -> Mapping[str, Floats]:
    """For every row: 1 or 0 for each cue, its WordNet "coverage" and its word "overlap"."""
    scores = run(dataset, None, _TRAITS, progress, jobs).scores
    return {name.removeprefix("trait:"): column for name, column in scores.items()}
