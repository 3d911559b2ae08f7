"""Excel and OpenDocument workbooks."""

import re
import zipfile
import zlib
from collections.abc import Iterator
from itertools import islice
from typing import Any

from sentsim_core.errors import InputError, unknown
from sentsim_core.tables.inputs import PAST_LIMITS, Ambiguous, Cells, InputFile, Line, ReadOptions
from sentsim_core.tables.names import sentence_columns
from sentsim_core.tables.structured import cell

_MOST_CELLS = 60_000_000
"""The reader holds a sheet as a full rectangle, so one stray far-off cell could use up the memory."""


def _check_size(source: InputFile, most_bytes: float) -> None:
    with source.open() as file, zipfile.ZipFile(file) as archive:
        if (size := sum(info.file_size for info in archive.infolist())) > most_bytes:
            raise InputError(
                f"{source.name} unpacks to {size / 1e6:,.0f} MB, and the limit is {most_bytes / 1e6:g} MB. "
                f"{PAST_LIMITS}"
            )
        for name in (name for name in archive.namelist() if re.search(r"worksheets/[^/]+\.xml$", name)):
            rows, columns = 0, 26
            for found in re.finditer(rb'c r="([A-Z]{1,3})(\d{1,9})"[^>/]*>', archive.read(name)):
                rows = max(rows, int(found[2]))
                if len(found[1]) > 1:
                    columns = max(columns, sum((letter - 64) * 26**at for at, letter in enumerate(found[1][::-1])))
            if rows * columns > _MOST_CELLS:
                raise InputError(f"{source.name} has a cell far from its table. Copy the table into a new workbook.")


def _lines(sheet: Any) -> Iterator[Line]:
    rows = sheet.iter_rows() if sheet.start else ()
    return ((number, list(map(cell, row))) for number, row in enumerate(rows, 1))


def _promise(sheet: Any) -> int:
    """2 for a sheet with the usual headings, 1 for one with two columns of sentences, else 0."""
    rows = [cells for _, cells in islice(_lines(sheet), 60)]
    return 2 if any(map(sentence_columns, rows)) else int(any(sum(" " in text for text in row) > 1 for row in rows))


def _sheets(source: InputFile, most_bytes: float) -> dict[str, Any]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        if source.read(2) == b"PK":
            _check_size(source, most_bytes)
        with source.open() as file:
            book = CalamineWorkbook.from_filelike(file)
        return {
            one.name: book.get_sheet_by_name(one.name)
            for one in book.sheets_metadata
            if one.visible == SheetVisibleEnum.Visible
        }
    except InputError:
        raise
    except BaseException as error:
        known = isinstance(
            error, CalamineError | zipfile.BadZipFile | zlib.error | OSError | ValueError | EOFError | RuntimeError
        )
        if not known and type(error).__name__ != "PanicException":
            raise
        raise InputError(
            f"{source.name} is not a workbook, or it is damaged or has a password. Save it again as .xlsx or CSV."
        ) from error


def grid(source: InputFile, choices: ReadOptions, most_bytes: float) -> Cells:
    sheets = _sheets(source, most_bytes)
    names, chosen = list(sheets), choices.sheet
    if not names:
        raise InputError(f"{source.name} has no visible sheet. Unhide the one with the pairs.")
    if chosen is None:
        promise = {name: _promise(sheet) for name, sheet in sheets.items()}
        best = [name for name in names if promise[name] == max(promise.values())]
        if len(best) > 1 and promise[best[0]]:
            question = Ambiguous(
                f"{source.name} has pairs on several sheets: {', '.join(best)}.", "sheet", f'"{best[0]}"'
            )
            question.sheets = names
            raise question
        chosen = max(best, key=lambda name: sheets[name].height)
    elif chosen not in sheets:
        if not (chosen.isdecimal() and 1 <= int(chosen) <= len(names)):
            raise unknown("sheet", chosen, names)
        chosen = names[int(chosen) - 1]
    sheet = sheets[chosen]
    return Cells(lambda: _lines(sheet), {"format": "workbook", "sheet": chosen}, unit="row", sheets=names)
