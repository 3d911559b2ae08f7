"""The measures of machine translation and summarisation. A is the reference, and B the candidate."""

import re
from collections.abc import Iterator
from functools import cache, partial
from statistics import fmean
from typing import Any

from rapidfuzz.distance import LCSseq

from sentsim_core.evidence import Evidence, Note, Result, Span, Spans, Vectors
from sentsim_core.measures.calibration import THRESHOLDS
from sentsim_core.measures.definition import Measure
from sentsim_core.measures.explaining import calculation
from sentsim_core.measures.meteor import meteor
from sentsim_core.pair import Pair

_LONGEST_CHARACTER_RUN = 6


@cache
def _sacrebleu() -> tuple[Any, Any]:
    from sacrebleu.metrics.bleu import BLEU
    from sacrebleu.metrics.chrf import CHRF

    return BLEU(effective_order=True), CHRF()


def bleu(pair: Pair) -> Result:
    reference, candidate = pair.texts
    result = _sacrebleu()[0].sentence_score(candidate, [reference])

    def evidence() -> Iterator[Evidence]:
        if result.score == 0:
            yield calculation("0")
            return
        precisions = {}
        for n, (right, total, precision) in enumerate(
            zip(result.counts, result.totals, result.precisions, strict=True), 1
        ):
            smoothed = "" if right else ", smoothed so that it is not 0"
            if total:
                precisions[f"p{n}"] = (precision / 100, f"A has {right} of B's {total} runs of length {n}{smoothed}")
        lengths = f"the penalty for a short B: it has {result.sys_len} tokens, and A has {result.ref_len}"
        logs = " + ".join(f"ln({name})" for name in precisions)
        yield calculation(f"brevity * exp(({logs}) / {len(precisions)})", brevity=(result.bp, lengths), **precisions)
        if 0 in result.counts[: len(precisions)]:
            yield Note(
                "Smoothing: the first length with no match counts as half a match, the next as a quarter, and so on."
            )

    return Result(result.score / 100, evidence)


def chrf(pair: Pair) -> Result:
    reference, candidate = pair.texts
    score = _sacrebleu()[1].sentence_score(candidate, [reference]).score / 100

    def evidence() -> Iterator[Evidence]:
        from sacrebleu.metrics.helpers import extract_all_char_ngrams

        in_a, in_b = (extract_all_char_ngrams(text, _LONGEST_CHARACTER_RUN) for text in pair.texts)
        by_length = [(a, b) for a, b in zip(in_a, in_b, strict=True) if a and b]
        recalls = tuple((a & b).total() / a.total() for a, b in by_length)
        precisions = tuple((a & b).total() / b.total() for a, b in by_length)
        yield calculation(
            "5 * precision * recall / (4 * precision + recall)" if score else "0",
            precision=(fmean(precisions), "the share of B's runs of characters that A has, averaged over the lengths"),
            recall=(fmean(recalls), "the same for A's; it counts more than precision"),
        )
        labels = tuple(f"n = {n}" for n in range(1, len(by_length) + 1))
        yield Vectors(
            "The share found in the other, by length: A's is recall, and B's precision", labels, recalls, precisions
        )

    return Result(score, evidence)


def rouge_l(pair: Pair) -> Result:
    in_a, in_b = (list(re.finditer(r"[a-z0-9]+", text, re.IGNORECASE | re.ASCII)) for text in pair.texts)
    a, b = ([word[0].lower() for word in words] for words in (in_a, in_b))
    common = LCSseq.similarity(a, b)
    score = 2 * common / (len(a) + len(b)) if common else 0.0

    def span(side: int, words: list[re.Match[str]]) -> Span:
        sentence = pair.sides[side]
        first, last = sentence.token_at(words[0].start()), sentence.token_at(words[-1].end() - 1)
        return Span(side, first.position, last.position + 1, "in order")

    def evidence() -> Iterator[Evidence]:
        yield calculation(
            "2 * common / (words_A + words_B)" if common else "0",
            common=(common, "words in the longest sequence that both have in the same order"),
            words_A=(len(a), "runs of the letters a to z and digits in A"),
            words_B=(len(b), "the same in B"),
        )
        spans = []
        for block in LCSseq.opcodes(a, b):
            if block.tag == "equal":
                spans += [
                    span(0, in_a[block.src_start : block.src_end]),
                    span(1, in_b[block.dest_start : block.dest_end]),
                ]
        yield Spans("The longest common subsequence", tuple(spans))

    return Result(score, evidence)


_measure = partial(Measure, family="N-grams", reads="text", symmetric=False)
MEASURES = (
    _measure(
        id="bleu",
        title="BLEU",
        summary="How many of B's runs of one to four words are in A. A good paraphrase often scores low.",
        formula="brevity penalty × the geometric mean of the n-gram precisions, as in sacrebleu",
        citation="Papineni, Roukos, Ward and Zhu 2002",
        function=bleu,
        threshold=THRESHOLDS["bleu"],
        uses_tags=False,
        when_zero="B has no token of A's. Case counts.",
    ),
    _measure(
        id="chrf",
        title="chrF",
        summary="Shared runs of one to six characters, so that related forms of a word earn something.",
        formula="the F-score, with β = 2, of character n-grams, as in sacrebleu",
        citation="Popović 2015",
        function=chrf,
        threshold=THRESHOLDS["chrf"],
        uses_tags=False,
        when_zero="The sentences share no character.",
    ),
    _measure(
        id="rouge_l",
        title="ROUGE-L",
        summary="The longest sequence of words that both sentences have in the same order, gaps allowed.",
        formula="2 × the longest common subsequence ÷ (words in A + words in B)",
        citation="Lin 2004",
        function=rouge_l,
        threshold=THRESHOLDS["rouge_l"],
        symmetric=True,
        uses_tags=False,
        when_zero="The sentences share no word. ROUGE reads only the letters a to z, and digits.",
    ),
    _measure(
        id="meteor",
        title="METEOR",
        summary="Links words that are equal, or whose stems are equal or synonyms, and marks down a scrambled order.",
        formula="a mean of precision and recall × (1 − 0.5 × (chunks ÷ links)³), as in NLTK",
        citation="Banerjee and Lavie 2005",
        function=meteor,
        threshold=THRESHOLDS["meteor"],
        when_zero="No stem in B is equal to one in A, or is its synonym.",
    ),
)
