"""A word's static vector: the encoder's vector for that word alone. It is not word2vec."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np

from sentsim_core.evidence import SAME_WORD
from sentsim_core.models.caching import Remembered
from sentsim_core.models.protocol import Embeddings, Encoder

ABOUT = "A word's vector is the sentence encoder's vector for that word alone. It is not word2vec."
_REMEMBERED_WORDS = 30_000


@lru_cache(maxsize=8)
def _memory(encoder: Encoder) -> Remembered[str, Embeddings]:
    def vectors(words: list[str]) -> Iterator[Embeddings]:
        return (encoding.vector for encoding in encoder.encode(words, remember=False))

    return Remembered(vectors, _REMEMBERED_WORDS)


def static_vectors(encoder: Encoder, words: Sequence[str]) -> Embeddings:
    """A row of length 1 for each word."""
    return np.array(_memory(encoder)(words))


class VectorSimilarity:
    """The cosine of two words' static vectors, whatever their parts of speech."""

    name = "vectors"
    matches_any_part_of_speech = True

    def __init__(self, encoder: Encoder, floor: float) -> None:
        self._encoder = encoder
        self._floor = floor

    def _cosines(self, word: str, others: Sequence[str]) -> list[float]:
        vectors = static_vectors(self._encoder, [word, *others]).astype(float)
        return list(np.clip((vectors[1:] * vectors[0]).sum(axis=1), 0, 1).tolist())

    def scores(self, word: str, pos: str, others: Sequence[str]) -> list[float]:
        return [cosine if cosine >= self._floor else 0.0 for cosine in self._cosines(word, others)]

    def reason(self, word: str, pos: str, other: str, other_pos: str) -> str:
        if word == other:
            return SAME_WORD
        (cosine,) = self._cosines(word, [other])
        if cosine < self._floor:
            return f"{cosine:.2f} is below the minimum word similarity"
        return "the cosine of the encoder's vectors for each word alone" if cosine else "their vectors point apart"


vector_similarity = lru_cache(maxsize=16)(VectorSimilarity)
