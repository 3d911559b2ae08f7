"""Two sentences, and the word matches that several measures share."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from sentsim_core.corpus.corpus import Corpus
from sentsim_core.evidence import Grid
from sentsim_core.lexicon.similarity import WordSimilarity, word_similarity
from sentsim_core.settings import OWN_METHOD, Settings
from sentsim_core.text.sentence import Sentence, Token

T = TypeVar("T")


class Match(NamedTuple):
    """A token and the first of its best matches in the other sentence. With a score of 0 it has none."""

    token: Token
    partner: Token | None
    score: float


class Matching(NamedTuple):
    """The best match of each of A's tokens among B's, and the reverse."""

    a: tuple[Match, ...]
    b: tuple[Match, ...]
    similarity: WordSimilarity


class Pair:
    """What a measure is given: sentences `a` and `b`, the `settings` and the IDF `corpus`."""

    def __init__(self, a: Sentence, b: Sentence, settings: Settings, corpus: Corpus) -> None:
        self.a = a
        self.b = b
        self.settings = settings
        self.corpus = corpus
        self._memo: dict[Hashable, Any] = {}

    def remember(self, key: Hashable, make: Callable[[], T]) -> T:
        """Work something out once for this pair."""
        if key not in self._memo:
            self._memo[key] = make()
        value: T = self._memo[key]
        return value

    def forget(self) -> None:
        """Drop what was remembered. It refers back to the pair, which would else wait for the garbage collector."""
        for value in self._memo.values():
            if isinstance(value, Pair):
                value.forget()
        self._memo.clear()

    def under(self, settings: Settings, corpus: Corpus | None = None) -> "Pair":
        """The same sentences with other settings, or another corpus."""
        corpus = corpus or self.corpus
        if corpus is self.corpus and settings == self.settings:
            return self
        return self.remember((settings, corpus.name), lambda: Pair(self.a, self.b, settings, corpus))

    def swapped(self) -> "Pair":
        return self.remember("swapped", lambda: Pair(self.b, self.a, self.settings, self.corpus))

    @cached_property
    def joint(self) -> tuple[str, ...]:
        """The content words in either sentence, A's first."""
        return tuple({**self.a.counts, **self.b.counts})

    @cached_property
    def shared(self) -> tuple[str, ...]:
        """The content words in both sentences."""
        return tuple([word for word in self.a.counts if word in self.b.counts])

    @cached_property
    def idf(self) -> Mapping[str, float]:
        """Each content word's IDF, or equal weights if a sentence's would sum to 0."""
        return dict.fromkeys(self.joint, 1.0) if self.idf_is_flat else self._corpus_idf

    @cached_property
    def idf_is_flat(self) -> bool:
        return not all(any(map(self._corpus_idf.get, sentence.counts)) for sentence in (self.a, self.b))

    @cached_property
    def _corpus_idf(self) -> Mapping[str, float]:
        idf = self.corpus.frequencies().idf
        return {word: idf(word) for word in self.joint}

    def word_similarity(self, own: str = "lin") -> WordSimilarity:
        """The WordNet method that the settings ask for, or else the measure's `own`."""
        chosen = self.settings
        method = own if chosen.word_method == OWN_METHOD else chosen.word_method
        return word_similarity(method, chosen.ic, chosen.first_sense, chosen.min_word_similarity)

    def matching(self, words: str = "content", similarity: WordSimilarity | None = None) -> Matching:
        """Best matches among the "content" words, "all" words, or one aspect's words. Lin's method by default."""
        method = similarity or self.word_similarity()

        def match() -> Matching:
            first, second = _tokens(self.a, words), _tokens(self.b, words)
            return Matching(_best(first, second, method), _best(second, first, method), method)

        return self.remember((words, method.name), match)

    def grid(self, matching: Matching) -> Grid:
        """Every similarity behind a matching. Scoring needs only the best of each row, and works out no more."""
        rows, columns = [match.token for match in matching.a], [match.token for match in matching.b]

        def row(token: Token) -> tuple[float, ...]:
            others = list({other.word: None for other in columns if other.pos == token.pos})
            scores = dict(zip(others, matching.similarity.scores(token.word, token.pos, others), strict=True))
            return tuple(
                1.0 if other.word == token.word else scores[other.word] if other.pos == token.pos else 0.0
                for other in columns
            )

        positions = tuple(token.position for token in rows), tuple(token.position for token in columns)
        return self.remember((positions, matching.similarity.name), lambda: Grid(*positions, tuple(map(row, rows))))


def _tokens(sentence: Sentence, words: str) -> tuple[Token, ...]:
    return sentence.content if words == "content" else sentence.words if words == "all" else sentence.aspects[words]


def _best(tokens: Sequence[Token], others: Sequence[Token], similarity: WordSimilarity) -> tuple[Match, ...]:
    same = {other.word: other for other in reversed(others)}
    by_pos: dict[str, dict[str, Token]] = {}
    for other in others:
        by_pos.setdefault(other.pos, {}).setdefault(other.word, other)
    matches = []
    for token in tokens:
        if token.word in same:
            matches.append(Match(token, same[token.word], 1.0))
            continue
        words = list(by_pos.get(token.pos, ()))
        scores = similarity.scores(token.word, token.pos, words) if words else [0.0]
        best = max(scores)
        matches.append(Match(token, by_pos[token.pos][words[scores.index(best)]] if best else None, best))
    return tuple(matches)
