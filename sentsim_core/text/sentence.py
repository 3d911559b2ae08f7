"""Tokens and sentences, and which words count."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from sentsim_core.exceptions import InputError, unknown
from sentsim_core.text.chunker import NOUN_PHRASE, VERB_PHRASE, Chunk, chunk
from sentsim_core.text.cleaning import has_word
from sentsim_core.text.tags import AUXILIARIES, CONTENT_TAGS, TAG_NAMES, WORDNET_POS

PUNCTUATION = "punctuation"
ASPECTS = {"objects": (NOUN_PHRASE, "n"), "properties": (NOUN_PHRASE, "ar"), "behaviors": (VERB_PHRASE, "v")}


class Token(NamedTuple):
    position: int
    text: str
    """As the user wrote it."""
    word: str
    """As the measures see it: lower case, with "n't" as "not" and "e-mail" as "email"."""
    tag: str
    pos: str
    """WordNet's part of speech (n, v, a or r), or empty."""
    start: int
    dropped: str
    """Why it is not a content word, or empty."""


class Piece(NamedTuple):
    """A token before its tag is settled."""

    text: str
    word: str
    start: int


@dataclass(frozen=True)
class Sentence:
    text: str
    tokens: tuple[Token, ...]
    notes: tuple[str, ...] = ()

    @cached_property
    def words(self) -> tuple[Token, ...]:
        """All tokens that hold a letter or digit."""
        return tuple([token for token in self.tokens if token.dropped != PUNCTUATION])

    @cached_property
    def content(self) -> tuple[Token, ...]:
        return tuple([token for token in self.tokens if not token.dropped])

    @cached_property
    def counts(self) -> Mapping[str, int]:
        """How often each content word occurs, in order of first appearance."""
        return Counter([token.word for token in self.content])

    @cached_property
    def chunks(self) -> tuple[Chunk, ...]:
        return chunk([token.word for token in self.tokens], [token.tag for token in self.tokens])

    @cached_property
    def aspects(self) -> Mapping[str, tuple[Token, ...]]:
        """The 2009 paper's objects, properties and behaviors."""
        return {
            name: tuple([
                token
                for phrase in self.chunks
                if phrase.kind == kind
                for token in self.tokens[phrase.start : phrase.end]
                if token.pos and token.pos in parts
            ])
            for name, (kind, parts) in ASPECTS.items()
        }  # fmt: skip

    def stretch(self, start: int, end: int) -> str:
        """The user's own text of the tokens from `start` up to `end`."""
        last = self.tokens[end - 1]
        return self.text[self.tokens[start].start : last.start + len(last.text)]

    def token_at(self, offset: int) -> Token:
        """The token that holds this character of the text, or else the last one before it."""
        return self.tokens[max(0, bisect_right(self.tokens, offset, key=lambda token: token.start) - 1)]

    def without(self, gone: Collection[Token]) -> "Sentence":
        """The sentence less some tokens. The others keep their tags."""
        text = self.text
        for token in gone:
            text = text[: token.start] + " " * len(token.text) + text[token.start + len(token.text) :]
        kept = [token for token in self.tokens if token not in gone]
        return build(text, [Piece(t.text, t.word, t.start) for t in kept], [t.tag for t in kept], ())

    def retagged(self, overrides: Mapping[int, str]) -> "Sentence":
        """The sentence with the user's tags at some positions."""
        for position, tag in overrides.items():
            if tag not in TAG_NAMES:
                raise unknown("tag", tag, TAG_NAMES)
            if not 0 <= position < len(self.tokens):
                raise InputError(f"There is no token {position} to re-tag. Choose from 0 to {len(self.tokens) - 1}.")
        changed = [token for token in self.tokens if overrides.get(token.position, token.tag) != token.tag]
        notes = [note for note in self.notes if note != NO_CONTENT]
        notes += [f"You changed the tag of “{t.text}” from {t.tag} to {overrides[t.position]}." for t in changed]
        pieces = [Piece(token.text, token.word, token.start) for token in self.tokens]
        return build(self.text, pieces, [overrides.get(t.position, t.tag) for t in self.tokens], notes)


NO_CONTENT = "It has no content words, so all its words are used."


def _why_dropped(word: str, tags: Sequence[str], position: int) -> str:
    tag = tags[position]
    if not has_word(word):
        return PUNCTUATION
    if tag not in CONTENT_TAGS and word != "not":
        return TAG_NAMES.get(tag, "symbol")
    if word in AUXILIARIES and tag.startswith("VB"):
        following = next((later for later in tags[position + 1 :] if not later.startswith("RB")), "")
        if following.startswith("VB"):
            return "helping verb"
    return ""


def build(text: str, pieces: Sequence[Piece], tags: Sequence[str], notes: Sequence[str]) -> Sentence:
    """A sentence from its tagged pieces."""
    dropped = [_why_dropped(piece.word, tags, position) for position, piece in enumerate(pieces)]
    if all(dropped):
        dropped = [why if why == PUNCTUATION else "" for why in dropped]
        notes = [*notes, NO_CONTENT]
    tokens = [
        Token(position, shown, word, tag, "" if why == PUNCTUATION else WORDNET_POS.get(tag, ""), start, why)
        for position, ((shown, word, start), tag, why) in enumerate(zip(pieces, tags, dropped, strict=True))
    ]
    return Sentence(text, tuple(tokens), tuple(notes))
