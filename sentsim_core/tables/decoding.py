"""From bytes to text. Statistical detectors misread short files, so this tries a fixed order."""

import codecs
import io
import re
from collections.abc import Iterator

from sentsim_core.errors import InputError
from sentsim_core.tables.inputs import Ambiguous, InputFile

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_LONGEST_LINE = 100_000_000
_SAMPLE = 1 << 20


def _first_fault(source: InputFile, encoding: str) -> int | None:
    """The line of the first bytes that are not in this encoding."""
    decoder, line = codecs.getincrementaldecoder(encoding)(), 1
    with source.open() as file:
        try:
            while block := file.read(_SAMPLE):
                line += decoder.decode(block).count("\n")
            decoder.decode(b"", final=True)
        except UnicodeError as error:
            return line + (error.object[: error.start].count(b"\n") if isinstance(error, UnicodeDecodeError) else 0)
    return None


def _oddness(text: str) -> int:
    """How often a letter or symbol stands where Western text would not have it."""
    return len(re.findall(r"[a-z][À-ÞŒŠŽŸƒˆ˜‡†‰]|[a-z][ÍÌíì][st]\b|Õ[a-z]|Ò\w|[.!?]Ó|[√∫≈∆◊⁄\ufffd]", text))


def _guess(source: InputFile) -> str:
    head = source.read(_SAMPLE)
    if marked := next((name for mark, name in _MARKS if head.startswith(mark)), None):
        return marked
    even, odd = head[::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) / 4 > 10 * min(even, odd):
        return "utf-16-le" if odd > even else "utf-16-be"
    if len(re.findall(rb"[\x00-\x08\x0e-\x19]", head)) > max(2, len(head) / 200):
        raise InputError(
            f"{source.name} is not a table of text. Save it as CSV, TSV, Excel, JSON, JSON Lines or Parquet."
        )
    fault = _first_fault(source, "utf-8")
    if fault is None:
        return "utf-8"
    as_utf8 = head.decode("utf-8", "replace")
    if len(re.findall(r"[^\x00-\x7f\ufffd]", as_utf8)) > as_utf8.count("\ufffd") / 2:
        raise Ambiguous(
            f"{source.name} is UTF-8 in part, but line {fault} is not. Mend that line, or name the encoding.",
            "encoding",
            "cp1252",
        )
    return min(("cp1252", "mac-roman"), key=lambda name: _oddness(head.decode(name, "replace")))


def detect_encoding(source: InputFile, given: str | None = None) -> str:
    """The encoding, checked on the whole file: by its byte-order mark, else UTF-8, else Windows' or the Mac's own."""
    encoding = given or _guess(source)
    try:
        b"a".decode(encoding, "ignore")
    except (LookupError, ValueError):
        raise InputError(f"There is no encoding called “{encoding}”. Try utf-8, cp1252 or utf-16.") from None
    if fault := _first_fault(source, encoding):
        raise Ambiguous(
            f"Line {fault} of {source.name} is not in the encoding {encoding}. Which encoding is it?",
            "encoding",
            "cp1250",
        )
    return encoding


def text_lines(source: InputFile, encoding: str) -> Iterator[str]:
    """The lines, whatever their ends, without byte-order marks, DOS's end-of-file mark or Markdown's fences."""
    with io.TextIOWrapper(source.open(), encoding, newline=None) as file:
        while line := file.readline(_LONGEST_LINE):
            line = line.removeprefix("\ufeff").rstrip("\n\x1a\x00")
            yield "" if line.startswith("```") and re.fullmatch(r"```\w*\s*", line) else line


def decode(content: bytes) -> list[str]:
    source = InputFile("The file", content)
    return list(text_lines(source, detect_encoding(source)))
