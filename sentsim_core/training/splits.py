"""Folds in which a model cannot have met a pair, or half of one, before it is judged on it."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence

import numpy as np
from numpy.typing import NDArray

from sentsim_core.evaluation.metrics import Bools
from sentsim_core.evaluation.thresholds import FOLDS, SEED

_LARGEST_SHARE = 0.3
"""One group with more of the pairs than this would make the folds too uneven."""


def _plain(text: str) -> str:
    return "".join(filter(str.isalnum, text.lower()))


def _by_shared_sentences(pairs: Sequence[tuple[str, str]]) -> list[str]:
    from scipy.cluster.hierarchy import DisjointSet

    joined = DisjointSet(text for pair in pairs for text in pair)
    for a, b in pairs:
        joined.merge(a, b)
    return [joined[a] for a, _ in pairs]


def _groups(pairs: Sequence[tuple[str, str]]) -> Sequence[Hashable]:
    """Pairs that share any sentence; failing that, their rarer sentence; failing that, both."""
    uses = Counter(text for pair in pairs for text in pair)
    by_rarer_sentence = [min(pair, key=lambda text: (uses[text], text)) for pair in pairs]
    for groups in (_by_shared_sentences(pairs), by_rarer_sentence):
        if max(Counter(groups).values()) <= _LARGEST_SHARE * len(pairs):
            return groups
    return [frozenset(pair) for pair in pairs]


def folds(pairs: Sequence[tuple[str, str]], gold: Bools) -> NDArray[np.int64]:
    """Each pair's fold. The largest groups are placed first, each where its labels are scarcest."""
    members = defaultdict(list)
    for row, group in enumerate(_groups([(_plain(a), _plain(b)) for a, b in pairs])):
        members[group].append(row)
    groups = list(members.values())
    shuffled = [groups[at] for at in np.random.default_rng(SEED).permutation(len(groups))]
    fold = np.zeros(len(pairs), dtype=np.int64)
    placed = np.zeros((FOLDS, 2))
    for rows in sorted(shuffled, key=len, reverse=True):
        labels = np.bincount(gold[rows], minlength=2)
        scarcest = int(np.argmin(placed @ labels))
        fold[rows] = scarcest
        placed[scarcest] += labels
    return fold
