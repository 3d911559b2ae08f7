"""The tagger's known faults, and the tags that we put in their place."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sentsim_core.lexicon.index import wordnet
from sentsim_core.text.cleaning import has_word
from sentsim_core.text.tags import FINITE_TAGS

LEAST_PROBABILITY = 0.02
SIGNED_NUMBER = re.compile(r"[-+±][$€£]?\.?\d[\d.,]*")
_OBJECT_PRONOUNS = frozenset({"me", "us", "him", "her", "them", "it"})
_OPENS_A_CLAUSE = frozenset("if when that which who because unless while before after until and".split())


class Tagging(NamedTuple):
    """What the tagger made of a sentence."""

    words: Sequence[str]
    tags: Sequence[str]
    logits: NDArray[np.float32]
    """A row a word, and a column for each of the `labels`."""
    labels: Sequence[str]

    def probability(self, position: int, tag: str) -> float:
        odds = np.exp(self.logits[position] - self.logits[position].max())
        return float(odds[self.labels.index(tag)] / odds.sum())


def _opening(tagging: Tagging) -> int:
    """Where a command's verb would stand: first, or after "please" or an adverb and its comma."""
    words, tags = tagging.words, tagging.tags
    if len(words) > 2 and tags[0] in ("RB", "UH") and words[1] == ",":
        return 2
    return 1 if len(words) > 1 and words[0] == "please" else 0


def _is_finite(tag: str) -> bool:
    return tag in FINITE_TAGS or tag == "MD"


def _has_an_object(tagging: Tagging, verb: int) -> bool:
    """Whether an object follows, as in "Book a room" and "Order two boxes", but not in "Room 5 is free"."""
    rest = list(zip(tagging.words, tagging.tags, strict=True))[verb + 1 :]
    main_clause = [tag for word, tag in takewhile(lambda token: token[0] not in _OPENS_A_CLAUSE, rest)]
    if not main_clause:
        return False
    if main_clause[0] in ("DT", "PRP$") or rest[0][0] in _OBJECT_PRONOUNS:
        return True
    counts_things = main_clause[0] == "CD" and any(tag.startswith("NN") for tag in main_clause[1:4])
    return counts_things and not any(map(_is_finite, main_clause))


BARE_STATEMENT = ("NNS", "VBP", "NNS", ".")


def is_a_bare_statement(words: Sequence[str], tags: Sequence[str]) -> bool:
    """A plural, a verb and a plural, as in "Banks fund projects.", which the tagger takes for one long noun."""
    if len(words) != len(BARE_STATEMENT) or words[-1] not in ".!" or any(map(_is_finite, tags)):
        return False
    are_plurals = all(
        word.endswith("s") and set(wordnet().base_forms(word, "n")) - {word} for word in (words[0], words[2])
    )
    return are_plurals and wordnet().has(words[1], "v")


def missed_verb(tagging: Tagging) -> tuple[int, str] | None:
    """The position and tag of the main verb of a command or a statement, if the tagger took it for something else."""
    words, tags, first = tagging.words, tagging.tags, _opening(tagging)
    if tags[first] == "VB":
        return None
    may_command = tags[first] in ("NN", "NNP", "JJ") and wordnet().has(words[first], "v")
    if may_command and (words[0] == "please" or _has_an_object(tagging, first)):
        return first, "VB"
    is_punctuated = words[-1][-1] in ".!?\"'”)"
    if any(map(_is_finite, tags)) or not is_punctuated:
        return None

    def finite(position: int) -> float:
        return sum(tagging.probability(position, tag) for tag in FINITE_TAGS)

    after_subject = [at for at in range(1, len(tags)) if tags[at - 1].startswith("NN") or tags[at - 1] == "PRP"]
    likeliest = max((at for at in after_subject if has_word(words[at])), key=finite, default=None)
    if likeliest is not None and finite(likeliest) >= LEAST_PROBABILITY:
        return likeliest, max(FINITE_TAGS, key=lambda tag: tagging.probability(likeliest, tag))
    if may_command and words[-1] in ".!" and not any(tag.startswith("VB") or tag == "CD" for tag in tags):
        return first, "VB"
    return None
