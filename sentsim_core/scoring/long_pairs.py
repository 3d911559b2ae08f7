"""Pairs that a model cannot read to the end. No score on them may pass without a word."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress

from sentsim_core.datasets.references import alternatives
from sentsim_core.exceptions import ModelUnavailableError
from sentsim_core.scoring.scorer import Scorer

SURELY_WHOLE = 128
"""Two sentences of fewer bytes than this together fit any model."""


def warnings(scorer: Scorer, pairs: Iterable[tuple[str, str]]) -> list[str]:
    limited = [measure for measure in scorer.measures if measure.cut]
    counts: Counter[str] = Counter()
    with suppress(ModelUnavailableError):  # Then there are no scores either, and that is reported.
        for a, b in (one for pair in pairs for one in alternatives(*pair)) if limited else ():
            if len((a + b).encode(errors="replace")) >= SURELY_WHOLE:
                pair = scorer.pair(a, b)
                counts.update(measure.title for measure in limited if measure.cut and measure.cut(pair))
    return [
        f"{title} did not read {count:,} of the pairs to the end: they are past its length."
        for title, count in counts.items()
    ]
