"""What is being read, and the user's word on anything that would else be guessed."""

import io
import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, fields
from numbers import Real
from pathlib import Path
from typing import BinaryIO, NamedTuple

from sentsim_core.errors import InputError

NO_LABEL = "none"
Line = tuple[int, list[str]]
"""A row's line number, from 1, and its cells."""


class Ambiguous(InputError):
    """The file could be read in more than one way. `option` names the choice that settles it."""

    def __init__(self, question: str, option: str, example: str) -> None:
        super().__init__(f"{question} Say which with --{option}, as in: --{option} {example}")
        self.question = question
        self.option = option
        self.sheets: list[str] = []


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    """None means: detect it. A column is named by its heading, or by its number from 1."""

    a: str | None = None
    b: str | None = None
    label: str | None = None
    """A column, or "none"."""
    sheet: str | None = None
    header: int | None = None
    """The line of the headings, or 0 if there are none."""
    encoding: str | None = None
    separator: str | None = None
    quotes: bool | None = None
    """Whether quotation marks enclose cells, or are part of the text."""
    positive: tuple[str, ...] | None = None
    """The classes that count as similar."""
    cutoff: float | None = None
    """The lowest grade that counts as similar."""

    def __post_init__(self) -> None:
        if self.cutoff is not None and not (isinstance(self.cutoff, Real) and math.isfinite(self.cutoff)):
            raise InputError(f"The cutoff must be a number, not {self.cutoff!r}.")

    def arguments(self) -> list[str]:
        """As on the command line."""
        words = []
        for name, value in ((f.name, getattr(self, f.name)) for f in fields(self)):
            if isinstance(value, bool):
                words.append(f"--{'' if value else 'no-'}{name}")
            elif value is not None:
                words += [
                    f"--{name}={one}".replace("\t", "tab") for one in (value if isinstance(value, tuple) else [value])
                ]
        return words


class Limits(NamedTuple):
    size: int
    pairs: int


APP_LIMITS = Limits(100_000_000, 200_000)
PAST_LIMITS = "Split the file, or use the command line, which has no such limit: sentsim score FILE"


@dataclass(frozen=True)
class InputFile:
    """A file on disk, or its content in memory."""

    name: str
    content: bytes | Path

    def open(self) -> BinaryIO:
        if isinstance(self.content, bytes):
            return io.BytesIO(self.content)
        try:
            return self.content.open("rb")
        except OSError as error:
            raise InputError(f"Cannot read {self.content}: {error.strerror}. Check the path.") from error

    def read(self, size: int = -1) -> bytes:
        with self.open() as file:
            return file.read(size)


@dataclass(frozen=True)
class Cells:
    """Rows of text that can be gone through any number of times."""

    lines: Callable[[], Iterator[Line]]
    detected: Mapping[str, str]
    header: list[str] | None = None
    """The headings, where the format itself has them."""
    unit: str = "line"
    sheets: list[str] = field(default_factory=list)
    is_frame: bool = False
    """A DataFrame's empty rows are kept, and no command line can name it."""
