"""Text for a terminal."""

import re
from collections.abc import Iterable, Iterator, Sequence


def plain(text: str) -> str:
    """Users' text with nothing in it that a terminal would obey."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text)


def as_text(lines: Iterable[str]) -> str:
    return "\n".join(map(plain, lines))


def aligned(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> Iterator[str]:
    """Columns that are never cut short, with numbers to the right."""
    columns = list(zip(headings, *rows, strict=True))
    padded = []
    for heading, *cells in columns:
        width = max(map(len, [heading, *cells]))
        is_numeric = all(re.fullmatch(r"[-+\d.,%]*|undefined", cell) for cell in cells)
        pad = str.rjust if is_numeric else str.ljust
        padded.append([pad(cell, width) for cell in (heading, "-" * width, *cells)])
    for line in zip(*padded, strict=True):
        yield "  ".join(line).rstrip()
