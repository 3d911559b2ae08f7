"""CSV, TSV and their kin: which of the csv module's dialects fits."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from sentsim_core.exceptions import InputError
from sentsim_core.tables.cells import Cells, Line, Missing
from sentsim_core.tables.decoding import text_lines
from sentsim_core.tables.inputs import InputFile, ReadOptions
from sentsim_core.tables.names import sentence_columns

SEPARATORS = {"tab": "\t", "semicolon": ";", "bar": "|", "comma": ","}
ONE_COLUMN = "none"
Dialect = dict[str, Any]
_ENCLOSING: list[Dialect] = [{}, {"skipinitialspace": True}, {"escapechar": "\\"}]
_AS_TEXT: Dialect = {"quoting": csv.QUOTE_NONE}
_LINES_FOR_THE_SEPARATOR = 400
_LINES_FOR_THE_QUOTES = 20_000
csv.field_size_limit(100_000_000)


def _split(lines: Iterable[str], separator: str, dialect: Dialect, number: int = 1) -> Iterator[Line]:
    taken: list[str] = []

    def remembered() -> Iterator[str]:
        for line in lines:
            taken.append(line)
            yield line

    reader = csv.reader(remembered(), delimiter=separator, strict=True, **dialect)
    quotes_its_text = None
    while True:
        taken.clear()
        fault = doubt = ""
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error:
            cells = ["".join(taken).rstrip("\r\n")]
            fault = "A quotation mark is not closed where its cell ends. Mend it, or read marks as text: --no-quotes"
        if taken[1:] and all(line.count(separator) >= max(1, len(cells) - 1) for line in taken):
            doubt = f"A quotation mark joins lines {number} to {number + len(taken) - 1}, which look like rows."
        if quotes_its_text is None:
            quotes_its_text = taken[0].count('"') >= 2 * len(cells) > 0
        if quotes_its_text and "NA" in cells and '"NA"' not in "".join(taken):  # As R writes a missing value.
            cells = [Missing(cell) if cell == "NA" else cell for cell in cells]
        yield Line(number, cells, fault, doubt)
        number += len(taken)


def _fit(sample: list[str], separator: str) -> tuple[bool, float]:
    """Whether a separator gives known headings, and the share of the rows that it splits alike."""
    best = (False, 0.0)
    for dialect in (_ENCLOSING[0], _AS_TEXT):
        rows = [line.cells for line in _split(sample, separator, dialect) if "".join(line.cells).strip()]
        widths = Counter(len(cells) for cells in rows if len(cells) > 1)
        # A tab is seldom part of a sentence, so a few rows with tabs outweigh many with commas.
        alike = 2 * widths.total() if separator == "\t" else max(widths.values(), default=0)
        best = max(best, (any(map(sentence_columns, rows[:30])), alike / max(1, len(rows))))
    return best


def _guess_separator(sample: list[str], is_a_list: bool) -> str:
    fits = {name: _fit(sample, separator) for name, separator in SEPARATORS.items()}
    best = max(fits, key=lambda name: fits[name])
    has_headings, share = fits[best]
    is_punctuation = best != "tab" and not re.search(rf"{re.escape(SEPARATORS[best])}[^ \d]|\D,\d", "".join(sample))
    if not has_headings and (share < 0.3 or (is_a_list and (is_punctuation or share < 0.8))):
        return ONE_COLUMN
    return best


def _misfits(sample: list[str], separator: str, dialect: Dialect) -> int:
    """How many rows a dialect fails on, joins, or splits unlike the rest."""
    lines = [line for line in _split(sample, separator, dialect) if line.cells]
    widths = Counter(len(line.cells) for line in lines if not line.fault)
    failed = sum(line.cells[0].count("\n") + 1 for line in lines if line.fault)
    joined = sum(bool(line.doubt) for line in lines if separator == "\t")
    unopened = sum(cell.startswith(' "') for line in lines for cell in line.cells)
    return widths.total() - max(widths.values(), default=0) + failed + joined + unopened


def _guess_dialect(sample: list[str], separator: str, quotes: bool | None) -> Dialect:
    if quotes is False:
        return _AS_TEXT
    if not _misfits(sample, separator, _ENCLOSING[0]):
        return _ENCLOSING[0]
    dialects = _ENCLOSING if quotes else [*_ENCLOSING, _AS_TEXT]
    return min(dialects, key=lambda dialect: _misfits(sample, separator, dialect))


def read(source: InputFile, encoding: str, options: ReadOptions, is_a_list: bool) -> Cells:
    sample = list(islice(text_lines(source, encoding), _LINES_FOR_THE_QUOTES))
    declared = re.fullmatch(r'"?sep=([^"])"?[,;\t]*[\r\n]*', sample[0], re.IGNORECASE)
    skipped = 1 if declared else 0
    sample = sample[skipped:]
    name = options.separator or (declared and declared[1])
    name = name or _guess_separator(sample[:_LINES_FOR_THE_SEPARATOR], is_a_list)
    # One column is read as if a control character that no text has separated its cells.
    separator = {**SEPARATORS, "\\t": "\t", ONE_COLUMN: "\x1f"}.get(name, name)
    if len(separator) != 1 or separator in '"\r\n':
        raise InputError(f"The separator must be one character, or one of {', '.join(SEPARATORS)}, not “{name}”.")
    dialect = _guess_dialect(sample, separator, options.quotes)

    def lines() -> Iterator[Line]:
        return _split(islice(text_lines(source, encoding), skipped, None), separator, dialect, skipped + 1)

    shown = next((one for one, character in SEPARATORS.items() if character == separator), name)
    quotes = "are text" if dialect is _AS_TEXT else "enclose cells"
    return Cells(lines, {"format": "text", "encoding": encoding, "separator": shown, "quotes": quotes})
