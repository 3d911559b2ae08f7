"""Error rates by what kind of pair it is."""

from typing import Any

import numpy as np
import pandas as pd

from sentsim_core.diagnosis.analysis import Analysis

RATES = {"False-positive rate": ("fp", "tn"), "False-negative rate": ("fn", "tp")}


def slices(analysis: Analysis) -> dict[str, pd.DataFrame]:
    """For each property, both error rates in up to four bands of about equal size."""
    examples = map(analysis.example, range(len(analysis.scores)))
    lengths = np.array([(len(one.a.split()), len(one.b.split())) for one in examples])
    properties = {
        "Length (words in A plus words in B)": lengths.sum(axis=1),
        "Length difference (words)": np.abs(lengths[:, 0] - lengths[:, 1]),
        "Word overlap (Jaccard, %)": np.round(analysis.traits["overlap"] * 100),
        "WordNet coverage (%)": np.round(analysis.traits["coverage"] * 100),
    }
    found: dict[str, list[dict[str, Any]]] = {}
    for title, values in properties.items():
        bands = np.searchsorted(np.quantile(values, [0.25, 0.5, 0.75], method="lower"), values)
        for inside in (bands == band for band in np.unique(bands)):
            label = "–".join(dict.fromkeys(f"{end:g}" for end in (values[inside].min(), values[inside].max())))
            for name, cells in RATES.items():
                wrong, right = (int((analysis.cells[kind] & inside).sum()) for kind in cells)
                rate = wrong / (wrong + right) if wrong + right else None
                found.setdefault(title, []).append(
                    {"band": label, "who": name, "value": rate, "wrong": wrong, "of": wrong + right}
                )
    return {title: pd.DataFrame(points) for title, points in found.items()}
