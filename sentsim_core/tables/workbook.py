"""Excel and OpenDocument workbooks."""

from collections.abc import Iterator
from itertools import islice
from typing import Any
from zipfile import ZipFile

from sentsim_core.exceptions import InputError, unknown
from sentsim_core.tables.cells import Cells, Formatted, Line, Missing, as_text
from sentsim_core.tables.inputs import InputFile, Limits, Question
from sentsim_core.tables.names import sentence_columns
from sentsim_core.tables.workbook_xml import Extras, scan


def _open(source: InputFile, limits: Limits) -> tuple[dict[str, Any], dict[str, Extras]]:
    """The visible sheets, and their error values and number formats."""
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    try:
        with source.open() as file:
            extras = scan(ZipFile(file), source.name, limits) if source.read(2) == b"PK" else {}
            file.seek(0)
            book = CalamineWorkbook.from_filelike(file)
        visible = [one.name for one in book.sheets_metadata if one.visible == SheetVisibleEnum.Visible]
        return {name: book.get_sheet_by_name(name) for name in visible}, extras
    except (InputError, KeyboardInterrupt):
        raise
    except BaseException as error:  # A damaged file can make calamine panic, which is no Exception.
        raise InputError(
            f"{source.name} is not a workbook, or it is damaged or has a password. Save it again as .xlsx or CSV."
        ) from error


def _lines(sheet: Any, extras: Extras) -> Iterator[Line]:
    for row, cells in enumerate(sheet.iter_rows() if sheet.start else ()):
        for column in range(len(cells)) if extras.errors or extras.formats else ():
            place = (row, column + sheet.end[1] + 1 - len(cells))
            if place in extras.errors:
                cells[column] = Missing(extras.errors[place])
            elif place in extras.formats:
                cells[column] = Formatted(cells[column], extras.formats[place])
        yield Line(row + 1, cells)


def _promise(sheet: Any, columns: int) -> int:
    """2 for a sheet with the usual headings, 1 for one with enough columns of sentences, else 0."""
    rows = [list(map(as_text, line.cells)) for line in islice(_lines(sheet, Extras()), 60)]
    if any(map(sentence_columns, rows)):
        return 2
    return 1 if any(sum(" " in text for text in row) >= columns for row in rows) else 0


def read(source: InputFile, chosen: str | None, limits: Limits, is_a_list: bool) -> Cells:
    sheets, extras = _open(source, limits)
    names = list(sheets)
    if not names:
        raise InputError(f"{source.name} has no visible sheet. Unhide the one with the table.")
    if chosen is None:
        promise = {name: _promise(sheet, 1 if is_a_list else 2) for name, sheet in sheets.items()}
        best = [name for name in names if promise[name] == max(promise.values())]
        if best[1:] and promise[best[0]]:
            question = Question(f"{source.name} has tables on several sheets: {', '.join(best)}.", "--sheet", best[0])
            question.sheets = names
            raise question
        chosen = max(best, key=lambda name: sheets[name].height)
    elif chosen not in sheets:
        if not (chosen.isdecimal() and 1 <= int(chosen) <= len(names)):
            raise unknown("sheet", chosen, names)
        chosen = names[int(chosen) - 1]
    sheet, its_extras = sheets[chosen], extras.get(chosen, Extras())
    return Cells(lambda: _lines(sheet, its_extras), {"format": "workbook", "sheet": chosen}, unit="row", sheets=names)
