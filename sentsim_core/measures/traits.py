"""What is true of a pair whatever the measure. Traits are scored like measures, and so share their cache."""

from functools import partial

from sentsim_core.differences.cues.catalogue import CUES
from sentsim_core.lexicon.index import wordnet
from sentsim_core.measures.definition import column
from sentsim_core.pair import Pair
from sentsim_core.text.sentence import Token


def is_covered(token: Token) -> bool:
    """Whether WordNet has the word as the part of speech that it was tagged, as the measures need."""
    return bool(wordnet().senses(token.word, token.pos))


def _fires(cue: str, pair: Pair) -> float:
    return float(CUES[cue].find(pair) is not None)


def _coverage(pair: Pair) -> float:
    words = pair.a.content + pair.b.content
    return sum(map(is_covered, words)) / len(words)


TRAITS = [
    *(column(f"trait:{name}", partial(_fires, name)) for name in CUES),
    column("trait:coverage", _coverage),
    column("trait:overlap", lambda pair: len(pair.shared) / len(pair.joint)),
]
