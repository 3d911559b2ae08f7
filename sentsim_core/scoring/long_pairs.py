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
    if not counts:
        return []
    titles, most = ", ".join(counts), max(counts.values())
    bound = "up to " if min(counts.values()) < most else ""
    return [f"{titles} did not read {bound}{most:,} of the pairs to the end: they are too long for the model."]
