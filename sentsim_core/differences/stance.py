"""Cues from small words that deny or soften a statement."""

from collections.abc import Callable

from sentsim_core.differences.firing import Firing
from sentsim_core.pair import Pair
from sentsim_core.text.sentence import Sentence, Token

_NEGATIONS = frozenset("not nt no never nobody none nothing neither nor nowhere without".split())
_HEDGES = frozenset(
    "possibly perhaps maybe probably likely unlikely allegedly alleged reportedly apparently supposedly presumably "
    "suspected purportedly rumored rumoured possible potentially".split()
)
_HEDGING_MODALS = frozenset({"may", "might", "could"})
_HEDGING_VERBS = frozenset("seem seems seemed appear appears appeared believed thought expected".split())


def _next_word(sentence: Sentence, token: Token) -> str:
    return "".join(after.word for after in sentence.tokens[token.position + 1 : token.position + 2])


def negations(sentence: Sentence) -> list[Token]:
    """Not those of "not only", "No. 2" or "whether or not"."""
    return [
        token
        for token in sentence.words
        if token.word in _NEGATIONS
        and (token.word, _next_word(sentence, token)) not in (("not", "only"), ("not", "just"), ("no", "."))
        and (token.word, sentence.tokens[token.position - 1].word) != ("not", "or")
    ]


def hedges(sentence: Sentence) -> list[Token]:
    return [
        token
        for token in sentence.words
        if token.word in _HEDGES
        or (token.word in _HEDGING_MODALS and token.tag == "MD" and _next_word(sentence, token) != "not")
        or (token.word in _HEDGING_VERBS and _next_word(sentence, token) == "to")
    ]


def on_one_side(find: Callable[[Sentence], list[Token]], pair: Pair) -> Firing | None:
    a, b = find(pair.a), find(pair.b)
    return Firing(a, b) if bool(a) != bool(b) else None
