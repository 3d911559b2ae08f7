"""The linguistic measures of the 2008 paper, on Lin's word similarity."""

import math
from collections.abc import Iterator
from functools import partial

from sentsim_core.evidence import Evidence, Result, Vectors
from sentsim_core.lexicon.index import wordnet
from sentsim_core.measures.definition import PAPER_2008, Measure
from sentsim_core.measures.explaining import as_part, calculation, word_matches
from sentsim_core.measures.match_scores import idf_coverage, order_similarity, semantic_cosine
from sentsim_core.pair import Match, Matching, Pair, once_per_pair

NO_MATCH = "No word in one sentence matches any word in the other, even through WordNet."


@once_per_pair
def ssv(pair: Pair) -> Result:
    return semantic_cosine(pair, pair.matching())


def sem(pair: Pair) -> Result:
    return mean_best_match(pair, pair.matching())


def mean_best_match(pair: Pair, matching: Matching) -> Result:
    best_a, best_b = (math.fsum([match.score for match in side]) for side in (matching.a, matching.b))
    words = len(matching.a) + len(matching.b)
    score = (best_a + best_b) / words

    def evidence() -> Iterator[Evidence]:
        yield calculation(
            "(best_A + best_B) / (words_A + words_B)",
            best_A=(best_a, "the best match of each word in A, summed"),
            best_B=(best_b, "the best match of each word in B, summed"),
            words_A=(len(matching.a), "content words in A"),
            words_B=(len(matching.b), "content words in B"),
        )
        yield word_matches(pair, matching, lambda side, match: 1 / words)

    return Result(score, evidence)


def _has_no_synset(match: Match) -> bool:
    return not wordnet().senses(match.token.word, match.token.pos)


def sem_idf(pair: Pair) -> Result:
    return idf_coverage(pair, pair.matching(), _has_no_synset if pair.settings.preset == "paper" else None)


@once_per_pair
def word_order(pair: Pair) -> Result:
    return order_similarity(pair, pair.matching())


def with_order(meaning: Result, order: Result, alpha: float) -> Result:
    """α × meaning + (1 − α) × word order."""
    score = alpha * meaning.score + (1 - alpha) * order.score

    def evidence() -> Iterator[Evidence]:
        yield calculation(
            "alpha * meaning + (1 - alpha) * order",
            alpha=(alpha, "the share given to meaning"),
            meaning=(meaning.score, "the semantic score, which the word matches add up to"),
            order=(order.score, "the word-order score"),
        )
        yield from as_part(meaning.evidence, alpha)
        yield from (item for item in order.evidence if isinstance(item, Vectors))

    return Result(score, evidence)


def ssv_wo(pair: Pair) -> Result:
    return with_order(ssv(pair), word_order(pair), pair.settings.alpha)


def sem_wo(pair: Pair) -> Result:
    return with_order(sem(pair), word_order(pair), pair.settings.alpha)


_measure = partial(
    Measure,
    family="WordNet and word order",
    citation=PAPER_2008,
    symmetric=True,
    needs=("wordnet",),
    when_zero=NO_MATCH,
)
MEASURES = (
    _measure(
        id="ssv",
        title="Semantic vectors",
        summary="A cosine in which a missing word still earns credit for the closest word that is there.",
        formula="cos of vectors over A ∪ B; an entry is 1 if the word is present, else its best match",
        function=ssv,
    ),
    _measure(
        id="sem",
        title="Best match",
        summary="Finds each word's closest word in the other sentence, and averages how close they are.",
        formula="Σ best(w) over both sentences ÷ (|a| + |b|)",
        function=sem,
    ),
    _measure(
        id="sem_idf",
        title="Best match with IDF",
        summary="Averages each word's best match, with rare words weighing more than common ones.",
        formula="the mean over both sentences of Σ best(w) · IDF(w) ÷ Σ IDF(w)",
        function=sem_idf,
        needs=("wordnet", "idf", "preset"),
        when_zero="No word that counts matches any word in the other sentence, even through WordNet.",
    ),
    _measure(
        id="word_order",
        title="Word order",
        summary="Checks whether the same or related words stand in the same places.",
        formula="1 − ‖r₁ − r₂‖ ÷ ‖r₁ + r₂‖; an entry is the word's place, else its best match's, else 0",
        function=word_order,
    ),
    _measure(
        id="ssv_wo",
        title="Semantic vectors + order",
        summary="Mostly the semantic vectors, with a little word order mixed in.",
        formula="α · ssv + (1 − α) · word_order",
        function=ssv_wo,
    ),
    _measure(
        id="sem_wo",
        title="Best match + order",
        summary="Mostly the average best match, with a little word order mixed in.",
        formula="α · sem + (1 − α) · word_order",
        function=sem_wo,
    ),
)
