"""How many of a data set's words WordNet knows."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from sentsim_core.lexicon.index import wordnet
from sentsim_core.progress import Progress, quiet
from sentsim_core.scoring.workers import batches
from sentsim_core.text.sentence import Token
from sentsim_core.text.tagger import tag_all


class Coverage(NamedTuple):
    distinct: int
    share_of_distinct: float
    share_of_uses: float
    missing: list[tuple[str, int]]
    """The uncovered words with their counts, commonest first."""


def is_covered(token: Token) -> bool:
    """Whether WordNet has the word as the part of speech that it was tagged, as the measures need."""
    return bool(wordnet().senses(token.word, token.pos))


def coverage(texts: Iterable[str], progress: Progress = quiet) -> Coverage:
    """Over the content words of the distinct sentences."""
    distinct = list(dict.fromkeys(texts))
    known: Counter[str] = Counter()
    unknown: Counter[str] = Counter()
    for number, batch in enumerate(batches(distinct, 256)):
        progress(number * 256 / len(distinct), "Looking words up in WordNet")
        for token in (token for sentence in tag_all(batch) for token in sentence.content):
            (known if is_covered(token) else unknown)[token.word] += 1
    words = len(known.keys() | unknown.keys())
    missing = [(word, count) for word, count in unknown.most_common() if word not in known]
    return Coverage(words, len(known) / (words or 1), known.total() / (known.total() + unknown.total() or 1), missing)
