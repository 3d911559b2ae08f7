"""A sentence as one line of text with its numbers in digits, for patterns to search. text2num reads number words."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from text_to_num import find_numbers

from sentsim_core.differences.exact.items import Item
from sentsim_core.text.sentence import Sentence, Token

SCALES = {"hundred": 10**2, "thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}
_NEVER_NUMBERS = frozenset({"o", "seconds", "hundreds", "thousands", "millions", "billions"})
_TAKEN = "\0"
Reader = Callable[[re.Match[str], tuple[Token, ...]], Sequence[Item]]
"""Makes items of a match and its tokens. It gives none to leave them unread."""


class _Word(NamedTuple):
    """What text2num asks of a token."""

    token: Token
    before: Token | None
    after: Token | None

    def text(self) -> str:
        return self.token.word

    def nt_separated(self, previous: object) -> bool:
        return False

    def not_a_number_part(self) -> bool:
        word, before = self.token.word, self.before.word if self.before else ""
        if word in SCALES:
            return before == "half" or before[:1].isdigit()
        if word == "second":
            return bool(self.before and self.before.tag == "CD" and self.after and self.after.pos == "n")
        if word == "one":  # It counts in "one box", and not in "this one".
            return self.token.tag != "CD" or before in ("no", "this", "that", "which")
        return word in _NEVER_NUMBERS


def _written(token: Token) -> str:
    return token.text if token.text.lower() == token.word else token.word


def _pieces(tokens: Sequence[Token]) -> Iterator[tuple[str, Sequence[Token]]]:
    kept = [token for token in tokens if token.word != "-"]
    words = list(map(_Word, kept, [None, *kept], [*kept[1:], None]))
    reached = 0
    for number in find_numbers(words, "en", 0):
        start, end = kept[number.start].position, kept[number.end - 1].position + 1
        yield from ((_written(token), [token]) for token in tokens[reached:start])
        yield number.text, tokens[start:end]
        reached = end
    yield from ((_written(token), [token]) for token in tokens[reached:])


class SearchableText:
    """What a pattern has read is blanked, so that the next one does not read it again."""

    def __init__(self, sentence: Sentence) -> None:
        self._starts: list[int] = []
        self._tokens: list[Sequence[Token]] = []
        parts, length, reached = [], 0, 0
        for text, tokens in _pieces(sentence.tokens):
            is_apart = tokens[0].start > reached or tokens[0].text.lower() != tokens[0].word
            parts.append(" " + text if is_apart and length else text)
            length += len(parts[-1])
            self._starts.append(length - len(text))
            self._tokens.append(tokens)
            reached = tokens[-1].start + len(tokens[-1].text)
        self._text = "".join(parts)

    def tokens(self, start: int, end: int) -> tuple[Token, ...]:
        first, last = max(0, bisect_right(self._starts, start) - 1), bisect_left(self._starts, end)
        return tuple(token for tokens in self._tokens[first:last] for token in tokens)

    def partly_read(self) -> list[str]:
        """What is left of each word that a pattern has read only in part, with a mark in the place of the rest."""
        words = (re.sub(rf"[^\w{_TAKEN}]", "", word) for word in self._text.split() if _TAKEN in word)
        return [re.sub(f"{_TAKEN}+", _TAKEN, word) for word in words if word.strip(_TAKEN)]

    def read(self, pattern: re.Pattern[str], reader: Reader) -> list[Item]:
        items: list[Item] = []

        def blanked(match: re.Match[str]) -> str:
            read = reader(match, self.tokens(*match.span()))
            items.extend(read)
            return _TAKEN * len(match[0]) if read else match[0]

        self._text = pattern.sub(blanked, self._text)
        return items


def pattern(text: str) -> re.Pattern[str]:
    """A pattern for whole words, in any case. Spaces in it are ignored: write `\\s` to match one."""
    return re.compile(rf"(?<![\w.])(?<!\d,)(?:{text})(?!\w)", re.IGNORECASE | re.VERBOSE)


def any_of(phrases: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(phrases, key=len, reverse=True)))
