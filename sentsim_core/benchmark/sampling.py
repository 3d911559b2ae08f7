"""Labelling a sample drawn across score bands, and weighting it back to the whole."""

from collections.abc import Mapping
from itertools import zip_longest

import numpy as np

from sentsim_core.benchmark.advice import Labelled
from sentsim_core.scoring.run import Run
from sentsim_core.storage import notes

MEASURE = "tfidf_cosine"
"""The bands are always this measure's, so that the sample stays the same one whichever measure is judged by it."""
BANDS = 5
FEWEST_IN_BAND = 4


class Sample:
    """The pairs in the order to label them: a pair from each band in turn, at random within a band."""

    def __init__(self, scored: Run) -> None:
        self.scored = scored
        self.keys = [notes.key(a, b) for a, b in scored.dataset]
        scores = scored.scores[MEASURE]
        band = np.minimum(np.floor(scores * BANDS), BANDS - 1)
        # A pair's key is a hash of its text, so this order is random, and the same after every upload.
        members = (
            sorted(np.flatnonzero(band == n).tolist(), key=self.keys.__getitem__) for n in reversed(range(BANDS))
        )
        self.bands = [rows for rows in members if rows]
        self.order: list[int] = [row for turn in zip_longest(*self.bands) for row in turn if row is not None]

    def _label(self, row: int, marks: Mapping[str, notes.Mark]) -> bool | None:
        return marks.get(self.keys[row], notes.Mark()).label

    def next_row(self, marks: Mapping[str, notes.Mark], skipped: set[int]) -> int | None:
        return next((row for row in self.order if self._label(row, marks) is None and row not in skipped), None)

    def _done(self, marks: Mapping[str, notes.Mark]) -> list[list[int]]:
        """Each band's labelled rows. A pair that occurs twice is one label."""
        return [
            list({self.keys[row]: row for row in rows if self._label(row, marks) is not None}.values())
            for rows in self.bands
        ]

    def progress(self, marks: Mapping[str, notes.Mark]) -> tuple[int, int]:
        """How many pairs are labelled, and how many more the first estimate needs."""
        done = self._done(marks)
        wanted = [min(FEWEST_IN_BAND, len({self.keys[row] for row in rows})) for rows in self.bands]
        return sum(map(len, done)), sum(max(0, count - len(rows)) for count, rows in zip(wanted, done, strict=True))

    def labelled(self, marks: Mapping[str, notes.Mark]) -> Labelled:
        """Each label stands for its band's size ÷ the number labelled in that band."""
        done = self._done(marks)
        rows = [row for band in done for row in band]
        weights = [len(whole) / len(band) for whole, band in zip(self.bands, done, strict=True) for _ in band]
        gold = np.array([self._label(row, marks) for row in rows], dtype=bool)
        return Labelled(self.scored, np.array(rows, dtype=np.int64), gold, np.array(weights))
