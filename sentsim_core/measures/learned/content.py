"""The content words of one sentence that have no counterpart in the other, or an opposite one."""

from functools import lru_cache
from itertools import groupby

from sentsim_core.lexicon.index import POS_NAMES, wordnet
from sentsim_core.measures.learned.observation import Observation
from sentsim_core.pair import Pair, once_per_pair
from sentsim_core.settings import Settings
from sentsim_core.text.sentence import Sentence, Token

PLAIN = Settings()
"""Features use the default word matching whatever the settings, so that a stored model's features do not move."""
CLOSE = 0.8
RARE_SENSE = 4
_STEM = 5
_NOT_NAMES = frozenset("mr mrs ms dr sen rep gov lt sgt gen col capt jr sr inc corp co ltd plc no st".split())


def stem(word: str) -> str:
    return word[:_STEM] if word.isalpha() else word


@lru_cache(maxsize=50_000)
def forms(word: str) -> frozenset[str]:
    """What a word has in common with its inflections and derivations: its base forms and its first letters."""
    bases = {base for pos in POS_NAMES for base in wordnet().base_forms(word, pos)}
    return frozenset({word, *bases, stem(word)})


@once_per_pair
def absent(pair: Pair, side: int) -> list[Token]:
    """The content words of one side that the other has in no form."""
    theirs = {form for token in pair.sides[1 - side].words for form in forms(token.word)}
    return [token for token in pair.sides[side].content if theirs.isdisjoint(forms(token.word))]


def unmatched(pair: Pair, side: int) -> list[Token]:
    """The absent words that have no close match in WordNet either."""
    close = {match.token.position for match in pair.under(PLAIN).matching().sides[side] if match.score >= CLOSE}
    return [token for token in absent(pair, side) if token.position not in close]


def unmatched_runs(pair: Pair, side: int) -> list[list[Token]]:
    lone = set(unmatched(pair, side))
    return [list(run) for is_lone, run in groupby(pair.sides[side].content, lone.__contains__) if is_lone]


def _names(sentence: Sentence) -> list[list[Token]]:
    def is_name(token: Token) -> bool:
        return token.tag.startswith("NNP") and token.text[0].isupper() and token.word.rstrip(".") not in _NOT_NAMES

    return [list(run) for named, run in groupby(sentence.tokens, is_name) if named]


def missing_names(pair: Pair, side: int) -> list[Token]:
    """Names of which the other side has no word, no abbreviation and no initials."""
    mine, theirs = _names(pair.sides[side]), _names(pair.sides[1 - side])
    lone = set(absent(pair, side))

    def spellings(name: list[Token]) -> set[str]:
        initials = {"".join(token.word[0] for token in name)} if len(name) > 1 else set()
        return initials | {token.word.replace(".", "")[:3] for token in name}

    known = set().union(*map(spellings, theirs))
    return [token for name in mine if lone.issuperset(name) and known.isdisjoint(spellings(name)) for token in name]


def antonyms(pair: Pair) -> Observation:
    index = wordnet()
    only_a, only_b = (
        [token for token in mine.words if token.word not in {other.word for other in theirs.words}]
        for mine, theirs in ((pair.a, pair.b), (pair.b, pair.a))
    )
    for first in only_a:
        pos = first.pos or "r"
        opposites = {
            word
            for word, sense in index.antonyms(first.word, pos)
            if index.sense_number(first.word, pos, sense) < RARE_SENSE
        }
        for second in only_b if opposites else ():
            if (second.pos or "r") == pos and not opposites.isdisjoint(index.base_forms(second.word, pos)):
                return Observation(1, [first], [second])
    return Observation(0)
