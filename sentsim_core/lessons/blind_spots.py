"""Which measure notices which change: benchmark sentences against their own edited copies."""

import random
import threading
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from cachetools import LRUCache, cached

from sentsim_core.corpus.corpus import REFERENCE
from sentsim_core.datasets import catalogue
from sentsim_core.datasets.dataset import Dataset, Example
from sentsim_core.edits.what_if import EDITS, edit_all
from sentsim_core.evidence import counted
from sentsim_core.exceptions import InputError
from sentsim_core.measures.definition import Measure
from sentsim_core.resources import hub
from sentsim_core.scoring.runner import QUIET, Runner
from sentsim_core.scoring.workers import batches
from sentsim_core.settings import Settings
from sentsim_core.stats.metrics import is_similar
from sentsim_core.tables.commands import command_line
from sentsim_core.tables.exports import Table

SENTENCES = 300
LONGEST = 25
UNCHANGED = "unchanged"
FLATTERED = "meaning"
SHOWS = {"fall": "How far the score falls", "flipped": "How often the verdict changes"}
_WHY_FLATTERED = (
    f"“{FLATTERED}” is flattered here: it reads numbers, times and opposites with the code that edits them."
)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class BlindSpots(Table):
    """A row for each measure and edit: the mean fall in score, and the share of pairs that are no longer similar."""

    titles: Mapping[str, str]
    """The measures', by id."""


@cached(LRUCache(8), key=lambda name: (name, hub.ENCODER.is_present()), lock=threading.Lock())
def of_a_benchmark(name: str) -> Dataset:
    dataset = catalogue.load_dataset(name)
    return replace(edited_pairs((text for pair in dataset for text in pair), dataset.title), may_be_stored=True)


def edited_pairs(sentences: Iterable[str], title: str) -> Dataset:
    """A seeded draw of the shorter sentences, each with itself and with every edit that it allows."""
    texts = sorted({text for text in sentences if len(text.split()) <= LONGEST})
    if not texts:
        raise InputError(f"{title} has no sentence of up to {LONGEST} words. Give shorter ones.")
    texts = random.Random(0).sample(texts, min(SENTENCES, len(texts)))
    edited = [found for batch in batches(texts, 32) for found in edit_all(batch)]
    examples = [
        Example(str(number), text, new, group=edit)
        for number, (text, versions) in enumerate(zip(texts, edited, strict=True))
        for edit, new in ({UNCHANGED: text} | versions).items()
    ]
    return Dataset("edited", f"{counted(len(texts), 'sentence')} of {title}", tuple(examples))


def blind_spots(
    name: str, settings: Settings, measures: Iterable[Measure], runner: Runner = QUIET, own: Sequence[str] | None = None
) -> BlindSpots:
    """On a benchmark's sentences, or on the user's `own`."""

    def edited(its: Runner) -> Dataset:
        its.progress(0, "Editing the sentences")
        return of_a_benchmark(name) if own is None else edited_pairs(own, name)

    pairs = runner.do("Blind spots", ("blind spots",), f"{name} {hub.ENCODER.is_present()}", edited)
    # With the pairs as their own corpus, the words that the edits add would seem common.
    scored = runner.run(pairs, settings, measures, REFERENCE)
    groups = np.array([one.group for one in pairs.examples])
    original = np.flatnonzero(groups == UNCHANGED)[[int(one.id) for one in pairs.examples]]
    rows = []
    for measure in scored.measures.values():
        scores = scored.scores[measure.id]
        for edit in (edit for edit in EDITS if edit in groups):
            before, after = scores[original][groups == edit], scores[groups == edit]
            flipped = is_similar(before, measure.threshold) & ~is_similar(after, measure.threshold)
            rows.append(
                {
                    "measure": measure.id,
                    "edit": edit,
                    "n": len(after),
                    "fall": float((before - after).mean()),
                    "flipped": float(flipped.mean()),
                }
            )
    headings = {
        "measure": "Measure",
        "edit": "Edit",
        "n": "Sentences",
        "fall": "Mean fall",
        "flipped": "Verdict changed",
    }
    return BlindSpots(
        f"Edits to {pairs.title}",
        pd.DataFrame(rows, columns=list(headings)),
        headings,
        scored.scorer.signature,
        command_line(["blind-spots", name, *scored.options]),
        [_WHY_FLATTERED] if FLATTERED in scored.measures else [],
        failures=scored.failure_messages,
        titles={
            name: measure.title + " (flattered)" * (name == FLATTERED) for name, measure in scored.measures.items()
        },
    )
