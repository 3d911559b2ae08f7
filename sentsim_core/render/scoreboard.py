"""All of a pair's scores, each against its threshold and against what is right."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from sentsim_core.measures.definition import Measure
from sentsim_core.render.html import Child, Html, Target, bar, el, link
from sentsim_core.scoring.comparison import Comparison

Href = Callable[[Measure], Target | None]
ABSENT = "none in either"
_PLAIN_NAMES = {
    "Word overlap": "Shared words",
    "TF-IDF": "Rare words",
    "WordNet and word order": "WordNet",
    "Baselines of 2009": "2009's rivals",
    "N-grams": "Runs of words",
    "Vectors": "Embeddings",
}
_BARS = {"right": "on", "wrong": "against", "unsure": "off"}


class ScoreRow(NamedTuple):
    """What one measure says of a pair."""

    measure: Measure
    score: float
    threshold: float
    says_similar: bool | None
    """None for an aspect that neither sentence has."""
    is_same: bool | None
    """What the verdict or a label says, if there is one."""

    @property
    def standing(self) -> str:
        if self.is_same is None or self.says_similar is None:
            return "unsure"
        return "right" if self.says_similar == self.is_same else "wrong"

    @property
    def said(self) -> str:
        return ABSENT if self.says_similar is None else f"{self.score:.2f}, {'not ' * (not self.says_similar)}similar"


def readings(
    comparison: Comparison, thresholds: Mapping[str, float] | None = None, is_same: bool | None = None
) -> list[ScoreRow]:
    """By default, at each measure's own threshold."""
    listed = []
    for name, result in comparison.results.items():
        threshold = thresholds[name] if thresholds else result.measure.threshold
        is_similar = None if result.is_absent else bool(result.measure.scale.is_similar(result.score, threshold))
        listed.append(ScoreRow(result.measure, result.score, threshold, is_similar, is_same))
    return listed


def by_family(listed: Sequence[ScoreRow]) -> dict[str, list[ScoreRow]]:
    """By the families' plain names."""
    families: dict[str, list[ScoreRow]] = {}
    for reading in listed:
        families.setdefault(_PLAIN_NAMES.get(reading.measure.family, reading.measure.family), []).append(reading)
    return families


def finding(listed: Sequence[ScoreRow]) -> tuple[str, str, str]:
    """How the measures stand to the verdict: the words before their count, the count, and the words after it."""
    counted = [one for one in listed if one.says_similar is not None]
    is_same = listed[0].is_same if listed else None
    telling = sum(one.says_similar != bool(is_same) for one in counted)
    if is_same is not None and not telling:
        return "", "Every measure", " agrees"
    count, ending = f"{telling} of {len(counted)} measures", "s" * (telling == 1)
    if is_same:
        return "Yet ", count, f" miss{'e' * (telling == 1)}{ending} the likeness"
    return "" if is_same is None else "Yet ", count, f" call{ending} them similar"


def scoreboard(listed: Sequence[ScoreRow], href: Href = lambda measure: None, chosen: str = "") -> Html:
    """A bar a measure, by family, with the threshold marked, and whether it says similar."""

    def cells(reading: ScoreRow) -> Child:
        if reading.says_similar is None:
            return el("span.ss-muted", ABSENT)
        scale = reading.measure.scale
        return [
            bar(scale.share(reading.score), _BARS[reading.standing], scale.share(reading.threshold)),
            el("span.value", f"{reading.score:.3f}"),
            el(f"span.{reading.standing}", "yes" if reading.says_similar else "no"),
        ]

    def row(reading: ScoreRow) -> Html:
        measure = reading.measure
        return link(
            "a.ss-score",
            href(measure),
            el("span.name", measure.title),
            cells(reading),
            title=f"{measure.id}: {measure.summary} Threshold {reading.threshold:g}.",
            data_measure=measure.id,
            data_opens="detail",
            aria_current="true" if measure.id == chosen else None,
        )

    def section(name: str, members: list[ScoreRow]) -> Html:
        family = members[0].measure.family
        return el(
            "section", el("div.ss-family", name, el("small", f" · {family}" * (name not in family))), map(row, members)
        )

    return el("div.ss-board", [section(*family) for family in by_family(listed).items()])
