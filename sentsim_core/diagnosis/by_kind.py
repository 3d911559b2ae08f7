"""The kinds of difference in each pair of a data set. Like traits, they are scored as measures, and share the cache."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import product

from sentsim_core.datasets.dataset import Dataset
from sentsim_core.differences.kinds import MATTERING
from sentsim_core.differences.verdict import Diff, diff
from sentsim_core.errors import ModelUnavailableError, unknown
from sentsim_core.evaluation.metrics import Bools, Floats
from sentsim_core.measures.definition import column
from sentsim_core.measures.embeddings import with_the_encoder
from sentsim_core.pair import Pair
from sentsim_core.scoring.runner import QUIET, Runner
from sentsim_core.scoring.scorer import Scorer
from sentsim_core.text.cleaning import clean

_PER_CHARACTER = 2**-20
"""A column holds numbers from 0 to 1, so a place in a text is kept as this multiple of it."""
_LONGEST_SHOWN = 28


def _edge(kind: str, side: int, edge: str, pair: Pair) -> float:
    """Where the words of the pair's first difference of this kind start or end in the text. 0 if there are none."""
    positions = next((one.positions(side) for one in diff(pair).mattering if one.kind == kind), ())
    if not positions:
        return 0.0
    first, last = (pair.sides[side].tokens[at] for at in (positions[0], positions[-1]))
    return _PER_CHARACTER * (first.start if edge == "start" else last.start + len(last.text))


_COLUMNS = [
    with_the_encoder(column(f"differs:{kind}:{side}:{edge}", partial(_edge, kind, side, edge)))
    for kind, side, edge in product(MATTERING, (0, 1), ("start", "end"))
]


@dataclass(frozen=True)
class Kinds:
    dataset: Dataset
    _columns: Mapping[str, Floats]

    def has(self, kind: str) -> Bools:
        """For each row."""
        if kind not in MATTERING:
            raise unknown("kind of difference", kind, MATTERING)
        return (self._columns[f"differs:{kind}:0:end"] > 0) | (self._columns[f"differs:{kind}:1:end"] > 0)

    def of_row(self, row: int) -> list[str]:
        ends = {kind: [self._columns[f"differs:{kind}:{side}:end"][row] for side in (0, 1)] for kind in MATTERING}
        return [kind for kind, (in_a, in_b) in ends.items() if in_a > 0 or in_b > 0]

    def _words(self, kind: str, row: int, side: int) -> str:
        start, end = (
            round(self._columns[f"differs:{kind}:{side}:{edge}"][row] / _PER_CHARACTER) for edge in ("start", "end")
        )
        example = self.dataset.examples[row]
        words = clean((example.a, example.b)[side]).shown[start:end].lower()
        return words if len(words) <= _LONGEST_SHOWN else words[: _LONGEST_SHOWN - 1] + "…"

    def commonest(self, kind: str, rows: Iterable[int], most: int = 3) -> str:
        """As in "on ↔ off (4); before ↔ after"."""
        words = (sorted(filter(None, (self._words(kind, row, 0), self._words(kind, row, 1)))) for row in rows)
        counts = Counter(" ↔ ".join(both) for both in words if both)
        return "; ".join(f"{both} ({count})" if count > 1 else both for both, count in counts.most_common(most))


def kinds_in(dataset: Dataset, runner: Runner = QUIET) -> Kinds:
    scored = runner.run(dataset, None, _COLUMNS)
    if scored.failures:
        raise ModelUnavailableError(next(iter(scored.failures.values())))
    return Kinds(dataset, scored.scores)


@lru_cache(maxsize=256)
def diff_of(a: str, b: str) -> Diff:
    """For the few pairs that are on the screen."""
    return Scorer(measures=["meaning"]).compare(a, b).diff()
