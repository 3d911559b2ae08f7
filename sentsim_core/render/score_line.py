"""Scores on one line, each with its name."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sentsim_core.render.html import Child, Html, Target, el, link

_WIDTHS = {"": 570, "narrow-": 290}
"""The least width in pixels of each line that pictures.css has, by the prefix of its variables."""
_LETTER, _PADDING = 7.5, 14


class Spot(NamedTuple):
    name: str
    """A spot without one is only a dot."""
    score: float
    look: str = "plain"
    """Empty, or "right" for the same meaning, or "wrong" for another."""
    target: Target | int | None = None
    """A link, or the frame of its picture that a click shows."""
    is_withheld: bool = False
    """Whether its score is hidden, as the answer to a prediction."""


def _lanes(names: Sequence[str], places: Sequence[float], width: int) -> list[int]:
    """The first lane in which each name has room. The places rise."""
    ends: list[float] = []
    lanes = []
    for name, place in zip(names, places, strict=True):
        length = min(width, len(name) * _LETTER + _PADDING)
        start = place * (width - length)
        lane = next((lane for lane, end in enumerate(ends) if end <= start), len(ends))
        ends[lane : lane + 1] = [start + length]
        lanes.append(lane)
    return lanes


def _name(spot: Spot, style: str) -> Html:
    if isinstance(spot.target, int):
        return el("button.name", spot.name, type="button", style=style, data_shows=str(spot.target))
    return link("a.name", spot.target, spot.name, style=style)


def lower_end(spots: Iterable[Spot]) -> float:
    """A round number below all the scores, also those that are not known yet."""
    lowest = min(0 if math.isnan(spot.score) else spot.score for spot in spots)
    return max(0, math.floor(lowest * 10 - 0.5)) / 10


def score_line(title: str, spots: Sequence[Spot], current: int, low: float) -> Html:
    """The `current` spot is named above the line, with its score. A score that is NaN is not known yet."""
    known = {at: spot for at, spot in enumerate(spots) if not math.isnan(spot.score)}
    places = {at: (spot.score - low) / (1 - low) for at, spot in known.items()}
    named = sorted((at for at, spot in known.items() if spot.name), key=places.__getitem__)
    lanes = {
        prefix: dict(
            zip(named, _lanes([spots[at].name for at in named], [places[at] for at in named], width), strict=True)
        )
        for prefix, width in _WIDTHS.items()
    }

    def drawn(at: int, spot: Spot) -> Html:
        style = f"--x:{places[at]:.4f};" + "".join(f"--{prefix}lane:{its.get(at, 0)};" for prefix, its in lanes.items())
        label: Child = [el("i.stem", style=style), _name(spot, style)] if spot.name else None
        if at == current:
            label = el("span.name.current", f"{spot.name} {spot.score:.2f}".strip(), style=style)
        dot = el(f"i.spot.{spot.look}{'.current' * (at == current)}", style=style, title=f"{spot.score:.2f}")
        return el("span.once-revealed" if spot.is_withheld else "span", dot, label)

    is_unknown = spots[current].is_withheld or current not in known
    unknown = el("span.name.current.until-revealed", "Where will B land? Predict, and reveal.") if is_unknown else None
    heights = "".join(f"--{prefix}lanes:{max(its.values(), default=-1) + 1};" for prefix, its in lanes.items())
    return el(
        "div.ss-scale",
        el("div.plot", [drawn(*one) for one in known.items()], unknown, style=heights),
        el("div.ss-ends", el("span", f"{low:g}, further"), el("b", title), el("span", "1, closest")),
    )
