"""Which measure and threshold to use on the user's own pairs."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sentsim_core.benchmark.coverage import coverage
from sentsim_core.evaluation import targets
from sentsim_core.evaluation.metrics import Bools, Floats, auc
from sentsim_core.evaluation.targets import Estimate, Recommendation
from sentsim_core.measures.definition import Measure
from sentsim_core.scoring.run import Run
from sentsim_core.text.english import looks_foreign

BANDS = ("accept", "review", "reject")
KEEP_RECALL = 0.95
LOW_COVERAGE = 0.75
CHECKED_PAIRS = 300


class Band(NamedTuple):
    name: str
    pairs: int
    similar: Estimate | None
    """The share of its pairs that are similar, by the held-out labels."""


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
        is_similar = self.measure.scale.is_similar
        conditions = [np.isnan(scores), is_similar(scores, self.accept), is_similar(scores, self.reject)]
        return list(np.select(conditions, ["", "accept", "review"], "reject").tolist())


@dataclass(frozen=True)
class Labelled:
    """The rows of a run that have labels. A weight is the number of pairs that a labelled one stands for."""

    scored: Run
    rows: NDArray[np.int64]
    gold: Bools
    weights: Floats
    split: Bools | None = None
    """The half to choose on, for labels that are still growing in number. By default, a random one."""
    only: str = ""
    """The one measure to advise on."""

    @staticmethod
    def of(scored: Run) -> "Labelled":
        return Labelled(scored, scored.rows, scored.gold, np.ones(len(scored.rows)))

    @cached_property
    def _seen(self) -> Bools:
        return targets.halves(self.gold) if self.split is None else self.split

    def _rising(self, name: str) -> Floats:
        return np.asarray(self.scored.measures[name].scale.rising(self.scored.scores[name][self.rows]))

    @cached_property
    def _scores(self) -> Mapping[str, Floats]:
        seen = self.scored.trained_on_this
        fair = [name for name in self.scored.measures if name not in seen and self.only in ("", name)]
        return {name: self._rising(name) for name in fair}

    def choose(self, precision: float) -> tuple[Recommendation | None, str]:
        """The choice, if the precision can be had, and the answer in words."""
        wanted = f"{precision * 100:g}% precision"
        if self.gold.all() or not self.gold.any():
            return None, "The labels are all of one kind, so precision cannot be estimated. Label pairs of both kinds."
        if not self._scores:
            return None, "These pairs were trained on, so none can be held out. Give other pairs, or other measures."
        choice = targets.for_precision(self._scores, self.gold, self.weights, precision, self._seen)
        if choice is None:
            fails = f"{self.only} does not reach" if self.only else "no measure reaches"
            return (
                None,
                f"{wanted} cannot be had: {fails} it on these labels with "
                f"{targets.FEWEST_ACCEPTED} or more pairs accepted. Ask for less, or label more pairs.",
            )
        measure = self.scored.measures[choice.measure]
        choice = choice._replace(threshold=measure.scale.rising(choice.threshold))
        use = f"{measure.title} ({measure.id}) {measure.scale.past} {choice.threshold:g}"
        found, recall = choice.precision, choice.recall
        if found is None or recall is None or found.high < precision:
            result = f"its precision was {found}" if found else "it accepted nothing"
            return (
                None,
                f"{wanted} cannot be had. {use} reached it on half of the labels, but on the held-out half "
                f"{result}. Ask for less.",
            )
        verdict = (
            f"The whole interval reaches {wanted}."
            if found.low >= precision
            else f"So {wanted} is possible but not shown; more labels would narrow the interval."
        )
        lead = "Use" if found.value >= precision else "The closest is"
        return (
            choice,
            f"{lead} {use}. On held-out pairs its precision is {found}. {verdict} Recall is {recall}, so it "
            f"misses {1 - recall.value:.0%} of the similar pairs.",
        )

    def strongest(self) -> str | None:
        """The measure with the highest AUC, on the half to choose on."""
        seen, scores = self._seen, self._scores
        return max(scores, key=lambda name: auc(scores[name][seen], self.gold[seen]) or 0, default=None)

    def accept_threshold(self, measure: Measure, precision: float) -> float:
        """For this precision, or else one that accepts nothing. A trained model has its own for its own pairs."""
        if measure.id in self.scored.trained_on_this:
            return measure.threshold
        choice, _ = replace(self, only=measure.id).choose(precision)
        return choice.threshold if choice else measure.scale.strictest

    def reject_threshold(self, measure: Measure) -> float:
        rising = targets.for_recall(self._rising(measure.id), self.gold, self.weights, KEEP_RECALL, self._seen)
        return float(measure.scale.rising(rising))

    def bands(self, rule: Rule) -> list[Band]:
        verdicts = np.array(rule.verdicts(self.scored.scores[rule.measure.id]))
        return [
            Band(
                name,
                int((verdicts == name).sum()),
                targets.proportion(self.gold, (verdicts[self.rows] == name) & ~self._seen, self.weights),
            )
            for name in BANDS
        ]


def weaknesses(pairs: Iterable[tuple[str, str]], *, uses_tags: bool = True) -> list[str]:
    """Warnings of where the measures will be weak, from the first 300 pairs."""
    texts = [text for pair in islice(filter(all, pairs), CHECKED_PAIRS) for text in pair]
    warnings = []
    if texts and (foreign := sum(map(looks_foreign, texts)) / len(texts)) >= 0.05:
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
