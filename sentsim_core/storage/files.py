"""Writing that a kill, a full disk or a second process cannot leave half done."""

import glob
import io
import os
import uuid
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from sentsim_core.exceptions import ResourceError
from sentsim_core.storage import paths

Arrays = Mapping[str, NDArray[Any]]


def _clear_parts(path: Path) -> None:
    """Deletes the half-written files that a killed run left. A live run holds its file's lock."""
    from filelock import FileLock

    for partial in path.parent.glob(f".{glob.escape(path.name)}.*.part"):
        with suppress(OSError), FileLock(f"{partial}.lock", timeout=0):
            partial.unlink()
            Path(f"{partial}.lock").unlink()


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once it is whole."""
    from filelock import FileLock

    _clear_parts(path)
    partial = path.with_name(f".{path.name}.{uuid.uuid4().hex[:8]}.part")
    try:
        with FileLock(f"{partial}.lock"):
            with partial.open("wb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            partial.replace(path)
    finally:
        for left in (partial, Path(f"{partial}.lock")):
            with suppress(OSError):
                left.unlink()


def write(path: Path, content: bytes) -> None:
    """Write a whole file or none, making its folder."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as file:
        file.write(content)


@contextmanager
def writing_home() -> Iterator[None]:
    """Turn a full or read-only SENTSIM_HOME into a message."""
    try:
        yield
    except OSError as error:
        raise ResourceError(
            f"Cannot write to {paths.home()}: {error.strerror or error}. "
            "Free some space there, or set SENTSIM_HOME to a folder that you can write to."
        ) from error


@contextmanager
def locked(path: Path, waiting: Callable[[], None] = lambda: None) -> Iterator[None]:
    """Keep other threads and processes out, calling `waiting` while one of them holds the lock."""
    from filelock import FileLock, Timeout

    path.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(path.with_name(path.name + ".lock"))
    while True:
        try:
            lock.acquire(timeout=0.3)
            break
        except Timeout:
            waiting()
    try:
        yield
    finally:
        lock.release()


def read_arrays(file: Path | BinaryIO) -> Arrays | None:
    """The arrays in a file, or None if it is missing or fails its checksums."""
    try:
        with zipfile.ZipFile(file) as archive:
            return {
                name.removesuffix(".npy"): np.load(io.BytesIO(archive.read(name)), allow_pickle=False)
                for name in archive.namelist()
            }
    except (OSError, ValueError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error):
        return None


def write_arrays(path: Path, arrays: Mapping[str, Any]) -> None:
    with replacing(path) as file:
        np.savez(file, **arrays)


def compiled(name: str, build: Callable[[], Arrays]) -> Arrays:
    """Arrays that are built once from the language data, and again if their file is damaged."""
    path = paths.language_folder() / name
    arrays = read_arrays(path)
    if not arrays:
        with writing_home(), locked(path):
            arrays = read_arrays(path)
            if not arrays:
                arrays = build()
                write_arrays(path, arrays)
    return arrays
