"""METEOR: NLTK's, with our WordNet index in place of its reader."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from sentsim_core.evidence import SAME_WORD, Alignment, Evidence, Link, Note, Result, Span, Spans
from sentsim_core.lexicon.index import POS_NAMES, wordnet
from sentsim_core.measures.explaining import calculation
from sentsim_core.pair import Pair


class _Lemma(NamedTuple):
    text: str

    def name(self) -> str:
        return self.text


class _Synset(NamedTuple):
    number: int

    def lemmas(self) -> list[_Lemma]:
        return [_Lemma(member.replace(" ", "_")) for member in wordnet().members(self.number)]


class _Lexicon:
    """The little that METEOR asks of a stemmer and of a WordNet reader."""

    def __init__(self) -> None:
        from nltk.stem.porter import PorterStemmer

        self.stem = lru_cache(maxsize=50_000)(PorterStemmer().stem)

    def synsets(self, word: str) -> list[_Synset]:
        return [_Synset(sense) for pos in POS_NAMES for sense in wordnet().senses(word, pos)]


_lexicon = cache(_Lexicon)


def _stage(word: str, other: str) -> str:
    if word == other:
        return SAME_WORD
    return "the same stem" if _lexicon().stem(word) == _lexicon().stem(other) else "synonyms in WordNet"


def _chunks(links: list[tuple[int, int]]) -> list[list[tuple[int, int]]]:
    """The runs of links that are adjacent in both sentences."""
    chunks = [[links[0]]]
    for (last_b, last_a), (in_b, in_a) in pairwise(links):
        if (in_b, in_a) != (last_b + 1, last_a + 1):
            chunks.append([])
        chunks[-1].append((in_b, in_a))
    return chunks


def _missed_synonyms(left_a: list[str], left_b: list[str]) -> Iterator[Note]:
    """Of the words that are not linked."""
    for word in dict.fromkeys(left_a):
        senses = set(_lexicon().synsets(word))
        for other in dict.fromkeys(left_b):
            if senses.intersection(_lexicon().synsets(other)):
                stems = " and ".join(f"“{_lexicon().stem(one)}”" for one in (word, other))
                yield Note(
                    f"“{word}” and “{other}” are synonyms in WordNet, and yet not linked. This is NLTK's METEOR, "
                    f"which looks for synonyms only after stemming, among {stems}."
                )


def meteor(pair: Pair) -> Result:
    from nltk.translate import meteor_score

    a, b = ([token.word for token in sentence.tokens] for sentence in pair.sides)
    score = meteor_score.single_meteor_score(a, b, stemmer=_lexicon(), wordnet=_lexicon())

    def evidence() -> Iterator[Evidence]:
        links, _, _ = meteor_score.align_words(b, a, stemmer=_lexicon(), wordnet=_lexicon())
        linked_b, linked_a = ({link[side] for link in links} for side in (0, 1))
        missed = _missed_synonyms(
            [token.word for token in pair.a.content if token.position not in linked_a],
            [token.word for token in pair.b.content if token.position not in linked_b],
        )
        if not links:
            yield calculation("0")
            yield from missed
            return
        chunks = _chunks(links)
        yield calculation(
            "precision * recall / (0.9 * precision + 0.1 * recall) * (1 - penalty)",
            precision=(len(links) / len(b), f"{len(links)} of B's {len(b)} tokens are linked"),
            recall=(len(links) / len(a), f"{len(links)} of A's {len(a)} tokens are linked"),
            penalty=(0.5 * (len(chunks) / len(links)) ** 3, f"0.5 × (chunks ÷ links)³, with {len(chunks)} chunks"),
        )
        spans = []
        for chunk in chunks:
            (first_b, first_a), (last_b, last_a) = chunk[0], chunk[-1]
            spans += [Span(0, first_a, last_a + 1, "chunk"), Span(1, first_b, last_b + 1, "chunk")]
        yield Spans("Chunks: linked words that stay together", tuple(spans))
        each = score / len(links)
        linked = [Link(1, in_b, b[in_b], in_a, a[in_a], 1.0, each, _stage(b[in_b], a[in_a])) for in_b, in_a in links]
        yield Alignment("Links: first equal words, then stems, then synonyms of the stems", tuple(linked))
        yield from missed

    return Result(score, evidence)
