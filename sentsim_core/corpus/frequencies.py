"""Document frequencies. A document is a distinct sentence."""

import hashlib
import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from sentsim_core.text.cleaning import pair_problem
from sentsim_core.text.tagger import split_words, tag_all

TextPairs = Iterable[tuple[str, str]]


@dataclass(frozen=True)
class Frequencies:
    size: int
    df: Mapping[str, int]

    def idf(self, word: str) -> float:
        return math.log(self.size / self.df.get(word, 1))

    def novelty(self, first: Mapping[str, int], second: Mapping[str, int]) -> dict[str, float]:
        """What each shared word adds to the raw score of Allan's novelty measure."""
        return {
            word: math.log(count + 1)
            * math.log(second[word] + 1)
            * math.log((self.size + 1) / (self.df.get(word, 1) + 0.5))
            for word, count in first.items()
            if word in second
        }


def fingerprint(text: str) -> bytes:
    return hashlib.blake2b(text.encode("utf-8", "surrogatepass"), digest_size=12).digest()


def count(sentences: Iterable[str]) -> Frequencies:
    """The frequencies over sentences that are all distinct."""
    df: Counter[str] = Counter()
    size = 0
    for sentence in sentences:
        df.update(set(split_words(sentence)))
        size += 1
    return Frequencies(size, df)


def largest_novelty(frequencies: Frequencies, pairs: Callable[[], TextPairs]) -> float:
    """The largest raw novelty score among the pairs.

    The score over all words is never less than that over content words, so few pairs have to be tagged.
    """
    largest = 0.0
    for a, b in pairs():
        if pair_problem(a, b):
            continue
        bound = math.fsum(frequencies.novelty(Counter(split_words(a)), Counter(split_words(b))).values())
        if bound > largest:
            first, second = tag_all([a, b])
            largest = max(largest, math.fsum(frequencies.novelty(first.counts, second.counts).values()))
    return largest


def total(parts: Iterable[Frequencies]) -> Frequencies:
    """The frequencies over several sets of sentences that have none in common."""
    df: Counter[str] = Counter()
    size = 0
    for part in parts:
        df.update(part.df)
        size += part.size
    return Frequencies(size, df)
