"""What every format is read into: rows of cells, each of the type that the file gave it."""

import datetime
import json
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from sentsim_core.storage.surrogates import encodable


class Line(NamedTuple):
    number: int
    """From 1."""
    cells: list[Any]
    fault: str = ""
    """Why it could not be split into cells."""
    doubt: str = ""
    """Why it may have been split wrongly."""


class Missing(str):
    """What a program wrote in place of a value, such as NA or #N/A."""


@dataclass(frozen=True)
class Formatted:
    """A number or a time from a workbook, with its number format."""

    value: Any
    pattern: str | int
    """As in "0.0%", or the number of one of Excel's own."""


def unformatted(cell: Any) -> Any:
    return cell.value if isinstance(cell, Formatted) else cell


@dataclass(frozen=True)
class Cells:
    lines: Callable[[], Iterator[Line]]
    """Can be called any number of times."""
    detected: Mapping[str, str]
    header: list[str] | None = None
    """The headings, where the format itself has them. Every record then counts, even an empty one."""
    unit: str = "line"
    sheets: Sequence[str] = ()
    class_names: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """By heading, what the numbers in a column stand for."""
    warnings: Sequence[str] = ()
    is_frame: bool = False
    """No command line can name a DataFrame."""
    sides: tuple[str, str] | None = None
    """The headings of the reference and of the model's output, where the layout says."""

    @property
    def is_delimited(self) -> bool:
        return "separator" in self.detected


def as_text(value: Any) -> str:
    """A cell as a spreadsheet would show it."""
    match value:
        case str():
            return encodable(value)
        case Formatted(number, str(pattern)) if set(pattern) == {"0"} and as_text(number).isdecimal():
            return as_text(number).zfill(len(pattern))
        case Formatted():
            return as_text(value.value)
        case None:
            return ""
        case bool():
            return str(value).upper()
        case float():
            return "" if math.isnan(value) else str(value).removesuffix(".0")
        case bytes():
            return value.decode(errors="replace")
        case datetime.datetime():
            return value.isoformat(" ").removesuffix(" 00:00:00")
        case list() | dict():
            return encodable(json.dumps(value, ensure_ascii=False, default=str))
    return str(value)


def content(value: Any) -> str:
    """What a cell says, for a column's role."""
    return "" if isinstance(value, Missing) else as_text(value).strip()
