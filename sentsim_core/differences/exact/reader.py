"""A sentence, read into items."""

import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from sentsim_core.differences.exact import formulas, identifiers, quantities, roles, small_words, times
from sentsim_core.differences.exact.items import FILLER, NAME, NEGATION, QUANTITY, TIME, WORD, Item, item
from sentsim_core.differences.exact.line import SearchableText
from sentsim_core.lexicon import relations
from sentsim_core.pair import Pair, once_per_pair
from sentsim_core.text.sentence import PUNCTUATION, Sentence, Token
from sentsim_core.text.tags import AUXILIARIES

_CLAUSE_STARTS = frozenset("; . but if when because while although though whereas so and".split())


@dataclass(frozen=True, eq=False)
class Reading:
    sentence: Sentence
    items: Sequence[Item]
    """In order. Every word is in one at least."""
    partly_read: Sequence[str]
    """The letters that stand in a value's token, and are no part of the value."""

    def of_sort(self, *sorts: str) -> list[Item]:
        """The items of these sorts, or with no sort all of them."""
        return [one for one in self.items if not sorts or one.sort in sorts]

    @property
    def values(self) -> frozenset[str]:
        """The normal forms of its numbers, dates and identifiers, without their units."""
        exact = (item for item in self.items if item.sort in (QUANTITY, TIME) or item.is_an_identifier)
        keys = (str(item.amount.value) if item.amount else item.key for item in exact)
        return frozenset(key for key in keys if any(map(str.isdigit, key)))

    @cached_property
    def item_at(self) -> Mapping[Token, Item]:
        return {token: one for one in self.items for token in one.tokens}

    @cached_property
    def roles(self) -> Mapping[Token, roles.Role]:
        return roles.read(self.sentence)

    @cached_property
    def clauses(self) -> Sequence[int]:
        """The number of each token's clause. A new one starts at a comma or conjunction, once there was a verb."""
        numbers, number, has_verb = [], 0, False
        for token in self.sentence.tokens:
            if has_verb and (token.word in _CLAUSE_STARTS or token.word == ","):
                number, has_verb = number + 1, False
            has_verb = has_verb or token.pos == "v"
            numbers.append(number)
        return numbers


def _is_name(token: Token) -> bool:
    if token.text.islower():
        return False
    is_a_letter = len(token.text.rstrip(".")) == 1 and token.position > 0
    return is_a_letter or token.tag.startswith("NNP") or token.text[0].islower()


def _without_accents(word: str) -> str:
    return "".join(char for char in unicodedata.normalize("NFD", word) if not unicodedata.combining(char)) or word


def _items_of(token: Token) -> Iterator[Item]:
    word = token.word
    if identifiers.is_symbol(token):
        yield item([token], NAME, word)
    elif token.dropped == PUNCTUATION:
        return
    elif word.startswith("non") and len(word) > 5 and ("-" in token.text or relations.senses(word[3:])):
        yield item([token], NEGATION, NEGATION)
        yield item([token], WORD, word[3:], *relations.bases(word[3:]))
    elif _is_name(token):
        yield item([token], NAME, _without_accents(word.replace(".", "")), *relations.bases(word))
    elif word in AUXILIARIES or (token.dropped and not (token.tag in ("UH", "XX", "ADD", "AFX") and len(word) > 2)):
        yield item([token], FILLER, word)
    else:
        yield item([token], WORD, word, *relations.bases(word))


def read(sentence: Sentence) -> Reading:
    line = SearchableText(sentence)
    items = times.read(line)
    items += formulas.read(line)
    items += identifiers.read_before_numbers(line)
    items += [identifiers.as_version(one, sentence.tokens) for one in quantities.read(line, sentence.tokens)]
    items += identifiers.read_after_numbers(line)
    numbers = {token.position for one in items if one.sort == QUANTITY for token in one.tokens}
    taken = {token.position for one in items for token in one.tokens}
    items += small_words.read(sentence.tokens, taken, numbers)
    taken = {token.position for one in items for token in one.tokens}
    items += [one for token in sentence.tokens if token.position not in taken for one in _items_of(token)]
    return Reading(sentence, sorted(items, key=lambda one: one.start), line.partly_read())


@once_per_pair
def readings(pair: Pair) -> tuple[Reading, Reading]:
    return read(pair.a), read(pair.b)
