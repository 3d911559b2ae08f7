"""One scored pair."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from sentsim_core.differences import verdict
from sentsim_core.errors import ModelUnavailableError
from sentsim_core.evidence import Alignment, Link, Result, to_json
from sentsim_core.measures.definition import Measure
from sentsim_core.pair import Pair
from sentsim_core.text.english import looks_foreign


@dataclass(frozen=True)
class Comparison:
    """Each measure's result for two sentences."""

    pair: Pair
    measures: Sequence[Measure]
    results: Mapping[str, Result]
    signature: str
    failures: Mapping[str, str]
    """Measures from outside SentSim that raised an error, with the message."""

    @property
    def scores(self) -> dict[str, float]:
        return {name: result.score for name, result in self.results.items()}

    @property
    def notes(self) -> list[str]:
        """Conventions that were applied in preparing the sentences."""
        if not any(measure.uses_tags for measure in self.measures):
            return []
        sides = zip("AB", self.pair.sides, strict=True)
        return [f"Sentence {side}: {note}" for side, sentence in sides for note in sentence.notes]

    def _unread(self) -> list[str]:
        titles: dict[str, list[str]] = {}
        for measure in self.measures:
            if measure.cut and measure.id in self.results and (unread := measure.cut(self.pair)):
                titles.setdefault(unread, []).append(measure.title)
        return [f"{', '.join(measures)}: {unread}" for unread, measures in titles.items()]

    @property
    def warnings(self) -> list[str]:
        foreign = [side for side, text in zip("AB", self.pair.texts, strict=True) if looks_foreign(text)]
        if not foreign:
            return self._unread()
        who = "Sentences A and B do" if len(foreign) == 2 else f"Sentence {foreign[0]} does"
        return [
            f"{who} not look like English. The measures are for English, so the scores mean little.",
            *self._unread(),
        ]

    def diff(self) -> verdict.Diff:
        """It needs the encoder."""
        if "meaning" in self.failures:
            raise ModelUnavailableError(self.failures["meaning"])
        return replace(verdict.diff(self.pair), warnings=tuple(self.warnings))

    def strongest_links(self, measure: str) -> list[Link]:
        """The word matches behind a score, those that added most first. A match made from both sides is one."""
        merged: dict[tuple[frozenset[str | None], float], Link] = {}
        for item in self.results[measure].evidence:
            for link in item.links if isinstance(item, Alignment) else ():
                key = (frozenset((link.word, link.partner)), link.score)
                merged[key] = merged[key]._replace(weight=merged[key].weight + link.weight) if key in merged else link
        return sorted((link for link in merged.values() if link.score), key=lambda link: (-link.added, -link.score))

    def method(self, measure: str) -> str:
        """The word similarity that the measure used, if any."""
        return next((item.method for item in self.results[measure].evidence if isinstance(item, Alignment)), "")

    def to_dict(self, *, explain: bool = False) -> dict[str, Any]:
        """Plain data for JSON."""
        data: dict[str, Any] = {"signature": self.signature, "scores": self.scores}
        data |= {"notes": self.notes, "warnings": self.warnings}
        if explain:
            data["tokens"] = [[token._asdict() for token in one.tokens] for one in (self.pair.a, self.pair.b)]
            data["evidence"] = {name: list(map(to_json, result.evidence)) for name, result in self.results.items()}
        return data
