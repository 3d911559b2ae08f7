"""The corpus that gives a Scorer its IDF weights."""

import hashlib
import math
import pickle
from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache
from typing import Any

from sentsim_core.corpus import frequencies
from sentsim_core.corpus.frequencies import Frequencies, TextPairs, fingerprint
from sentsim_core.corpus.reference import reference
from sentsim_core.storage.once import Once
from sentsim_core.text.cleaning import pair_problem

SMALLEST = 200
"""With fewer distinct sentences than this, IDF is noise, and the reference corpus is used."""


class Corpus:
    """A name, and statistics that are counted only when a measure first asks for them."""

    def __init__(
        self,
        name: str,
        title: str,
        count: Callable[[], Frequencies],
        largest_novelty: Callable[[], float],
        sentences: Callable[[], Iterator[str]] | None = None,
    ) -> None:
        self.sentences = sentences
        self.name = name
        self.title = title
        self.frequencies = Once(count)
        self.largest_novelty = Once(largest_novelty)

    @staticmethod
    def of(pairs: Callable[[], TextPairs], title: str) -> "Corpus":
        """The corpus of the pairs that `pairs()` yields, afresh on each call. Their order does not matter."""

        def distinct() -> Iterator[tuple[int, str]]:
            seen = set()
            for text in (text for pair in pairs() if not pair_problem(*pair) for text in pair):
                if (mark := int.from_bytes(fingerprint(text)[:7])) not in seen:
                    seen.add(mark)
                    yield mark, text

        size = marks = 0
        for mark, _ in distinct():
            size, marks = size + 1, marks + mark
        if size < SMALLEST:
            return REFERENCE
        digest = hashlib.sha256(str(marks).encode()).hexdigest()[:10]
        corpus: Corpus = Corpus(
            f"{size}-{digest}",
            title,
            lambda: frequencies.count(text for _, text in distinct()),
            lambda: frequencies.largest_novelty(corpus.frequencies(), pairs),
            lambda: (text for _, text in distinct()),
        )
        return corpus

    def counts_only(self) -> "Corpus":
        """A lighter copy, for batch scoring under the standard preset, which needs only the counts."""
        return Corpus(self.name, self.title, self.frequencies, lambda: math.nan)

    def __reduce__(self) -> str | tuple[Any, ...]:
        """Another process gets the counts, not the sentences. They go with every batch, so are packed only once."""
        return "REFERENCE" if self is REFERENCE else (_unpacked, (self._packed,))

    @cached_property
    def _packed(self) -> bytes:
        return pickle.dumps((self.name, self.title, self.frequencies(), self.largest_novelty()))


@lru_cache(maxsize=1)
def _unpacked(packed: bytes) -> Corpus:
    name, title, counts, novelty = pickle.loads(packed)
    return Corpus(name, title, lambda: counts, lambda: novelty)


REFERENCE = Corpus(
    "reference",
    "the reference corpus (WordNet's example sentences and the RTE texts)",
    lambda: reference().frequencies,
    lambda: reference().largest_novelty,
)
