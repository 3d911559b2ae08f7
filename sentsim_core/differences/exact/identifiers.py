"""Names that are not words: versions, codes, files, addresses and symbols."""

import re
import unicodedata
from collections.abc import Sequence

from sentsim_core.differences.exact.items import NAME, Item, item
from sentsim_core.differences.exact.line import SearchableText, pattern
from sentsim_core.text.sentence import Token

_BEFORE_NUMBERS = pattern(
    r"""
      [\w.+-]{1,64} @ [\w.-]{1,64} \w
    | [a-z]: (?:\\[\w.-]{0,63}\w){1,16}
    | [a-z]\w{1,63} (?:[./_][a-z]\w{0,63}){1,8} (?<!\.[a-z])
    | v?\d{1,4} (?:\.\d{1,4}){2,5} | v\d{1,4}(?:\.\d{1,4})?
    | [a-z]{1,12} (?:\+\+|\#) | (?-i:[ABO]{1,2}) [+-] (?![\w-])
    | (?!(?:usd|eur|gbp|x)\d) [a-z]{1,12} -? (?<![a-z]{5}-) \d{1,12} (?:[-.]?[a-z\d]){0,24}
    | (?-i:[A-Z]{2,8} - [A-Z])
    | \d{1,4}:\d{1,4}
    | [a-z] \^ \w{1,8} | \d{1,8} \^ [a-z]
    | \d{2,6} (?:-\d{2,6}){2,5} | 0\d{2,30} | \d{19,200}
    """
)
_AFTER_NUMBERS = pattern(r"\d{1,12}[a-z][a-z\d]{0,24}")
_PATH = r"(?:~|\.\.?(?:/\.\.){0,8}|(?<!\d\s))(?:/[\w.-]{0,63}\w){1,16}"
_CASE_SENSITIVE = re.compile(rf"(?<!\S)(?:--?[A-Za-z][\w-]{{0,30}}|[:;]-?[()DP]|{_PATH})(?![\w()])")
"""A command's flags, smileys and paths."""
_SYMBOLS = "#*@=^|\\"


def _identifier(match: re.Match[str], tokens: Sequence[Token]) -> list[Item]:
    written = match[0].lower()
    if re.fullmatch(r"[a-z]+/[a-z]+", written):
        return []  # "and/or", "km/h"
    plain = re.sub(r"^v(?=\d)|-(?=\w)", "", written)
    return [item(tokens, NAME, plain)]


def read_before_numbers(line: SearchableText) -> list[Item]:
    """The identifiers whose digits would else be read as quantities."""
    items = line.read(_CASE_SENSITIVE, lambda match, tokens: [item(tokens, NAME, match[0])])
    return items + line.read(_BEFORE_NUMBERS, _identifier)


def as_version(number: Item, tokens: Sequence[Token]) -> Item:
    """A bare decimal straight after a noun names a version or a section, in which 3.10 is not 3.1."""
    is_bare_decimal = re.fullmatch(r"\d{1,4}\.\d{1,4}", number.words) and number.amount and not number.amount.unit
    follows_a_noun = number.start > 0 and tokens[number.start - 1].pos == "n"
    counts_a_noun = any(token.tag == "NNS" for token in tokens[number.end : number.end + 1])
    return (
        item(number.tokens, NAME, number.words) if is_bare_decimal and follows_a_noun and not counts_a_noun else number
    )


def read_after_numbers(line: SearchableText) -> list[Item]:
    return line.read(_AFTER_NUMBERS, _identifier)


def is_symbol(token: Token) -> bool:
    first = token.word[0]
    return first in _SYMBOLS or unicodedata.category(first) in ("So", "Sm", "Sc")
