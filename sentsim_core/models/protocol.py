"""What a measure needs of a neural encoder, and of an entailment model."""

import math
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from sentsim_core.progress import Progress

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


class Probabilities(NamedTuple):
    """What a model holds of a hypothesis, given a premise. They add up to 1."""

    entailment: float
    neutral: float
    contradiction: float

    @staticmethod
    def of(logits: Mapping[str, float]) -> "Probabilities":
        """The probabilities of logits by label. Any label but entailment and contradiction counts as neutral."""
        odds = {label: math.exp(logit - max(logits.values())) for label, logit in logits.items()}
        entailment, contradiction = (
            odds.get(label, 0) / sum(odds.values()) for label in ("entailment", "contradiction")
        )
        return Probabilities(entailment, max(0.0, 1 - entailment - contradiction), contradiction)


class EntailmentModel(Protocol):
    @property
    def name(self) -> str:
        """It stands in signatures."""

    @property
    def predict(self) -> Callable[[Sequence[tuple[str, str]]], list[Probabilities]]:
        """Judges premises and hypotheses, and remembers recent ones. It may raise ModelUnavailableError."""

    @property
    def load(self) -> Callable[[Progress], None]:
        """Gets the model now, in view of the user."""

    def is_present(self) -> bool:
        """Whether it can be used with no download of ours."""

    def is_cut(self, premise: str, hypothesis: str) -> bool:
        """Whether the two together are past the model's length."""
