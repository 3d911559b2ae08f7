"""The cue for exchanged roles: two words that have taken each other's place beside a verb or a preposition."""

from collections import Counter
from collections.abc import Sequence

from sentsim_core.differences.firing import Firing
from sentsim_core.lexicon.index import wordnet
from sentsim_core.pair import Pair
from sentsim_core.text.chunker import NOUN_PHRASE, VERB_PHRASE, Chunk
from sentsim_core.text.sentence import Sentence, Token
from sentsim_core.text.tags import BE

Role = tuple[str, str]
"""Such as ("subject", "chase"), ("object", "chase") or ("after", "from")."""
_MUTUAL = frozenset({"be", "marry", "meet", "resemble", "equal", "join"})


def _verb(sentence: Sentence, phrase: Chunk) -> tuple[str, bool]:
    """A verb phrase's main verb in its base form, and whether it is passive."""
    verbs = [token for token in sentence.tokens[phrase.start : phrase.end] if token.pos == "v"] or [
        sentence.tokens[phrase.start]
    ]
    by = [token.word for token in sentence.tokens[phrase.end : phrase.end + 1]] == ["by"]
    passive = verbs[-1].tag == "VBN" and (by or any(verb.word in BE for verb in verbs[:-1]))
    return (wordnet().base_forms(verbs[-1].word, "v") or [verbs[-1].word])[-1], passive


def _roles(sentence: Sentence) -> dict[str, tuple[Role, Token]]:
    """The role of each noun or number that occurs once. A passive has the roles of its active form."""
    verbs = [phrase for phrase in sentence.chunks if phrase.kind == VERB_PHRASE]
    ending, starting = {phrase.end: phrase for phrase in verbs}, {phrase.start: phrase for phrase in verbs}
    counts = Counter(token.word for token in sentence.tokens)
    roles: dict[str, tuple[Role, Token]] = {}
    role: Role | None = None
    last_end = 0
    for phrase in (phrase for phrase in sentence.chunks if phrase.kind == NOUN_PHRASE):
        before = sentence.tokens[phrase.start - 1] if phrase.start else None
        between = [token.word for token in sentence.tokens[last_end : phrase.start]]
        if before and before.word == "by" and before.position in ending:
            role = ("subject", _verb(sentence, ending[before.position])[0])
        elif before and before.tag in ("IN", "TO") and before.word not in ("that", "because", "if", "while"):
            role = ("after", before.word)
        elif phrase.end in starting:
            verb, passive = _verb(sentence, starting[phrase.end])
            role = ("object" if passive else "subject", verb)
        elif phrase.start in ending:
            role = ("object", _verb(sentence, ending[phrase.start])[0])
        elif between not in (["and"], ["or"], [","], [",", "and"]):
            role = None
        last_end = phrase.end
        words: Sequence[Token] = sentence.tokens[phrase.start : phrase.end]
        if role and role[1] not in _MUTUAL:
            roles |= {t.word: (role, t) for t in words if (t.pos == "n" or t.tag == "CD") and counts[t.word] == 1}
    return roles


def exchanged(pair: Pair) -> Firing | None:
    in_a, in_b = _roles(pair.a), _roles(pair.b)
    moves = {(in_a[word][0], in_b[word][0]): word for word in in_a if word in in_b and in_a[word][0] != in_b[word][0]}
    for (was, now), word in moves.items():
        if other := moves.get((now, was)):
            first, second = (sorted((roles[word][1], roles[other][1])) for roles in (in_a, in_b))
            return Firing(first, second)
    return None
