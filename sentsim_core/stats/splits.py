"""The one splitter. Copies of a pair, in either order, share a fold, and count once in intervals and tests."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from sentsim_core.stats.metrics import Bools, Floats
from sentsim_core.stats.significance import Estimate, wilson

FOLDS = 5


def fingerprint(a: str, b: str) -> str:
    """A short hash that is the same whatever the pair's case, its punctuation and the order of its sides."""
    sides = sorted("".join(filter(str.isalnum, text.lower())) for text in (a, b))
    return hashlib.sha256(" ".join(sides).encode()).hexdigest()[:12]


@dataclass(frozen=True, eq=False)
class Labels:
    """The gold labels of some rows, and which of those rows are copies of one pair."""

    gold: Bools
    pairs: NDArray[np.int64]
    """Each row's fingerprint, as a number."""
    stands_for: Floats
    """How many pairs each one represents. It is 1, unless a sample was labelled."""

    @staticmethod
    def of(fingerprints: Sequence[str], gold: Bools, stands_for: Floats | None = None) -> "Labels":
        pairs = np.array([int(one, 16) for one in fingerprints], dtype=np.int64)
        return Labels(gold, pairs, np.ones(len(gold)) if stands_for is None else stands_for)

    def only(self, rows: Bools) -> "Labels":
        return Labels(self.gold[rows], self.pairs[rows], self.stands_for[rows])

    @cached_property
    def once(self) -> Floats:
        """A weight for each row, such that the copies of a pair add up to 1."""
        _, pair_of_row, copies = np.unique(self.pairs, return_inverse=True, return_counts=True)
        return np.asarray(1 / copies[pair_of_row])

    @cached_property
    def weights(self) -> Floats:
        return self.once * self.stands_for

    @property
    def distinct(self) -> int:
        return round(float(self.once.sum()))

    def count(self, rows: Bools) -> int:
        """How many distinct pairs these rows are."""
        return round(float(self.once[rows].sum()))

    @property
    def note_on_repeats(self) -> str:
        """Empty if no pair is repeated."""
        if self.distinct == len(self.gold):
            return ""
        return (
            f"The {len(self.gold):,} rows hold {self.distinct:,} distinct pairs. "
            "Copies of a pair are held out together, and count once in intervals and tests."
        )

    @property
    def fold(self) -> NDArray[np.int64]:
        """Each row's fold. It follows from the pair's text alone, so adding other pairs never moves it."""
        return self.pairs % FOLDS

    def share(self, hits: Bools, among: Bools) -> Estimate | None:
        """The weighted share of hits among some rows, with Wilson's interval at Kish's effective sample size."""
        total = float(self.weights[among].sum())
        if not total:
            return None
        share = float(self.weights[among & hits].sum()) / total
        size = total**2 / float((self.weights * self.stands_for)[among].sum())
        return Estimate(share, *(wilson(share * size, size) or (0, 1)))

    def cross_validated(self, choose: Callable[[Bools], float]) -> Floats:
        """For each row, the value that `choose` gives when it is shown only the rows of the other folds."""
        return np.array([choose(self.fold != number) for number in range(FOLDS)])[self.fold]
