"""Rows as CSV and as Excel. In both, text stays text."""

import codecs
import csv
import datetime
import io
import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from functools import cache
from tempfile import TemporaryDirectory
from typing import Any, BinaryIO

from sentsim_core.exceptions import InputError
from sentsim_core.tables.cells import Formatted, as_text, unformatted

_NUMBER = re.compile(r"[+-]?(\d+([.,]\d+)*|[.,]\d+)([eE][+-]?\d+)?%?|-")
_PLAIN_NUMBER = re.compile(
    r"0|-?[1-9]\d{0,10}|-?(0|[1-9]\d{0,6})\.\d{0,8}[1-9]|-?0\.\d{0,14}[1-9]|-?[1-9](\.\d{1,14})?e-\d\d"
)
_EXCEL_ROWS, _EXCEL_COLUMNS, _EXCEL_CELL, _EXCEL_DIGITS = 1_048_576, 16_384, 32_767, 15
_TIME_FORMATS = {
    datetime.datetime: "yyyy-mm-dd hh:mm:ss",
    datetime.date: "yyyy-mm-dd",
    datetime.time: "hh:mm:ss",
    datetime.timedelta: "[h]:mm:ss",
}


class Score(float):
    """A number of ours, which CSV always has with its decimal point."""


def score_cells(scores: Iterable[float]) -> Iterator[float | None]:
    return (None if math.isnan(score) else Score(round(score, 9)) for score in scores)


def inert(cell: Any) -> Any:
    """A CSV cell that no spreadsheet takes for a formula: text that would start one gets an apostrophe first."""
    if not isinstance(cell, str) or _NUMBER.fullmatch(cell.strip()):
        return cell
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def csv_text(rows: Iterable[Sequence[Any]], *, raw: bool = False) -> str:
    out = io.StringIO()
    # With this terminator the writer quotes a cell that holds either kind of line end.
    writer = csv.writer(out, lineterminator="\r\n")
    for row in rows:
        writer.writerow(row if raw else map(inert, row))
        out.seek(out.tell() - 2)
        out.write("\n")
        out.truncate()
    return out.getvalue()


def csv_lines(rows: Iterable[Sequence[Any]], *, raw: bool = False) -> Iterator[str]:
    for row in rows:
        yield csv_text([[cell if isinstance(cell, Score) else as_text(cell) for cell in row]], raw=raw)


def write_csv(file: BinaryIO, rows: Iterable[Sequence[Any]], *, raw: bool = False) -> None:
    """Excel reads UTF-8 only after a byte-order mark."""
    if not raw:
        file.write(codecs.BOM_UTF8)
    for line in csv_lines(rows, raw=raw):
        file.write(line.encode())


def check_for_excel(number: int, row: Sequence[Any]) -> None:
    if number > _EXCEL_ROWS or len(row) > _EXCEL_COLUMNS:
        raise InputError(f"Excel holds at most {_EXCEL_ROWS:,} rows and {_EXCEL_COLUMNS:,} columns. Take CSV instead.")
    if any(len(as_text(cell)) > _EXCEL_CELL for cell in row):
        raise InputError(f"Row {number} has a cell that is too long for Excel. Take CSV instead.")


def _for_excel(value: Any, from_text: bool) -> Any:
    """The value if Excel can hold it whole, and else its text."""
    match value:
        case str():
            return float(value) if from_text and _PLAIN_NUMBER.fullmatch(value) else as_text(value)
        case int() if abs(value) < 10**_EXCEL_DIGITS:
            return value
        case float() if math.isfinite(value):
            return value
        case Decimal() if value.is_finite() and len(value.as_tuple().digits) <= _EXCEL_DIGITS:
            return float(value)
        case datetime.date() | datetime.time() | datetime.timedelta():
            if getattr(value, "tzinfo", None) is None and getattr(value, "year", 1900) >= 1900:
                return value
    return as_text(value)


def _number_format(cell: Any) -> str | int | None:
    if isinstance(cell, Formatted):
        return cell.pattern
    return next((pattern for kind, pattern in _TIME_FORMATS.items() if isinstance(cell, kind)), None)


def _fill(book: Any, rows: Iterable[Sequence[Any]], about: Mapping[str, str], from_text: bool) -> None:
    sheet, bold = book.add_worksheet("Scores"), book.add_format({"bold": True})
    style = cache(lambda pattern: pattern and book.add_format({"num_format": pattern}))
    sheet.freeze_panes(1, 0)
    for number, row in enumerate(rows):
        check_for_excel(number + 1, row)
        for column, cell in enumerate(row):
            value = _for_excel(unformatted(cell), from_text and number > 0)
            if not isinstance(value, str):
                sheet.write(number, column, value, style(_number_format(cell)))
            elif value:
                sheet.write_string(number, column, value, None if number else bold)
    notes = book.add_worksheet("About")
    for number, (name, text) in enumerate(about.items()):
        notes.write_string(number, 0, name, bold)
        notes.write_string(number, 1, text)


def write_excel(
    file: BinaryIO, rows: Iterable[Sequence[Any]], about: Mapping[str, str], *, in_memory: bool, from_text: bool
) -> None:
    """Each cell keeps its type and number format. In rows `from_text`, plain numbers become numbers."""
    import xlsxwriter

    # Built apart from `file`, since a half-written archive complains of its own when it is collected.
    packed = io.BytesIO()
    with TemporaryDirectory(prefix="sentsim-", ignore_cleanup_errors=True) as scratch:
        options = {"in_memory" if in_memory else "constant_memory": True, "use_zip64": True, "tmpdir": scratch}
        book = xlsxwriter.Workbook(packed, options)
        try:
            _fill(book, rows, about, from_text)
            book.close()
        except xlsxwriter.exceptions.XlsxFileError as error:
            raise InputError(f"Cannot make the workbook: {error}. Check the free space, or take CSV.") from error
        finally:
            for sheet in book.worksheets():
                if sheet.row_data_fh:
                    sheet.row_data_fh.close()  # Windows cannot delete a file that is open.
    file.write(packed.getbuffer())
