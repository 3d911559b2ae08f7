"""What is kept of a diff, for each pair of a data set or a list."""

from collections.abc import Iterator, Sequence
from dataclasses import astuple
from typing import Any, NamedTuple

from sentsim_core.differences.result import Diff, Difference


class Digest(NamedTuple):
    relation: str
    unrelated: bool
    differences: tuple[Difference, ...]

    @staticmethod
    def of(found: Diff) -> "Digest":
        return Digest(found.relation, found.unrelated, found.differences)

    @property
    def mattering(self) -> tuple[Difference, ...]:
        return tuple(one for one in self.differences if one.matters)

    def to_json(self) -> list[Any]:
        return [self.relation, self.unrelated, list(map(astuple, self.differences))]

    @staticmethod
    def from_json(data: Sequence[Any]) -> "Digest":
        relation, unrelated, listed = data
        fields: Iterator[list[Any]] = (
            [tuple(value) if isinstance(value, list) else value for value in one] for one in listed
        )
        return Digest(relation, unrelated, tuple(Difference(*one) for one in fields))
