"""The thresholds and other figures that `scripts/calibrate.py` took from MSRP's training split."""

import json
from collections.abc import Mapping, Sequence

from sentsim_core.storage import paths

_FIGURES = json.loads(paths.data_file("calibration.json").read_bytes())
THRESHOLDS: Mapping[str, float] = _FIGURES["thresholds"]
LIU_MIX: float = _FIGURES["liu2008_mix"]
TYPICAL: Mapping[str, Mapping[str, Sequence[float]]] = _FIGURES["typical"]
