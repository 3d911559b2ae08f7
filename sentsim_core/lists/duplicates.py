"""The pairs of one list that may be duplicates. Which are judged depends on no other text, nor on the list's size."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from sentsim_core.lists import candidates, neighbours
from sentsim_core.lists.candidates import Candidates, Items, NearPair
from sentsim_core.measures.definition import Measure
from sentsim_core.measures.request import wording
from sentsim_core.models.protocol import Embeddings
from sentsim_core.progress import Progress, quiet
from sentsim_core.scoring.runner import Runner
from sentsim_core.settings import Settings
from sentsim_core.stats.metrics import Bools

_NEIGHBOURS = 4
_FAR, _CLOSE, _ALIKE, _AS_NEAR = 0.3, 0.6, 0.9, 0.01
"""Cosines."""


def is_loose(measure: Measure, threshold: float) -> bool:
    """Whether a slow measure must judge far pairs too."""
    return measure.is_slow and threshold < candidates.default_threshold(measure)


def _near_pairs(vectors: Embeddings, floor: float, progress: Progress) -> Iterator[tuple[int, int, bool]]:
    """Each text with its nearest earlier ones, and whether the two are to be judged.

    In a large group none of those may be the representative. So it also gets the first text that its nearest leads
    back to, among those that are all alike, and among those that are near.
    """
    nearest = neighbours.nearest_earlier(vectors, _NEIGHBOURS, progress)
    firsts = {bar: list(range(len(vectors))) for bar in (_ALIKE, floor)}
    for text in np.flatnonzero(nearest.cosines[:, 0] > _FAR).tolist():
        earlier, cosines = nearest.entries[text].tolist(), nearest.cosines[text].tolist()
        is_judged = {
            other: cosine > max(floor, cosines[0] - _AS_NEAR)
            for other, cosine in zip(earlier, cosines, strict=True)
            if cosine > _FAR
        }
        for bar, first in firsts.items():
            if vectors[text] @ vectors[first[earlier[0]]] > bar:
                first[text] = first[earlier[0]]
                is_judged[first[text]] = bar == _ALIKE or floor == _FAR or is_judged.get(first[text], False)
        yield from ((text, other, judged) for other, judged in is_judged.items())


def search(
    items: Items, measure: Measure, settings: Settings | None, runner: Runner, *, loose: bool = False
) -> Candidates:
    """The close pairs, judged. In each, the second text is the earlier.

    Texts with the same numbers are also searched among themselves, since the encoder hardly tells one number from
    another. Those with the same wording are paired whatever their cosine.
    """
    candidates.check(measure)
    texts = list(items)
    vectors = neighbours.encode([item.said for item in items.values()], runner.step(0, 0.3))
    among, first_worded = defaultdict(list), dict[tuple[str, str], int]()
    is_judged: dict[tuple[int, int], bool] = {}
    for at, (text, values) in enumerate(candidates.values_in(items, runner.step(0.3, 0.3).progress).items()):
        for its_values in dict.fromkeys((values, frozenset())):
            among[items[text].scope, its_values].append(at)
        if (first := first_worded.setdefault((items[text].scope, wording(items[text].said)), at)) != at:
            is_judged[at, first] = True
    for (_, values), places in ((key, places) for key, places in among.items() if places[1:]):
        progress = quiet if values else runner.step(0.3, 0.35).progress
        for later, other, is_close in _near_pairs(vectors[places], _FAR if loose else _CLOSE, progress):
            is_judged[places[later], places[other]] = is_close or is_judged.get((places[later], places[other]), False)
    listed = [
        NearPair(texts[a], texts[b], float(vectors[a] @ vectors[b]), is_judged[a, b]) for a, b in sorted(is_judged)
    ]

    def needs_explaining(judged: Candidates) -> Bools:
        """Which pairs get their differences named. In a long list, only those that may be joined."""
        is_short = sum(is_judged.values()) <= candidates.MOST_EXPLAINED
        return judged.similar(0 if loose else candidates.default_threshold(measure)) | (is_short or not measure.is_slow)

    return candidates.judge(listed, items, measure, settings, runner.step(0.35, 1), needs_explaining)
