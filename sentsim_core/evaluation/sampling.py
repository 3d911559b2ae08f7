"""Labelling a sample drawn across score bands, and weighting it back to the whole."""

from collections.abc import Collection
from itertools import zip_longest

import numpy as np

from sentsim_core.datasets.dataset import Dataset
from sentsim_core.scoring.run import Run
from sentsim_core.stats.metrics import Floats

MEASURE = "tfidf_cosine"
"""The measure whose scores make the bands. It is fixed, so that every measure is judged on the same sample."""
BANDS = 5
FEWEST_IN_BAND = 4
FEWEST_TO_CHOOSE = 100
"""With fewer labels, the best of thirty measures is mostly the luckiest."""


class Sample:
    """The pairs in the order to label them: a pair from each band in turn, at random within a band."""

    def __init__(self, scored: Run, bands: int = BANDS) -> None:
        self.keys = scored.dataset.row_fingerprints
        shares = scored.measures[MEASURE].scale.share(scored.scores[MEASURE])
        band = np.minimum(np.floor(shares * bands), bands - 1)
        for column in scored.dataset.own_columns.values():
            band[np.isnan(column)] = np.nan
        # A pair's key is a hash of its text, so this order is random, and the same after every upload.
        members = (
            sorted(np.flatnonzero(band == n).tolist(), key=self.keys.__getitem__) for n in reversed(range(bands))
        )
        self.bands = [rows for rows in members if rows]
        self.order: list[int] = [row for turn in zip_longest(*self.bands) for row in turn if row is not None]

    def next_row(self, dataset: Dataset, skipped: Collection[int]) -> int | None:
        """The next row to label: the first whose pair was neither labelled nor skipped, in any of its copies."""
        passed = {self.keys[row] for row in (*skipped, *np.flatnonzero(~np.isnan(dataset.labels)))}
        return next((row for row in self.order if self.keys[row] not in passed), None)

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
        """Each row's weight: its band's distinct pairs ÷ the number labelled in that band."""
        weights = np.ones(len(dataset))
        for whole, done in zip(self.bands, self._done(dataset), strict=True):
            weights[whole] = len({self.keys[row] for row in whole}) / max(1, len(done))
        return weights
