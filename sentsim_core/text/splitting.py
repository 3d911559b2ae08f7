"""Where the sentences of a text start and end. A heading or an item of a list counts as a sentence."""

import re
import threading
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from sentsim_core.resources import spacy_model
from sentsim_core.storage.once import Once
from sentsim_core.text.cleaning import MIDDLE_OF_A_LONG_RUN, has_word

LONGEST = 600
"""A sentence of more characters is cut into pieces, so that the models read all of it."""
_SHORT_LINE = 50
"""A shorter line was not ended by wrapping."""
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n|$)")
_MARKER = re.compile(r"\s*(?:>\s+)*(?:(?P<heading>#{1,6})\s+|(?P<item>[-*+•–]|\d{1,3}[.)]|\(?[a-z]\))\s+|(?P<row>\|))?")
_STOP = re.compile(r"[.?!…。][\"'”’)\]]{0,3}\s+(?=\S)")
_PAUSES = ("; ", ", ", " ")

_pipeline = Once(lambda: spacy_model.load(["senter"]))
_lock = threading.Lock()


class Stretch(NamedTuple):
    start: int
    end: int
    role: str = ""
    """It is "heading", "item" or "row", or else empty."""


def _blocks(text: str) -> Iterator[Stretch]:
    """Paragraphs, headings and items, without their markers."""
    block: Stretch | None = None
    previous = ""
    for line in _LINE.finditer(text):
        marker = _MARKER.match(line[0])
        assert marker
        words = line[0][marker.end() :].rstrip()
        start = line.start() + marker.end()
        is_wrapped = words[:1].islower() or (len(previous) >= _SHORT_LINE and not previous.endswith(":"))
        if block and words and is_wrapped and not marker.lastgroup and block.role != "heading":
            block = block._replace(end=start + len(words))
        else:
            yield from [block] if block else []
            block = Stretch(start, start + len(words), marker.lastgroup or "") if words else None
        previous = words
    yield from [block] if block else []


def _starts(block: str) -> Iterator[int]:
    """Of each sentence but the first. spaCy tells a full stop from the end of an abbreviation."""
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
def split(text: str) -> tuple[Stretch, ...]:
    """The sentences that have a word, in order."""
    found = []
    for block in _blocks(text):
        starts = [block.start + at for at in _starts(text[block.start : block.end])]
        for start, end in pairwise([block.start, *starts, block.end]):
            pieces = _in_pieces(text, start, start + len(text[start:end].rstrip()))
            found += [Stretch(*piece, block.role) for piece in pieces if has_word(text[slice(*piece)])]
    return tuple(found)
