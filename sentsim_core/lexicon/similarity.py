"""The similarity of two words: the best over all their senses and common ancestors, and the reason for it."""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from typing import NamedTuple, Protocol

from sentsim_core.evidence import SAME_WORD
from sentsim_core.lexicon.index import POS_NAMES, wordnet
from sentsim_core.lexicon.methods import METHODS

_DEEPEST = {"n": 19, "v": 12}
"""The greatest depth in each of WordNet 3.0's two taxonomies."""


class WordSimilarity(Protocol):
    """What a sentence measure needs to know of words."""

    name: str
    matches_any_part_of_speech: bool

    def scores(self, word: str, pos: str, others: Sequence[str]) -> list[float]:
        """The word's similarity to each of some different words that it may match."""

    def reason(self, word: str, pos: str, other: str, other_pos: str) -> str:
        """Why two words score what they do."""


class Route(NamedTuple):
    """The two senses that gave a score, and their common ancestor."""

    score: float
    first: int
    second: int
    ancestor: int


class _Profile(NamedTuple):
    senses: frozenset[int]
    least: Mapping[int, float]
    """For each ancestor, the least steps or information content of a sense under it."""


def _under(sense: int, content: Sequence[float] | None) -> Mapping[int, float]:
    """A sense's ancestors, each with the steps up to it, or else with the sense's information content."""
    steps = wordnet().ancestors(sense)
    if content is None:
        return steps
    return {ancestor: content[sense] for ancestor in steps if content[ancestor] >= 0} if content[sense] >= 0 else {}


@lru_cache(maxsize=40_000)
def _profile(word: str, pos: str, first_sense: bool, ic: str | None) -> _Profile:
    senses = wordnet().senses(word, pos, first_sense)
    least: dict[int, float] = {}
    if pos in _DEEPEST:
        content = wordnet().information_content(ic) if ic else None
        for sense in senses:
            for ancestor, value in _under(sense, content).items():
                if value < least.get(ancestor, 99):
                    least[ancestor] = value
    return _Profile(frozenset(senses), least)


@lru_cache(maxsize=16)
def _highest_content(ic: str) -> Mapping[str, float]:
    content, names = wordnet().information_content(ic), wordnet().names
    return {pos: max(v for v, name in zip(content, names, strict=True) if name[-4] == pos) for pos in _DEEPEST}


class WordNetSimilarity:
    """One method, with one information-content file and choice of senses."""

    matches_any_part_of_speech = False

    def __init__(self, method: str, ic: str = "brown", first_sense: bool = False, floor: float = 0.0) -> None:
        self.name = method
        self.method = METHODS[method]
        self.first_sense = first_sense
        self.floor = floor
        self.ic = ic if self.method.uses == "information content" else None
        index = wordnet()
        self.content = index.information_content(ic) if self.ic else None
        # Resnik's formula asks nothing of the senses themselves, so they need no corpus count.
        self._senses_ic = None if method == "resnik" else self.ic
        depths = index.least_depth if self.method.uses == "least depth" else index.greatest_depth
        self.of_ancestor: Sequence[float] = depths if self.content is None else self.content
        self.most: Mapping[str, float] = _highest_content(ic) if method == "resnik" else _DEEPEST
        # Depths and path lengths are small whole numbers, so their formulas have few values.
        self._formula = self.method.function if self.ic else cache(self.method.function)
        self._best = lru_cache(maxsize=5000)(self._best_over_senses)

    def scores(self, word: str, pos: str, others: Sequence[str]) -> list[float]:
        if not _profile(word, pos, self.first_sense, self._senses_ic).senses:
            return [0.0] * len(others)
        # Two unshared words are looked up from both sides.
        return [self._best(word, other, pos) if word < other else self._best(other, word, pos) for other in others]

    def _best_over_senses(self, word: str, other: str, pos: str) -> float:
        senses, mine = _profile(word, pos, self.first_sense, self._senses_ic)
        other_senses, theirs = _profile(other, pos, self.first_sense, self._senses_ic)
        if not senses.isdisjoint(other_senses):
            return 1.0
        formula, of_ancestor, most = self._formula, self.of_ancestor, self.most.get(pos, 0)
        best = 0.0
        for ancestor in mine.keys() & theirs.keys():
            score = formula(of_ancestor[ancestor], mine[ancestor] + theirs[ancestor], most)
            if score > best:
                best = score
        return 0.0 if best < self.floor else min(best, 1.0)

    def score(self, word: str, pos: str, other: str, other_pos: str) -> float:
        if word == other:
            return 1.0
        return self.scores(word, pos, [other])[0] if pos == other_pos else 0.0

    def route(self, word: str, other: str, pos: str) -> Route | None:
        """The senses behind the score of two words. Among equals, the most common senses."""
        senses, other_senses = (wordnet().senses(one, pos, self.first_sense) for one in (word, other))
        if shared := [sense for sense in senses if sense in other_senses]:
            return Route(1.0, shared[0], shared[0], shared[0])
        mine, theirs = (_profile(one, pos, self.first_sense, self._senses_ic).least for one in (word, other))
        scores = {
            top: self.method.function(self.of_ancestor[top], mine[top] + theirs[top], self.most[pos])
            for top in mine
            if top in theirs and self.of_ancestor[top] >= 0
        }
        if not scores:
            return None
        top = max(scores, key=scores.__getitem__)
        content = self.content if self._senses_ic else None
        first = next(sense for sense in senses if _under(sense, content).get(top) == mine[top])
        second = next(sense for sense in other_senses if _under(sense, content).get(top) == theirs[top])
        return Route(min(scores[top], 1.0), first, second, top)

    def obstacle(self, word: str, pos: str) -> str | None:
        """What keeps a word from matching any word but itself and its synonyms."""
        if not pos:
            return f"“{word}” is not a noun, verb, adjective or adverb, so it matches only itself"
        if not wordnet().senses(word, pos):
            return f"“{word}” is not in WordNet as {with_article(pos)}"
        if pos not in _DEEPEST:
            return f"WordNet has no taxonomy for {POS_NAMES[pos]}s, so only synonyms match"
        if not _profile(word, pos, self.first_sense, self._senses_ic).least:
            return f"“{word}” has no corpus count in ic-{self.ic}.dat, so its information content is unknown"
        return None

    def reason(self, word: str, pos: str, other: str, other_pos: str) -> str:
        if word == other:
            return SAME_WORD
        if pos and other_pos and pos != other_pos:
            return f"different parts of speech: {with_article(pos)} and {with_article(other_pos)}"
        route = self.route(word, other, pos) if pos == other_pos else None
        if route is None:
            return self.obstacle(word, pos) or self.obstacle(other, other_pos) or "no common ancestor in WordNet"
        ancestor = wordnet().members(route.ancestor)[0]
        if route.first == route.second:
            return f"they share the sense “{ancestor}”"
        if route.score == 0:
            return f"their only common ancestor is the root, “{ancestor}”"
        if route.score < self.floor:
            return f"{route.score:.2f} is below the minimum word similarity"
        if route.ancestor in (route.first, route.second):
            below, above = (other, word) if route.ancestor == route.first else (word, other)
            return f"“{below}” can be a {'kind of' if pos == 'n' else 'way to'} “{above if pos == 'n' else ancestor}”"
        return f"both are {'kinds of' if pos == 'n' else 'ways to'} “{ancestor}”"


def with_article(pos: str) -> str:
    return f"{'an' if pos in 'ar' else 'a'} {POS_NAMES[pos]}"


word_similarity = lru_cache(maxsize=64)(WordNetSimilarity)
