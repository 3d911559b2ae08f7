"""Check a sentence, and make the plain form of it that the tagger sees."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from sentsim_core.storage.surrogates import encodable

MAX_CHARACTERS = 2000
MAX_TEXT_CHARACTERS = 50_000
"""For the verdict, which goes sentence by sentence."""
MIDDLE_OF_A_LONG_RUN = re.compile(r"(?:[^\w\s]|_){50}((?:[^\w\s]|_)+)(?:[^\w\s]|_){50}")
"""spaCy's tokenizer takes quadratic time in a run of marks, so it is never shown this group."""
_STRAIGHT = dict.fromkeys("‘’‚‛ʼ′´", "'") | dict.fromkeys("“”„‟″", '"') | dict.fromkeys("‐‑−", "-")
_STRAIGHT |= {"œ": "oe", "Œ": "Oe", "æ": "ae", "Æ": "Ae"}


class Cleaned(NamedTuple):
    shown: str
    """The user's text, composed (NFC), with nothing in it that cannot be encoded."""
    plain: str
    offsets: Sequence[int]
    """For each character of `plain`, its place in `shown`."""
    notes: tuple[str, ...] = ()


def has_word(text: str) -> bool:
    return text.isalnum() or any(map(str.isalnum, text))


def problem(text: object, side: str, limit: int = MAX_CHARACTERS) -> str | None:
    """Why this sentence cannot be scored, if it cannot."""
    if not isinstance(text, str):
        return f"Sentence {side} must be text, not {type(text).__name__}."
    if len(text) > limit:
        fits_the_verdict = len(text) <= MAX_TEXT_CHARACTERS
        remedy = (
            f"use diff or check, which take {MAX_TEXT_CHARACTERS:,}" if fits_the_verdict else "compare it in pieces"
        )
        return f"Sentence {side} has {len(text):,} characters, and the limit is {limit:,}. Shorten it, or {remedy}."
    if not text.strip():
        return f"Sentence {side} is blank. Give it at least one word."
    if not any(char.isalnum() and char != "ʼ" for char in text):
        return f"Sentence {side} has no words, only punctuation or symbols. Give it at least one word."
    return None


def pair_problem(a: object, b: object, limit: int = MAX_CHARACTERS) -> str | None:
    return " ".join(filter(None, (problem(a, "A", limit), problem(b, "B", limit)))) or None


def _plain(char: str) -> str:
    """What stands for a character that is no space."""
    if unicodedata.category(char) == "Cf":
        return ""
    # Ligatures, and the wide letters of East Asian keyboards.
    if "\ufb00" <= char <= "\ufb06" or "\uff01" <= char <= "\uff5e" or char in "Ĳĳ":
        return unicodedata.normalize("NFKC", char)
    return _STRAIGHT.get(char, char)


def clean(text: str) -> Cleaned:
    """Straight quotes, single plain spaces, no invisible characters, and lower case for a sentence in capitals."""
    text, in_capitals = str(text), text.isupper()  # spaCy refuses NumPy's strings.
    if text.isascii() and text.isprintable() and not in_capitals and "  " not in f" {text} ":
        return Cleaned(text, text, range(len(text)))
    shown = unicodedata.normalize("NFC", encodable(text))
    plain: list[str] = []
    offsets: list[int] = []
    for at, char in enumerate(shown):
        if char.isspace() or unicodedata.category(char) == "Cc" or char == "\u200b":
            form = " " if plain and plain[-1] != " " else ""
        else:
            form = _plain(char).lower() if in_capitals else _plain(char)
        plain += form
        offsets += [at] * len(form)
    notes = ("It is all in capitals, so it was lower-cased before tagging.",) if in_capitals else ()
    return Cleaned(shown, "".join(plain).rstrip(), offsets, notes)
