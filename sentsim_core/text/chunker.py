"""Noun and verb phrases, from a pattern over tags."""

import re
from collections.abc import Sequence
from typing import NamedTuple

NOUN_PHRASE = "noun phrase"
VERB_PHRASE = "verb phrase"

# One letter a tag: Determiner, pOssessive ending, adJective, adveRb, Noun, Cardinal, Participle, Verb, Modal.
_LETTERS = {
    **dict.fromkeys(("DT", "PDT", "PRP$", "WP$"), "D"),
    **dict.fromkeys(("JJ", "JJR", "JJS", "AFX"), "J"),
    **dict.fromkeys(("RB", "RBR", "RBS"), "R"),
    **dict.fromkeys(("NN", "NNS", "NNP", "NNPS"), "N"),
    **dict.fromkeys(("VB", "VBP", "VBZ", "VBD"), "V"),
    **dict.fromkeys(("VBG", "VBN"), "P"),
    **{"POS": "O", "CD": "C", "MD": "M", "HYPH": "H", "$": "S", "CC": "&", ",": ","},
}
# A participle is attributive after a determiner, possessive, adjective or hyphen. Elsewhere it is a verb.
_NOUN_PHRASE = re.compile(r"D*(?:R*J(?:[,&](?=R*J))?|[NCS]|(?<=[NCJRP])H|(?<=N)O|(?<=[DOJH])R*P|RH)*[NC]")
_VERB_PHRASE = re.compile(r"[MRVP]+")


class Chunk(NamedTuple):
    kind: str
    start: int
    end: int


def chunk(words: Sequence[str], tags: Sequence[str]) -> tuple[Chunk, ...]:
    """The phrases, in order. "not" belongs to the verb before it, never to a noun phrase."""
    letters = "".join(["M" if word == "not" else _LETTERS.get(tag, "-") for word, tag in zip(words, tags, strict=True)])
    chunks = [Chunk(NOUN_PHRASE, *found.span()) for found in _NOUN_PHRASE.finditer(letters)]
    outside = _NOUN_PHRASE.sub(lambda found: "-" * len(found[0]), letters)
    chunks += [
        Chunk(VERB_PHRASE, *match.span())
        for match in _VERB_PHRASE.finditer(outside)
        if "V" in match[0] or "P" in match[0]
    ]
    return tuple(sorted(chunks, key=lambda phrase: phrase.start))
