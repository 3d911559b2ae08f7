"""The TF-IDF measures of the 2008 paper."""

import math
from collections.abc import Iterator, Mapping
from functools import partial

from sentsim_core.evidence import Evidence, Result, Vectors
from sentsim_core.measures.definition import PAPER_2008, Measure
from sentsim_core.measures.explaining import calculation, cosine, cosine_calculation, idf_notes, shared_words
from sentsim_core.measures.overlap import NOTHING_SHARED
from sentsim_core.pair import Pair


def _count_cosine(pair: Pair, idf: Mapping[str, float] | None) -> Result:
    a, b = (
        [counts.get(word, 0) * (idf[word] if idf else 1.0) for word in pair.joint]
        for counts in (pair.a.counts, pair.b.counts)
    )
    score = cosine(a, b)

    def evidence() -> Iterator[Evidence]:
        yield cosine_calculation(a, b)
        yield Vectors("TF-IDF vectors" if idf else "Word counts", pair.joint, tuple(a), tuple(b))
        products = {word: x * y for word, x, y in zip(pair.joint, a, b, strict=True)}
        yield shared_words(pair, score, {word: products[word] for word in pair.shared})
        yield from idf_notes(pair) if idf else ()

    return Result(score, evidence)


def tf_cosine(pair: Pair) -> Result:
    return _count_cosine(pair, None)


def tfidf_cosine(pair: Pair) -> Result:
    return _count_cosine(pair, pair.idf)


def tfidf_novelty(pair: Pair) -> Result:
    novelty, a, b = pair.corpus.frequencies().novelty, pair.a.counts, pair.b.counts
    parts = novelty(a, b)
    raw = math.fsum(parts.values())
    if pair.settings.preset == "paper":
        largest = pair.corpus.largest_novelty() or raw or 1.0
        score, formula = min(1.0, raw / largest), "min(1, raw / largest)"
        scale = {"largest": (largest, "the largest raw score among the corpus's pairs")}
    else:
        self_a, self_b = math.fsum(novelty(a, a).values()), math.fsum(novelty(b, b).values())
        score, formula = raw / math.sqrt(self_a * self_b), "raw / sqrt(self_A * self_B)"
        scale = {"self_A": (self_a, "A's raw score against itself"), "self_B": (self_b, "B's against itself")}

    def evidence() -> Iterator[Evidence]:
        yield calculation(
            formula, raw=(raw, "ln(tf₁ + 1) × ln(tf₂ + 1) × rarity, summed over the shared words"), **scale
        )
        yield shared_words(pair, score, parts)
        yield next(idf_notes(pair))

    return Result(score, evidence)


def identity(pair: Pair) -> Result:
    a, b, idf = pair.a.counts, pair.b.counts, pair.idf
    shorter, longer = sorted((len(pair.a.content), len(pair.b.content)))
    parts = {word: idf[word] / (1 + abs(a[word] - b[word])) for word in pair.shared}
    shared = math.fsum(parts.values())
    raw = shared / (1 + longer / shorter)
    if pair.settings.preset == "paper":
        scale, meaning = (longer + shorter) / 2, "the mean number of content words"
    else:
        self_a, self_b = (math.fsum([idf[word] for word in counts]) / 2 for counts in (a, b))
        scale, meaning = (self_a + self_b) / 2, "the mean of the two sentences' raw scores against themselves"
    score = min(1.0, raw / scale)

    def evidence() -> Iterator[Evidence]:
        yield calculation(
            "min(1, shared / ((1 + longer / shorter) * scale))",
            shared=(shared, "IDF ÷ (1 + the difference in counts), summed over the shared words"),
            longer=(longer, "content words in the longer sentence"),
            shorter=(shorter, "content words in the shorter one"),
            scale=(scale, meaning),
        )
        yield shared_words(pair, score, parts)
        yield from idf_notes(pair)

    return Result(score, evidence)


_measure = partial(
    Measure,
    family="TF-IDF",
    citation=PAPER_2008,
    symmetric=True,
    when_zero="The sentences share no content word with an IDF above 0, and this measure sees only exact matches.",
)
MEASURES = (
    _measure(
        id="tf_cosine",
        title="Count cosine",
        summary="Turns each sentence into a vector of word counts, and asks how far they point the same way.",
        formula="cos(counts of A, counts of B)",
        function=tf_cosine,
        when_zero=NOTHING_SHARED,
    ),
    _measure(
        id="tfidf_cosine",
        title="TF-IDF cosine",
        summary="The cosine of word counts, with rare words weighing more than common ones.",
        formula="cos(counts of A × IDF, counts of B × IDF)",
        function=tfidf_cosine,
        needs=("idf",),
    ),
    _measure(
        id="tfidf_novelty",
        title="Novelty",
        summary="Adds up the rarity of the shared words; it was made to spot news that has been told before.",
        formula="Σ over A ∩ B of ln(tf₁ + 1) · ln(tf₂ + 1) · ln((N + 1) ÷ (df + 0.5)), scaled by the preset",
        function=tfidf_novelty,
        needs=("idf", "preset"),
        when_zero=NOTHING_SHARED,
    ),
    _measure(
        id="identity",
        title="Identity",
        summary="Looks for copying: rare words used equally often, in sentences of about the same length.",
        formula="Σ over A ∩ B of IDF ÷ (1 + |tf₁ − tf₂|), ÷ (1 + longer ÷ shorter), scaled by the preset",
        function=identity,
        needs=("idf", "preset"),
    ),
)
