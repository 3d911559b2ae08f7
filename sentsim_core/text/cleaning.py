"""Check a sentence, and make the plain form of it that the tagger sees."""

import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from sentsim_core.surrogates import encodable

MAX_CHARACTERS = 2000
_STRAIGHT = dict.fromkeys("‘’‚‛ʼ′´", "'") | dict.fromkeys("“”„‟″", '"') | dict.fromkeys("‐‑", "-")


class Cleaned(NamedTuple):
    shown: str
    """The user's text, composed (NFC), with nothing in it that cannot be encoded."""
    plain: str
    offsets: Sequence[int]
    """For each character of `plain`, its place in `shown`."""
    lowered: bool


def has_word(text: str) -> bool:
    return text.isalnum() or any(map(str.isalnum, text))


def problem(text: object, side: str) -> str | None:
    """Why this sentence cannot be scored, if it cannot."""
    if not isinstance(text, str):
        return f"Sentence {side} must be text, not {type(text).__name__}."
    if len(text) > MAX_CHARACTERS:
        return (
            f"Sentence {side} has {len(text):,} characters, and the limit is {MAX_CHARACTERS:,}. "
            "Shorten it, or compare one sentence at a time."
        )
    if not text.strip():
        return f"Sentence {side} is blank. Give it at least one word."
    if not any(char.isalnum() and char not in _STRAIGHT for char in text):
        return f"Sentence {side} has no words, only punctuation or symbols. Give it at least one word."
    return None


def pair_problem(a: object, b: object) -> str | None:
    return " ".join(filter(None, (problem(a, "A"), problem(b, "B")))) or None


def clean(text: str) -> Cleaned:
    """Straight quotes, single plain spaces, no invisible characters, and lower case for a sentence in capitals."""
    lowered = text.isupper()
    if text.isascii() and text.isprintable() and not lowered and "  " not in f" {text} ":
        return Cleaned(text, text, range(len(text)), False)
    shown = unicodedata.normalize("NFC", encodable(text))
    plain: list[str] = []
    offsets: list[int] = []
    for at, char in enumerate(shown):
        category = unicodedata.category(char)
        if char.isspace() or category == "Cc" or char == "\u200b":
            form = " " if plain and plain[-1] != " " else ""
        else:
            form = "" if category == "Cf" else _STRAIGHT.get(char, char.lower() if lowered else char)
        plain += form
        offsets += [at] * len(form)
    return Cleaned(shown, "".join(plain).rstrip(), offsets, lowered)
