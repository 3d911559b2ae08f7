"""A difference, as a rule or the marking model finds it."""

from collections.abc import Iterable
from typing import NamedTuple

from sentsim_core.differences.exact.items import Item, tokens_of
from sentsim_core.text.sentence import Token


class Finding(NamedTuple):
    kind: str
    a: tuple[Token, ...]
    b: tuple[Token, ...]
    is_in_place: bool = False
    """Whether it is two values or identifiers between the same neighbours."""
    is_measured: bool = False
    """Whether it is two amounts with units, two dates or times, or two paths, that exclude each other."""

    @property
    def sides(self) -> tuple[tuple[Token, ...], tuple[Token, ...]]:
        return self.a, self.b

    @property
    def tokens_by_side(self) -> set[tuple[int, Token]]:
        """Each token with its side, since the two sentences may have equal tokens."""
        return {(side, token) for side, tokens in enumerate(self.sides) for token in tokens}


def finding(kind: str, a: Iterable[Item], b: Iterable[Item], *, is_in_place: bool = False) -> Finding:
    return Finding(kind, tokens_of(a), tokens_of(b), is_in_place)


def on_one_side(kind: str, side: int, items: Iterable[Item]) -> Finding:
    return finding(kind, (), items) if side else finding(kind, items, ())
