"""The kinds of difference in each pair of a data set."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from sentsim_core.differences.digest import Digest
from sentsim_core.differences.kinds import MATTERING
from sentsim_core.differences.result import Diff, Difference
from sentsim_core.exceptions import ModelUnavailableError, unknown
from sentsim_core.measures.meaning import MEANING
from sentsim_core.scoring.run import Run
from sentsim_core.scoring.runner import QUIET, Runner
from sentsim_core.scoring.scorer import Scorer
from sentsim_core.settings import Settings
from sentsim_core.stats.metrics import Bools

_LONGEST_SHOWN = 28


def _shortened(words: str) -> str:
    return words.lower() if len(words) <= _LONGEST_SHOWN else words[: _LONGEST_SHOWN - 1].lower() + "…"


@dataclass(frozen=True)
class Kinds:
    """What differs in each row of a data set."""

    digests: Sequence[Digest | None]

    def _mattering(self, row: int) -> Sequence[Difference]:
        digest = self.digests[row]
        return digest.mattering if digest else ()

    def of_row(self, row: int) -> list[str]:
        found = {one.kind for one in self._mattering(row)}
        return [kind for kind in MATTERING if kind in found]

    def has(self, kind: str) -> Bools:
        """For each row, whether a difference of this kind matters in it."""
        if kind not in MATTERING:
            raise unknown("kind of difference", kind, MATTERING)
        return np.array([kind in self.of_row(row) for row in range(len(self.digests))], dtype=bool)

    def commonest(self, kind: str, rows: Iterable[int], most: int = 3) -> str:
        """The commonest words of this kind in these rows, as in "on ↔ off (4); before ↔ after"."""
        firsts = (next(one for one in self._mattering(row) if one.kind == kind) for row in rows)
        counts = Counter(" ↔ ".join(sorted(map(_shortened, filter(None, (one.a, one.b))))) for one in firsts)
        return "; ".join(f"{both} ({count})" if count > 1 else both for both, count in counts.most_common(most))


def kinds_in(run: Run, runner: Runner = QUIET) -> Kinds:
    """Of a run's data set, under its settings."""
    scored = runner.run(run.dataset, run.scorer.settings, [MEANING])
    if scored.failures:
        raise ModelUnavailableError(scored.failures[MEANING.id])
    return Kinds(scored.columns[MEANING.id].digests)


@lru_cache(maxsize=256)
def diff_of(a: str, b: str, settings: Settings | None) -> Diff:
    """For the few pairs that are on the screen."""
    return Scorer(settings, measures=[MEANING]).compare(a, b).diff()
