"""The user's edits of a list's groups. Each puts the rows that it names somewhere, and depends on no other."""

import hashlib
import time
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

NEW, APART = "new", "apart"
"""The places that are not a group yet: one group for all the rows, and one for each."""
_UNDONE = "undone"


def key_of(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:12]


class Move(NamedTuple):
    id: str
    to: str
    """NEW, APART, or a group's place. That of a group which the scores made is the key of any of its texts."""
    rows: tuple[str, ...]
    """The keys of their texts."""

    def place_of(self, row: str) -> str:
        return {NEW: f"{self.id}-", APART: f"{self.id}-{row}"}.get(self.to, self.to)


@dataclass(frozen=True)
class Moves:
    written: Mapping[str, str] = field(default_factory=dict)
    """Each edit by its id. Ids sort by time, so that two tabs' edits can be merged."""

    @staticmethod
    def parse(text: str) -> "Moves":
        return Moves(dict(part.split("=") for part in text.split(",") if part))

    def __str__(self) -> str:
        return ",".join(f"{name}={move}" for name, move in sorted(self.written.items()))

    def __hash__(self) -> int:
        return hash(str(self))

    def __or__(self, later: "Moves") -> "Moves":
        return Moves({**self.written, **later.written})

    @property
    def in_order(self) -> list[Move]:
        listed = ((name, *move.split()) for name, move in sorted(self.written.items()) if move != _UNDONE)
        return [Move(name, to, tuple(rows)) for name, to, *rows in listed]

    def with_move(self, rows: Iterable[str], to: str, name: str = "") -> "Moves":
        latest = max(map(int, self.written), default=0)
        return self | Moves({name or str(max(time.time_ns(), latest + 1)): " ".join((to, *rows))})

    def without(self, name: str) -> "Moves":
        return self | Moves({name: _UNDONE})
