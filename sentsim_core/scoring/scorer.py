"""The Scorer: fixed settings, corpus and measures, for one pair or many."""

import math
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence, Sized
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from importlib import metadata
from itertools import repeat
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sentsim_core.corpus import frequencies
from sentsim_core.corpus.corpus import REFERENCE, Corpus
from sentsim_core.datasets import references
from sentsim_core.datasets.dataset import Dataset
from sentsim_core.differences.result import Diff
from sentsim_core.evidence import Evidence, Note
from sentsim_core.exceptions import InputError, ModelUnavailableError
from sentsim_core.measures import registry, static_vectors
from sentsim_core.measures.definition import Measure, MeasureFailure
from sentsim_core.measures.extensions import Extensions
from sentsim_core.measures.meaning import MEANING
from sentsim_core.measures.rare_senses import rare_sense_in
from sentsim_core.models import choice
from sentsim_core.models.encoder import MINILM
from sentsim_core.models.entailment import SMALL
from sentsim_core.models.protocol import Encoder, EntailmentModel
from sentsim_core.pair import OwnScores, Pair
from sentsim_core.progress import Progress, quiet
from sentsim_core.resources import hub, spacy_model
from sentsim_core.scoring.comparison import Comparison, MeasureResult, verdict_on
from sentsim_core.scoring.first_start import prepare
from sentsim_core.scoring.workers import SharedPool, Workers, in_batches
from sentsim_core.settings import PRESETS, VECTORS, Settings
from sentsim_core.stats.metrics import Floats
from sentsim_core.text.cleaning import MAX_TEXT_CHARACTERS, pair_problem
from sentsim_core.text.sentence import Sentence
from sentsim_core.text.tagger import tag_all
from sentsim_core.version import __version__

BATCH = 128
_SLOW_BATCH = 16
"""For slow measures in the app, so that progress, Cancel and other jobs wait only seconds."""


class Scores(dict[str, Floats]):
    """Each measure's scores, in the order of the pairs. NaN marks a pair that could not be scored."""

    def __init__(self, columns: Mapping[str, Floats], failures: Mapping[str, str]) -> None:
        super().__init__(columns)
        self.failures = dict(failures)


class Batch(NamedTuple):
    scores: NDArray[np.float64]
    """A row a pair and a column a measure. NaN where there is no score."""
    failures: dict[str, str]


@cache
def _versions() -> str:
    return f"spacy:{metadata.version('spacy')}|tagger:{spacy_model.NAME}-{spacy_model.VERSION}|wordnet:3.0"


def entailment_for(settings: Settings) -> choice.Entailment:
    return choice.choose(settings.entailment_model, Extensions.from_environment().nli_model)


def for_a_gate(settings: Settings | None, progress: Progress) -> "Scorer":
    """The verdict's Scorer. It raises ModelUnavailableError where the small model would stand in unasked."""
    settings = settings or Settings()
    choice.get_ready_for_a_gate(settings.entailment_model, Extensions.from_environment().nli_model, progress)
    return Scorer(settings, measures=[MEANING])


def _listed(pairs: Iterable[tuple[str, str]]) -> list[tuple[str, str]]:
    listed = list(pairs)
    if any(isinstance(pair, str) or not isinstance(pair, Sized) or len(pair) != 2 for pair in listed):
        raise InputError("Give pairs of two sentences. For a DataFrame or a file, give read_pairs(it).")
    return listed


def _count_in_worker(with_the_encoder: bool, sentences: Sequence[str]) -> frequencies.Frequencies:
    # joblib measures a worker's memory after its first task, and takes all that is loaded later for a leak.
    prepare()
    if with_the_encoder and hub.ENCODER.is_present():
        MINILM.encode(sentences[:BATCH])
    return frequencies.count(sentences)


def lacks_its_column(measure: Measure) -> str:
    return f"{measure.title} needs your own score “{measure.own_score}” for each pair. Give a file with that column."


def _has_a_score(measure: Measure, pair: Pair) -> bool:
    return not measure.own_score or not math.isnan(pair.own_scores.get(measure.own_score, math.nan))


def _bounded(measure: Measure, score: float) -> float:
    """Rounding can carry a cosine a hair past 1, or leave it a hair short."""
    if measure.is_a_column:
        return score
    return 1.0 if score > 1 - 1e-12 else max(0.0, score)


@dataclass(frozen=True, init=False)
class Scorer:
    """Immutable, and safe to share among threads."""

    settings: Settings
    measures: tuple[Measure, ...]
    corpus: Corpus
    encoder: Encoder
    entailment: choice.Entailment
    """Chosen once, so that a model that arrives meanwhile changes no score under this signature."""

    def __init__(
        self,
        settings: Settings | None = None,
        *,
        measures: Iterable[str | Measure] | None = None,
        corpus: Corpus | Iterable[tuple[str, str]] | None = None,
        encoder: Encoder = MINILM,
    ) -> None:
        """`corpus` gives the IDF weights: a data set or any pairs of sentences. By default, the reference corpus."""
        if not isinstance(settings, Settings | None):
            raise InputError(f"The settings must be as in Settings(preset='paper'), not {settings!r}.")
        if corpus is not None and not isinstance(corpus, Corpus):
            pairs = _listed(corpus)
            corpus = Corpus.of(lambda: pairs, getattr(corpus, "title", "the given pairs"))
        object.__setattr__(self, "measures", registry.from_environment().choose(measures))
        object.__setattr__(self, "settings", settings or Settings())
        object.__setattr__(self, "entailment", entailment_for(self.settings))
        object.__setattr__(self, "corpus", corpus or REFERENCE)
        object.__setattr__(self, "encoder", encoder)

    def only(self, measures: Iterable[Measure], corpus: Corpus | None = None) -> "Scorer":
        """The same settings and models, with other measures or another corpus."""
        scorer = Scorer(self.settings, measures=measures, corpus=corpus or self.corpus, encoder=self.encoder)
        object.__setattr__(scorer, "entailment", self.entailment)
        return scorer

    @cached_property
    def uses_tags(self) -> bool:
        return any(measure.uses_tags for measure in self.measures)

    @cached_property
    def needs_the_encoder(self) -> bool:
        return any(measure.needs_the_encoder(self.settings) for measure in self.measures)

    @cached_property
    def entailment_models(self) -> list[EntailmentModel]:
        """Those that the measures need."""
        needs = [measure.needs for measure in self.measures if "entailment" in measure.needs]
        models = [SMALL if "small" in its else self.entailment.first for its in needs]
        second = self.entailment.second
        return list(dict.fromkeys([*models, second] if second and self.gives_a_verdict else models))

    @cached_property
    def gives_a_verdict(self) -> bool:
        return any("verdict" in measure.needs for measure in self.measures)

    @property
    def warnings(self) -> list[str]:
        return [self.entailment.warning] if self.gives_a_verdict and self.entailment.warning else []

    def fetch_models(self, progress: Progress) -> None:
        """Download those that the measures need, in view of the user. Each measure says so if one cannot be had."""
        with suppress(ModelUnavailableError):
            if self.needs_the_encoder and not hub.ENCODER.is_present():
                MINILM.load(progress)
        for model in (model for model in self.entailment_models if not model.is_present()):
            with suppress(ModelUnavailableError):
                model.load(progress)

    def pair(self, a: Sentence | str, b: Sentence | str, own_scores: OwnScores | None = None) -> Pair:
        return Pair(a, b, self.settings, self.corpus, self.encoder, own_scores, self.entailment)

    @cached_property
    def signature(self) -> str:
        """Everything that the scores depend on."""
        outside = "".join(f"|{measure.id}:{measure.version}" for measure in self.measures if measure.version)
        if self.needs_the_encoder:
            outside += f"|encoder:{self.encoder.name}"
        if self.entailment_models:
            outside += f"|entailment:{'+'.join(model.name for model in self.entailment_models)}"
        return f"sentsim:{__version__}|{self.settings.describe()}|idf:{self.corpus.name}|{_versions()}{outside}"

    def _prepared(self, texts: Sequence[str]) -> Sequence[Sentence | str]:
        """Tagged all at once, if any measure will ask for tags."""
        return tag_all(texts) if self.uses_tags else texts

    def compare(
        self,
        a: str,
        b: str,
        *,
        tags_a: Mapping[int, str] | None = None,
        tags_b: Mapping[int, str] | None = None,
        own_scores: OwnScores | None = None,
    ) -> Comparison:
        """Score and explain one pair. `tags_a` and `tags_b` override the tags at some token positions.

        A measure that needs one of the user's `own_scores` is absent without it.
        """
        return self.completed(self.begin(a, b, tags_a=tags_a, tags_b=tags_b, own_scores=own_scores))

    def begin(
        self,
        a: str,
        b: str,
        *,
        tags_a: Mapping[int, str] | None = None,
        tags_b: Mapping[int, str] | None = None,
        own_scores: OwnScores | None = None,
    ) -> Comparison:
        """A comparison with the pair checked and tagged, and no score yet."""
        if problem := references.problem(a, b):
            raise InputError(problem)
        a, b = self._best_reference(a, b)
        first, second = self._prepared([a, b])
        if tags_a or tags_b:
            tagged_a, tagged_b = tag_all([a, b])
            first = tagged_a.retagged(tags_a) if tags_a else tagged_a
            second = tagged_b.retagged(tags_b) if tags_b else tagged_b
        return Comparison(self.pair(first, second, own_scores), (), {}, self.signature, {})

    def _best_reference(self, a: str, b: str) -> tuple[str, str]:
        """Of a cell with several references, the one that the first measure of the texts likes best."""
        listed = references.alternatives(a, b)
        measure = next((one for one in self.measures if not one.own_score), None)
        if not (listed[1:] and measure):
            return listed[0]
        scores = self.only([measure]).score_batch([(pair, {}) for pair in listed]).scores
        return listed[int(np.nan_to_num(scores).argmax())]

    def diff(
        self, a: str, b: str, progress: Progress = quiet, implied_sides: Sequence[int] = (), question: str = ""
    ) -> Diff:
        """The verdict alone, which takes longer texts than the measures do."""
        if problem := pair_problem(a, b, MAX_TEXT_CHARACTERS):
            raise InputError(problem)
        return replace(verdict_on(self.pair(a, b), progress, implied_sides, question), signature=self.signature)

    def completed(self, begun: Comparison) -> Comparison:
        """The comparison with all of this Scorer's measures. Those that it has already are not scored again."""
        measures = tuple(measure for measure in self.measures if _has_a_score(measure, begun.pair))
        results, failures = {}, dict(begun.failures)
        for measure in (measure for measure in measures if measure.id not in failures):
            try:
                results[measure.id] = begun.results.get(measure.id) or _explained(measure, begun.pair)
            except (MeasureFailure, ModelUnavailableError) as failure:
                failures[measure.id] = str(failure)
        return Comparison(begun.pair, measures, results, self.signature, failures)

    def score_batch(self, given: Sequence[tuple[tuple[str, str], OwnScores]]) -> Batch:
        """Score a few pairs, each with the user's own scores for it, and keep no evidence."""
        pairs = [pair for pair, _ in given]
        usable = (row for row, pair in enumerate(pairs) if not references.problem(*pair))
        listed = [(row, one) for row in usable for one in references.alternatives(*pairs[row])]
        rows = [row for row, _ in listed]
        sentences = self._prepared([text for _, pair in listed for text in pair])
        tagged = [
            self.pair(a, b, given[row][1]) for row, a, b in zip(rows, sentences[::2], sentences[1::2], strict=True)
        ]
        scores = np.full((len(pairs), len(self.measures)), math.nan)
        failures = {}
        for column, measure in enumerate(self.measures):
            if measure.own_score and any(measure.own_score not in own for _, own in given):
                failures[measure.id] = lacks_its_column(measure)
                continue
            try:
                if self.settings.word_method == VECTORS and "wordnet" in measure.needs:
                    static_vectors.warm(tagged)
                if measure.warm:
                    measure.warm(tagged)
                column_scores = [
                    _bounded(measure, measure.function(pair).score) if _has_a_score(measure, pair) else math.nan
                    for pair in tagged
                ]
                np.fmax.at(scores[:, column], rows, column_scores)  # The best of a row's references.
            except (MeasureFailure, ModelUnavailableError) as failure:
                failures[measure.id] = str(failure)
        for pair in tagged:
            pair.forget()
        return Batch(scores, failures)

    def stream(
        self,
        pairs: Iterable[tuple[str, str]],
        jobs: Workers = 1,
        own_scores: Iterable[OwnScores] | None = None,
    ) -> Iterator[Batch]:
        """Score any number of pairs in bounded memory. The batches come in order, and are the same for any `jobs`."""
        scorer = self
        if not self.uses_tags:
            scorer = self.only(self.measures, REFERENCE)  # It asks nothing of a corpus.
        elif jobs != 1 and (sentences := self.corpus.sentences):
            count = partial(_count_in_worker, self.needs_the_encoder)
            self.corpus.frequencies(lambda: frequencies.total(in_batches(count, sentences(), 4000, jobs)))
            if self.settings.preset != "paper":
                scorer = self.only(self.measures, self.corpus.counts_only())
        given = zip(pairs, own_scores or repeat({}), strict=False)
        is_slow = self.entailment_models or (self.uses_tags and self.needs_the_encoder)
        size = _SLOW_BATCH if is_slow and isinstance(jobs, SharedPool) else BATCH
        return in_batches(scorer.score_batch, given, size, jobs)

    def score(self, pairs: Iterable[tuple[str, str]], *, progress: Progress = quiet, jobs: Workers = 1) -> Scores:
        """Score many pairs. A pair with a side that is blank or too long gets NaN."""
        listed = _listed(pairs)
        own_scores = map(pairs.own_scores, range(len(pairs))) if isinstance(pairs, Dataset) else None
        blocks, done = [np.empty((0, len(self.measures)))], 0
        failures: dict[str, str] = {}
        progress(0, f"Scoring {len(listed):,} pairs")
        for batch in self.stream(listed, jobs, own_scores):
            blocks.append(batch.scores)
            failures |= batch.failures
            done += len(batch.scores)
            progress(done / len(listed), f"Scored {done:,} of {len(listed):,} pairs")
        columns = {
            measure.id: scores
            for measure, scores in zip(self.measures, np.concatenate(blocks).T.copy(), strict=True)
            if measure.id not in failures
        }
        return Scores(columns, failures)


def _among_others(score: float, typical: Mapping[str, Sequence[float]]) -> Note:
    below = {kind: min(100, bisect_left(percentiles, score)) for kind, percentiles in typical.items()}
    places = " and ".join(f"{share}% of {kind}" for kind, share in below.items())
    return Note(f"This score is above those of {places}, among the news sentences of MSRP's training split.")


def _explained(measure: Measure, pair: Pair) -> MeasureResult:
    """The measure's result, with the reason for a zero and what the other preset would give."""
    result = measure.function(pair)
    score = _bounded(measure, result.score)

    def evidence() -> Iterator[Evidence]:
        yield from result.evidence
        if measure.typical and pair.encoder is MINILM:
            yield _among_others(score, measure.typical)
        if measure.cut and (unread := measure.cut(pair)):
            yield Note(unread)
        if remark := rare_sense_in(result, pair):
            yield Note(remark)
        if score == 0:
            yield Note(f"Why 0? {measure.when_zero}")
        if "preset" in measure.needs:
            other = next(preset for preset in PRESETS if preset != pair.settings.preset)
            theirs = measure.function(pair.under(replace(pair.settings, preset=other))).score
            if abs(theirs - score) >= 5e-4:
                yield Note(f"Under the {other} preset this pair scores {theirs:.3f}.")

    return MeasureResult(score, evidence, measure, pair)
