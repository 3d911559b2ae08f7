"""Formats that name their own columns: JSON, JSON Lines, Parquet and DataFrames."""

import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

from sentsim_core.exceptions import InputError
from sentsim_core.tables import names, test_tools
from sentsim_core.tables.cells import Cells, Line, as_text
from sentsim_core.tables.decoding import text_lines
from sentsim_core.tables.inputs import InputFile, Limits

Records = Callable[[], Iterable[tuple[int, Any]]]


def _is_two_texts(value: Any) -> bool:
    return isinstance(value, list) and list(map(type, value)) == [str, str]


def _from_records(records: Records, detected: dict[str, str], unit: str) -> Cells:
    """A field that always lists two texts becomes two columns, unless they are references or contexts."""
    doubled: dict[str, bool] = {}
    sides = None
    for _, record in records():
        sides = getattr(record, "sides", sides)
        for name, value in test_tools.flat(record).items() if isinstance(record, dict) else ():
            is_a_list = names.plain(str(name)) in (*names.REFERENCES, *names.CONTEXTS)
            doubled[name] = doubled.get(name, not is_a_list) and _is_two_texts(value)
    header = []
    for name, is_doubled in doubled.items():
        header += [f"{name}.1", f"{name}.2"] if is_doubled else [name]

    def line(number: int, record: Any) -> Line:
        if isinstance(record, json.JSONDecodeError):
            return Line(number, [record.doc], fault=f"It is not valid JSON: {record.msg}, at column {record.colno}.")
        if not isinstance(record, dict):
            return Line(number, record if isinstance(record, list) else [record])
        fields = test_tools.flat(record)
        cells: list[Any] = []
        for name, is_doubled in doubled.items():
            cells += fields.get(name, [None, None]) if is_doubled else [fields.get(name)]
        return Line(number, cells, getattr(record, "fault", ""))

    headings = list(map(as_text, header)) or None
    return Cells(lambda: (line(*one) for one in records()), detected, headings, unit, sides=sides)


def _parsed(text: str) -> Any:
    try:
        return json.loads(text.rstrip(), strict=False)
    except json.JSONDecodeError as error:
        return error
    except (ValueError, RecursionError):
        return json.JSONDecodeError("A value is too long or too deeply nested", text, 0)


def _records_in(document: Any, name: str) -> list[Any]:
    """From a list, an object that holds one, or a layout of pandas, deepeval or promptfoo."""
    if (tests := test_tools.records_in(document)) is not None:
        return tests
    match document:
        case list():
            return document
        case {"columns": list(columns), "data": list(rows)} if all(isinstance(row, list) for row in rows):
            return [dict(zip(map(str, columns), row, strict=False)) for row in rows]
    lists = {key: value for key, value in document.items() if isinstance(value, list) and value}
    tables = [key for key, value in lists.items() if isinstance(value[0], dict | list)]
    if len(tables) > 1:
        raise InputError(f"{name} holds several lists ({', '.join(tables[:5])}). Save the one that you want alone.")
    if tables:
        return lists[tables[0]]
    if not document or not all(isinstance(value, list | dict) for value in document.values()):
        return [document]
    parts = {key: dict(enumerate(value)) if isinstance(value, list) else value for key, value in document.items()}
    inner_keys = dict.fromkeys(key for part in parts.values() for key in part)
    if all(str(key).isdigit() for key in inner_keys):
        return [{column: part.get(row) for column, part in parts.items()} for row in inner_keys]
    return [{"key": key, **part} for key, part in parts.items()]


def is_content(line: str) -> bool:
    """Neither empty, nor a comment, nor a Markdown fence. No line of JSON starts as those do."""
    return bool(line.strip()) and not line.lstrip().startswith(("//", "#", "```"))


def read_json(source: InputFile, encoding: str, limits: Limits) -> Cells | None:
    """The cells of JSON. None if it only starts like JSON, as a table does whose first cell is in brackets."""

    def filled_lines() -> Iterator[tuple[int, str]]:
        return ((number, line) for number, line in enumerate(text_lines(source, encoding), 1) if is_content(line))

    def by_line() -> Iterator[tuple[int, Any]]:
        return ((number, test_tools.as_record(_parsed(line))) for number, line in filled_lines())

    first = [record for _, record in islice(by_line(), 3)]
    if not (first[1:] and isinstance(first[0], dict | list)):
        whole = "".join(line if is_content(line) else "\n" for line in text_lines(source, encoding))
        document = _parsed(whole)
        if not isinstance(document, json.JSONDecodeError):
            records = list(map(test_tools.as_record, _records_in(document, source.name)))
            limits.check(source.name, rows=len(records))
            return _from_records(lambda: enumerate(records, 1), {"format": "JSON", "encoding": encoding}, "record")
        if document.doc.lstrip().startswith("[") or not any(isinstance(record, dict) for record in first):
            if not source.name.lower().endswith((".json", ".jsonl", ".ndjson")) and document.pos < 3:
                return None
            raise InputError(f"{source.name} is not valid JSON ({document}). Mend it there, or export it again.")
    limits.check(source.name, rows=sum(1 for _ in filled_lines()))
    return _from_records(by_line, {"format": "JSON Lines", "encoding": encoding}, "line")


def _class_names(metadata: dict[bytes, bytes] | None) -> dict[str, list[str]]:
    """The names of a column's classes, as Hugging Face's datasets library records them."""
    match _parsed((metadata or {}).get(b"huggingface", b"").decode(errors="replace")):
        case {"info": {"features": dict(features)}}:
            return {name: one["names"] for name, one in features.items() if isinstance(one, dict) and "names" in one}
    return {}


def read_parquet(source: InputFile, limits: Limits) -> Cells:
    import pyarrow
    from pyarrow import parquet

    def records() -> Iterator[tuple[int, Any]]:
        try:
            with source.open() as file:
                table = parquet.ParquetFile(file)
                groups = map(table.metadata.row_group, range(table.num_row_groups))
                size = sum(group.total_byte_size for group in groups)
                limits.check(source.name, size=size, rows=table.metadata.num_rows)
                yield from enumerate((row for batch in table.iter_batches(2000) for row in batch.to_pylist()), 1)
        except (pyarrow.ArrowException, OSError, UnicodeError) as error:
            raise InputError(f"{source.name} is a damaged Parquet file. Export it again.") from error
        except (OverflowError, ValueError) as error:
            raise InputError(f"{source.name} has a date or a time that is out of range. Export it as text.") from error

    cells = _from_records(records, {"format": "Parquet"}, "row")
    with source.open() as file:
        return replace(cells, class_names=_class_names(parquet.ParquetFile(file).metadata.metadata))


def read_frame(frame: Any) -> Cells:
    rows = frame.astype(object).where(frame.notna(), None).to_numpy().tolist()
    lines = [Line(number, row) for number, row in enumerate(rows, 1)]
    return Cells(lines.__iter__, {"format": "DataFrame"}, list(map(str, frame.columns)), "row", is_frame=True)
