"""Formats that know their own cells: JSON, JSON Lines, Parquet, DataFrames and the benchmarks' XML."""

import datetime
import json
import math
import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from sentsim_core.errors import InputError
from sentsim_core.surrogates import encodable
from sentsim_core.tables.decoding import text_lines
from sentsim_core.tables.inputs import Cells, InputFile, Line

_VALUE = "value"


def cell(value: Any) -> str:
    """A typed value as the text that a spreadsheet would show."""
    match value:
        case str():
            return encodable(value)
        case None:
            return ""
        case bool():
            return str(value).upper()
        case float():
            return "" if math.isnan(value) else repr(value).removesuffix(".0")
        case bytes():
            return value.decode(errors="replace")
        case datetime.datetime():
            return value.isoformat(" ").removesuffix(" 00:00:00")
        case list() | dict():
            return encodable(json.dumps(value, ensure_ascii=False, default=str))
    return str(value)


def _flat(record: Any) -> dict[str, str]:
    """An object's fields, with those of objects within it."""
    if not isinstance(record, dict):
        return {_VALUE: cell(record)}
    flat: dict[str, str] = {}
    for name, value in record.items():
        inner = value if isinstance(value, dict) else {"": value}
        flat |= {cell(f"{name}.{key}" if key else name): cell(part) for key, part in inner.items()}
    return flat


def _from_records(records: Callable[[], Iterable[tuple[int, Any]]], detected: dict[str, str], unit: str) -> Cells:
    if not any(isinstance(record, dict) for _, record in records()):
        return Cells(
            lambda: ((n, list(map(cell, r if isinstance(r, list) else [r]))) for n, r in records()), detected, unit=unit
        )
    header = list(dict.fromkeys(name for _, record in records() for name in _flat(record)))
    return Cells(
        lambda: ((n, [f.get(name, "") for name in header]) for n, r in records() for f in [_flat(r)]),
        detected,
        header,
        unit,
    )


def _parsed(text: str) -> Any:
    """A line that is no JSON stays as text, to be reported with its number."""
    try:
        return json.loads(re.sub(r",\s*}$", "}", text.strip().removesuffix(",")), strict=False)
    except (ValueError, RecursionError):
        return text


def _records_in(document: Any, name: str) -> list[Any]:
    """A list of records, from a list, an object that holds one, or pandas' layouts."""
    match document:
        case list():
            return document
        case {"columns": list(columns), "data": list(rows)} if all(isinstance(row, list) for row in rows):
            return [dict(zip(map(str, columns), row, strict=False)) for row in rows]
    tables = [
        key
        for key, value in document.items()
        if isinstance(value, list) and value and isinstance(value[0], dict | list)
    ]
    if len(tables) > 1:
        raise InputError(f"{name} holds several lists ({', '.join(tables[:5])}). Save the one with the pairs alone.")
    if tables:
        return list(document[tables[0]])
    if document and all(isinstance(value, list | dict) for value in document.values()):
        parts = {key: dict(enumerate(value)) if isinstance(value, list) else value for key, value in document.items()}
        rows = list(dict.fromkeys(row for part in parts.values() for row in part))
        if all(str(row).isdigit() for row in rows):
            return [{key: part.get(row) for key, part in parts.items()} for row in rows]
        return [{"key": key, **part} for key, part in parts.items()]
    return [document]


def is_content(line: str) -> bool:
    """Neither empty nor a comment, which no line of JSON could be taken for."""
    return bool(line.strip()) and not line.lstrip().startswith(("//", "#"))


def json_grid(source: InputFile, encoding: str) -> Cells | None:
    """None if the text only looks like JSON, as a table that starts with a bracket does."""

    def json_lines() -> Iterator[tuple[int, Any]]:
        lines = enumerate(text_lines(source, encoding), 1)
        return ((number, _parsed(line)) for number, line in lines if is_content(line))

    first = [record for _, (_, record) in zip(range(3), json_lines(), strict=False)]
    if len(first) > 1 and isinstance(first[0], dict | list):
        return _from_records(json_lines, {"format": "JSON Lines", "encoding": encoding}, "line")
    text = "\n".join(line if is_content(line) else "" for line in text_lines(source, encoding)).strip()
    try:
        document = json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        if text.startswith("{") and any(isinstance(record, dict) for record in first):
            return _from_records(json_lines, {"format": "JSON Lines", "encoding": encoding}, "line")
        if source.name.lower().endswith((".json", ".jsonl", ".ndjson")):
            raise InputError(
                f"{source.name} is not valid JSON ({error}). Mend it there, or export it again."
            ) from error
        return None
    records = _records_in(document, source.name)
    return _from_records(lambda: enumerate(records, 1), {"format": "JSON", "encoding": encoding}, "record")


def parquet_grid(source: InputFile, most_bytes: float) -> Cells:
    import pyarrow
    from pyarrow import parquet

    def rows() -> Iterator[list[Any]]:
        try:
            with source.open() as file:
                table = parquet.ParquetFile(file)
                if sum(table.metadata.row_group(n).total_byte_size for n in range(table.num_row_groups)) > most_bytes:
                    raise InputError(
                        f"{source.name} unpacks to over {most_bytes / 1e6:g} MB. Split it, or use sentsim score."
                    )
                yield table.schema_arrow.names
                for batch in table.iter_batches(2000):
                    yield from map(list, zip(*(column.to_pylist() for column in batch.columns), strict=True))
        except (pyarrow.ArrowException, OSError, UnicodeError) as error:
            raise InputError(f"{source.name} is a damaged Parquet file. Export it again.") from error

    return Cells(
        lambda: ((n, list(map(cell, row))) for n, row in enumerate(rows()) if n),
        {"format": "Parquet"},
        next(rows()),
        "row",
    )


def frame_grid(frame: Any) -> Cells:
    values = frame.astype(object).where(frame.notna(), None).to_numpy().tolist()
    lines: list[Line] = [(number, list(map(cell, row))) for number, row in enumerate(values, 1)]
    return Cells(lines.__iter__, {"format": "DataFrame"}, list(map(str, frame.columns)), "row", is_frame=True)
