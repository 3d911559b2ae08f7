"""What a feature sees in a pair."""

from collections.abc import Sequence
from typing import NamedTuple

from sentsim_core.text.sentence import Token


class Observation(NamedTuple):
    """A value, and the words behind it in A and in B."""

    value: float
    a: Sequence[Token] = ()
    b: Sequence[Token] = ()

    def swapped(self) -> "Observation":
        """What was seen in the swapped pair, with its words back on their own sides."""
        return Observation(self.value, self.b, self.a)


def on(side: int, value: float, tokens: Sequence[Token] = ()) -> Observation:
    return Observation(value, (), tokens) if side else Observation(value, tokens)
