"""The file that `-o` names."""

import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from sentsim_core.errors import InputError


def check(out: Path, source: str) -> None:
    """Refuse before the work, rather than after it."""
    if out.is_dir():
        raise InputError(f"{out} is a folder. Name a file to write.")
    if out.is_file() and Path(source).expanduser().is_file() and out.samefile(Path(source).expanduser()):
        raise InputError(f"{out} is the file that is being read, and would be lost. Name another file to write.")


@contextmanager
def writing(out: Path) -> Iterator[BinaryIO]:
    """An ordinary file is replaced only once the new one is whole, and keeps its permissions and its links."""
    from sentsim_core.storage.files import replacing

    try:
        if str(out) == "-":
            yield sys.stdout.buffer
        elif out.exists() and not out.is_file():
            with out.open("wb") as file:
                yield file
        else:
            target = out.resolve()
            target.parent.mkdir(parents=True, exist_ok=True)
            if target.exists():
                target.open("ab").close()  # Fails for a file that is read-only, or open in Excel.
            with replacing(target) as file:
                if target.exists():
                    shutil.copymode(target, file.name)
                yield file
    except OSError as error:
        raise InputError(f"Cannot write {out}: {error.strerror}. Check its folder and the free space.") from error
