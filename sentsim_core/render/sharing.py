"""A comparison to show to others: as one HTML file, or as an image."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from sentsim_core.differences.result import Diff
from sentsim_core.exceptions import InputError
from sentsim_core.render import conversion, glance, image, sentences
from sentsim_core.render.document import document
from sentsim_core.render.dots import dots
from sentsim_core.render.html import Child, Target, card, el, headline, notice
from sentsim_core.render.scoreboard import Href, ScoreRow, readings, scoreboard
from sentsim_core.render.verdict import verdict
from sentsim_core.render.working import working
from sentsim_core.scoring.comparison import Comparison

FORMS = ("html", "png", "svg")


class Shared(NamedTuple):
    """Long texts have only a verdict, and without its models a pair has only scores."""

    texts: tuple[str, str]
    verdict: Diff | None
    comparison: Comparison | None = None
    listed: Sequence[ScoreRow] = ()

    @staticmethod
    def of(comparison: Comparison) -> "Shared":
        """At each measure's own threshold."""
        judged = comparison.diff() if "meaning" in comparison.results else None
        listed = readings(comparison, None, judged.is_same_for_sure if judged else None)
        return Shared(comparison.pair.texts, judged, comparison, listed)

    def overview(self, href: Href = lambda measure: None) -> Child:
        """What Compare shows above the working."""
        comparison, judged = self.comparison, self.verdict
        problems = [*comparison.warnings, *comparison.failures.values()] if comparison else judged and judged.warnings
        pair = el("div", headline("Two texts"), [sentences.line(*side) for side in enumerate(self.texts)])
        measures = dots(self.listed, href) if self.listed else None
        return [
            [notice(text, "warning") for text in dict.fromkeys(problems or ())],
            el("section.ss-card.ss-finding", verdict(judged) if judged else pair, measures),
            [glance.cards(comparison, href), card(scoreboard(self.listed, href))] if comparison else None,
        ]

    def _page(self) -> str:
        results = self.comparison.results if self.comparison else {}
        workings = {one.measure.id: working(results[one.measure.id], one.threshold) for one in self.listed}
        signed = self.comparison or self.verdict
        return document(
            self.verdict.summary if self.verdict else "A comparison of two sentences",
            self.overview(lambda measure: Target(f"#of-{measure.id}", "")),
            [el("article.ss-card", shown, id=f"of-{name}") for name, shown in workings.items()],
            el("p.spaced", "Made with SentSim: ", el("code", signed.signature if signed else None)),
        )

    def as_bytes(self, form: str) -> bytes:
        if form == "html":
            return self._page().encode()
        drawn = image.svg(self.texts, self.verdict, self.listed)
        return drawn.encode() if form == "svg" else conversion.to_png(drawn)


def form_of(path: Path) -> str:
    if (form := path.suffix.lower().removeprefix(".")) not in FORMS:
        raise InputError(f"Cannot write a comparison as {path.name}. Name an .html, an .svg or a .png file.")
    return form
