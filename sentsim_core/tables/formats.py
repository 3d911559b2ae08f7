"""Tell a file's format by its content, whatever its name says."""

import math
import re
from collections.abc import Callable
from itertools import islice

from sentsim_core.errors import InputError
from sentsim_core.tables import delimited, structured, workbook
from sentsim_core.tables.decoding import detect_encoding, text_lines
from sentsim_core.tables.inputs import PAST_LIMITS, Cells, InputFile, Limits, ReadOptions

_NOT_TABLES = {
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"\x1f\x8b": "compressed",
    b"{\\rtf": "rich text",
}
_REMEDY = "Give a table with two sentences in a row, as CSV, TSV, Excel, JSON, JSON Lines or Parquet."


def open_grid(
    source: InputFile,
    choices: ReadOptions,
    limits: Limits | None,
    special: Callable[[InputFile, str], Cells | None],
) -> Cells:
    """`special` reads the caller's own text formats, which it tells by their first lines."""
    most = limits.size if limits else math.inf
    if isinstance(source.content, bytes) and len(source.content) > most:
        raise InputError(f"{source.name} is over {most / 1e6:g} MB. {PAST_LIMITS}")
    head = source.read(8)
    if kind := next((kind for mark, kind in _NOT_TABLES.items() if head.startswith(mark)), None):
        raise InputError(f"{source.name} is {kind}. {_REMEDY}")
    if head.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return workbook.grid(source, choices, most)
    if head.startswith(b"PAR1"):
        return structured.parquet_grid(source, most)

    encoding = detect_encoding(source, choices.encoding)
    start = "\n".join(line[:300] for line in islice(filter(str.strip, text_lines(source, encoding)), 5)).lstrip()
    if not start:
        raise InputError(f"{source.name} is empty. {_REMEDY}")
    if known := special(source, start):
        return known
    if re.match(r"<(\?xml|!doctype|html)", start, re.IGNORECASE):
        raise InputError(f"{source.name} is a web page or XML. {_REMEDY}")
    first = next(filter(structured.is_content, text_lines(source, encoding)), "").lstrip()
    as_json = structured.json_grid(source, encoding) if first.startswith(("{", "[")) and not choices.separator else None
    return as_json or delimited.grid(source, encoding, choices)
