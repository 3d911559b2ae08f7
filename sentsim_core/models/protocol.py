"""What a measure needs of a neural encoder."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

Embeddings = NDArray[np.float32]
Offsets = tuple[int, int]
"""Where a piece starts and ends in the text. A special token, or a piece of a prompt, has (0, 0)."""


class Encoding(NamedTuple):
    vector: Embeddings
    """The sentence's, of length 1."""
    pieces: Embeddings
    """The last layer's output, a row a piece."""
    stretches: Sequence[Offsets]
    is_mean_pooled: bool = True


class Encoder(Hashable, Protocol):
    @property
    def name(self) -> str:
        """It stands in signatures, so it changes whenever the vectors may."""

    def encode(self, texts: Sequence[str], *, remember: bool = True) -> list[Encoding]:
        """Recent sentences are remembered, so that measures share them. It may raise ModelUnavailableError."""

    def unread(self, text: str) -> int:
        """How many characters at the end lie past the model's length."""
