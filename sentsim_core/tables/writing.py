"""The user's rows and columns, in order, with new columns after them."""

import codecs
import csv
import io
import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, BinaryIO

from sentsim_core.errors import InputError

_NUMBER = re.compile(r"[+-]?(\d+([.,]\d+)*|[.,]\d+)([eE][+-]?\d+)?%?|-")
_EXCEL_ROWS = 1_048_576
_EXCEL_CELL = 32_767
_PLAIN_NUMBER = re.compile(
    r"0|-?[1-9]\d{0,10}|-?(0|[1-9]\d{0,6})\.\d{0,8}[1-9]|-?0\.\d{0,14}[1-9]|-?[1-9](\.\d{1,14})?e-\d\d"
)


def inert(cell: Any) -> Any:
    """A CSV cell that no spreadsheet takes for a formula: text that would start one gets an apostrophe first."""
    risky = (
        isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@")) and not _NUMBER.fullmatch(cell.strip())
    )
    return f"'{cell}" if risky else cell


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


def headings(own: Sequence[str], added: Iterable[str]) -> list[str]:
    """A new column whose name is taken gets a number."""
    names = list(own)
    for name in added:
        names.append(
            next(one for one in (name, *(f"{name}_{n}" for n in range(2, len(names) + 3))) if one not in names)
        )
    return names


def score_cells(scores: Iterable[float]) -> Iterator[float | None]:
    return (None if math.isnan(score) else round(score, 9) for score in scores)


def write_csv(file: BinaryIO, rows: Iterable[Sequence[Any]], *, raw: bool = False, for_excel: bool = True) -> None:
    """Excel reads UTF-8 only after a byte-order mark."""
    if for_excel:
        file.write(codecs.BOM_UTF8)
    for row in rows:
        file.write(csv_text([row], raw=raw).encode(errors="replace"))


def write_excel(file: BinaryIO, rows: Iterable[Sequence[Any]], about: Mapping[str, str], *, in_memory: bool) -> None:
    """Text is written as text, so it cannot become a formula or a link. Plain numbers stay numbers."""
    import xlsxwriter

    with xlsxwriter.Workbook(file, {"in_memory" if in_memory else "constant_memory": True}) as book:
        sheet, bold = book.add_worksheet("Scores"), book.add_format({"bold": True})
        sheet.freeze_panes(1, 0)
        for number, row in enumerate(rows):
            if number >= _EXCEL_ROWS:
                raise InputError(f"Excel holds at most {_EXCEL_ROWS:,} rows. Write a .csv file instead.")
            for column, value in enumerate(row):
                if isinstance(value, float) or (number and value and _PLAIN_NUMBER.fullmatch(value)):
                    sheet.write_number(number, column, float(value))
                elif value and len(value) > _EXCEL_CELL:
                    raise InputError(f"Row {number} has a cell that is too long for Excel. Write a .csv file instead.")
                elif value:
                    sheet.write_string(number, column, value, None if number else bold)
        notes = book.add_worksheet("About")
        for number, (name, text) in enumerate(about.items()):
            notes.write_string(number, 0, name, bold)
            notes.write_string(number, 1, text)
