"""Who does what to whom, from the phrases on either side of each verb and preposition."""

from collections.abc import Iterator
from typing import NamedTuple

from sentsim_core.differences.exact.word_lists import LINKING_WORDS
from sentsim_core.lexicon import relations
from sentsim_core.text.chunker import NOUN_PHRASE, VERB_PHRASE, Chunk
from sentsim_core.text.sentence import Sentence, Token
from sentsim_core.text.tags import BE

DOER, DONE_TO = "doer", "done to"
MUTUAL = frozenset({"be", "marry", "meet", "resemble", "equal", "join", "match"})
_CONJUNCTIONS = ("that", "because", "if", "while")
_PREPOSITIONS = LINKING_WORDS | {"into": "to", "onto": "to"}


class Role(NamedTuple):
    name: str
    """The doer, the one done to, or a preposition."""
    verb: Token | None = None


def _main_verb(sentence: Sentence, phrase: Chunk) -> tuple[Token, bool]:
    """The phrase's main verb, and whether it is passive."""
    tokens = sentence.tokens[phrase.start : phrase.end]
    verbs = [token for token in tokens if token.pos == "v"] or [tokens[0]]
    has_by = [token.word for token in sentence.tokens[phrase.end : phrase.end + 1]] == ["by"]
    is_passive = verbs[-1].tag == "VBN" and (has_by or any(verb.word in BE for verb in verbs[:-1]))
    return verbs[-1], is_passive


def _noun_phrases(sentence: Sentence) -> list[Chunk]:
    pronouns = [Chunk(NOUN_PHRASE, t.position, t.position + 1) for t in sentence.tokens if t.tag == "PRP"]
    phrases = [phrase for phrase in sentence.chunks if phrase.kind == NOUN_PHRASE]
    return sorted(pronouns + phrases, key=lambda phrase: phrase.start)


def _phrases_with_roles(sentence: Sentence) -> Iterator[tuple[Chunk, Role | None]]:
    verbs = [phrase for phrase in sentence.chunks if phrase.kind == VERB_PHRASE]
    ending = {phrase.end: phrase for phrase in verbs}
    starting = {phrase.start: phrase for phrase in verbs}
    main_verbs = [_main_verb(sentence, phrase) for phrase in verbs]
    role: Role | None = None
    last_end = 0
    for phrase in _noun_phrases(sentence):
        before = sentence.tokens[phrase.start - 1] if phrase.start else None
        between = [token.word for token in sentence.tokens[last_end : phrase.start]]
        passives = [verb for verb, is_passive in main_verbs if is_passive and verb.position < phrase.start]
        if before and before.word == "by" and passives:
            role = Role(DOER, passives[-1])
        elif before and before.tag in ("IN", "TO") and before.word not in _CONJUNCTIONS:
            role = Role(_PREPOSITIONS.get(before.word, before.word))
        elif phrase.end in starting:
            verb, is_passive = _main_verb(sentence, starting[phrase.end])
            role = Role(DONE_TO if is_passive else DOER, verb)
        elif phrase.start in ending:
            role = Role(DONE_TO, _main_verb(sentence, ending[phrase.start])[0])
        elif between not in (["and"], ["or"], [","], [",", "and"]):
            role = None
        last_end = phrase.end
        yield phrase, role


def read(sentence: Sentence) -> dict[Token, Role]:
    """The role of each noun, pronoun and number. A passive has the roles of its active form."""
    roles: dict[Token, Role] = {}
    for phrase, role in _phrases_with_roles(sentence):
        if role and not (role.verb and MUTUAL & relations.bases(role.verb.word)):
            tokens = sentence.tokens[phrase.start : phrase.end]
            roles |= {token: role for token in tokens if token.pos == "n" or token.tag in ("CD", "PRP")}
    return roles
