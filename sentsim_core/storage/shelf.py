"""Work that a user chose to keep: named parts under a name. `docs/formats.md` describes the store."""

import math
import sqlite3
from collections.abc import Mapping
from typing import NamedTuple

from sentsim_core.errors import InputError
from sentsim_core.storage import paths
from sentsim_core.storage.database import Database

VERSION = 1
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


class Shelf:
    """One owner's kept work."""

    def __init__(self, owner: str, quota: Quota = UNLIMITED) -> None:
        self.owner = owner
        self.quota = quota
        self._database = Database(paths.kept_work_file(), VERSION, _SCHEMA, "the kept work", "move it away")

    def _sizes(self, store: sqlite3.Connection) -> dict[str, int]:
        query = "SELECT name, sum(length(content)) FROM parts WHERE owner = ? GROUP BY name ORDER BY name"
        return dict(store.execute(query, [self.owner]))

    def sizes(self) -> dict[str, int]:
        """By name."""
        with self._database.transaction(writing=False) as store:
            return self._sizes(store)

    def _check_quota(self, store: sqlite3.Connection) -> None:
        if sum(self._sizes(store).values()) > self.quota.each:
            raise InputError(
                f"Not saved: this server keeps {self.quota.each / 1e6:g} MB for each visitor. "
                "Delete some kept work, or run SentSim on your own machine."
            )
        if store.execute("SELECT total(length(content)) FROM parts").fetchone()[0] > self.quota.together:
            raise InputError("Not saved: this server has no more room for kept work. Download your results.")

    def put(self, name: str, parts: Mapping[str, bytes], *, is_new: bool) -> None:
        """All of these parts or none. The work's other parts stay."""
        with self._database.transaction(writing=True) as store:
            is_there = name in self._sizes(store)
            if is_new and is_there:
                raise InputError(f"You have kept work called “{name}” already. Choose another name.")
            if not is_new and not is_there:
                raise InputError(f"“{name}” was deleted, so this is no longer kept. Keep it again if you want it.")
            rows = [(self.owner, name, part, content) for part, content in parts.items()]
            store.executemany("INSERT OR REPLACE INTO parts VALUES (?, ?, ?, ?)", rows)
            self._check_quota(store)

    def get(self, name: str) -> dict[str, bytes]:
        with self._database.transaction(writing=False) as store:
            query = "SELECT part, content FROM parts WHERE owner = ? AND name = ?"
            parts = dict(store.execute(query, [self.owner, name]))
        if not parts:
            raise InputError(f"You have no kept work called “{name}”. Your data lists what you have.")
        return parts

    def delete(self, name: str) -> None:
        with self._database.transaction(writing=True) as store:
            store.execute("DELETE FROM parts WHERE owner = ? AND name = ?", [self.owner, name])
