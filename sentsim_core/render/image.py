"""A comparison as an SVG image: the verdict, the marked pair, and every score."""

import math
import textwrap
from collections.abc import Iterator, Sequence
from itertools import groupby

from sentsim_core.differences.result import CAUTION, KEPT, Diff
from sentsim_core.render import differences, verdict
from sentsim_core.render.conversion import cleaned
from sentsim_core.render.html import Child, Html, el
from sentsim_core.render.scoreboard import ScoreRow, finding

_WIDTH, _MARGIN, _COLUMNS = 1200, 36, 3
_LINE, _MOST_LINES, _MOST_PARTS = 90, 4, 4
_INK, _MUTED, _PANEL = "#17202b", "#59636f", "#eef1f5"
_COLOURS = {"right": "#0b63b6", "wrong": "#ab4905", "unsure": _MUTED}
_MARKS = {
    "matters": {"fill": _COLOURS["wrong"], "font_weight": "bold", "text_decoration": "underline"},
    "quiet": {"fill": _COLOURS["right"], "text_decoration": "underline"},
}
Letters = list[tuple[str, str]]
"""Each with its mark."""


def _text(x: float, y: float, size: int, *children: Child, fill: str = _INK, **look: str) -> Html:
    return el("text", children, x=f"{x:.0f}", y=f"{y:.0f}", font_size=str(size), fill=fill, **look)


def _passages(texts: tuple[str, str], judged: Diff | None) -> Iterator[tuple[str, Letters]]:
    """Each side's text. Of longer texts, the first parts that are not kept."""
    if judged is None:
        yield from ((name, [(letter, "") for letter in text]) for name, text in zip("AB", texts, strict=True))
        return
    sides = [[(letter, mark) for text, mark in differences.pieces(judged, side) for letter in text] for side in (0, 1)]
    changed = [part for part in judged.parts if part.status != KEPT][:_MOST_PARTS]
    if not (judged.working.is_by_parts and changed):
        yield from zip("AB", sides, strict=True)
        return
    for part in changed:
        for name, letters, stretches in zip("AB", sides, part.stretches, strict=True):
            yield from ((name, letters[start:end]) for start, end in stretches[:1])


def _wrapped(letters: Letters) -> Iterator[list[Html]]:
    lines = textwrap.wrap(cleaned("".join(letter for letter, _ in letters)), _LINE, drop_whitespace=False)
    marks = (mark for _, mark in letters)
    for number, line in enumerate(lines[:_MOST_LINES], 1):
        runs = groupby(zip(line, marks, strict=False), lambda letter: letter[1])
        spans = [el("tspan", "".join(letter for letter, _ in run), **_MARKS.get(mark, {})) for mark, run in runs]
        yield spans + [el("tspan", "…")] * (number == _MOST_LINES < len(lines))


def _score(x: float, y: float, reading: ScoreRow) -> Child:
    scale, colour = reading.measure.scale, _COLOURS[reading.standing]
    box = {"x": f"{x + 172:.0f}", "y": f"{y - 10:.0f}", "height": "10", "rx": "3"}
    tick = {"x": f"{x + 171 + 70 * scale.share(reading.threshold):.1f}", "y": f"{y - 13:.0f}"}
    return [
        _text(x, y, 14, cleaned(reading.measure.title[:25])),
        el("rect", width="70", fill=_PANEL, **box),
        el("rect", width=f"{70 * scale.share(reading.score):.1f}", fill=colour, **box),
        el("rect", width="2", height="16", fill=_INK, **tick),
        _text(x + 250, y, 14, reading.said, fill=colour),
    ]


def svg(texts: tuple[str, str], judged: Diff | None, listed: Sequence[ScoreRow]) -> str:
    shapes: list[Child] = [_text(_MARGIN, 44, 16, verdict.QUESTION, fill=_MUTED)]
    y = 52
    if judged:
        y += 36
        colour = _COLOURS[verdict.COLOURS[judged.verdict]]
        shapes.append(_text(_MARGIN, y, 32, verdict.answer(judged), fill=colour, font_weight="bold"))
    for name, letters in _passages(texts, judged):
        y += 8
        shapes.append(_text(_MARGIN, y + 32, 14, name, fill=_MUTED, font_weight="bold"))
        for spans in _wrapped(letters):
            y += 32
            shapes.append(_text(_MARGIN + 24, y, 22, spans))
    if judged:
        y += 36
        reason = f"Parts: {judged.tally}." if judged.working.is_by_parts else cleaned(verdict.reason(judged))
        shapes.append(_text(_MARGIN, y, 16, textwrap.shorten(reason, 140, placeholder=" …")))
    if listed:
        y += 50
        shapes.append(_text(_MARGIN, y, 20, finding(listed), font_weight="bold"))
        rows, width = math.ceil(len(listed) / _COLUMNS), (_WIDTH - 2 * _MARGIN) / _COLUMNS
        shapes += [_score(_MARGIN + at // rows * width, y + 32 + at % rows * 24, one) for at, one in enumerate(listed)]
        y += 8 + rows * 24
    shapes.append(_text(_MARGIN, y + 36, 14, "A tick is a threshold. " * bool(listed), CAUTION, fill=_MUTED))
    size = {"width": str(_WIDTH), "height": str(y + 60)}
    background = el("rect", fill="white", **size)
    font = "Liberation Sans, Arial, Helvetica, sans-serif"
    return el("svg", background, shapes, xmlns="http://www.w3.org/2000/svg", font_family=font, **size)
