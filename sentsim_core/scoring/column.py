"""One measure's results on some pairs, and the bytes that they are stored as."""

import json
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from sentsim_core.differences.digest import Digest
from sentsim_core.stats.metrics import Floats


class Column(NamedTuple):
    scores: Floats
    """NaN for a pair that cannot be scored."""
    digests: Sequence[Digest | None] = ()
    """Of the measure `meaning` alone: what differs in each pair."""

    @property
    def size(self) -> int:
        """Roughly, its bytes in memory."""
        return self.scores.nbytes + 1000 * (1 + len(self.digests))

    def to_bytes(self) -> bytes:
        digests = json.dumps([digest and digest.to_json() for digest in self.digests])
        return digests.encode() + b"\n" + self.scores.astype("<f8").tobytes()

    @staticmethod
    def from_bytes(stored: bytes) -> "Column":
        digests, _, scores = stored.partition(b"\n")
        return Column(np.frombuffer(scores, "<f8"), [one and Digest.from_json(one) for one in json.loads(digests)])


class Scores(dict[str, Floats]):
    """Each measure's scores, in the order of the pairs. NaN marks a pair that could not be scored."""

    def __init__(self, columns: Mapping[str, Column], failures: Mapping[str, str]) -> None:
        super().__init__({name: column.scores for name, column in columns.items()})
        self.columns = dict(columns)
        self.failures = dict(failures)
