"""A cosine as an angle, and texts as points on a map."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sentsim_core.models.protocol import Embeddings
from sentsim_core.render.html import Html, Target, el, hint, join, link

_LENGTH, _ARC = 100, 34
_FEW_POINTS = 15
_MARGIN = 0.06


def angle(cosine: float) -> Html:
    """Two vectors always lie in one plane, so this loses nothing but their lengths."""
    turn = math.acos(min(1.0, max(0.0, cosine)))
    x, y = math.cos(turn), -math.sin(turn)
    arc = f"M0 0H{_ARC}A{_ARC} {_ARC} 0 0 0 {_ARC * x:.1f} {_ARC * y:.1f}Z"
    said = f"The two vectors are {math.degrees(turn):.0f}° apart, and the score is the cosine of that angle."
    top = min(-30, _LENGTH * y - 18)
    drawing = el(
        "svg",
        el("path", d=arc),
        el("g", el("line", x2=str(_LENGTH)), el("text", "A", x=str(_LENGTH + 5), y="11")),
        el(
            "g",
            el("line", x2=f"{_LENGTH * x:.1f}", y2=f"{_LENGTH * y:.1f}"),
            el("text", "B", x=f"{_LENGTH * x + 5:.1f}", y=f"{_LENGTH * y - 3:.1f}"),
        ),
        viewBox=f"-4 {top:.0f} 124 {14 - top:.0f}",
        aria_hidden="true",
    )
    return el("div.ss-angle", drawing, hint(f"{said} At 0° it is 1, and at a right angle 0."))


class Point(NamedTuple):
    text: str
    label: str = ""
    target: Target | None = None
    is_open: bool = False


def projected(vectors: Embeddings) -> tuple[Embeddings, float]:
    """Places in the unit square, on the two principal axes at one scale; and the share of the variance that is lost."""
    centred = vectors - vectors.mean(axis=0)
    left, sizes, _ = np.linalg.svd(centred, full_matrices=False)
    places = left[:, :2] * sizes[:2]
    places -= (places.max(axis=0) + places.min(axis=0)) / 2
    variance = float((sizes**2).sum())
    lost = float((sizes[2:] ** 2).sum()) / variance if variance > 1e-9 else 0.0
    return 0.5 + places / (2 * max(float(np.abs(places).max()), 1e-4)), lost


def map_of(points: Sequence[Point], vectors: Embeddings) -> Html:
    """A map of two or more points, placed by their vectors."""
    places, lost = projected(vectors)
    dots = [
        link(
            "a",
            point.target,
            point.label,
            style=f"left:{x:.1%};top:{y:.1%}",
            title=point.text,
            aria_label=point.text,
            aria_current="true" if point.is_open else None,
        )
        for point, (x, y) in zip(points, (_MARGIN + places * (1 - 2 * _MARGIN)).tolist(), strict=True)
    ]
    about = f"Near points have alike embeddings. Flattening {vectors.shape[1]} dimensions to 2 loses {lost:.0%}"
    frame = "div.ss-map.large" if len(points) > _FEW_POINTS else "div.ss-map"
    return join(el(frame, dots), hint(f"{about} of their spread. Click a point for its text."))
