"""The file that `-o` names."""

import shutil
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

from sentsim_core.cli import terminal
from sentsim_core.exceptions import InputError

if TYPE_CHECKING:
    from sentsim_core.tables.exports import Table


def check(out: Path, source: str) -> None:
    """Checks that the file can be written, before the work rather than after it."""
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


def check_for_rows(outputs: Sequence[Path | None], *sources: str, or_else: Sequence[str] = ()) -> None:
    """`or_else` has the suffixes of other formats that the command writes."""
    named = [out for out in outputs if out]
    for out in named:
        if out.suffix.lower() not in ("", ".csv", ".txt", ".xlsx", *or_else):
            raise InputError(
                f"Cannot write a {out.suffix} file. Name a .csv or an {' or '.join(['.xlsx', *or_else])} file."
            )
        for source in sources:
            check(out, source)
    if len({out.resolve() for out in named}) < len(named):
        raise InputError(f"Two results would be written to {named[0]}, and one be lost. Give each a file of its own.")


def write_rows(
    out: Path | None, rows: Iterable[Sequence[Any]], about: Mapping[str, str], *, raw: bool, from_text: bool
) -> None:
    """Writes the rows as CSV or Excel by the file's name, or as CSV on standard output."""
    from sentsim_core.tables.writing import csv_lines, write_csv, write_excel

    if out is None or str(out) == "-":
        for line in csv_lines(rows, raw=raw):
            terminal.write(line)
        return
    with writing(out) as file:
        if out.suffix.lower() == ".xlsx":
            write_excel(file, rows, about, in_memory=False, from_text=from_text)
        else:
            write_csv(file, rows, raw=raw)


def check_figure(out: Path | None) -> None:
    if out:
        from sentsim_core.render import figures

        figures.check_name(out)


def write_figure(out: Path | None, table: "Table", chart: str = "") -> None:
    if out:
        from sentsim_core.render import figures

        content = figures.as_bytes(figures.of(table, chart), out)
        with writing(out) as file:
            file.write(content)
