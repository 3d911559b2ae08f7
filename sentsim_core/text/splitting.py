"""Where the sentences of a paragraph start and end."""

import re
import threading
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from sentsim_core.resources import spacy_model
from sentsim_core.storage.once import Once
from sentsim_core.text.cleaning import MIDDLE_OF_A_LONG_RUN, has_word

LONGEST = 600
"""A sentence of more characters is cut into pieces, so that the models read all of it."""
_NARROWEST = 30
"""No text is wrapped at fewer characters."""
_STOP = re.compile(r"[.?!…。][\"'”’)\]]{0,3}\s+(?=\S)")
_LABEL = re.compile(r"[A-Z][^.,:]{0,40}:(?:\s|$)")
_PAUSES = ("; ", ", ", " ")

_pipeline = Once(lambda: spacy_model.load(["senter"]))
_lock = threading.Lock()


def unwrapped(paragraph: str) -> list[str]:
    """The text's lines, with the wrapped ones joined: the next goes on in lower case, or its first word had no room."""
    lines = [line for line in paragraph.split("\n") if line.strip()]
    width = max(_NARROWEST, *map(len, lines))
    joined = lines[:1]
    for before, line in pairwise(lines):
        first_word = line.split()[0]
        is_full = len(before) + len(first_word) >= width and not _LABEL.match(line)
        if (is_full or first_word[0].islower()) and not before.rstrip().endswith(":"):
            joined[-1] += f" {line}"
        else:
            joined.append(line)
    return joined


def _starts(block: str) -> Iterator[int]:
    """Where each sentence but the first starts. spaCy tells a full stop from the end of an abbreviation."""
    stops = list(_STOP.finditer(block))
    if not stops:
        return
    shortened = MIDDLE_OF_A_LONG_RUN.sub(lambda run: run[0][-50:].rjust(len(run[0])), block)
    with _lock:
        doc = _pipeline().get_pipe("senter")(_pipeline().make_doc(shortened))
    likely = {token.idx for token in doc if token.is_sent_start}
    bare_stops = {token.idx for token in doc if token.is_punct}
    for stop in stops:
        follows_an_abbreviation = stop.start() not in bare_stops
        is_likely = not likely.isdisjoint(range(stop.start() + 1, stop.end() + 1))
        if is_likely or (block[stop.end()].isupper() and not follows_an_abbreviation):
            yield stop.end()


def _in_pieces(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    while end - start > LONGEST:
        pauses = (text.rfind(pause, start + LONGEST // 2, start + LONGEST) for pause in _PAUSES)
        cut = next((at + 1 for at in pauses if at >= 0), start + LONGEST)
        yield start, cut
        start = cut + text[cut].isspace()
    yield start, end


@lru_cache(maxsize=512)
def split(line: str) -> tuple[tuple[int, int], ...]:
    """The start and the end of each sentence that has a word."""
    stretches = []
    for start, end in pairwise([len(line) - len(line.lstrip()), *_starts(line), len(line)]):
        pieces = _in_pieces(line, start, start + len(line[start:end].rstrip()))
        stretches += [piece for piece in pieces if has_word(line[slice(*piece)])]
    return tuple(stretches)
