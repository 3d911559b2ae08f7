"""The analyst's tags, notes and labels, in SQLite. `docs/formats.md` describes the store and the exported file."""

import hashlib
import json
import sqlite3
import unicodedata
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from sentsim_core.exceptions import InputError
from sentsim_core.storage import merging, paths
from sentsim_core.storage.database import Database
from sentsim_core.storage.surrogates import encodable

VERSION = 1
FORMAT = "sentsim-notes"
LOCAL = "local"
DOUBTFUL = "gold label doubtful"
CAUSE_TAG = "cause: "
"""Starts a tag that corrects a pair's cause."""
_SCHEMA = """
CREATE TABLE IF NOT EXISTS marks (
    owner TEXT NOT NULL, pair TEXT NOT NULL, tags TEXT NOT NULL, note TEXT NOT NULL, label INTEGER,
    a TEXT NOT NULL, b TEXT NOT NULL, PRIMARY KEY (owner, pair)
)"""


def _both_notes(mine: str, theirs: str) -> str:
    """Joins two notes. One that an earlier merge has added already is not added again."""
    if not theirs or f"\n\n{theirs}\n\n" in f"\n\n{mine}\n\n":
        return mine
    if not mine or f"\n\n{mine}\n\n" in f"\n\n{theirs}\n\n":
        return theirs
    return f"{mine}\n\n{theirs}"


def _stored_tags(text: str) -> tuple[str, ...]:
    with suppress(ValueError, TypeError):
        tags = json.loads(text)
        if isinstance(tags, list) and all(isinstance(tag, str) for tag in tags):
            return tuple(tags)
    raise sqlite3.DataError("a list of tags is damaged")


class Mark(NamedTuple):
    """What someone has recorded about a pair. The sentences are left empty for a user's own data."""

    tags: tuple[str, ...] = ()
    note: str = ""
    label: bool | None = None
    a: str = ""
    b: str = ""

    @property
    def is_noted(self) -> bool:
        return bool(self.tags or self.note)

    def merged(self, other: "Mark") -> "Mark":
        """Both sets of tags and both notes. Our own label stands, and so does our own correction of the cause."""
        is_corrected = any(tag.startswith(CAUSE_TAG) for tag in self.tags)
        theirs = tuple(tag for tag in other.tags if not (is_corrected and tag.startswith(CAUSE_TAG)))
        note = _both_notes(self.note, other.note)
        label = other.label if self.label is None else self.label
        return Mark(tuple(dict.fromkeys(self.tags + theirs)), note, label, self.a or other.a, self.b or other.b)


def key(a: str, b: str) -> str:
    """Names a pair by its content, so that a note follows it into any file or data set."""
    sides = (" ".join(unicodedata.normalize("NFC", encodable(text)).split()) for text in (a, b))
    return hashlib.sha256("\n".join(sides).encode()).hexdigest()


class Notebook:
    """One owner's marks."""

    def __init__(self, owner: str = LOCAL) -> None:
        self.owner = owner
        self.path = paths.notes_file()
        self._database = Database(self.path, VERSION, _SCHEMA, "the notes", "move it away and import an export")

    def _read(self, store: sqlite3.Connection) -> dict[str, Mark]:
        rows = store.execute(
            "SELECT pair, tags, note, label, a, b FROM marks WHERE owner = ? ORDER BY pair", [self.owner]
        )
        return {
            pair: Mark(_stored_tags(tags), note, None if label is None else bool(label), a, b)
            for pair, tags, note, label, a, b in rows
        }

    def _write(self, store: sqlite3.Connection, pair: str, mark: Mark) -> None:
        store.execute("DELETE FROM marks WHERE owner = ? AND pair = ?", [self.owner, pair])
        if mark.tags or mark.note or mark.label is not None:
            texts = map(encodable, (json.dumps(list(map(encodable, mark.tags))), mark.note, mark.a, mark.b))
            store.execute(
                "INSERT INTO marks (owner, pair, label, tags, note, a, b) VALUES (?, ?, ?, ?, ?, ?, ?)",
                [self.owner, pair, mark.label, *texts],
            )

    def marks(self) -> dict[str, Mark]:
        with self._database.transaction(writing=False) as store:
            return self._read(store)

    def _edit(self, a: str, b: str, private: bool, edit: Callable[[Mark], Mark]) -> None:
        with self._database.transaction(writing=True) as store:
            mark = edit(self._read(store).get(key(a, b), Mark()))
            self._write(store, key(a, b), mark if private else mark._replace(a=a, b=b))

    def change(self, a: str, b: str, *, private: bool, **fields: Any) -> None:
        """Set a pair's `tags`, `note` or `label`. Of a `private` pair, the sentences are not stored."""
        self._edit(a, b, private, lambda stored: stored._replace(**fields))

    def edit_note(self, a: str, b: str, old: str, new: str, *, private: bool) -> None:
        """Make the change from `old` to `new`. What another tab has changed meanwhile stays."""

        def edit(stored: Mark) -> Mark:
            return stored._replace(note=merging.merged(encodable(old), new, stored.note))

        self._edit(a, b, private, edit)

    def set_tag(self, a: str, b: str, tag: str, *, wanted: bool, private: bool) -> None:
        """Add or remove one tag, and leave the others."""

        def edit(stored: Mark) -> Mark:
            others = tuple(one for one in stored.tags if one != tag)
            return stored._replace(tags=(*others, tag) if wanted else others)

        self._edit(a, b, private, edit)

    def export(self, known: Mapping[str, Mapping[str, str]] | None = None) -> str:
        """`known` has more fields for some pairs, such as the "a", "b" and "id" of a user's own data."""
        marks = [{"pair": pair, **mark._asdict(), **(known or {}).get(pair, {})} for pair, mark in self.marks().items()]
        return encodable(
            json.dumps({"format": FORMAT, "version": VERSION, "marks": marks}, indent=1, ensure_ascii=False)
        )

    def merge(self, exported: bytes) -> int:
        """Add the marks in an exported file, all or none, and count the pairs that gain. Nothing is lost."""
        incoming = _parse(exported)
        with self._database.transaction(writing=True) as store:
            present = self._read(store)
            before = dict(present)
            for pair, mark in incoming:
                present[pair] = present.get(pair, Mark()).merged(mark)
                self._write(store, pair, present[pair])
        return sum(mark != before.get(pair, Mark()) for pair, mark in present.items())


def _parse(exported: bytes) -> list[tuple[str, Mark]]:
    wrong = InputError(
        "This is not a notes file from SentSim, or it is cut short. Choose a file made with Export notes."
    )
    try:
        content = json.loads(exported)
    except (ValueError, RecursionError):
        raise wrong from None
    match content:
        case {"format": "sentsim-notes", "version": int(version)} if version > VERSION:
            raise InputError("This notes file is from a newer SentSim. Upgrade SentSim to import it.")
        case {"format": "sentsim-notes", "version": int(), "marks": list(entries)}:
            pass
        case _:
            raise wrong
    marks = []
    for entry in entries:
        match entry:
            case {
                "pair": str(pair),
                "tags": list(tags),
                "note": str(note),
                "label": bool() | None as label,
                "a": str(a),
                "b": str(b),
            }:
                marks.append((encodable(pair), Mark(tuple(map(str, tags)), note, label, a, b)))
            case _:
                raise wrong
    return marks
