"""95% intervals and paired tests. All resampling is seeded."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from sentsim_core.stats.metrics import DECIMALS, Bools, Confusion, Floats, metric

Interval = tuple[float, float]
Z = 1.959963984540054
LEVEL = 0.05
RESAMPLES = 10_000
_KAPPA_RESAMPLES = 500
SEED = 2008


class Estimate(NamedTuple):
    """A share, with its 95% interval."""

    value: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.value:.1%} (95% interval {self.low:.1%} to {self.high:.1%})"

    def spanning(self, *others: "Estimate | None") -> "Estimate":
        """The same value, with an interval that holds the others' too."""
        known = [self, *filter(None, others)]
        return Estimate(self.value, min(one.low for one in known), max(one.high for one in known))


def wilson(hits: float, trials: float) -> Interval | None:
    """The interval of a proportion."""
    if not trials:
        return None
    middle = (hits + Z**2 / 2) / (trials + Z**2)
    half = Z * math.sqrt(max(0.0, hits * (trials - hits)) / trials + Z**2 / 4) / (trials + Z**2)
    return max(0.0, middle - half), min(1.0, middle + half)


def intervals(counts: Confusion) -> dict[str, Interval | None]:
    """Wilson intervals for the proportions, and a Bayesian bootstrap for F1 and f₁."""
    tp, fp, fn, tn = counts
    total = sum(counts)
    estimates = {
        "precision": wilson(tp, tp + fp),
        "recall": wilson(tp, tp + fn),
        "rejection": wilson(tn, tn + fp),
        "accuracy": wilson(tp + tn, total),
    }
    # Resampling the pairs themselves would never fill an empty cell, and ten right pairs would get no width at all.
    # So the four cells' shares are drawn under Jeffreys' prior, which adds a half to each count.
    drawn = np.random.default_rng(SEED).dirichlet(np.array(counts) + 0.5, 4000).T
    for name in ("f1", "f1_rejection"):
        value = counts.get(name)
        low, high = np.quantile(metric(name, *drawn), [LEVEL / 2, 1 - LEVEL / 2]).tolist()
        estimates[name] = None if value is None else (min(low, value), max(high, value))
    return estimates


def widened(interval: Interval | None, value: float | None) -> tuple[float | None, float | None]:
    """The interval of the distinct pairs, made to hold the rows' own figure, which uneven repeats can move."""
    if interval is None or value is None:
        return None, None
    return min(interval[0], value), max(interval[1], value)


def correlation_interval(value: float | None, pairs: int, *, of_ranks: bool) -> Interval | None:
    """The interval by Fisher's transformation, with Bonett and Wright's wider variance for Spearman's."""
    if value is None or pairs < 4:
        return None
    if abs(value) > 1 - 1e-12:
        return None  # The transformation is undefined there.
    half = Z * math.sqrt((1 + value**2 / 2 if of_ranks else 1) / (pairs - 3))
    return math.tanh(math.atanh(value) - half), math.tanh(math.atanh(value) + half)


def mcnemar(only_first: int, only_second: int) -> float:
    """The exact two-sided p-value, from the counts of pairs that only one of two judges gets right."""
    from scipy.stats import binomtest

    trials = only_first + only_second
    return float(binomtest(only_first, trials).pvalue) if trials else 1.0


def fisher(hits: float, trials: float, other_hits: float, other_trials: float) -> float:
    """The exact two-sided p-value for two proportions being equal."""
    from scipy.stats import fisher_exact

    table = [[round(hits), round(trials - hits)], [round(other_hits), round(other_trials - other_hits)]]
    return float(fisher_exact(table).pvalue)


def kappa(first: Sequence[str], second: Sequence[str]) -> Estimate | None:
    """Cohen's kappa, with a bootstrap's interval. None where both always give the one same answer."""
    from nltk.metrics.agreement import AnnotationTask

    def of(items: Sequence[int]) -> float:
        answers = [
            (judge, at, said[item]) for judge, said in enumerate((first, second)) for at, item in enumerate(items)
        ]
        return float(AnnotationTask(answers).kappa()) if len({answer for _, _, answer in answers}) > 1 else math.nan

    if math.isnan(value := of(range(len(first)))):
        return None
    draws = np.random.default_rng(SEED).integers(len(first), size=(_KAPPA_RESAMPLES, len(first))).tolist()
    low, high = np.nanquantile(list(map(of, draws)), [LEVEL / 2, 1 - LEVEL / 2]).tolist()
    return Estimate(value, min(low, value), max(high, value))


def p_of_ranking(scores: Floats, gold: Bools, once: Floats) -> float:
    """The one-sided p-value for similar pairs scoring no higher than the rest: Mann and Whitney's test.

    The weights in `once` make the copies of a pair count as one.
    """
    if not gold.any() or gold.all():
        return 1.0
    _, level = np.unique(np.round(scores, DECIMALS), return_inverse=True)
    tied = np.bincount(level, once)
    ranks = (np.cumsum(tied) - tied / 2)[level]
    (rank_spread, covariance), (_, label_spread) = np.cov(ranks, gold, aweights=once, ddof=0)
    if rank_spread < 1e-12:
        return 1.0
    z = covariance * math.sqrt(max(0.0, once.sum() - 1) / (rank_spread * label_spread))
    return math.erfc(z / math.sqrt(2)) / 2


def paired_test(first: Bools, second: Bools, gold: Bools, once: Floats, name: str = "accuracy") -> float:
    """The p-value for two sets of verdicts being equally good: McNemar's for accuracy, else by randomisation.

    The weights in `once` make the copies of a pair count as one.
    """
    differ = first != second
    tp, fp, fn, tn = Confusion.of(first[~differ], gold[~differ], once[~differ])
    hit, false_hit, miss, rejection = map(round, Confusion.of(first[differ], gold[differ], once[differ]))
    if name == "accuracy":
        return mcnemar(hit + rejection, false_hit + miss)
    positives, negatives = hit + miss, false_hit + rejection
    # Swapping verdicts at random only changes who says "similar" on each disputed pair. Row 0 is what was seen.
    random = np.random.default_rng(SEED)
    hits = np.append(hit, random.binomial(positives, 0.5, RESAMPLES))
    false = np.append(false_hit, random.binomial(negatives, 0.5, RESAMPLES))
    values = metric(name, tp + hits, fp + false, fn + positives - hits, tn + negatives - false)
    other = metric(name, tp + positives - hits, fp + negatives - false, fn + hits, tn + false)
    gaps = np.nan_to_num(np.abs(values - other))
    return float((gaps >= gaps[0] - 1e-12).mean())


def holm(p_values: Mapping[str, float]) -> dict[str, float]:
    """The p-values corrected for making all these comparisons."""
    corrected, floor = {}, 0.0
    for rank, (name, p) in enumerate(sorted(p_values.items(), key=lambda item: item[1])):
        corrected[name] = floor = max(floor, min(1.0, p * (len(p_values) - rank)))
    return corrected
