"""The pairs that a search found, judged by a measure."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from sentsim_core.differences import texts, verdict
from sentsim_core.differences.exact import reader
from sentsim_core.differences.relation import CLOSE, CONFLICT, SAME
from sentsim_core.exceptions import InputError
from sentsim_core.lists.text_list import ListText
from sentsim_core.measures import embeddings, registry
from sentsim_core.measures.calibration import LIST_THRESHOLDS
from sentsim_core.measures.definition import Measure
from sentsim_core.measures.request import REQUEST, has_one_wording
from sentsim_core.models.encoder import MINILM
from sentsim_core.pair import Pair
from sentsim_core.progress import Progress
from sentsim_core.scoring.first_start import is_ready, prepare
from sentsim_core.scoring.long_pairs import SURELY_WHOLE
from sentsim_core.scoring.runner import Runner
from sentsim_core.scoring.scorer import BATCH, Scorer
from sentsim_core.scoring.workers import batches, in_batches
from sentsim_core.settings import Settings, fraction
from sentsim_core.stats.metrics import Bools, Floats
from sentsim_core.storage import notes
from sentsim_core.text.cleaning import pair_problem
from sentsim_core.text.tagger import tag_all

COSINE = "cosine"
"""The column that candidates bring, so that a guard that was trained on some can judge others."""
USUAL_MEASURE = REQUEST.id
MOST_EXPLAINED = 500
"""With a quick measure, what differs would take most of the time. Past this many close pairs it is left out."""
Items = Mapping[str, ListText]
_MOST_DIFFERENCES = 4
_MOST_SHARES = 40


@dataclass(frozen=True, eq=False)
class Candidates:
    measure: Measure
    pairs: Sequence[tuple[str, str]]
    cosines: Floats
    scores: Floats
    """NaN for a pair that was not judged."""
    differences: Sequence[str]
    relations: Sequence[str]
    """Empty for a pair that was not explained."""
    signature: str
    unscoped: Mapping[str, str] = field(default_factory=dict)
    """Each text that names its scope, without that."""
    warnings: Sequence[str] = ()

    @cached_property
    def judged(self) -> dict[frozenset[str], int]:
        """The candidates that have a score, by their two texts."""
        return {frozenset(self.pairs[at]): at for at in np.flatnonzero(~np.isnan(self.scores)).tolist()}

    def labelled_as(self, at: int) -> list[tuple[str, str]]:
        """The pairs whose label counts for a candidate: first itself, then its texts as they are in a whole list."""
        a, b = self.pairs[at]
        return list(dict.fromkeys([(a, b), (self.unscoped.get(a, a), self.unscoped.get(b, b))]))

    @cached_property
    def _keys(self) -> list[tuple[int, str]]:
        return [(at, notes.key(*pair)) for at in range(len(self.pairs)) for pair in reversed(self.labelled_as(at))]

    def labels(self, marks: Mapping[str, notes.Mark]) -> dict[int, bool]:
        """The user's labels, by candidate."""
        given = {pair: mark.label for pair, mark in marks.items() if mark.label is not None}
        return {at: given[key] for at, key in self._keys if key in given} if given else {}

    def similar(self, threshold: float) -> Bools:
        return np.asarray(self.measure.scale.is_similar(self.scores, threshold))

    def as_pairs(self, labels: Mapping[int, bool | None]) -> Iterator[list[Any]]:
        """These candidates as the rows of an ordinary file of pairs."""
        yield ["a", "b", "label", COSINE]
        for at, label in labels.items():
            yield [*self.pairs[at], None if label is None else int(label), round(float(self.cosines[at]), 6)]


def default_threshold(measure: Measure) -> float:
    """A text's nearest of many is closer than the other half of a pair, so lists have thresholds of their own.

    A plug-in or a trained model keeps the one that its maker gave it.
    """
    if measure.list_threshold is not None:
        return measure.list_threshold
    is_ours = not (measure.flags or measure.file)
    return LIST_THRESHOLDS.get(measure.id, measure.threshold) if is_ours else measure.threshold


def chosen(measure: str | Measure, threshold: float | None) -> tuple[Measure, float]:
    (judge,) = [measure] if isinstance(measure, Measure) else registry.from_environment().choose([measure])
    return judge, default_threshold(judge) if threshold is None else fraction("The threshold", threshold)


def is_the_cosine(measure: Measure) -> bool:
    return measure == embeddings.EMBEDDING


def check(measure: Measure) -> None:
    if measure.own_score not in ("", COSINE):
        raise InputError(
            f"{measure.title} needs your own score “{measure.own_score}”, which a list does not have. "
            f"Choose another measure, or train a guard on the “{COSINE}” of a list's candidates."
        )


class NearPair(NamedTuple):
    """Two texts that a search found."""

    a: str
    b: str
    cosine: float
    is_close: bool
    """Whether it is worth a slow measure's time."""
    own_scores: tuple[tuple[str, float], ...] = ()
    """What the measure gets in the place of the cosine, by name."""


def values_in(items: Items, progress: Progress) -> dict[str, frozenset[str]]:
    """The amounts, dates and identifiers of each text that has a digit, as the verdict reads them."""
    if not is_ready():
        prepare(progress)
    values = dict.fromkeys(items, frozenset[str]())
    for batch in batches((text for text, item in items.items() if any(map(str.isdigit, item.said))), BATCH):
        for text, sentence in zip(batch, tag_all([items[text].said for text in batch]), strict=True):
            values[text] = reader.read(sentence).values
    return values


def _in_shares(text: str, count: int) -> list[str]:
    words = re.findall(r"\S{1,40}\s*", text)
    return ["".join(words[len(words) * at // count : len(words) * (at + 1) // count]) for at in range(count)]


def _as_the_model_reads(a: str, b: str, scorer: Scorer) -> list[tuple[str, str]]:
    """The two texts. If the model cannot read to their ends, their halves too, or thirds, or whatever it can."""
    is_cut, shares = scorer.measures[0].cut, [(a, b)]
    if is_cut is None or len((a + b).encode(errors="replace")) < SURELY_WHOLE:
        return shares
    while len(shares) < _MOST_SHARES and any(is_cut(scorer.pair(*share)) for share in shares if all(share)):
        shares = list(zip(_in_shares(a, len(shares) + 1), _in_shares(b, len(shares) + 1), strict=True))
    return list(dict.fromkeys([(a, b), *shares]))


def _scores(
    listed: Sequence[NearPair], items: Items, scorer: Scorer, runner: Runner
) -> Iterator[dict[NearPair, tuple[float, tuple[str, str]]]]:
    """Each batch's scores. Of several columns or shares the least alike counts, and is given too."""
    asked = [
        (near, both)
        for near in listed
        for a, b in zip(items[near.a].fields, items[near.b].fields, strict=True)
        if a or b
        for both in _as_the_model_reads(a, b, scorer)
    ]
    own_scores = (dict(found.own_scores) or {COSINE: found.cosine} for found, _ in asked)
    lowest: dict[NearPair, tuple[float, tuple[str, str]]] = {}
    done = 0
    for batch in scorer.stream((both for _, both in asked), runner.jobs, own_scores):
        if batch.failures:
            raise InputError(next(iter(batch.failures.values())))
        of_batch = asked[done : done + len(batch.scores)]
        for (near, both), (given,) in zip(of_batch, batch.scores, strict=True):
            score = float(both[0] == both[1]) if np.isnan(given) else given  # A side may have no word.
            lowest[near] = min(lowest.get(near, (score, both)), (score, both))
        done += len(batch.scores)
        runner.progress(done / len(asked), f"Judged {done:,} of {len(asked):,} close pairs")
        yield {found: lowest[found] for found, _ in of_batch}


def _explain(scorer: Scorer, given: Sequence[tuple[str, str]]) -> list[tuple[str, str]]:
    """Each pair's relation and what differs. It decides nothing, so the first model alone is asked."""

    def explained(pair: Pair) -> tuple[str, str]:
        if has_one_wording(pair):
            return SAME, ""
        judged = texts.judge(pair)
        listed = judged.mattering or [one for one in judged.differences if one.a and one.b]
        return judged.relation, "unrelated" if judged.unrelated else "; ".join(map(str, listed[:_MOST_DIFFERENCES]))

    first_alone = scorer.entailment._replace(second=None)
    pairs = {
        both: scorer.pair(*both).under(scorer.settings, entailment=first_alone)
        for both in given
        if not pair_problem(*both)
    }
    verdict.warm([pair for pair in pairs.values() if not has_one_wording(pair) and texts.has_one_sentence_each(pair)])
    return [explained(pairs[both]) if both in pairs else ("", "") for both in given]


def _explained(
    candidates: Candidates, read: Mapping[int, tuple[str, str]], scorer: Scorer, runner: Runner
) -> Candidates:
    """`read` has the texts to compare, by candidate. What `request` has found of a conflict stands."""
    relations, differences = list(candidates.relations), list(candidates.differences)
    is_by_request = candidates.measure.id == REQUEST.id
    is_accepted = candidates.similar(REQUEST.threshold) & is_by_request
    batched = in_batches(partial(_explain, scorer), read.values(), BATCH, runner.jobs)
    for done, (at, explained) in enumerate(zip(read, chain.from_iterable(batched), strict=True)):
        relations[at], differences[at] = explained
        if is_by_request and not candidates.scores[at]:
            relations[at], differences[at] = CONFLICT, differences[at].replace("(rewording)", "(other)")
        elif is_accepted[at] and relations[at] == CONFLICT:
            relations[at] = CLOSE
        runner.progress(done / len(read), f"Explained {done:,} of {len(read):,} pairs")
    return replace(candidates, relations=relations, differences=differences)


def judge(
    listed: Sequence[NearPair],
    items: Items,
    measure: Measure,
    settings: Settings | None,
    runner: Runner,
    needs_explaining: Callable[[Candidates], Bools],
) -> Candidates:
    """Pairs that share texts should be near each other, since only recent texts are remembered.

    A slow measure judges only the close pairs. The candidates are published as their scores fill in.
    """
    scorer, place = Scorer(settings, measures=[measure]), {found: at for at, found in enumerate(listed)}
    cosines, pairs = np.clip([found.cosine for found in listed], 0, 1), [found[:2] for found in listed]
    asked = [found for found in listed if found.is_close or not measure.is_slow]
    scores, blank = np.full(len(listed), np.nan), [""] * len(listed)
    if is_the_cosine(measure):  # The search has found it already, unless it must be taken in pieces.
        in_pieces = {text for text, item in items.items() if item.fields[1:] or MINILM.unread(item.said)}
        scores, asked = cosines.copy(), [found for found in asked if not in_pieces.isdisjoint(found[:2])]
    unscoped = {text: item.shown for text, item in items.items() if item.scope}
    judged = Candidates(measure, pairs, cosines, scores, blank, blank, scorer.signature, unscoped, scorer.warnings)
    read = {at: (items[a].said, items[b].said) for at, (a, b, _, is_close, _) in enumerate(listed) if is_close}
    for batch in _scores(asked, items, scorer, runner.step(0, 0.75)):
        for near, (score, both) in batch.items():
            scores[place[near]], read[place[near]] = score, both
        if runner.publish:
            runner.publish(replace(judged, scores=scores.copy()))
    is_wanted = np.array([found.is_close for found in listed], bool) & needs_explaining(judged)
    is_wanted &= measure.is_slow or is_wanted.sum() <= MOST_EXPLAINED
    read = {at: read[at] for at in np.flatnonzero(is_wanted).tolist()}
    return _explained(judged, read, Scorer(settings, measures=["meaning"]), runner.step(0.75, 1))
