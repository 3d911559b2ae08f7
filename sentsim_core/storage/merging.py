"""Two edits of one text, made without sight of each other, as one text that loses neither."""

import re
from difflib import SequenceMatcher


def _pieces(text: str) -> list[str]:
    return re.findall(r"\S+|\s+", text)


def _edits(base: list[str], edited: str) -> tuple[set[int], dict[int, str]]:
    """The places of the pieces that were taken out, and what was put in before each place."""
    pieces, removed, inserted = _pieces(edited), set[int](), {}
    for change, start, end, first, last in SequenceMatcher(None, base, pieces).get_opcodes():
        if change != "equal":
            removed.update(range(start, end))
            inserted[start] = "".join(pieces[first:last])
    return removed, inserted


def _both(mine: str, theirs: str) -> str:
    """Merges two insertions in one place. One may be the other with more typed after it."""
    if mine.startswith(theirs) or theirs.startswith(mine):
        return max(mine, theirs, key=len)
    return mine + theirs if mine[-1].isspace() or theirs[0].isspace() else f"{mine}\n\n{theirs}"


def merged(base: str, mine: str, theirs: str) -> str:
    if theirs == base:
        return mine
    pieces = _pieces(base)
    (i_removed, i_inserted), (they_removed, they_inserted) = _edits(pieces, mine), _edits(pieces, theirs)
    removed = i_removed | they_removed
    return "".join(
        _both(i_inserted.get(at, ""), they_inserted.get(at, "")) + ("" if at in removed else piece)
        for at, piece in enumerate([*pieces, ""])
    )
