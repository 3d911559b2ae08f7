"""A pass over a workbook's XML, for three things that calamine does not tell.

It holds a sheet as a full rectangle, so one far-off cell could use up the memory. It gives #N/A as a blank. And
it does not read number formats.
"""

import posixpath
from dataclasses import dataclass, field
from xml.etree import ElementTree
from xml.parsers import expat
from zipfile import ZipFile

from xlsxwriter.utility import xl_cell_to_rowcol

from sentsim_core.exceptions import InputError
from sentsim_core.tables.inputs import Limits

_MOST_SPARSE_CELLS = 5_000_000


@dataclass
class Extras:
    """What a sheet's cells have besides their values, by row and column."""

    errors: dict[tuple[int, int], str] = field(default_factory=dict)
    formats: dict[tuple[int, int], str | int] = field(default_factory=dict)


@dataclass
class _Extent:
    name: str
    limits: Limits
    last_row: int = -1
    rows: int = 0
    columns: int = 0
    filled: int = 0

    def fill(self, row: int, column: int, count: int = 1) -> None:
        self.filled += count
        if row == self.last_row and column < self.columns:
            return
        self.rows += row != self.last_row
        self.last_row, self.columns = row, max(self.columns, column + 1)
        self.limits.check(self.name, rows=self.rows)
        if row * self.columns > max(_MOST_SPARSE_CELLS, 10 * self.filled):
            raise InputError(
                f"{self.name} has a cell far from its table, at or before row {row + 1:,} and column "
                f"{self.columns:,}. Clear it, or copy the table into a new workbook."
            )


def _number_formats(archive: ZipFile) -> dict[str, str | int]:
    """By the number of each cell style that has one."""
    if "xl/styles.xml" not in archive.namelist():
        return {}
    styles = ElementTree.fromstring(archive.read("xl/styles.xml"))
    written = {one.get("numFmtId"): one.get("formatCode") for one in styles.iterfind("{*}numFmts/{*}numFmt")}
    ids = [style.get("numFmtId", "0") for style in styles.iterfind("{*}cellXfs/{*}xf")]
    return {str(number): written.get(one) or int(one) for number, one in enumerate(ids) if one != "0"}


def _excel(archive: ZipFile, path: str, extent: _Extent, formats: dict[str, str | int]) -> Extras:
    extras = Extras()
    parser = expat.ParserCreate(namespace_separator=" ")
    cell: dict[str, str] = {}

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal cell
        parser.CharacterDataHandler = None
        if tag.endswith(" c"):
            cell = attributes
        elif tag.endswith((" v", " is")) and "r" in cell:
            place = xl_cell_to_rowcol(cell["r"])
            extent.fill(*place)
            if cell.get("t") == "e":
                parser.CharacterDataHandler = lambda text: extras.errors.setdefault(place, text)
            elif cell.get("t", "n") in ("n", "d") and cell.get("s") in formats:
                extras.formats[place] = formats[cell["s"]]

    parser.StartElementHandler = start
    parser.buffer_text = True
    with archive.open(path) as file:
        parser.ParseFile(file)
    return extras


def _open_document(archive: ZipFile, extent: _Extent) -> None:
    parser = expat.ParserCreate()
    row = column = repeats = 0

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal row, column, repeats
        if tag == "table:table":
            row = 0
        elif tag == "table:table-row":
            repeats = int(attributes.get("table:number-rows-repeated", 1))
            row, column = row + repeats, 0
        elif tag == "table:table-cell":
            column += int(attributes.get("table:number-columns-repeated", 1))
            if "office:value-type" in attributes:
                extent.fill(row - 1, column - 1, repeats)

    parser.StartElementHandler = start
    with archive.open("content.xml") as file:
        parser.ParseFile(file)


def _sheet_paths(archive: ZipFile) -> dict[str, str]:
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    targets = {link.attrib["Id"]: posixpath.join("/xl", link.attrib["Target"]).lstrip("/") for link in links}
    sheets = ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind("{*}sheets/{*}sheet")
    return {
        sheet.attrib["name"]: targets[value]
        for sheet in sheets
        for key, value in sheet.attrib.items()
        if key.endswith("}id") and sheet.get("state", "visible") == "visible"
    }


def scan(archive: ZipFile, name: str, limits: Limits) -> dict[str, Extras]:
    """Refuses what is past the limits. Returns the extras of each sheet of an .xlsx file."""
    limits.check(name, size=sum(member.file_size for member in archive.infolist()))
    if "content.xml" in archive.namelist():
        _open_document(archive, _Extent(name, limits))
    elif "xl/workbook.xml" in archive.namelist():
        formats, paths = _number_formats(archive), _sheet_paths(archive)
        return {sheet: _excel(archive, path, _Extent(name, limits), formats) for sheet, path in paths.items()}
    return {}
