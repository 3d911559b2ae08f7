"""The reference corpus: WordNet's example sentences and the RTE texts, compiled once."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from sentsim_core.corpus.frequencies import Frequencies, largest_novelty
from sentsim_core.evidence import SAME_WORD
from sentsim_core.lexicon.index import wordnet
from sentsim_core.resources import language, rte
from sentsim_core.storage import files
from sentsim_core.storage.once import Once
from sentsim_core.storage.packed import PackedRows, pack_lines, pack_rows, unpack_lines
from sentsim_core.text.tagger import split_words

FILE = "reference-2.npz"


def _compile() -> files.Arrays:
    index = wordnet()
    pairs = [(text, hypothesis) for name in rte.FILES for _, text, hypothesis, _ in rte.parse(language.read(name))]
    examples = index.examples()
    sentences = [split_words(text) for text in dict.fromkeys([*examples, *(text for pair in pairs for text in pair)])]
    counts = Counter(word for words in sentences for word in words)
    df = Counter(word for words in sentences for word in set(words))

    # For co-occurrence, a definition is read together with the words that it defines.
    definitions = [f"{' '.join(index.members(at))} {index.definition(at)}" for at in range(len(index.names))]
    documents: defaultdict[str, list[int]] = defaultdict(list)
    for number, words in enumerate([*sentences, *map(split_words, definitions)]):
        for word in set(words):
            documents[word].append(number)
    vocabulary = sorted(counts) + sorted(documents.keys() - counts.keys())
    return {
        "words": pack_lines(vocabulary),
        "counts": np.array([counts[word] for word in vocabulary[: len(counts)]], dtype=np.int32),
        "df": np.array([df[word] for word in vocabulary[: len(counts)]], dtype=np.int32),
        **pack_rows("documents", [documents[word] for word in vocabulary]),
        "sizes": np.array([len(sentences), len(sentences) + len(definitions)]),
        "largest_novelty": np.array(largest_novelty(Frequencies(len(sentences), df), lambda: pairs)),
    }


class Reference:
    """Also the word similarity of `pmi`: normalised pointwise mutual information, with negative values as 0."""

    name = "pmi"
    matches_any_part_of_speech = False

    def __init__(self, arrays: files.Arrays) -> None:
        words = unpack_lines(arrays["words"])
        sentences, self._all_documents = arrays["sizes"].tolist()
        self.frequencies = Frequencies(sentences, dict(zip(words, arrays["df"].tolist(), strict=False)))
        self.largest_novelty = float(arrays["largest_novelty"])
        self._rows = dict(zip(words, range(len(words)), strict=True))
        self._counts: list[int] = arrays["counts"].tolist()
        self._log_total = math.log(sum(self._counts) + 1)
        self._postings = PackedRows(arrays, "documents")
        self.information = lru_cache(maxsize=20_000)(self._information)
        self._pmi = lru_cache(maxsize=50_000)(self._normalised_pmi)
        self._documents = lru_cache(maxsize=20_000)(self._find_documents)

    def _information(self, word: str) -> float:
        """Li's information content of a word: 1 − ln(n + 1) ÷ ln(N + 1)."""
        row = self._rows.get(word, len(self._counts))
        return 1 - math.log(self._counts[row] + 1) / self._log_total if row < len(self._counts) else 1.0

    def _find_documents(self, word: str) -> frozenset[int]:
        return frozenset(self._postings[self._rows[word]] if word in self._rows else ())

    def scores(self, word: str, pos: str, others: Sequence[str]) -> list[float]:
        return [self._pmi(word, other) if word < other else self._pmi(other, word) for other in others]

    def _normalised_pmi(self, word: str, other: str) -> float:
        mine, theirs = self._documents(word), self._documents(other)
        both, total = len(mine & theirs), self._all_documents
        if both == 0:
            return 0.0
        pmi = math.log(both * total / (len(mine) * len(theirs)))
        return max(0.0, pmi / math.log(total / both))

    def reason(self, word: str, pos: str, other: str, other_pos: str) -> str:
        if word == other:
            return SAME_WORD
        if missing := next((one for one in (word, other) if not self._documents(one)), None):
            return f"“{missing}” is not in the reference texts"
        if pos != other_pos:
            return "different parts of speech"
        both = len(self._documents(word) & self._documents(other))
        if self.scores(word, pos, [other])[0] == 0:
            return "they occur together no more often than by chance" if both else "they never occur together"
        return f"they occur together in {both:,} of the reference texts"


reference = Once(lambda: Reference(files.compiled(FILE, _compile)))
