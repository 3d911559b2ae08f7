"""Which measure and threshold to use on the user's own pairs."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sentsim_core.benchmark.coverage import coverage
from sentsim_core.evaluation import targets
from sentsim_core.evaluation.metrics import Bools, Floats, auc, is_similar
from sentsim_core.evaluation.targets import Estimate, Recommendation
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


def band_of(scores: Floats, low: float, high: float) -> list[str]:
    """Accept above `high`, reject at `low` or below, and review between. Empty where there is no score."""
    conditions = [np.isnan(scores), is_similar(scores, high), is_similar(scores, low)]
    return list(np.select(conditions, ["", "accept", "review"], "reject").tolist())


@dataclass(frozen=True)
class Labelled:
    """The rows of a run that have labels. A weight is the number of pairs that a labelled one stands for."""

    scored: Run
    rows: NDArray[np.int64]
    gold: Bools
    weights: Floats

    @staticmethod
    def of(scored: Run) -> "Labelled":
        return Labelled(scored, scored.rows, scored.gold, np.ones(len(scored.rows)))

    @cached_property
    def _scores(self) -> Mapping[str, Floats]:
        seen = self.scored.trained_on_this
        fair = [name for name in self.scored.measures if name not in seen]
        return {name: self.scored.scores[name][self.rows] for name in fair}

    def choose(self, precision: float) -> tuple[Recommendation | None, str]:
        """The choice, if the precision can be had, and the answer in words."""
        wanted = f"{precision * 100:g}% precision"
        if self.gold.all() or not self.gold.any():
            return None, "The labels are all of one kind, so precision cannot be estimated. Label pairs of both kinds."
        if not self._scores:
            return None, "These pairs were trained on, so none can be held out. Give other pairs, or other measures."
        choice = targets.for_precision(self._scores, self.gold, self.weights, precision)
        if choice is None:
            return (
                None,
                f"{wanted} cannot be had: no measure reaches it on these labels with "
                f"{targets.FEWEST_ACCEPTED} or more pairs accepted. Ask for less, or label more pairs.",
            )
        title = self.scored.measures[choice.measure].title
        use, found, recall = f"{title} ({choice.measure}) above {choice.threshold:g}", choice.precision, choice.recall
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

    def strongest(self) -> str:
        """The measure with the highest AUC, on the half to choose on."""
        seen, scores = targets.halves(self.gold), self._scores
        return max(scores, key=lambda name: auc(scores[name][seen], self.gold[seen]) or 0)

    def reject_threshold(self, measure: str) -> float:
        return targets.for_recall(self.scored.scores[measure][self.rows], self.gold, self.weights, KEEP_RECALL)

    def bands(self, measure: str, low: float, high: float) -> list[Band]:
        verdicts = np.array(band_of(self.scored.scores[measure], low, high))
        held_out = ~targets.halves(self.gold)
        return [
            Band(
                name,
                int((verdicts == name).sum()),
                targets.proportion(self.gold, (verdicts[self.rows] == name) & held_out, self.weights),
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
