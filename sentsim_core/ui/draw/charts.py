"""Vega-Lite specifications, from points that the core has already aggregated. The colours suit both themes."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

Spec = dict[str, Any]
Points = Sequence[Mapping[str, Any]]
BLUE, ORANGE, GREY = "#2b83d6", "#e08a00", "#8a94a0"


def _number(field: str, title: str | None, **more: Any) -> Spec:
    return {"field": field, "type": "quantitative", "title": title, **more}


def _share(field: str, title: str) -> Spec:
    return _number(field, title, scale={"domain": [0, 1]}, axis={"tickCount": 5})


def _name(field: str, **axis: Any) -> Spec:
    return {
        "field": field,
        "type": "nominal",
        "title": None,
        "sort": None,
        "axis": {"labelLimit": 220, "labelOverlap": False, "labelFlush": False, **axis},
    }


def _two_colours(field: str, names: Sequence[str]) -> Spec:
    scale = {"domain": list(names), "range": [BLUE, ORANGE]}
    return {"field": field, "type": "nominal", "title": None, "scale": scale, "legend": {"orient": "top"}}


def _chart(title: str, points: Points, height: int, *layers: Spec, **more: Any) -> Spec:
    # Points under a name can change without the chart being built again, which is what a moving threshold needs.
    datasets = {f"layer{at}": layer["data"]["values"] for at, layer in enumerate(layers) if "data" in layer}
    named = [layer | {"data": {"name": f"layer{at}"}} if "data" in layer else layer for at, layer in enumerate(layers)]
    config = {"axis": {"labelFontSize": 13, "titleFontSize": 13}, "legend": {"labelFontSize": 13}}
    return {
        "description": title,
        "data": {"name": "points"},
        "height": height,
        "datasets": {"points": list(points), **datasets},
        "layer": named,
        "config": config,
        **more,
    }


def _layer(mark: str, encoding: Spec, only: Points | None = None, **look: Any) -> Spec:
    layer: Spec = {"mark": {"type": mark, **look}, "encoding": encoding}
    return layer if only is None else layer | {"data": {"values": list(only)}}


def distribution(points: Points, threshold: float) -> Spec:
    """Similar pairs stand up from the axis and dissimilar ones hang down, so that neither hides the other."""
    labels = list(dict.fromkeys(point["gold"] for point in points))
    signed = [{**point, "height": point["pairs"] * (1 if point["gold"] == labels[0] else -1)} for point in points]
    bars = {
        "x": _share("from", "Score"),
        "x2": {"field": "to"},
        "y": _number("height", "Pairs", axis={"labelExpr": "abs(datum.value)", "tickCount": 6}),
        "y2": {"datum": 0},
        "color": _two_colours("gold", labels),
        "tooltip": [{"field": name} for name in ("gold", "from", "to", "pairs")],
    }
    cut = _layer(
        "rule", {"x": _share("from", "Score")}, [{"from": threshold}], color=GREY, strokeWidth=3, strokeDash=[6, 3]
    )
    return _chart("Scores by gold label, with the threshold dashed", signed, 420, _layer("rect", bars), cut)


def curve(
    title: str, points: Points, x: tuple[str, str], y: tuple[str, str], here: Mapping[str, Any], chance: Points
) -> Spec:
    axes = {"x": _share(*x), "y": _share(*y)}
    tips = [_number(name, name, format=".3f") for name in ("threshold", x[0], y[0])]
    line = _layer("line", axes | {"order": _number("threshold", None), "tooltip": tips}, color=BLUE, strokeWidth=2.5)
    dot = _layer("point", axes, [here], color=ORANGE, filled=True, size=170, opacity=1)
    return _chart(
        title, points, 300, _layer("line", axes, chance, color=GREY, strokeDash=[4, 4], strokeWidth=1), line, dot
    )


def scatter(points: Points) -> Spec:
    size = _number("pairs", "Pairs", scale={"range": [12, 220]}, legend=None)
    encoding = {
        "x": _number("grade", "People's grade", scale={"zero": False}),
        "y": _share("score", "Score"),
        "size": size,
    }
    return _chart(
        "Score against grade", points, 300, _layer("circle", encoding, color=BLUE, opacity=0.55, tooltip=True)
    )


def heat_map(
    title: str,
    points: Points,
    *,
    digits: int = 2,
    labelled: bool = True,
    axes: Sequence[str | None] = (None, None),
    between: tuple[float, float] | None = None,
) -> Spec:
    """Points have a "row", a "column" and a "value", and may have a "mark" to put after the number."""
    known = [point["value"] for point in points if point["value"] is not None] or [0]
    low, high = between or (min(known), max(known))
    cells = [
        {
            **point,
            "text": f"{value:.{digits}f}".replace("0.", ".") + point.get("mark", ""),
            "dark": value - low > 0.65 * (high - low),
        }
        for point in points
        if (value := point["value"]) is not None
    ]
    rows, columns = (len({point[key] for point in points}) for key in ("row", "column"))
    slanted = labelled and columns > 10
    place = {
        "x": _name("column", orient="top", labelAngle=-40 if slanted else 0, labelOverlap=not labelled)
        | {"title": axes[0]},
        "y": _name("row") | {"title": axes[1]},
    }
    legend = None if labelled else {"format": ".3f"}
    colour = _number(
        "value",
        None,
        scale={"domain": [low, high], "clamp": True, "range": ["#eaf2fb", "#084a8c"], "interpolate": "rgb"},
        legend=legend,
    )
    layers = [_layer("rect", place | {"color": colour}, tooltip={"content": "data"})]
    ink = {"condition": {"test": "datum.dark", "value": "white"}, "value": "#10161f"}
    layers += [_layer("text", place | {"text": {"field": "text"}, "color": ink}, fontSize=13)] * labelled
    return _chart(title, cells, rows * (24 if labelled else 17) + (130 if slanted else 60), *layers)


def before_and_after(title: str, points: Points, names: Sequence[str], axis: str, *, zoom: bool = False) -> Spec:
    """Two values for each "row", joined by a line. Points have "row", "who" and "value"."""
    place = {"y": _name("row"), "x": _number("value", axis, scale={"zero": False}) if zoom else _share("value", axis)}
    who = _two_colours("who", names)
    shape = who | {"scale": {"domain": list(names), "range": ["circle", "diamond"]}}
    line = _layer("line", place | {"detail": {"field": "row"}}, color=GREY)
    dots = _layer("point", place | {"color": who, "shape": shape}, filled=True, size=130, opacity=0.9, tooltip=True)
    return _chart(title, points, len({point["row"] for point in points}) * 23 + 100, line, dots)


def _standing_alone(spec: Spec) -> str:
    return json.dumps(spec | {"title": spec["description"], "width": 640, "background": "white", "autosize": "fit"})


def to_svg(spec: Spec) -> str:
    import vl_convert

    return vl_convert.vegalite_to_svg(_standing_alone(spec), allowed_base_urls=[])


def to_png(spec: Spec) -> bytes:
    import vl_convert

    return vl_convert.vegalite_to_png(_standing_alone(spec), scale=2.5, allowed_base_urls=[])


def grouped_bars(title: str, points: Points, axis: str) -> Spec:
    """Two rates for each "band". Points have "band", "who" and "value"."""
    names = list(dict.fromkeys(point["who"] for point in points))
    encoding = {
        "x": _name("band", labelAngle=0),
        "xOffset": {"field": "who", "sort": names},
        "y": _number("value", axis, scale={"domain": [0, 1]}, axis={"format": "%", "tickCount": 5}),
        "color": _two_colours("who", names[::-1]),
    }
    return _chart(title, points, 260, _layer("bar", encoding, tooltip={"content": "data"}))
