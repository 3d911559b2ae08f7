"""The pairs that a search found, judged by a measure."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from sentsim_core.differences.digest import Digest
from sentsim_core.exceptions import InputError
from sentsim_core.measures import embeddings
from sentsim_core.measures.calibration import LIST_THRESHOLDS
from sentsim_core.measures.definition import Measure
from sentsim_core.scoring.first_start import is_ready, prepare
from sentsim_core.scoring.runner import Runner
from sentsim_core.scoring.scorer import Scorer
from sentsim_core.settings import Settings
from sentsim_core.stats.metrics import Bools, Floats
from sentsim_core.storage import notes

COSINE = "cosine"
"""The column that candidates bring, so that a guard that was trained on some can judge others."""
USUAL_MEASURE = "meaning"
_MOST_DIFFERENCES = 4


@dataclass(frozen=True, eq=False)
class Candidates:
    measure: Measure
    pairs: Sequence[tuple[str, str]]
    cosines: Floats
    scores: Floats
    differences: Sequence[str]
    signature: str

    @cached_property
    def _keys(self) -> list[str]:
        return [notes.key(a, b) for a, b in self.pairs]

    def labels(self, marks: Mapping[str, notes.Mark]) -> dict[int, bool]:
        """The user's, by candidate."""
        given = {pair: mark.label for pair, mark in marks.items() if mark.label is not None}
        return {at: given[key] for at, key in enumerate(self._keys) if key in given} if given else {}

    def similar(self, threshold: float) -> Bools:
        return np.asarray(self.measure.scale.is_similar(self.scores, threshold))

    def as_pairs(self, labels: Mapping[int, bool | None]) -> Iterator[list[Any]]:
        """These candidates as the rows of an ordinary file of pairs."""
        yield ["a", "b", "label", COSINE]
        for at, label in labels.items():
            yield [*self.pairs[at], None if label is None else int(label), round(float(self.cosines[at]), 6)]


def default_threshold(measure: Measure) -> float:
    """A text's nearest of many is closer than the other half of a pair, so lists have thresholds of their own.

    A plug-in or a trained model keeps the one that its maker gave it.
    """
    if measure.list_threshold is not None:
        return measure.list_threshold
    is_ours = not (measure.flags or measure.file)
    return LIST_THRESHOLDS.get(measure.id, measure.threshold) if is_ours else measure.threshold


def is_the_cosine(measure: Measure) -> bool:
    return measure == embeddings.EMBEDDING


def check(measure: Measure) -> None:
    if measure.own_score not in ("", COSINE):
        raise InputError(
            f"{measure.title} needs your own score “{measure.own_score}”, which a list does not have. "
            f"Choose another measure, or train a guard on the “{COSINE}” of a list's candidates."
        )


def _what_differs(found: Digest | None) -> str:
    if found is None:
        return ""
    listed = found.mattering or [one for one in found.differences if one.a and one.b]
    return "unrelated" if found.unrelated else "; ".join(map(str, listed[:_MOST_DIFFERENCES]))


def judge(
    pairs: Sequence[tuple[str, str]],
    cosines: Floats,
    measure: Measure,
    settings: Settings | None,
    runner: Runner,
    *,
    explain: bool = True,
) -> Candidates:
    """Pairs that share texts should be near each other, since only recent texts are remembered."""
    scorer = Scorer(settings, measures=[measure])
    cosines = np.clip(cosines, 0, 1)
    if is_the_cosine(measure) and not explain:
        return Candidates(measure, pairs, cosines, cosines, [""] * len(pairs), scorer.signature)
    if pairs and not is_ready():
        prepare(runner.progress)
    with_differences = Scorer(settings, measures=[measure, USUAL_MEASURE])
    scores: list[float] = []
    differences: list[str] = []
    for batch in with_differences.stream(pairs, runner.jobs, ({COSINE: one} for one in cosines)):
        if batch.failures:
            raise InputError(next(iter(batch.failures.values())))
        scores += batch.scores[:, 0].tolist()
        differences += map(_what_differs, batch.digests)
        runner.progress(len(scores) / len(pairs), f"Judged {len(scores):,} of {len(pairs):,} close pairs")
    return Candidates(measure, pairs, cosines, np.array(scores), differences, scorer.signature)
