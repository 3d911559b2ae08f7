"""Labelling a sample drawn across score bands, and weighting it back to the whole."""

from collections.abc import Collection
from itertools import zip_longest

import numpy as np

from sentsim_core.benchmark.advice import Labelled
from sentsim_core.datasets.dataset import Dataset
from sentsim_core.evaluation.metrics import Floats
from sentsim_core.scoring.run import Run
from sentsim_core.storage import notes

MEASURE = "tfidf_cosine"
"""The bands are always this measure's, so that the sample stays the same one whichever measure is judged by it."""
BANDS = 5
FEWEST_IN_BAND = 4
FEWEST_TO_CHOOSE = 100
"""With fewer labels, the best of thirty measures is mostly the luckiest."""


class Sample:
    """The pairs in the order to label them: a pair from each band in turn, at random within a band."""

    def __init__(self, scored: Run) -> None:
        self.keys = [notes.key(a, b) for a, b in scored.dataset]
        shares = scored.measures[MEASURE].scale.share(scored.scores[MEASURE])
        band = np.minimum(np.floor(shares * BANDS), BANDS - 1)
        for column in scored.dataset.own_columns.values():
            band[np.isnan(column)] = np.nan
        # A pair's key is a hash of its text, so this order is random, and the same after every upload.
        members = (
            sorted(np.flatnonzero(band == n).tolist(), key=self.keys.__getitem__) for n in reversed(range(BANDS))
        )
        self.bands = [rows for rows in members if rows]
        self.order: list[int] = [row for turn in zip_longest(*self.bands) for row in turn if row is not None]

    def next_row(self, dataset: Dataset, skipped: Collection[int]) -> int | None:
        examples = dataset.examples
        return next((row for row in self.order if examples[row].label is None and row not in skipped), None)

    def _done(self, dataset: Dataset) -> list[list[int]]:
        """Each band's labelled rows. A pair that occurs twice is one label."""
        examples = dataset.examples
        return [
            list({self.keys[row]: row for row in rows if examples[row].label is not None}.values())
            for rows in self.bands
        ]

    def progress(self, dataset: Dataset) -> tuple[int, int]:
        """How many pairs are labelled, and how many more the first estimate needs."""
        done = self._done(dataset)
        wanted = [min(FEWEST_IN_BAND, len({self.keys[row] for row in rows})) for rows in self.bands]
        return sum(map(len, done)), sum(max(0, count - len(rows)) for count, rows in zip(wanted, done, strict=True))

    def weights(self, dataset: Dataset) -> Floats:
        """For each row. A label stands for its band's size ÷ the number labelled in that band."""
        weights = np.ones(len(dataset))
        for whole, done in zip(self.bands, self._done(dataset), strict=True):
            weights[whole] = len(whole) / max(1, len(done))
        return weights

    def labelled(self, scored: Run) -> Labelled:
        """A band's labels go to the two halves in turn, so that the next label moves none of them."""
        done = self._done(scored.dataset)
        rows = np.array([row for band in done for row in band], dtype=np.int64)
        split = np.array([place % 2 == 0 for band in done for place in range(len(band))], dtype=bool)
        return Labelled(scored, rows, scored.dataset.labels[rows] == 1, self.weights(scored.dataset)[rows], split)
