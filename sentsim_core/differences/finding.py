"""A difference as a rule finds it, before it is weighed against the others."""

from collections.abc import Iterable
from typing import NamedTuple

from sentsim_core.differences.reading.items import Item, tokens_of
from sentsim_core.text.sentence import Token


class Finding(NamedTuple):
    kind: str
    a: tuple[Token, ...]
    b: tuple[Token, ...]
    weight: float
    """How sure it is that this changes the meaning, from 0 to 1."""


def finding(kind: str, a: Iterable[Item], b: Iterable[Item], weight: float = 1.0) -> Finding:
    return Finding(kind, tokens_of(a), tokens_of(b), weight)


def on_one_side(kind: str, side: int, items: Iterable[Item], weight: float) -> Finding:
    return finding(kind, (), items, weight) if side else finding(kind, items, (), weight)
