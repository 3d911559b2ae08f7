"""One scored pair."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from sentsim_core.differences import texts
from sentsim_core.differences.result import Diff
from sentsim_core.evidence import Alignment, Evidence, Link, Result, to_json
from sentsim_core.exceptions import ModelUnavailableError
from sentsim_core.measures import meaning
from sentsim_core.measures.definition import Measure
from sentsim_core.pair import Pair
from sentsim_core.progress import Progress, quiet
from sentsim_core.scoring import plain_text
from sentsim_core.tables.plain_text import aligned, as_text
from sentsim_core.text.english import foreign_sides
from sentsim_core.text.sentence import ASPECTS


def _not_english(pair: Pair) -> list[str]:
    foreign = foreign_sides(*pair.texts)
    who = "Sentences A and B do" if foreign[1:] else f"Sentence {foreign} does"
    return [f"{who} not look like English. The measures are for English, so the scores mean little."] if foreign else []


def verdict_on(pair: Pair, progress: Progress = quiet, implied_sides: Sequence[int] = (), question: str = "") -> Diff:
    """The verdict, which needs the encoder. With no entailment model, it says so and calls nothing the same."""
    try:
        is_usual = progress is quiet and not implied_sides and not question
        verdict = texts.diff(pair) if is_usual else texts.judge(pair, "", progress, implied_sides, question)
    except ModelUnavailableError as error:
        return replace(texts.judge(pair, "the entailment model could not be had"), warnings=(str(error),))
    warnings = [*_not_english(pair), meaning.cut(pair), pair.entailment.warning]
    return replace(verdict, warnings=tuple(filter(None, warnings)))


class MeasureResult(Result):
    """A result that knows its measure and its pair, and so can show its working."""

    __slots__ = ("measure", "pair")

    def __init__(self, score: float, evidence: Callable[[], Iterable[Evidence]], measure: Measure, pair: Pair) -> None:
        super().__init__(score, evidence)
        self.measure = measure
        self.pair = pair

    @property
    def is_absent(self) -> bool:
        """Whether it is an aspect that neither sentence has, so that its 0 says nothing."""
        name = self.measure.id
        return name in ASPECTS and not any(sentence.aspects[name] for sentence in self.pair.sides)

    def __str__(self) -> str:
        return as_text(plain_text.in_full(self, self.measure, self.pair))


@dataclass(frozen=True, repr=False)
class Comparison:
    """Each measure's result for two sentences."""

    pair: Pair
    measures: Sequence[Measure]
    results: Mapping[str, MeasureResult]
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
        stands_in = self.pair.entailment.warning if any("verdict" in measure.needs for measure in self.measures) else ""
        return [*_not_english(self.pair), *self._unread(), *filter(None, [stands_in])]

    def diff(self) -> Diff:
        return replace(verdict_on(self.pair), signature=self.signature)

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

    def score_lines(self) -> Iterator[str]:
        rows = []
        for name, result in self.results.items():
            threshold = result.measure.threshold
            similar = result.measure.scale.is_similar(result.score, threshold)
            rows.append([name, f"{result.score:.4f}", f"{threshold:.2f}", "similar" if similar else "not similar"])
        return aligned(["Measure", "Score", "Threshold", "Verdict"], rows)

    def evidence_lines(self) -> Iterator[str]:
        if len(self.results) > plain_text.IN_FULL_UP_TO:
            yield from plain_text.briefly(self.results, self.pair)
            return
        for result in self.results.values():
            yield ""
            yield from plain_text.in_full(result, result.measure, self.pair)

    def __repr__(self) -> str:
        a, b = self.pair.texts
        problems = [*dict.fromkeys(self.failures.values()), *self.warnings]
        return as_text([f"A: {a}", f"B: {b}", "", *self.score_lines(), *problems])

    def to_dict(self, *, explain: bool = False) -> dict[str, Any]:
        """Plain data for JSON."""
        data: dict[str, Any] = {"signature": self.signature, "scores": self.scores}
        data |= {"notes": self.notes, "warnings": self.warnings}
        if explain:
            data["tokens"] = [[token._asdict() for token in one.tokens] for one in (self.pair.a, self.pair.b)]
            data["evidence"] = {name: list(map(to_json, result.evidence)) for name, result in self.results.items()}
        return data
