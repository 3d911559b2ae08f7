"""A versioned SQLite file, in which each change is one transaction, so that a kill leaves the old state or the new."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from sentsim_core.exceptions import ResourceError
from sentsim_core.storage import files

_OWNER_ONLY = 0o600
"""SQLite gives its journal the same mode."""


class Database(NamedTuple):
    path: Path
    version: int
    schema: str
    holds: str
    remedy: str
    """What to do if the file is damaged."""

    @contextmanager
    def transaction(self, *, writing: bool) -> Iterator[sqlite3.Connection]:
        """A connection in a transaction. A file that is not there reads as an empty one."""
        if writing:
            with files.writing_home():
                self.path.parent.mkdir(parents=True, exist_ok=True)
                self.path.touch(_OWNER_ONLY)
        with suppress(OSError):  # It may not be there, or may lie on a disk that has no modes.
            self.path.chmod(self.path.stat().st_mode & _OWNER_ONLY)
        is_there = writing or (self.path.is_file() and self.path.stat().st_size)
        try:
            with closing(sqlite3.connect(self.path if is_there else ":memory:", 30, isolation_level=None)) as store:
                if writing:
                    store.execute("PRAGMA secure_delete = ON")  # What is deleted is overwritten.
                store.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
                version = store.execute("PRAGMA user_version").fetchone()[0]
                if version > self.version:
                    raise ResourceError(f"{self.path} was written by a newer SentSim. Upgrade SentSim to open it.")
                if not version:
                    store.execute(self.schema)
                if writing:
                    store.execute(f"PRAGMA user_version = {self.version}")
                yield store
                store.execute("COMMIT")
        except sqlite3.Error as error:
            raise ResourceError(
                f"Cannot use {self.holds} in {self.path}: {error}. Nothing in it was changed. If the disk is full or "
                f"read-only, free space or set SENTSIM_HOME; if the file is damaged, {self.remedy}."
            ) from error
