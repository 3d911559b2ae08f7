"""Work that a user chose to keep: named parts under a name. `docs/formats.md` describes the store."""

import math
import sqlite3
from collections.abc import Callable, Mapping
from typing import NamedTuple

from sentsim_core.exceptions import InputError
from sentsim_core.storage import paths
from sentsim_core.storage.database import Database

VERSION = 3
STATE = "state"
"""The part that all work has."""
_SCHEMA = """
CREATE TABLE IF NOT EXISTS parts (
    owner TEXT NOT NULL, name TEXT NOT NULL, part TEXT NOT NULL, content BLOB NOT NULL, PRIMARY KEY (owner, name, part)
)"""


class Quota(NamedTuple):
    """In bytes."""

    each: float = math.inf
    together: float = math.inf


UNLIMITED = Quota()
ON_A_SHARED_SERVER = Quota(50_000_000, 5_000_000_000)


class WorkStore:
    """One owner's kept work."""

    def __init__(self, owner: str, quota: Quota = UNLIMITED) -> None:
        self.owner = owner
        self.quota = quota
        self._database = Database(paths.kept_work_file(), VERSION, _SCHEMA, "the kept work", "move it away")

    def _sizes(self, store: sqlite3.Connection) -> dict[str, int]:
        query = "SELECT name, sum(length(content)) FROM parts WHERE owner = ? GROUP BY name ORDER BY name"
        return dict(store.execute(query, [self.owner]))

    def sizes(self, with_part: str | None = None) -> dict[str, int]:
        """The size of each work by name: of all, or of those that have a certain part."""
        with self._database.transaction(writing=False) as store:
            query = "SELECT name FROM parts WHERE owner = ? AND part = ?"
            names = {name for (name,) in store.execute(query, [self.owner, with_part])}
            return {name: size for name, size in self._sizes(store).items() if name in names or not with_part}

    def _check_quota(self, store: sqlite3.Connection) -> None:
        if sum(self._sizes(store).values()) > self.quota.each:
            raise InputError(
                f"Not saved: this server keeps {self.quota.each / 1e6:g} MB for each visitor. "
                "Delete some kept work, or run SentSim on your own machine."
            )
        if store.execute("SELECT total(length(content)) FROM parts").fetchone()[0] > self.quota.together:
            raise InputError("Not saved: this server has no more room for kept work. Download your results.")

    def _write(self, store: sqlite3.Connection, name: str, parts: Mapping[str, bytes]) -> None:
        rows = [(self.owner, name, part, content) for part, content in parts.items()]
        store.executemany("INSERT OR REPLACE INTO parts VALUES (?, ?, ?, ?)", rows)
        self._check_quota(store)

    def _read(self, store: sqlite3.Connection, name: str, part: str) -> bytes | None:
        query = "SELECT CAST(content AS BLOB) FROM parts WHERE owner = ? AND name = ? AND part = ?"
        row = store.execute(query, [self.owner, name, part]).fetchone()
        return bytes(row[0]) if row else None

    def add(self, name: str, parts: Mapping[str, bytes]) -> None:
        """Store new work: all of its parts or none."""
        with self._database.transaction(writing=True) as store:
            if name in self._sizes(store):
                raise InputError(f"You have kept work called “{name}” already. Choose another name.")
            self._write(store, name, parts)

    def change(self, name: str, edit: Callable[[bytes | None], Mapping[str, bytes]]) -> None:
        """Write the parts that `edit` makes of the stored state. Nobody else can write in between."""
        with self._database.transaction(writing=True) as store:
            self._write(store, name, edit(self._read(store, name, STATE)))

    def read(self, name: str, part: str) -> bytes | None:
        with self._database.transaction(writing=False) as store:
            return self._read(store, name, part)

    def delete(self, name: str) -> None:
        with self._database.transaction(writing=True) as store:
            store.execute("DELETE FROM parts WHERE owner = ? AND name = ?", [self.owner, name])
