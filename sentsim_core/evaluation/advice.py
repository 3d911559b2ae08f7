"""Which measure and threshold to use on the user's own pairs."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import NamedTuple

import numpy as np

from sentsim_core.evaluation.coverage import coverage
from sentsim_core.measures.definition import Measure
from sentsim_core.scoring.run import Run
from sentsim_core.stats import targets
from sentsim_core.stats.metrics import Confusion, Floats, is_similar
from sentsim_core.stats.significance import Estimate
from sentsim_core.stats.splits import Labels
from sentsim_core.stats.targets import Advice
from sentsim_core.text.english import foreign_sides

BANDS = ("accept", "review", "reject")
KEEP_RECALL = 0.95
LOW_COVERAGE = 0.75
CHECKED_PAIRS = 300


class Band(NamedTuple):
    name: str
    pairs: int
    similar: Estimate | None
    """The share of its pairs that are similar, by the labels."""


class Rule(NamedTuple):
    """Two thresholds of one measure, in its own units."""

    measure: Measure
    reject: float
    accept: float

    def __str__(self) -> str:
        past, short = ("below", "above") if self.measure.scale.lower_is_similar else ("above", "below")
        return f"{self.measure.id}: accept {past} {self.accept:g}, reject at {self.reject:g} or {short}, review between"

    def verdicts(self, scores: Floats) -> list[str]:
        """Empty where there is no score."""
        is_past = self.measure.scale.is_similar
        conditions = [np.isnan(scores), is_past(scores, self.accept), is_past(scores, self.reject)]
        return list(np.select(conditions, ["", "accept", "review"], "reject").tolist())


class Recommendation(NamedTuple):
    """The advice about one measure."""

    measure: Measure
    advice: Advice
    answer: str

    @property
    def threshold(self) -> float | None:
        """The threshold, in the measure's own units. None if the precision cannot be had."""
        rising = self.advice.threshold
        return None if rising is None else float(self.measure.scale.rising(rising))


@dataclass(frozen=True)
class Adviser:
    """Advises on a run, by its labels."""

    scored: Run
    labels: Labels
    usual: str = ""
    """The measure to advise on where the labels are too few to choose one."""

    @staticmethod
    def of(scored: Run) -> "Adviser":
        return Adviser(scored, scored.labels)

    @cached_property
    def _fair(self) -> list[str]:
        """The measures that were not trained on these pairs."""
        trained = self.scored.trained_on_this
        return [name for name in self.scored.measures if name not in trained]

    @property
    def obstacle(self) -> str:
        """Why no advice can be given, if none can."""
        if self.labels.gold.all() or not self.labels.gold.any():
            return "The labels are all of one kind, so precision cannot be estimated. Label pairs of both kinds."
        if not self._fair:
            return "These pairs were trained on, so none can be held out. Give other pairs, or other measures."
        return ""

    def recommend(self, precision: float, chosen: str = "") -> Recommendation | None:
        """About the chosen measure, or else the one that ranks the pairs best. None if there is an obstacle."""
        if self.obstacle:
            return None
        names = next(([name] for name in (chosen, self.usual) if name in self._fair), self._fair)
        best = names[targets.best_of(list(map(self.scored.rising, names)), self.labels)]
        own = self.scored.dataset.own_columns
        # Users come with their own scores in mind, so those were not picked from among all our measures.
        rivals = [self.scored.rising(name) for name in names if name != best and (name in own or best not in own)]
        measure, scores = self.scored.measures[best], self.scored.rising(best)
        advice = targets.advise(scores, self.labels, precision, rivals)
        return Recommendation(measure, advice, _in_words(measure, advice, 1 + len(rivals), scores, self.labels))

    def reject_threshold(self, measure: Measure) -> float:
        return float(measure.scale.rising(targets.for_recall(self.scored.rising(measure.id), self.labels, KEEP_RECALL)))


def _in_words(measure: Measure, advice: Advice, measures: int, scores: Floats, labels: Labels) -> str:
    if advice.threshold is None:
        best = f", the best of {measures} measures here" if measures > 1 else ""
        return (
            f"{advice.goal} cannot be had with {measure.label}{best}, on these {labels.distinct:,} distinct pairs: "
            f"{advice.refusal}. {advice.remedy}"
        )
    counts = Confusion.of(is_similar(scores, advice.threshold), labels.gold)
    return (
        f"Use {measure.label} {measure.scale.past} {measure.scale.rising(advice.threshold):g}. Cross-validated on "
        f"{labels.distinct:,} distinct pairs, its precision is {advice.precision}. {advice.certainty} "
        f"Its recall is {advice.recall}. On the rows that chose it, which flatter it, it accepts {counts.tp:,.0f} "
        f"similar and {counts.fp:,.0f} other pairs, and misses {counts.fn:,.0f}."
    )


def bands(scored: Run, rule: Rule, labels: Labels | None, advice: Advice | None = None) -> list[Band]:
    """The rule's bands. With the `advice` that it follows, the accepted band has its held-out precision."""
    verdicts = np.array(rule.verdicts(scored.scores[rule.measure.id]))
    similar = {name: labels.share(labels.gold, verdicts[scored.rows] == name) if labels else None for name in BANDS}
    if advice:
        similar["accept"] = advice.precision
    return [Band(name, int((verdicts == name).sum()), similar[name]) for name in BANDS]


def weaknesses(pairs: Iterable[tuple[str, str]], *, uses_tags: bool = True) -> list[str]:
    """Warnings of where the measures will be weak, from the first 300 pairs."""
    first = list(islice(filter(all, pairs), CHECKED_PAIRS))
    texts = [text for pair in first for text in pair]
    warnings = []
    if texts and (foreign := sum(len(foreign_sides(*pair)) for pair in first) / len(texts)) >= 0.05:
        warnings.append(
            f"About {foreign:.0%} of the sentences do not look like English. The measures are for English, so "
            "their scores mean little."
        )
    if texts and uses_tags and (words := coverage(texts)).share_of_uses < LOW_COVERAGE:
        missing = ", ".join(word[:30] for word, _ in words.missing[:15])
        warnings.append(
            f"WordNet knows only {words.share_of_uses:.0%} of the content words, and the rest match only "
            f"themselves. The commonest missing words: {missing}."
        )
    return warnings
