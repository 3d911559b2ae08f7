"""What is being read, its limits, and the user's word on anything that the file does not say."""

import io
import math
from dataclasses import asdict, dataclass
from numbers import Real
from pathlib import Path
from typing import BinaryIO, NamedTuple

from sentsim_core.exceptions import InputError
from sentsim_core.tables.commands import shell_words

NO_COLUMN = "none"


class Question(InputError):
    """The file can be read in more than one way. `answer` is one that can be pasted on a command line."""

    def __init__(self, question: str, *answer: str) -> None:
        super().__init__(f"{question} Say which with {answer[0]}, as in: {shell_words(answer)}")
        self.question = question
        self.answer = answer
        self.sheets: list[str] = []


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    """None leaves it to the rules. A column is named by its heading, by its number from 1, or as "none"."""

    a: str | None = None
    b: str | None = None
    label: str | None = None
    id: str | None = None
    question: str | None = None
    """Of a file of answers."""
    text: str | None = None
    """The column of a list."""
    more_texts: tuple[str, ...] | None = None
    """Its further columns, each of which must match too."""
    within: str | None = None
    """Of a list, only the rows that agree in this column are compared."""
    scores: tuple[str, ...] | None = None
    """The user's own scores. A name ends in ":lower" if a lower one is more similar."""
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
        """The command-line arguments that give these options."""
        words = []
        for name, value in asdict(self).items():
            if isinstance(value, bool):
                words.append(f"--{name}" if value else f"--no-{name}")
            elif isinstance(value, tuple):
                words += [f"--{name}={one}" for one in value]
            elif value is not None:
                words.append(f"--{name}={value}".replace("\t", "tab"))
        return words


class Limits(NamedTuple):
    size: float = math.inf
    rows: float = math.inf
    command: str = "sentsim score"

    def check(self, name: str, *, size: float = 0, rows: float = 0) -> None:
        remedy = f"Split the file, or use the command line, which has no such limit: {self.command}"
        if size > self.size:
            raise InputError(f"{name} is over {self.size / 1e6:g} MB, unpacked. {remedy}")
        if rows > self.rows:
            raise InputError(f"{name} has over {self.rows:,} rows. {remedy}")


NO_LIMITS = Limits()
APP_LIMITS = Limits(100_000_000, 200_000)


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
