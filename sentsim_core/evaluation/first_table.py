"""The table that Benchmarks opens on, scored ahead of the first visitor."""

from contextlib import suppress

from sentsim_core.datasets.catalogue import load_dataset
from sentsim_core.exceptions import SentSimError
from sentsim_core.progress import Progress
from sentsim_core.scoring.runner import Runner

DATA_SET = "rte3"


def score(progress: Progress) -> None:
    """Scores the first data set into the cache. If that fails, the page scores it and says why."""
    with suppress(SentSimError):
        Runner(progress).run(load_dataset(DATA_SET))
