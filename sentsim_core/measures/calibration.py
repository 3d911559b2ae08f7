"""Default thresholds: those that `scripts/calibrate.py` took from training splits, and those of a named encoder."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache

import numpy as np
from numpy.typing import NDArray

from sentsim_core.models.encoder import MINILM
from sentsim_core.models.protocol import Encoder
from sentsim_core.resources import language, rte
from sentsim_core.storage import files, paths

_FIGURES = json.loads(paths.data_file("calibration.json").read_bytes())
THRESHOLDS: Mapping[str, float] = _FIGURES["thresholds"]
LIST_THRESHOLDS: Mapping[str, float] = _FIGURES["list_thresholds"]
LIU_MIX: float = _FIGURES["liu2008_mix"]
TYPICAL: Mapping[str, Mapping[str, Sequence[float]]] = _FIGURES["typical"]
_PAIRS = 200


def _cosines(encoder: Encoder, pairs: Sequence[tuple[str, str]]) -> NDArray[np.float64]:
    """The cosine of each pair, and of each first sentence with the next pair's second."""
    a, b = (np.array([one.vector for one in encoder.encode(side, remember=False)]) for side in zip(*pairs, strict=True))
    return np.concatenate([(a * b).sum(axis=1), (a * np.roll(b, 1, axis=0)).sum(axis=1)]).astype(float)


@cache
def equivalent_thresholds(encoder: Encoder, ours: tuple[float, ...]) -> list[float]:
    """For each threshold of our own encoder, the one at which this encoder accepts as many of some RTE pairs.

    They are worked out once for each model, and kept.
    """
    key = hashlib.sha256(f"{encoder.name} {list(ours)}".encode()).hexdigest()[:32]
    path = paths.score_cache_folder() / f"{key}.thresholds"
    with suppress(OSError, ValueError):
        return list(json.loads(path.read_bytes()))
    by_length = sorted(rte.parse(language.read("rte/rte1_dev.xml")), key=lambda pair: len(pair[1]))
    pairs = [(text, hypothesis) for _, text, hypothesis, _ in by_length[:_PAIRS]]
    theirs, reference = (np.sort(_cosines(one, pairs)) for one in (encoder, MINILM))
    thresholds: list[float] = np.interp(ours, reference, theirs).clip(0, 1).round(3).tolist()
    with suppress(OSError):
        files.write(path, json.dumps(thresholds).encode())
    return thresholds
