"""The first step: from a file to cells. Its format is told by its content, whatever its name says."""

import re
from collections.abc import Callable
from dataclasses import replace
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import Any

from sentsim_core.exceptions import InputError
from sentsim_core.tables import decoding, delimited, records, workbook
from sentsim_core.tables.cells import Cells
from sentsim_core.tables.inputs import InputFile, Limits, ReadOptions

Special = Callable[[InputFile, str], Cells | None]
"""Reads the caller's own text formats, which it tells by their first lines."""
_NOT_TABLES = {
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"\x1f\x8b": "compressed",
    b"{\\rtf": "rich text",
}
_REMEDY = "Give a table as CSV, TSV, Excel, JSON, JSON Lines or Parquet."


def input_file(source: Any) -> InputFile:
    if isinstance(source, InputFile):
        return source
    if not isinstance(source, str | PathLike):
        raise InputError(f"Cannot read a table from a {type(source).__name__}. Give a path or a pandas DataFrame.")
    path = Path(source).expanduser()
    is_a_pipe = path.exists() and not (path.is_file() or path.is_dir())
    return InputFile(str(source), path.read_bytes() if is_a_pipe else path)


def _from_text(source: InputFile, options: ReadOptions, limits: Limits, special: Special, is_a_list: bool) -> Cells:
    encoding = options.encoding or decoding.detect_encoding(source)
    first_lines = islice(filter(str.strip, decoding.text_lines(source, encoding)), 5)
    start = "".join(line[:300] for line in first_lines).lstrip()
    if not start:
        raise InputError(f"{source.name} is empty. {_REMEDY}")
    cells = special(source, start)
    if not cells and re.match(r"<(\?xml|!doctype|html)", start, re.IGNORECASE):
        raise InputError(f"{source.name} is a web page or XML. {_REMEDY}")
    first = next(filter(records.is_content, decoding.text_lines(source, encoding)), "")
    if not cells and first.lstrip().startswith(("{", "[")) and not options.separator:
        cells = records.read_json(source, encoding, limits)
    if not cells:
        cells = delimited.read(source, encoding, options, is_a_list)
    return cells if options.encoding else replace(cells, warnings=decoding.doubts(source, encoding))


def read_cells(source: InputFile, options: ReadOptions, limits: Limits, special: Special, is_a_list: bool) -> Cells:
    if isinstance(source.content, bytes):
        limits.check(source.name, size=len(source.content))
    head = source.read(8)
    for mark, kind in _NOT_TABLES.items():
        if head.startswith(mark):
            raise InputError(f"{source.name} is {kind}. {_REMEDY}")
    if head.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return workbook.read(source, options.sheet, limits, is_a_list)
    if head.startswith(b"PAR1"):
        return records.read_parquet(source, limits)
    return _from_text(source, options, limits, special, is_a_list)
