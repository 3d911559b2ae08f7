"""The pairs that a search found, judged by a measure."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from sentsim_core.differences.digest import Digest
from sentsim_core.differences.exact import reader
from sentsim_core.exceptions import InputError
from sentsim_core.lists.text_list import Item
from sentsim_core.measures import embeddings
from sentsim_core.measures.calibration import LIST_THRESHOLDS
from sentsim_core.measures.definition import Measure
from sentsim_core.measures.request import REQUEST
from sentsim_core.models.encoder import MINILM
from sentsim_core.progress import Progress
from sentsim_core.scoring.first_start import is_ready, prepare
from sentsim_core.scoring.long_pairs import SURELY_WHOLE
from sentsim_core.scoring.runner import Runner
from sentsim_core.scoring.scorer import BATCH, Scorer
from sentsim_core.scoring.workers import batches
from sentsim_core.settings import Settings
from sentsim_core.stats.metrics import Bools, Floats
from sentsim_core.storage import notes
from sentsim_core.text.tagger import tag_all

COSINE = "cosine"
"""The column that candidates bring, so that a guard that was trained on some can judge others."""
USUAL_MEASURE = REQUEST.id
MOST_EXPLAINED = 500
"""With a quick measure, what differs would take most of the time. Past this many close pairs it is left out."""
Items = Mapping[str, Item]
_MOST_DIFFERENCES = 4
_MOST_SHARES = 40


@dataclass(frozen=True, eq=False)
class Candidates:
    measure: Measure
    pairs: Sequence[tuple[str, str]]
    cosines: Floats
    scores: Floats
    differences: list[str]
    relations: list[str]
    """Empty for a pair that the verdict has not judged."""
    signature: str
    unscoped: Mapping[str, str] = field(default_factory=dict)
    """Each text that names its scope, without that."""
    warnings: Sequence[str] = ()

    def labelled_as(self, at: int) -> list[tuple[str, str]]:
        """The pairs whose label counts for a candidate: first itself, then its texts as they are in a whole list."""
        a, b = self.pairs[at]
        return list(dict.fromkeys([(a, b), (self.unscoped.get(a, a), self.unscoped.get(b, b))]))

    @cached_property
    def _keys(self) -> list[tuple[int, str]]:
        return [(at, notes.key(*pair)) for at in range(len(self.pairs)) for pair in reversed(self.labelled_as(at))]

    def labels(self, marks: Mapping[str, notes.Mark]) -> dict[int, bool]:
        """The user's, by candidate."""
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


def is_the_cosine(measure: Measure) -> bool:
    return measure == embeddings.EMBEDDING


def check(measure: Measure) -> None:
    if measure.own_score not in ("", COSINE):
        raise InputError(
            f"{measure.title} needs your own score “{measure.own_score}”, which a list does not have. "
            f"Choose another measure, or train a guard on the “{COSINE}” of a list's candidates."
        )


def _what_differs(found: Digest | None) -> str:
    if found is None:
        return ""
    listed = found.mattering or [one for one in found.differences if one.a and one.b]
    return "unrelated" if found.unrelated else "; ".join(map(str, listed[:_MOST_DIFFERENCES]))


class Found(NamedTuple):
    """Two texts that a search found."""

    a: str
    b: str
    cosine: float
    is_close: bool
    """Whether it is worth a slow measure's time."""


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


def _score(found: Candidates, chosen: Sequence[int], items: Items, scorer: Scorer, runner: Runner) -> None:
    """Fills in the chosen candidates, as they are judged. Of several columns or shares, the least alike counts."""
    asked = [
        (at, both)
        for at in chosen
        for a, b in zip(*(items[text].fields for text in found.pairs[at]), strict=True)
        if a or b
        for both in _as_the_model_reads(a, b, scorer)
    ]
    own_scores = ({COSINE: found.cosines[at]} for at, _ in asked)
    done = 0
    lowest: dict[int, float] = {}
    for batch in scorer.stream((both for _, both in asked), runner.jobs, own_scores):
        if batch.failures:
            raise InputError(next(iter(batch.failures.values())))
        digests = batch.digests or [None] * len(batch.scores)
        for (at, both), given, digest in zip(asked[done : done + len(digests)], batch.scores, digests, strict=True):
            score = float(both[0] == both[1]) if np.isnan(given[0]) else given[0]  # A side may have no word.
            if at not in lowest or score < lowest[at]:
                lowest[at] = found.scores[at] = score
                found.differences[at], found.relations[at] = _what_differs(digest), digest.relation if digest else ""
        done += len(digests)
        runner.progress(done / len(asked), f"Judged {done:,} of {len(asked):,} close pairs")


def judge(
    listed: Sequence[Found],
    items: Items,
    measure: Measure,
    settings: Settings | None,
    runner: Runner,
    begun: Callable[[Candidates], None] = lambda found: None,
) -> Candidates:
    """Pairs that share texts should be near each other, since only recent texts are remembered.

    A slow measure judges only the close pairs. The others rank below its threshold, by their cosine.
    `begun` is given the candidates at once, and their scores then fill in.
    """
    scorer = Scorer(settings, measures=[measure])
    cosines, pairs = np.clip([one.cosine for one in listed], 0, 1), [(one.a, one.b) for one in listed]
    scores = cosines * (1 if is_the_cosine(measure) else default_threshold(measure))
    blank, unscoped = [""] * len(pairs), {text: item.shown for text, item in items.items() if item.scope}
    found = Candidates(
        measure, pairs, cosines, scores, blank, blank.copy(), scorer.signature, unscoped, scorer.warnings
    )
    begun(found)
    close = [at for at, one in enumerate(listed) if one.is_close]
    is_explained = measure.is_slow or len(close) <= MOST_EXPLAINED
    if is_explained:
        explaining = [measure] if measure.verdict else [measure, REQUEST]
        _score(found, close, items, Scorer(settings, measures=explaining), runner)
    if not measure.is_slow:
        rest = [at for at, one in enumerate(listed) if not (is_explained and one.is_close)]
        if is_the_cosine(measure):  # The search has found it already, unless it must be taken in pieces.
            in_pieces = {text for text, item in items.items() if item.fields[1:] or MINILM.unread(item.said)}
            rest = [at for at in rest if not in_pieces.isdisjoint(pairs[at])]
        _score(found, rest, items, scorer, runner)
    return found
