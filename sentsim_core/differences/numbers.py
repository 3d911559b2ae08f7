"""Cues from numbers, compared by value: "3" is "three", and "2.5 million" is "2,500,000"."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from sentsim_core.differences.firing import Firing, if_any
from sentsim_core.pair import Pair, once_per_pair
from sentsim_core.text.sentence import Sentence, Token

UNITS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen".split()
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
_WORDS = {word: value for value, word in enumerate(UNITS)} | {word: 20 + 10 * at for at, word in enumerate(_TENS)}
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 1e3, "million": 1e6, "billion": 1e9, "trillion": 1e12}
_SCALES |= {"m": 1e6, "bn": 1e9}
_DIGITS = re.compile(r"(?:[-+][$€£]?)?(\d{1,3}(?:,\d{3})+|\d*)(?:\.(\d+))?(bn|m|st|nd|rd|th)?")


class Number(NamedTuple):
    value: float
    step: float
    """The size of its last digit."""
    tokens: tuple[Token, ...]

    def agrees_with(self, other: "Number") -> bool:
        """Equal, or one is the other rounded."""
        return self.value == other.value or abs(self.value - other.value) <= max(self.step, other.step) * 0.5


def numbers_in(sentence: Sentence) -> list[Number]:
    found: list[Number] = []
    for token in sentence.words:
        last = found[-1] if found and token.position - found[-1].tokens[-1].position <= 2 else None
        if last and sentence.stretch(last.tokens[-1].position + 1, token.position + 1).lstrip("- ") != token.text:
            last = None
        digits = _DIGITS.fullmatch(token.word)
        if scale := _SCALES.get(token.word):
            if last:
                found[-1] = Number(last.value * scale, last.step * scale, (*last.tokens, token))
            elif len(token.word) > 2:
                found.append(Number(scale, 1, (token,)))
        elif digits and (digits[1] or digits[2]):
            scale = _SCALES.get(digits[3], 1)
            value = float(f"0{digits[1].replace(',', '')}.{digits[2] or 0}")
            if token.word.startswith("-"):
                value = -value
            found.append(Number(value * scale, scale * 10.0 ** -len(digits[2] or ""), (token,)))
        elif token.word in _WORDS and last and last.tokens[-1].word in _TENS:
            found[-1] = Number(last.value + _WORDS[token.word], 1, (*last.tokens, token))
        elif token.word in _WORDS and (token.word != "one" or _counts_something(sentence, token)):
            found.append(Number(_WORDS[token.word], 1, (token,)))
    return found


def _counts_something(sentence: Sentence, one: Token) -> bool:
    """The word is a number in “one box”, but not in “one of them” or “no one”."""
    return any(
        token.pos in ("n", "a") or token.word in _SCALES
        for token in sentence.tokens[one.position + 1 : one.position + 2]
    )


def _lone(mine: Sequence[Number], theirs: Sequence[Number]) -> list[Token]:
    return [token for number in mine if not any(map(number.agrees_with, theirs)) for token in number.tokens]


@once_per_pair
def lone_numbers(pair: Pair) -> tuple[list[Token], list[Token]]:
    """The numbers that only A has, and those that only B has."""
    a, b = numbers_in(pair.a), numbers_in(pair.b)
    return _lone(a, b), _lone(b, a)


def conflict(pair: Pair) -> Firing | None:
    return Firing(*lone_numbers(pair)) if all(lone_numbers(pair)) else None


def missing(pair: Pair) -> Firing | None:
    return None if all(lone_numbers(pair)) else if_any(*lone_numbers(pair))
