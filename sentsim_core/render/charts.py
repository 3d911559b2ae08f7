"""Altair charts of points that the core has already aggregated. The colours suit both themes.

Building and validating a chart takes about 45 ms. So each is built once, over named data, and only the data changes.
"""

import json
import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

import altair as alt
import pandas as pd

from sentsim_core.render import conversion

Spec = dict[str, Any]
BLUE, ORANGE, GREY = "#2b83d6", "#d9730d", "#8a94a0"
_BREAK = "\u2063"
"""An invisible character, at which a name on an axis goes on to its next line."""
_NAME_WIDTH, _MOST_LINES = 32, 4
_HEADINGS_WIDTH = 80
"""In characters: what fits side by side above a heat map."""
_SHARE = alt.Scale(domain=[0, 1])
_built_once = lru_cache(maxsize=64)


@dataclass(frozen=True)
class Chart:
    title: str
    spec: Spec
    data: Mapping[str, pd.DataFrame]
    """By the names that the specification uses."""
    width: int = 640
    """In pixels, when it stands alone."""

    def _standing_alone(self) -> Spec:
        datasets = {name: json.loads(frame.to_json(orient="records")) for name, frame in self.data.items()}
        title = {"text": self.title.splitlines(), "anchor": "start", "limit": 860, "fontSize": 17}
        # A viewer may draw the labels of an SVG file in a wider font than they were measured in.
        padding = {"left": 36, "right": 24, "top": 5, "bottom": 5}
        frame = {"title": title, "width": self.width, "padding": padding, "background": "white"}
        return self.spec | frame | {"datasets": datasets}

    def to_svg(self) -> str:
        return conversion.to_svg(self._standing_alone())

    def to_png(self) -> bytes:
        return conversion.to_png(self.to_svg())


class Axis(NamedTuple):
    column: str
    title: str


def _over(name: str = "points") -> alt.Chart:
    return alt.Chart(alt.NamedData(name=name))


def _spec(height: int, *layers: alt.Chart) -> Spec:
    chart = alt.LayerChart(layer=layers, height=height)
    chart = chart.configure_axis(labelFontSize=14, titleFontSize=14).configure_legend(labelFontSize=14)
    spec: Spec = chart.to_dict()
    return spec


def _names(**look: Any) -> alt.Axis:
    return alt.Axis(
        labelLimit=0, labelExpr=f"split(datum.label, '{_BREAK}')", labelFlush=False, **{"labelOverlap": False, **look}
    )


def _order(names: "pd.Series[str]") -> tuple[str, ...]:
    """An axis is given its order outright. Left to the data, it would keep the first order that it was drawn in."""
    return tuple(names.drop_duplicates())


def _most_lines(names: Sequence[str]) -> int:
    return 1 + max((name.count(_BREAK) for name in names), default=0)


def _wrapped(names: "pd.Series[str]") -> "pd.Series[str]":
    """A name that is still too long loses its middle, since names that begin alike differ at their ends."""

    def wrapped(name: str) -> str:
        lines = textwrap.wrap(name, _NAME_WIDTH)
        return _BREAK.join([*lines[:1], "…", *lines[2 - _MOST_LINES :]] if lines[_MOST_LINES:] else lines)

    return names.map(wrapped)


def _two_colours(column: str, names: Sequence[str]) -> alt.Color:
    return alt.Color(f"{column}:N").scale(domain=list(names), range=[BLUE, ORANGE]).legend(orient="top").title(None)


@_built_once
def _distribution(labels: tuple[str, ...]) -> Spec:
    score = alt.X("from:Q").scale(zero=False, nice=False).axis(tickCount=5).title("Score")
    height = alt.Y("height:Q").axis(labelExpr="abs(datum.value)", tickCount=6).title("Pairs")
    tooltip = ["gold:N", "from:Q", "to:Q", "pairs:Q"]
    bars = _over().mark_rect()
    bars = bars.encode(score, height, _two_colours("gold", labels), x2="to:Q", y2=alt.datum(0), tooltip=tooltip)
    cut = _over("threshold").mark_rule(color=GREY, strokeWidth=3, strokeDash=[6, 3]).encode(score)
    return _spec(420, bars, cut)


def distribution(points: pd.DataFrame, threshold: float) -> Chart:
    """Similar pairs stand up from the axis and dissimilar ones hang down, so that neither hides the other."""
    labels = tuple(points["gold"].unique())
    signed = points.assign(height=points["pairs"].where(points["gold"] == labels[0], -points["pairs"]))
    data = {"points": signed, "threshold": pd.DataFrame({"from": [threshold]})}
    return Chart("Scores by gold label, with the threshold dashed", _distribution(labels), data)


@_built_once
def _curve(across: Axis, up: Axis) -> Spec:
    x = alt.X(f"{across.column}:Q").scale(_SHARE).axis(tickCount=5).title(across.title)
    y = alt.Y(f"{up.column}:Q").scale(_SHARE).axis(tickCount=5).title(up.title)
    tooltip = [alt.Tooltip(f"{column}:Q", format=".3f") for column in ("threshold", across.column, up.column)]
    chance = _over("chance").mark_line(color=GREY, strokeDash=[4, 4], strokeWidth=1).encode(x, y)
    line = _over().mark_line(color=BLUE, strokeWidth=2.5).encode(x, y, order="threshold:Q", tooltip=tooltip)
    dot = _over("here").mark_point(color=ORANGE, filled=True, size=170, opacity=1).encode(x, y)
    return _spec(300, chance, line, dot)


def curve(title: str, across: Axis, up: Axis, points: pd.DataFrame, here: pd.DataFrame, chance: pd.DataFrame) -> Chart:
    return Chart(title, _curve(across, up), {"points": points, "here": here, "chance": chance})


@_built_once
def _scatter() -> Spec:
    grade = alt.X("grade:Q").scale(zero=False).title("People's grade")
    score = alt.Y("score:Q").scale(zero=False).axis(tickCount=5).title("Score")
    size = alt.Size("pairs:Q").scale(range=[12, 220]).legend(None)
    return _spec(300, _over().mark_circle(color=BLUE, opacity=0.55, tooltip=True).encode(grade, score, size))


def scatter(points: pd.DataFrame) -> Chart:
    return Chart("Score against grade", _scatter(), {"points": points})


@_built_once
def _intervals(rows: tuple[str, ...], axis: str) -> Spec:
    measure = alt.Y("title:N").scale(domain=list(rows)).axis(_names()).title(None)
    value, low = (
        alt.X(f"{name}:Q").scale(zero=False).axis(tickCount=8, orient="top").title(axis) for name in ("value", "low")
    )
    tooltip = [
        alt.Tooltip("title:N", title="Measure"),
        *(alt.Tooltip(f"{name}:Q", format=".3f") for name in ("value", "low", "high")),
    ]
    interval = _over().mark_rule(color=BLUE, strokeWidth=2).encode(measure, low, x2="high:Q")
    dot = _over().mark_circle(color=BLUE, size=90, opacity=1).encode(measure, value, tooltip=tooltip)
    baseline = _over("baseline").mark_rule(color=ORANGE, strokeWidth=2, strokeDash=[6, 3]).encode(value)
    return _spec(len(rows) * 18 + 60, interval, dot, baseline)


def intervals(points: pd.DataFrame, baseline: float, axis: str) -> Chart:
    """Points have a "title", a "value", and its interval from "low" to "high"."""
    title = f"{axis} with its 95% interval; the dashed line is always answering “similar”"
    data = {"points": points, "baseline": pd.DataFrame({"value": [baseline]})}
    return Chart(title, _intervals(_order(points["title"]), axis), data)


def _shades(low: float, high: float) -> alt.Color:
    scale = alt.Scale(domain=[low, high], clamp=True, range=["#eaf2fb", "#084a8c"], interpolate="rgb")
    return alt.Color("value:Q").scale(scale).title(None)


@_built_once
def _heat_map(rows: tuple[str, ...], columns: tuple[str, ...], low: float, high: float) -> Spec:
    slanted = len(columns) > 10 or len(columns) * max(map(len, columns), default=0) > _HEADINGS_WIDTH
    headings = _names(orient="top", labelAngle=-40 if slanted else 0)
    column = alt.X("column:N").scale(domain=list(columns)).axis(headings).title(None)
    row = alt.Y("row:N").scale(domain=list(rows)).axis(_names()).title(None)
    is_dark = alt.datum.value > low + 0.65 * (high - low)
    ink = alt.when(is_dark).then(alt.value("white")).otherwise(alt.value("#10161f"))
    cells = _over().mark_rect(tooltip={"content": "data"}).encode(column, row, _shades(low, high).legend(None))
    numbers = _over().mark_text(fontSize=14).encode(column, row, text="text:N", color=ink)
    return _spec(len(rows) * (18 * _most_lines(rows) + 6) + (130 if slanted else 60), cells, numbers)


def heat_map(title: str, points: pd.DataFrame, *, digits: int = 2, between: tuple[float, float] | None = None) -> Chart:
    """Points have a "row", a "column" and a "value", and may have a "mark" to put after the number."""
    cells = points.dropna(subset="value")
    numbers = [f"{value:.{digits}f}".replace("0.", ".") for value in cells["value"]]
    cells = cells.assign(text=pd.Series(numbers, cells.index, dtype=str) + cells.get("mark", ""))
    low, high = between or (min(cells["value"], default=0), max(cells["value"], default=1))
    spec = _heat_map(_order(cells["row"]), _order(cells["column"]), low, high)
    return Chart(title, spec, {"points": cells}, max(Chart.width, 38 * cells["column"].nunique()))


@_built_once
def _surface(low: float, high: float) -> Spec:
    a = alt.X("a:O").axis(format=".2f", labelAngle=0, labelOverlap=True).title("a: objects")
    b = alt.Y("b:O").axis(format=".2f").title("b: properties")
    cells = _over().mark_rect(tooltip={"content": "data"}).encode(a, b, _shades(low, high).legend(format=".3f"))
    return _spec(370, cells)


def surface(trials: pd.DataFrame) -> Chart:
    """The F-measure over the aspects' weights."""
    points = trials.rename(columns={"f1": "value"})
    spec = _surface(points["value"].min(), points["value"].max())
    return Chart("F1 at the best η; c is 1 − a − b", spec, {"points": points})


@_built_once
def _before_and_after(rows: tuple[str, ...], names: tuple[str, str], axis: str, zoom: bool) -> Spec:
    row = alt.Y("row:N").scale(domain=list(rows)).axis(_names()).title(None)
    value = alt.X("value:Q").scale(alt.Scale(zero=False) if zoom else _SHARE).axis(tickCount=5).title(axis)
    shape = alt.Shape("who:N").scale(domain=list(names), range=["circle", "diamond"]).legend(orient="top").title(None)
    line = _over().mark_line(color=GREY).encode(row, value, detail="row:N")
    dots = _over().mark_point(filled=True, size=140, opacity=0.9, tooltip=True)
    return _spec(len(rows) * 23 + 100, line, dots.encode(row, value, _two_colours("who", names), shape))


def before_and_after(
    title: str, points: pd.DataFrame, names: tuple[str, str], axis: str, *, zoom: bool = False
) -> Chart:
    """Two values for each "row", joined by a line. Points have "row", "who" and "value"."""
    return Chart(title, _before_and_after(_order(points["row"]), names, axis, zoom), {"points": points})


_COLOURS = (ORANGE, BLUE, "#009e73", "#cc79a7")
_SHAPES = ("circle", "square", "diamond", "triangle-up")


@_built_once
def _shares(rows: tuple[str, ...], names: tuple[str, ...], axis: str) -> Spec:
    row = alt.Y("row:N").scale(domain=list(rows)).axis(_names(grid=True, tickBand="extent")).title(None)
    offset = alt.YOffset("who:N").scale(domain=list(names))
    value, low = (alt.X(f"{name}:Q").axis(format="%", tickCount=5).title(axis) for name in ("value", "low"))
    colour = alt.Color("who:N").scale(domain=list(names), range=list(_COLOURS)).title(None)
    shape = alt.Shape("who:N").scale(domain=list(names), range=list(_SHAPES)).title(None)
    interval = _over().mark_rule(strokeWidth=2).encode(row, offset, low, colour, x2="high:Q")
    dots = _over().mark_point(filled=True, size=90, opacity=1, tooltip={"content": "data"})
    dots = dots.encode(
        row, offset, value, colour.legend(orient="top", columns=2, labelLimit=170, columnPadding=40), shape
    )
    return _spec(
        len(rows) * max(14 + 11 * len(names), 18 * _most_lines(rows) + 6) + 125 + 10 * len(names), interval, dots
    )


def shares(title: str, points: pd.DataFrame, axis: str) -> Chart:
    """Points have a "row", a "who", a "value", and its interval from "low" to "high".

    Past four of "who", colours could not be told apart, so the values are a heat map.
    """
    points = points.assign(row=_wrapped(points["row"]))
    if points["who"].nunique() > len(_COLOURS):
        return heat_map(f"{title}\n{axis.partition(',')[0]}", points.assign(column=points["who"]))
    return Chart(title, _shares(_order(points["row"]), _order(points["who"]), axis), {"points": points})
