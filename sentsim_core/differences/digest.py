"""What is kept of a diff, for each pair of a list."""

from typing import NamedTuple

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
