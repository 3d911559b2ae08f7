"""Names that are not words: versions, codes, files, addresses and symbols."""

import re
import unicodedata
from collections.abc import Sequence

from sentsim_core.differences.reading.items import NAME, Item, item
from sentsim_core.differences.reading.line import SearchableText, pattern
from sentsim_core.text.sentence import Token

_BEFORE_NUMBERS = pattern(
    r"""
      [\w.+-]{1,64} @ [\w.-]{1,64} \w
    | [a-z]\w{1,63} (?:[./_][a-z]\w{0,63}){1,8} (?<!\.[a-z])
    | v?\d{1,4} (?:\.\d{1,4}){2,5} | v\d{1,4}(?:\.\d{1,4})?
    | [a-z]{1,12} (?:\+\+|\#) | (?-i:[ABO]{1,2}) [+-] (?![\w-])
    | (?!(?:usd|eur|gbp|x)\d) [a-z]{1,12} -? (?<![a-z]{5}-) \d{1,12} (?:[-.]?[a-z\d]){0,24}
    | (?-i:[A-Z]{2,8} - [A-Z])
    | \d{2,6} (?:-\d{2,6}){2,5} | 0\d{2,30} | \d{19,200}
    """
)
_AFTER_NUMBERS = pattern(r"\d{1,12}[a-z][a-z\d]{0,24}")
_SYMBOLS = "#*@=^|\\"


def _identifier(match: re.Match[str], tokens: Sequence[Token]) -> list[Item]:
    written = match[0].lower()
    if re.fullmatch(r"[a-z]+/[a-z]+", written):
        return []  # "and/or", "km/h"
    plain = re.sub(r"^v(?=\d)|-(?=\w)", "", written)
    return [item(tokens, NAME, plain)]


def read_before_numbers(line: SearchableText) -> list[Item]:
    """Those whose digits would else be read as quantities."""
    return line.read(_BEFORE_NUMBERS, _identifier)


def read_after_numbers(line: SearchableText) -> list[Item]:
    return line.read(_AFTER_NUMBERS, _identifier)


def is_symbol(token: Token) -> bool:
    first = token.word[0]
    return first in _SYMBOLS or unicodedata.category(first) in ("So", "Sm", "Sc")
