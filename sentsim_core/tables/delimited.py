"""CSV, TSV and their kin.

Python's csv module lets one stray quotation mark swallow the lines after it. Here a mark encloses a cell only
if it is closed just before a separator or a line end; any other is text.
"""

import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice

from sentsim_core.errors import InputError
from sentsim_core.tables.decoding import text_lines
from sentsim_core.tables.inputs import Ambiguous, Cells, InputFile, Line, ReadOptions
from sentsim_core.tables.names import sentence_columns

SEPARATORS = {"\t": "tab", ";": "semicolon", "|": "bar", ",": "comma"}
_SAMPLE_LINES = 400
_LONGEST_CELL_LINES = 100


@cache
def _enclosed(separator: str) -> re.Pattern[str]:
    """A cell in quotation marks, with those inside it doubled or else after a backslash."""
    return re.compile(rf' *+"(?:((?:[^"]++|"")*+)|((?:[^"\\]++|\\.)*+))" *+(?={re.escape(separator)}|\Z)', re.DOTALL)


_UNCLOSED = re.compile(r' *+"(?:[^"]++|"")*+\Z')


def _split(text: str, separator: str) -> tuple[list[str], str]:
    """The cells, and "" if every mark was in order, "open" if a cell may go on in the next line, or else "stray"."""
    if '"' not in text:
        return text.split(separator), ""
    cells, at, state = [], 0, ""
    while at <= len(text):
        if found := _enclosed(separator).match(text, at):
            cells.append(found[1].replace('""', '"') if found[1] is not None else re.sub(r'\\(["\\])', r"\1", found[2]))
            at = found.end() + 1
            continue
        end = text.find(separator, at) % (len(text) + 1)
        cells.append(text[at:end])
        if not state and cells[-1].lstrip(" ").startswith('"'):
            state = "open" if _UNCLOSED.match(text, at) else "stray"
        at = end + 1
    return cells, state


def _records(
    lines: Iterable[str], separator: str, quotes: bool, width: int = 0
) -> Iterator[tuple[int, list[str], str]]:
    """Each record's first line, cells and state. With a `width`, lines that are whole rows are not joined wrongly."""
    rest, ahead = enumerate(lines, 1), deque[tuple[int, str]]()
    while entry := ahead.popleft() if ahead else next(rest, None):
        number, text = entry
        cells, state = _split(text, separator) if quotes else (text.split(separator), "")
        if state == "open":
            ahead.extend(islice(rest, _LONGEST_CELL_LINES - len(ahead)))
            for taken, (_, more) in enumerate(ahead, 1):
                text += "\n" + more
                joined, outcome = _split(text, separator) if '"' in more else ([], "open")
                if outcome == "open":
                    continue
                whole_rows = len(cells) >= width > 0 and more.count(separator) + 1 >= width
                if not outcome and not (whole_rows and (separator == "\t" or len(joined) != width)):
                    cells, state = joined, ""
                    for _ in range(taken):
                        ahead.popleft()
                break
        yield number, cells, state


def _fit(sample: list[str], separator: str, quotes: bool) -> tuple[tuple[bool, float, bool], int]:
    """How well a separator fits, and the usual number of cells with it."""
    rows = [(cells, state) for _, cells, state in _records(sample, separator, quotes) if "".join(cells).strip()]
    widths = Counter(len(cells) for cells, _ in rows if len(cells) > 1)
    if not widths:
        return (False, 0, False), 1
    width, count = max(widths.items(), key=lambda item: (item[1], item[0]))
    named = [len(cells) for cells, _ in rows[:30] if sentence_columns(cells)]
    # A tab is seldom part of a sentence, so a few rows with tabs outweigh many with commas.
    share = widths.total() / len(rows) * 2 if separator == "\t" else count / len(rows)
    return (bool(named), share, not any(state for _, state in rows)), named[0] if named else width


def _separator(given: str) -> str:
    by_name = {name: char for char, name in SEPARATORS.items()} | {"\\t": "\t"}
    separator = by_name.get(given, given)
    if len(separator) != 1 or separator in '"\n':
        raise InputError(
            f"The separator must be one character, or one of {', '.join(SEPARATORS.values())}, not “{given}”."
        )
    return separator


def grid(source: InputFile, encoding: str, choices: ReadOptions) -> Cells:
    sample = list(islice(text_lines(source, encoding), _SAMPLE_LINES))
    declared = re.fullmatch(r'"?sep=([^"])"?[,;\t]*', sample[0], re.IGNORECASE) if sample else None
    given = choices.separator or (declared and declared[1])
    sample = sample[1:] if declared else sample
    fits = {
        one: _fit(sample, one, choices.quotes is not False) for one in ([_separator(given)] if given else SEPARATORS)
    }
    separator = max(fits, key=lambda one: fits[one][0])
    (named, share, _), width = fits[separator]
    if width < 2 or (share < 0.3 and not given and not named):
        raise Ambiguous(
            f"{source.name} does not look like a table with two sentences in a row. If it is one, what separates them?",
            "separator",
            "tab",
        )
    quotes = choices.quotes
    if quotes is None:
        # A spreadsheet's TSV has every mark in order. In any other TSV, marks are text.
        quotes = separator != "\t" or not any(state for _, _, state in _records(sample, separator, True, width))

    def lines() -> Iterator[Line]:
        records = _records(text_lines(source, encoding), separator, quotes, width)
        return ((number, cells) for number, cells, _ in islice(records, 1 if declared else 0, None))

    detected = {"format": "text", "encoding": encoding, "separator": SEPARATORS.get(separator, separator)}
    return Cells(lines, detected | {"quotes": "enclose cells" if quotes else "are text"})
