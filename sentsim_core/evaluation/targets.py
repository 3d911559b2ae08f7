"""A threshold for a wanted precision, chosen on one half of the labels and reported on the other."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from sentsim_core.evaluation import thresholds
from sentsim_core.evaluation.metrics import Bools, Floats, is_similar
from sentsim_core.evaluation.significance import wilson

FEWEST_ACCEPTED = 5


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.value:.1%} (95% interval {self.low:.1%} to {self.high:.1%})"


def proportion(hits: Bools, among: Bools, weights: Floats) -> Estimate | None:
    """The weighted share of hits, with Wilson's interval at Kish's effective sample size."""
    total = float(weights[among].sum())
    if not total:
        return None
    share, size = float(weights[among & hits].sum()) / total, total**2 / float((weights[among] ** 2).sum())
    return Estimate(share, *(wilson(share * size, size) or (0, 1)))


class Recommendation(NamedTuple):
    measure: str
    threshold: float
    precision: Estimate | None
    recall: Estimate | None


def halves(gold: Bools) -> Bools:
    """True for the pairs to choose on, and false for those held out."""
    return np.asarray(thresholds.folds(gold, 2) == 0)


def _candidates(scores: Floats, gold: Bools, weights: Floats, wanted: float) -> list[tuple[bool, float, float]]:
    """The cuts that reach the precision: whether their whole interval does, their recall, and their threshold."""
    cuts, squares, counts = (thresholds.sweep(scores, gold, w) for w in (weights, weights**2, None))
    precision, recall = cuts.get("precision"), cuts.get("recall")
    found = []
    for cut in np.flatnonzero((precision >= wanted - 1e-12) & (counts.tp + counts.fp >= FEWEST_ACCEPTED)).tolist():
        size = (cuts.tp[cut] + cuts.fp[cut]) ** 2 / (squares.tp[cut] + squares.fp[cut])
        low, _ = wilson(precision[cut] * size, size) or (0, 1)
        found.append((bool(low >= wanted), float(recall[cut]), cuts.threshold(cut)))
    return found


def for_precision(
    scores: Mapping[str, Floats], gold: Bools, weights: Floats, wanted: float, seen: Bools | None = None
) -> Recommendation | None:
    """The measure and threshold with the most recall. One that clears the target with room to spare comes first."""
    seen = halves(gold) if seen is None else seen
    options = [
        (*one, name)
        for name, column in scores.items()
        for one in _candidates(column[seen], gold[seen], weights[seen], wanted)
    ]
    if not options:
        return None
    _, _, threshold, name = max(options)
    accepted = is_similar(scores[name], threshold)
    return Recommendation(
        name, threshold, proportion(gold, accepted & ~seen, weights), proportion(accepted, gold & ~seen, weights)
    )


def for_recall(scores: Floats, gold: Bools, weights: Floats, wanted: float, seen: Bools | None = None) -> float:
    """The highest threshold that keeps this share of the similar pairs, on the half to choose on."""
    seen = halves(gold) if seen is None else seen
    cuts = thresholds.sweep(scores[seen], gold[seen], weights[seen])
    enough = np.flatnonzero(cuts.get("recall") >= wanted)
    return cuts.threshold(int(enough[-1])) if len(enough) else float(cuts.low[0])


def threshold_for(scores: Floats, gold: Bools, weights: Floats, wanted: float) -> float:
    """The threshold with the most recall at this precision on these pairs. If none has it, one that accepts nothing.

    The best of many cuts flatters itself, so one more false positive is counted where the labels can bear it.
    """
    cuts = thresholds.sweep(scores, gold, weights / weights.mean())
    accepted = cuts.tp + cuts.fp
    enough = accepted >= min(FEWEST_ACCEPTED, gold.sum())
    for phantoms in (1, 0):
        reaching = enough & (cuts.tp > 0) & (cuts.tp >= wanted * (accepted + phantoms) - 1e-9)
        if reaching.any():
            most = np.flatnonzero(reaching & (cuts.tp == cuts.tp[reaching].max()))
            return cuts.threshold(int(most[-1]))
    return float(cuts.high[-1])
