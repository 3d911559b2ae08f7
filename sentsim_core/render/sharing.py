"""A comparison to show to others: as one HTML file, or as an image."""

import textwrap
from collections.abc import Mapping
from pathlib import Path

import pandas as pd

from sentsim_core.differences.result import CAUTION
from sentsim_core.exceptions import InputError
from sentsim_core.render import charts, figures, sentences
from sentsim_core.render.document import document
from sentsim_core.render.html import Target, el, hint, notice
from sentsim_core.render.lesson import what_differs
from sentsim_core.render.scoreboard import scoreboard
from sentsim_core.render.working import working
from sentsim_core.scoring.comparison import Comparison
from sentsim_core.tables.plain_text import plain

_LINE, _MOST_LINES = 90, 4


def page(comparison: Comparison, thresholds: Mapping[str, float]) -> str:
    """One HTML file, with every measure's working."""
    found = comparison.diff() if "meaning" in comparison.results else None
    return document(
        found.summary if found else "A comparison of two sentences",
        el("h1", "Do these two mean the same?"),
        sentences.two_lines(comparison.pair, lambda side, sentence: el("span.ss-text", sentence.text)),
        [notice(text, "warning") for text in (*comparison.warnings, *dict.fromkeys(comparison.failures.values()))],
        [what_differs(comparison), hint(CAUTION)] if found else None,
        el("h2", "Does each measure say similar?"),
        scoreboard(comparison.measures, comparison.scores, thresholds, lambda one: Target(f"#of-{one.id}", "")),
        [el("article", working(one, thresholds[name]), id=f"of-{name}") for name, one in comparison.results.items()],
        el("p", "Made with SentSim: ", el("code", comparison.signature)),
    )


def image(comparison: Comparison, thresholds: Mapping[str, float]) -> charts.Chart:
    def lines(text: str) -> list[str]:
        return textwrap.wrap(plain(text), _LINE, max_lines=_MOST_LINES, placeholder=" …")

    measures = [one for one in comparison.measures if one.id in comparison.scores]
    points = pd.DataFrame(
        {
            "row": one.title,
            "value": one.scale.share(comparison.scores[one.id]),
            "text": f"{comparison.scores[one.id]:.2f} against {thresholds[one.id]:.3g}",
            "who": "similar" if one.scale.is_similar(comparison.scores[one.id], thresholds[one.id]) else "not similar",
        }
        for one in measures
    )
    title = comparison.diff().summary if "meaning" in comparison.results else "Does each measure say similar?"
    pair = [line for name, text in zip("AB", comparison.pair.texts, strict=True) for line in lines(f"{name}: {text}")]
    headline = textwrap.fill(plain(title), _LINE - 15, max_lines=_MOST_LINES, placeholder=" …")
    return charts.scores(headline, [*pair, "Each score stands against its own threshold."], points)


def check_name(path: Path) -> None:
    if path.suffix.lower() not in (".html", ".svg", ".png"):
        raise InputError(f"Cannot write a comparison as {path.name}. Name an .html, an .svg or a .png file.")


def as_bytes(comparison: Comparison, path: Path) -> bytes:
    """The file to share, at each measure's own threshold, in the format of the path's suffix."""
    thresholds = {one.id: one.threshold for one in comparison.measures}
    if path.suffix.lower() == ".html":
        return page(comparison, thresholds).encode()
    return figures.as_bytes(image(comparison, thresholds), path)
