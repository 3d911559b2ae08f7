"""The measures that the 2009 paper compares itself with."""

from functools import partial

from sentsim_core.corpus.reference import reference
from sentsim_core.evidence import Note, Result
from sentsim_core.measures.calibration import LIU_MIX, THRESHOLDS
from sentsim_core.measures.definition import Measure
from sentsim_core.measures.linguistic import NO_MATCH, mean_best_match, with_order
from sentsim_core.measures.match_scores import idf_coverage, order_similarity, semantic_cosine
from sentsim_core.pair import Pair

_APPROXIMATION = Note(
    "An approximation: the original counted web pages, and this counts WordNet's glosses and the reference corpus."
)
_RECONSTRUCTION = Note(
    "A reconstruction: neither paper defines Liu's sentence measure. All that is known is that it combines meaning "
    "and word order. Our mix and threshold were tuned on MSRP's training split."
)


def li2006(pair: Pair) -> Result:
    matching = pair.matching("all", pair.word_similarity("li"))
    meaning = semantic_cosine(
        pair, matching, counts=lambda similarity: similarity >= 0.2, information=reference().information
    )
    return with_order(meaning, order_similarity(pair, matching, above=0.4), alpha=0.85)


def pmi(pair: Pair) -> Result:
    result = idf_coverage(pair, pair.matching("content", reference()))
    return Result(result.score, lambda: [*result.evidence, _APPROXIMATION])


def liu2008(pair: Pair) -> Result:
    matching = pair.matching("content", pair.word_similarity("liu"))
    result = with_order(mean_best_match(pair, matching), order_similarity(pair, matching), alpha=LIU_MIX)
    return Result(result.score, lambda: [*result.evidence, _RECONSTRUCTION])


_measure = partial(Measure, family="Baselines of 2009", symmetric=True)
MEASURES = (
    _measure(
        id="li2006",
        title="Li 2006",
        summary="Semantic vectors over all words, with common words weighing little, plus some word order.",
        formula="0.85 · cos of semantic vectors × information content + 0.15 · word order",
        citation="Li, McLean, Bandar, O'Shea and Crockett 2006",
        function=li2006,
        reads="all",
        needs=("wordnet",),
        when_zero=NO_MATCH,
    ),
    _measure(
        id="pmi",
        title="PMI (approximate)",
        summary="Averages each word's best match, where words match if they often occur together.",
        formula="sem_idf, with normalised pointwise mutual information as the word similarity",
        citation="Mihalcea, Corley and Strapparava 2006",
        function=pmi,
        needs=("idf",),
        when_zero="No word in one sentence occurs with a word of its kind in the other more often than by chance.",
    ),
)
LIU = _measure(
    id="liu2008",
    title="Liu (reconstruction)",
    summary="Our reconstruction of Liu's measure: each word's best match, mixed with word order.",
    formula=f"{LIU_MIX:g} · sem + {1 - LIU_MIX:.2g} · word_order, with Liu's word similarity",
    citation="Our reconstruction of the system that the 2009 paper calls Liu",
    function=liu2008,
    threshold=THRESHOLDS["liu2008"],
    needs=("wordnet",),
    when_zero=NO_MATCH,
)
