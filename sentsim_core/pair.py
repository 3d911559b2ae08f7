"""Two sentences, and the word matches that several measures share."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import cached_property, wraps
from typing import Any, NamedTuple, TypeVar, TypeVarTuple

from sentsim_core.corpus.corpus import Corpus
from sentsim_core.evidence import Grid
from sentsim_core.lexicon.similarity import WordSimilarity, word_similarity
from sentsim_core.models.choice import SMALL_ALONE, Entailment
from sentsim_core.models.encoder import MINILM
from sentsim_core.models.protocol import Encoder
from sentsim_core.models.words import vector_similarity
from sentsim_core.settings import OWN_METHOD, VECTORS, Settings
from sentsim_core.text.cleaning import clean
from sentsim_core.text.sentence import Sentence, Token
from sentsim_core.text.tagger import tag_all

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")
OwnScores = Mapping[str, float]
"""What the user's own models gave a pair, by the id of their column. NaN for a blank."""


def once_per_pair(function: Callable[["Pair", *Arguments], T]) -> Callable[["Pair", *Arguments], T]:
    """Keeps the function's result on the pair, for each set of arguments, so that measures share the work."""

    @wraps(function)
    def remembering(pair: "Pair", *arguments: *Arguments) -> T:
        key = (remembering, arguments)
        if key not in pair._results:
            pair._results[key] = function(pair, *arguments)
        result: T = pair._results[key]
        return result

    return remembering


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

    @property
    def sides(self) -> tuple[tuple[Match, ...], tuple[Match, ...]]:
        return self.a, self.b

    def may_match(self, token: Token, other: Token) -> bool:
        return self.similarity.matches_any_part_of_speech or token.pos == other.pos


def _text(sentence: Sentence | str) -> str:
    return sentence.text if isinstance(sentence, Sentence) else clean(sentence).shown


class Pair:
    """What a measure is given: sentences `a` and `b`, the `settings`, the IDF `corpus` and the `encoder`.

    A sentence that is given as text is tagged only if a measure asks for more than `texts`.
    """

    def __init__(
        self,
        a: Sentence | str,
        b: Sentence | str,
        settings: Settings,
        corpus: Corpus,
        encoder: Encoder = MINILM,
        own_scores: OwnScores | None = None,
        entailment: Entailment = SMALL_ALONE,
    ) -> None:
        self._given = (a, b)
        self.texts = (_text(a), _text(b))
        self.settings = settings
        self.corpus = corpus
        self.encoder = encoder
        self.entailment = entailment
        self.own_scores = own_scores or {}
        self._results: dict[Hashable, Any] = {}

    @cached_property
    def sides(self) -> tuple[Sentence, Sentence]:
        a, b = (one if isinstance(one, Sentence) else tag_all([one])[0] for one in self._given)
        return a, b

    @property
    def a(self) -> Sentence:
        return self.sides[0]

    @property
    def b(self) -> Sentence:
        return self.sides[1]

    def of(self, a: Sentence | str, b: Sentence | str) -> "Pair":
        """Other sentences, under the same conditions."""
        return Pair(a, b, self.settings, self.corpus, self.encoder, self.own_scores, self.entailment)

    def forget(self) -> None:
        """Drop the kept results. They refer back to the pair, which would else wait for the garbage collector."""
        results, self._results = self._results, {}
        for value in results.values():
            if isinstance(value, Pair):
                value.forget()

    def under(self, settings: Settings, corpus: Corpus | None = None, entailment: Entailment | None = None) -> "Pair":
        """The same sentences with other settings, another corpus or other entailment models."""
        conditions = settings, corpus or self.corpus, entailment or self.entailment
        return self if conditions == (self.settings, self.corpus, self.entailment) else _under(self, *conditions)

    def swapped(self) -> "Pair":
        return _swapped(self)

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
        """The method that the settings ask for, or else the measure's `own`."""
        chosen = self.settings
        method = own if chosen.word_method == OWN_METHOD else chosen.word_method
        if method == VECTORS:
            return vector_similarity(self.encoder, chosen.min_word_similarity)
        return word_similarity(method, chosen.ic, chosen.first_sense, chosen.min_word_similarity)

    def matching(self, words: str = "content", similarity: WordSimilarity | None = None) -> Matching:
        """Best matches among the "content" words, "all" words, or one aspect's words. Lin's method by default."""
        return _matching(self, words, similarity or self.word_similarity())

    def grid(self, matching: Matching) -> Grid:
        """Every similarity behind a matching. Scoring needs only the best of each row, and works out no more."""
        return _grid(self, matching)


@once_per_pair
def _under(pair: Pair, settings: Settings, corpus: Corpus, entailment: Entailment) -> Pair:
    return Pair(pair.a, pair.b, settings, corpus, pair.encoder, pair.own_scores, entailment)


@once_per_pair
def _swapped(pair: Pair) -> Pair:
    return pair.of(pair.b, pair.a)


def _tokens(sentence: Sentence, words: str) -> tuple[Token, ...]:
    if words == "content":
        return sentence.content
    if words == "all":
        return sentence.words
    return sentence.aspects[words]


@once_per_pair
def _matching(pair: Pair, words: str, similarity: WordSimilarity) -> Matching:
    first, second = _tokens(pair.a, words), _tokens(pair.b, words)
    return Matching(_best(first, second, similarity), _best(second, first, similarity), similarity)


@once_per_pair
def _grid(pair: Pair, matching: Matching) -> Grid:
    rows = [match.token for match in matching.a]
    columns = [match.token for match in matching.b]

    def scores_of(token: Token) -> tuple[float, ...]:
        alike = list({other.word: None for other in columns if matching.may_match(token, other)})
        scores = dict(zip(alike, matching.similarity.scores(token.word, token.pos, alike), strict=True))

        def score(other: Token) -> float:
            if other.word == token.word:
                return 1.0
            return scores[other.word] if matching.may_match(token, other) else 0.0

        return tuple(map(score, columns))

    return Grid(
        tuple(token.position for token in rows), tuple(token.position for token in columns), tuple(map(scores_of, rows))
    )


def _best(tokens: Sequence[Token], others: Sequence[Token], similarity: WordSimilarity) -> tuple[Match, ...]:
    same = {other.word: other for other in reversed(others)}
    any_pos = similarity.matches_any_part_of_speech
    by_pos: dict[str, dict[str, Token]] = {}
    for other in others:
        by_pos.setdefault("" if any_pos else other.pos, {}).setdefault(other.word, other)
    matches = []
    for token in tokens:
        partner, best = same.get(token.word), 1.0
        if partner is None:
            candidates = by_pos.get("" if any_pos else token.pos, {})
            words = list(candidates)
            scores = similarity.scores(token.word, token.pos, words) if words else [0.0]
            best = max(scores)
            if best:
                partner = candidates[words[scores.index(best)]]
        matches.append(Match(token, partner, best))
    return tuple(matches)
