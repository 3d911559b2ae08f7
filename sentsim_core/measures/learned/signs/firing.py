"""What a sign finds."""

from collections.abc import Sequence
from typing import NamedTuple

from sentsim_core.text.sentence import Token


class Firing(NamedTuple):
    """The words that set a sign off."""

    a: Sequence[Token] = ()
    b: Sequence[Token] = ()
    remark: str = ""

    def positions(self, side: int) -> tuple[int, ...]:
        return tuple(token.position for token in (self.a, self.b)[side])

    def describe(self) -> str:
        sides = [
            f"{name}: {' '.join(token.text for token in tokens)}"
            for name, tokens in (("A", self.a), ("B", self.b))
            if tokens
        ]
        return "; ".join(sides) + (f" ({self.remark})" if self.remark else "")
