"""Which word stands for which, by the encoder's vectors and by position."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from sentsim_core.models.protocol import Encoding
from sentsim_core.pair import Pair, once_per_pair
from sentsim_core.text.sentence import Sentence, Token

Floats = NDArray[np.float64]
SAME_WORD = 0.1
NEIGHBOURS = 0.15
DISTANCE = 0.2
LEAST_AFFINITY = 0.3
"""These four were tuned on MTRef's dev split."""


def token_vectors(sentence: Sentence, encoding: Encoding) -> Floats:
    """A row of length 1 for each token, or of 0 for one that the encoder did not read."""
    pieces = [number for number, (start, end) in enumerate(encoding.stretches) if end > start]
    positions = [sentence.token_at(encoding.stretches[number][1] - 1).position for number in pieces]
    has_piece = np.equal.outer(range(len(sentence.tokens)), positions)
    vectors = has_piece.astype(float) @ encoding.pieces[pieces]
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9))


def _positions(tokens: Sequence[Token]) -> list[int]:
    return [token.position for token in tokens]


class WordAlignment:
    """Its tables have a row for each token of A, and a column for each of B."""

    def __init__(self, a: Sentence, b: Sentence, encodings: Sequence[Encoding]) -> None:
        self.vectors = (token_vectors(a, encodings[0]), token_vectors(b, encodings[1]))
        self.sentence_cosine = float(encodings[0].vector.astype(float) @ encodings[1].vector.astype(float))
        self.cosines: Floats = self.vectors[0] @ self.vectors[1].T

        around = np.pad(self.cosines, 1)
        neighbours = around[:-2, :-2] + around[2:, 2:]
        is_same = np.equal.outer([token.word for token in a.tokens], [token.word for token in b.tokens])
        distance = np.abs(np.subtract.outer(np.linspace(0, 1, len(a.tokens)), np.linspace(0, 1, len(b.tokens))))
        self.affinities: Floats = self.cosines + SAME_WORD * is_same + NEIGHBOURS * neighbours - DISTANCE * distance

    def affinity(self, a: Sequence[Token], b: Sequence[Token]) -> float:
        return float(max(self.affinities[first.position, second.position] for first in a for second in b))

    def cosine(self, a: Sequence[Token], b: Sequence[Token]) -> float:
        """The cosine of two phrases, each in its sentence."""
        first, second = self.vectors[0][_positions(a)].sum(axis=0), self.vectors[1][_positions(b)].sum(axis=0)
        return float(first @ second / max(1e-9, np.linalg.norm(first) * np.linalg.norm(second)))

    @cached_property
    def best_cosines(self) -> tuple[Floats, Floats]:
        """Each token's highest cosine with the other side, for A and for B."""
        return self.cosines.max(axis=1), self.cosines.max(axis=0)

    @cached_property
    def links(self) -> list[tuple[int, int]]:
        """The positions of the tokens that are each other's best."""
        best_in_b, best_in_a = self.affinities.argmax(axis=1), self.affinities.argmax(axis=0)
        return [
            (in_a, int(in_b))
            for in_a, in_b in enumerate(best_in_b)
            if best_in_a[in_b] == in_a and self.affinities[in_a, in_b] > LEAST_AFFINITY
        ]


@once_per_pair
def align(pair: Pair) -> WordAlignment:
    return WordAlignment(pair.a, pair.b, pair.encoder.encode(pair.texts))
