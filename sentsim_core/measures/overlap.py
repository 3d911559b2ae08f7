"""The word overlap measures of the 2008 paper."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial

from sentsim_core.evidence import Evidence, Result, Span, Spans, Term, Terms, counted
from sentsim_core.measures.definition import PAPER_2008, Measure
from sentsim_core.measures.explaining import calculation, idf_notes, shared_words
from sentsim_core.pair import Pair

NOTHING_SHARED = "The sentences share no content word, and this measure sees only exact matches."


def jaccard(pair: Pair) -> Result:
    shared, either = len(pair.shared), len(pair.joint)
    score = shared / either

    def evidence() -> Iterator[Evidence]:
        yield calculation(
            "shared / either",
            shared=(shared, "content words in both sentences"),
            either=(either, "distinct content words in either"),
        )
        yield shared_words(pair, score)

    return Result(score, evidence)


def overlap(pair: Pair) -> Result:
    shared, larger = len(pair.shared), max(len(pair.a.counts), len(pair.b.counts))
    score = shared / larger

    def evidence() -> Iterator[Evidence]:
        yield calculation(
            "shared / larger",
            shared=(shared, "content words in both sentences"),
            larger=(larger, "distinct content words in the sentence that has more"),
        )
        yield shared_words(pair, score)

    return Result(score, evidence)


def overlap_idf(pair: Pair) -> Result:
    plain = overlap(pair).score
    shared = {word: pair.idf[word] for word in pair.shared}
    shared_idf = math.fsum(shared.values())
    larger_idf = max(math.fsum([pair.idf[word] for word in sentence.counts]) for sentence in pair.sides)
    score = plain * shared_idf / larger_idf

    def evidence() -> Iterator[Evidence]:
        yield calculation(
            "overlap * (shared_IDF / larger_IDF)",
            overlap=(plain, "the simple word overlap"),
            shared_IDF=(shared_idf, "the IDF of the shared words, summed"),
            larger_IDF=(larger_idf, "the larger of the two sentences' IDF sums"),
        )
        yield shared_words(pair, score, shared)
        yield from idf_notes(pair)

    return Result(score, evidence)


def shared_phrases(a: Sequence[str], b: Sequence[str]) -> list[dict[int, tuple[int, int]]]:
    """For n = 1, 2, …: the distinct n-grams in both, each with its first start in `a` and in `b`.

    An n-gram is numbered by its first n − 1 words' number and its last word, so long repeats stay cheap.
    """
    phrases = []
    starts = [dict.fromkeys(range(len(words)), 0) for words in (a, b)]
    for n in range(min(len(a), len(b))):
        numbers: dict[tuple[int, str], int] = {}
        in_a, in_b = (
            {
                at: numbers.setdefault((gram, words[at + n]), len(numbers))
                for at, gram in grams.items()
                if at + n < len(words)
            }
            for words, grams in zip((a, b), starts, strict=True)
        )
        first_a, first_b = ({gram: at for at, gram in reversed(grams.items())} for grams in (in_a, in_b))
        shared = {gram: (at, first_b[gram]) for gram, at in first_a.items() if gram in first_b}
        if not shared:
            break
        phrases.append(shared)
        starts = [{at: gram for at, gram in grams.items() if gram in shared} for grams in (in_a, in_b)]
    return phrases


def overlap_phrase(pair: Pair) -> Result:
    a, b = ([token.word for token in sentence.content] for sentence in pair.sides)
    phrases = shared_phrases(a, b)
    points = sum(n * n * len(grams) for n, grams in enumerate(phrases, 1))
    score = math.tanh(points / (len(a) + len(b)))

    def evidence() -> Iterator[Evidence]:
        yield calculation(
            "tanh(points / (words_A + words_B))",
            points=(points, "n² points for each distinct shared phrase of n words"),
            words_A=(len(a), "content words in A"),
            words_B=(len(b), "content words in B"),
        )
        yield Spans("Shared phrases", tuple(_longest_phrases(pair, phrases)))
        by_length = [
            Term("", n * n * len(grams), f"{len(grams)} of {counted(n, 'word')}, {n * n} each")
            for n, grams in enumerate(phrases, 1)
        ]
        yield Terms("Points for shared phrases", tuple(by_length))
        parts: Counter[str] = Counter()
        for n, grams in enumerate(phrases, 1):
            for word, times in Counter(word for at, _ in grams.values() for word in a[at : at + n]).items():
                parts[word] += n * times
        yield shared_words(pair, score, parts)

    return Result(score, evidence)


def _longest_phrases(pair: Pair, phrases: Sequence[dict[int, tuple[int, int]]]) -> Iterator[Span]:
    for side, sentence in enumerate(pair.sides):
        longest = {starts[side]: n for n, grams in enumerate(phrases, 1) if n > 1 for starts in grams.values()}
        reached = 0
        for at, n in sorted(longest.items()):
            if at + n > reached:
                reached = at + n
                yield Span(
                    side, sentence.content[at].position, sentence.content[reached - 1].position + 1, "shared phrase"
                )


_measure = partial(Measure, family="Word overlap", citation=PAPER_2008, symmetric=True, when_zero=NOTHING_SHARED)
MEASURES = (
    _measure(
        id="jaccard",
        title="Jaccard",
        summary="Of all the content words in either sentence, the share that is in both.",
        formula="|A ∩ B| ÷ |A ∪ B|",
        function=jaccard,
    ),
    _measure(
        id="overlap",
        title="Simple overlap",
        summary="The share of the longer sentence's content words that the other one has too.",
        formula="|A ∩ B| ÷ max(|A|, |B|)",
        function=overlap,
    ),
    _measure(
        id="overlap_idf",
        title="IDF overlap",
        summary="Simple overlap, marked down when the shared words are common and the unshared ones rare.",
        formula="overlap × IDF(A ∩ B) ÷ max(IDF(A), IDF(B))",
        function=overlap_idf,
        needs=("idf",),
        when_zero="The sentences share no content word with an IDF above 0.",
    ),
    _measure(
        id="overlap_phrase",
        title="Phrase overlap",
        summary="Rewards runs of shared words: a shared phrase of n words earns n² points.",
        formula="tanh(Σₙ n² × distinct shared n-grams ÷ (|a| + |b|))",
        function=overlap_phrase,
    ),
)
