"""A table with its headings, in which every row is accounted for."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

from sentsim_core.exceptions import InputError, unknown
from sentsim_core.tables import formats, names, records
from sentsim_core.tables.cells import Cells, as_text, content
from sentsim_core.tables.headings import find_start, values
from sentsim_core.tables.inputs import NO_LIMITS, Limits, ReadOptions
from sentsim_core.tables.labels import is_value

_SAMPLE = 300
_TOO_MANY = "It has more than the table's {} cells. Put quotation marks around a text that holds the separator."


class SheetRow(NamedTuple):
    line: int
    cells: list[Any]
    """One for each heading, but none for a blank line."""
    is_data: bool
    """An empty row of a sheet or a text file is not, nor a repeat of the headings."""
    fault: str = ""
    doubt: str = ""
    is_short: bool = False


@dataclass(frozen=True)
class Sheet:
    name: str
    cells: Cells
    options: ReadOptions
    header: list[str]
    sample: list[list[str]]
    """The content of the first rows."""
    is_named: bool = True
    header_line: int = 0
    """0 if the headings are no line of the file."""
    left: int = 0
    """How many empty columns stand before the table."""
    titles: Sequence[str] = ()

    def column(self, given: str) -> int:
        """The index of a column that is given by its heading, in any case, or by its number from 1."""
        if given in self.header:
            return self.header.index(given)
        for column, heading in enumerate(self.header):
            if names.plain(heading) == names.plain(given) != "":
                return column
        if given.isdecimal() and 1 <= int(given) <= len(self.header):
            return int(given) - 1
        raise unknown("column", given, self.header)

    def heading(self, column: int) -> str:
        return self.header[column] or f"column {column + 1}"

    def values(self, column: int) -> list[str]:
        return values(self.sample, column)

    def rows(self) -> Iterator[SheetRow]:
        """Every row below the headings, up to the last that is not empty."""
        width, empty = len(self.header), []
        for number, line, fault, doubt in self.cells.lines():
            if number <= self.header_line:
                continue
            cells = line[:width] if fault else line[self.left : self.left + width]
            is_short = len(cells) < width
            cells += [""] * (width - len(cells))
            if not (any(as_text(cell).strip() for cell in line) or self.cells.header is not None):
                empty.append(SheetRow(number, cells if line else [], is_data=False))
                continue
            outside = [] if fault else list(filter(content, line[: self.left] + line[self.left + width :]))
            if outside:
                cells[-1] = " | ".join(map(as_text, [cells[-1], *outside]))
                fault = _TOO_MANY.format(width) if self.cells.is_delimited else ""
            repeats_the_headings = self.header_line and all(map(str.__eq__, map(content, cells), self.header))
            yield from empty
            empty.clear()
            yield SheetRow(number, cells, not repeats_the_headings, fault, doubt, is_short)

    def data(self) -> Iterator[SheetRow]:
        return (row for row in self.rows() if row.is_data)

    @cached_property
    def longest_cell(self) -> tuple[int, list[str]]:
        """Its line, and a row with it alone."""
        cells = ((row.line, as_text(cell)) for row in self.rows() for cell in row.cells)
        line, text = max(cells, key=lambda cell: len(cell[1]))
        return line, [text]

    def place(self, line: int) -> str:
        return f"{self.cells.unit.capitalize()} {line}"

    def detected(self) -> dict[str, str]:
        detected = dict(self.cells.detected)
        if self.cells.header is None:
            detected["headings"] = f"{self.cells.unit} {self.header_line}" if self.is_named else "none"
        if self.titles:
            detected["skipped above the table"] = "; ".join(self.titles)[:120]
        return detected

    def header_with(self, headings: Sequence[str]) -> list[str]:
        """The headings with ours after them. One of ours that is in use gets a number."""
        header = list(self.header)
        for heading in headings:
            numbered = (heading, *(f"{heading}_{number}" for number in range(2, len(header) + 3)))
            header.append(next(name for name in numbered if name not in header))
        return header

    def with_columns(self, headings: Sequence[str], added: Iterable[Sequence[Any]]) -> Iterator[list[Any]]:
        """The headings and rows as they came, each row of data with its `added` cells."""
        yield self.header_with(headings)
        rows = self.rows()
        for cells in added:
            for row in rows:
                if row.is_data:
                    yield [*row.cells, *cells]
                    break
                yield row.cells + [None] * len(headings) if row.cells else []


def _has_row_names(rows: Sequence[Sequence[str]]) -> bool:
    """Whether the rows start with names under no heading, as R writes them."""
    headings, *body = rows
    has_one_more = bool(body) and all(len(row) == len(headings) + 1 and row[-1] for row in body)
    starts_with_ids = names.plain(headings[0]) in names.IDS or is_value(headings[0])
    return has_one_more and not starts_with_ids and all(row[0].isdecimal() for row in body)


def _place(name: str, cells: Cells, options: ReadOptions) -> Sheet:
    filled = (line for line in cells.lines() if any(map(content, line.cells)))
    sample = {line.number: list(map(content, line.cells)) for line in islice(filled, _SAMPLE)}
    numbers, rows = list(sample), list(sample.values())
    if not rows:
        raise InputError(f"{name} has no rows. Give a table with text in it.")
    if cells.header is not None:
        return Sheet(name, cells, options, cells.header, rows)

    if _has_row_names(rows):
        rows[0] = ["", *rows[0]]
    start, is_named = find_start(numbers, rows, options)
    titles = [" ".join(filter(None, row)) for row in rows[:start]]
    rows = rows[start:]
    width = len(rows[0]) if is_named else Counter(map(len, rows)).most_common(1)[0][0]
    used = {column for row in rows for column, text in enumerate(row[:width]) if text} or {0}
    left, right = min(used), max(used) + 1
    rows = [row[left:right] for row in rows]
    if not is_named:
        header = [f"column{number}" for number in range(1, right - left + 1)]
        return Sheet(name, cells, options, header, rows, is_named=False, left=left)
    if not rows[1:]:
        raise InputError(f"{name} has headings but no rows. Add them beneath.")
    return Sheet(name, cells, options, rows[0], rows[1:], header_line=numbers[start], left=left, titles=titles)


def open_cells(
    source: Any,
    options: ReadOptions,
    limits: Limits = NO_LIMITS,
    special: formats.Special = lambda source, start: None,
    is_a_list: bool = False,
) -> tuple[str, Cells]:
    """The name and the cells of a path, an InputFile or a pandas DataFrame."""
    if hasattr(source, "notna"):
        return "DataFrame", records.read_frame(source)
    file = formats.input_file(source)
    return file.name, formats.read_cells(file, options, limits, special, is_a_list)


def as_sheet(name: str, cells: Cells, options: ReadOptions, limits: Limits = NO_LIMITS) -> Sheet:
    sheet = _place(name, cells, options)
    if limits != NO_LIMITS and cells.is_delimited:
        filled = (line for line in cells.lines() if line.number > sheet.header_line and any(line.cells))
        limits.check(name, rows=sum(1 for _ in islice(filled, int(limits.rows) + 1)))
    return sheet


def named_rows(source: Any, headings: Sequence[str]) -> Iterator[tuple[str, dict[str, str]]]:
    """Each row of a file that we wrote and the user filled in: where it is, and its texts under these headings."""
    options = ReadOptions()
    sheet = as_sheet(*open_cells(source, options), options)
    try:
        columns = {heading: sheet.column(heading) for heading in headings}
    except InputError:
        raise InputError(
            f"{sheet.name} must have the columns {', '.join(headings)}, as it had when it was written."
        ) from None
    for row in sheet.data():
        place = f"{sheet.place(row.line)} of {sheet.name}"
        if row.fault:
            raise InputError(f"{place}: {row.fault}")
        yield place, {heading: content(row.cells[column]) for heading, column in columns.items()}
