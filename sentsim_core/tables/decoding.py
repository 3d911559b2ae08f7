"""From bytes to text."""

import io
import re
from collections.abc import Iterator
from itertools import islice

import chardet

from sentsim_core.exceptions import InputError
from sentsim_core.tables.inputs import InputFile, Question

# Left to choose among all encodings, a detector misreads short files.
_LIKELY = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "mac-roman")
_EXAMINED_BYTES = 20_000_000
_SAMPLE_WORDS = 5


def detect_encoding(source: InputFile) -> str:
    head = source.read(_EXAMINED_BYTES)
    encoding = chardet.detect(head, include_encodings=_LIKELY, max_bytes=_EXAMINED_BYTES, compat_names=False)[
        "encoding"
    ]
    return encoding if encoding and (encoding.startswith("utf") or not head.isascii()) else "utf-8"


def text_lines(source: InputFile, encoding: str) -> Iterator[str]:
    """Each line with its own end."""
    count = 0
    try:
        with source.open() as file, io.TextIOWrapper(file, encoding, newline="") as lines:
            for line in lines:
                count += 1
                yield line.removeprefix("\ufeff") if count == 1 else line
    except LookupError:
        raise InputError(f"There is no encoding called “{encoding}”. Try utf-8, cp1252 or utf-16.") from None
    except UnicodeError as error:
        if isinstance(error, UnicodeDecodeError):
            count += error.object[: error.start].count(b"\n")
        question = f"Line {count + 1} of {source.name} is not {encoding} text. If it is a table, in which encoding?"
        raise Question(question, "--encoding", "cp1250" if encoding == "cp1252" else "cp1252") from None


def doubts(source: InputFile, guess: str) -> list[str]:
    """A guess that is not Unicode may be wrong, and only the user can tell."""
    if guess.startswith("utf"):
        return []
    lines = (line for line in text_lines(source, guess) if not line.isascii())
    words = dict.fromkeys(word[:30] for word in re.split(r"[\s,;|]", " ".join(islice(lines, 50))) if not word.isascii())
    sample = ", ".join(f"“{word}”" for word in islice(words, _SAMPLE_WORDS))
    return [
        f"{source.name} is not Unicode, and was read as {guess}, which gives {sample}. "
        "If those words look wrong, name its encoding, as in: --encoding cp1250"
    ]
