"""Whether two texts want the same thing. A wish, an order and their question are one request."""

import re

from sentsim_core.differences import texts, verdict
from sentsim_core.differences.entailment import spaced
from sentsim_core.differences.parts.claims import claims
from sentsim_core.differences.result import Diff
from sentsim_core.pair import Pair, once_per_pair
from sentsim_core.text import markup
from sentsim_core.text.cleaning import clean, has_word
from sentsim_core.text.tagger import tag_all

_SHORT = 300
"""Texts of up to so many characters are one request, however many sentences they have."""
_ASKING = re.compile(
    r"(?:(?:can|could|would|will) you (?:please )?(?:tell me|explain|let me know)|(?:please )?tell me|do you know"
    r"|i(?:'d| would)? (?:want|need|like) to know|i (?:was|am) wondering),? (?=(?:how|wh\w+) )",
    re.IGNORECASE,
)
_WISH = re.compile(
    r"(?:i(?:'d| would) like to|i (?:want|need|wish) to|(?:how |where )?(?:can|could) i|how (?:do|should|would) i"
    r"|how i can|how to|is it possible (?:for me )?to|is there (?:a|any) way (?:for me )?(?:to|i can)|am i able to"
    r"|what(?:'s| is) the (?:best )?way to|what are the steps to|what do i (?:need to )?do to"
    r"|(?:(?:can|could) you )?(?:please )?help me(?: to)?) (?:go about )?(?=\w)",
    re.IGNORECASE,
)
_PLEASE = re.compile(r"(?:(?:can|could) you )?please,? |,? please(?=\W*$)", re.IGNORECASE)
_NO_REQUEST = re.compile(
    r"(?:please )?(?:help|(?:can|could) you (?:please )?help|what (?:do|can|should) i do|what now)"
    r"(?: me)?(?: please)?\W*",
    re.IGNORECASE,
)


def _said(text: str) -> str:
    """Without greetings, a bare call for help, and a lead-in to a question."""
    sentences = [one.text for one in claims(text)]
    said = clean(" ".join([one for one in sentences if not _NO_REQUEST.fullmatch(one)] or sentences)).plain
    lead_in = _ASKING.match(said)
    shorter = _PLEASE.sub("", said[lead_in.end() :] if lead_in else said)
    return shorter if has_word(shorter) else text


def _wish(text: str, *, or_order: bool) -> str:
    """What is wanted, as in "close my account". It is empty for any other kind of text."""
    if opening := _WISH.match(text):
        return text[opening.end() :].rstrip(".?! ")
    is_an_order = or_order and tag_all([text])[0].tokens[0].tag == "VB" and "?" not in text
    return text[0].lower() + text[1:].rstrip(".! ") if is_an_order else ""


@once_per_pair
def as_requests(pair: Pair) -> Pair:
    """If both are wishes, in whatever form, they are given one form."""
    a, b = (spaced(_said(text)) for text in markup.without_markup(*pair.texts))
    has_a_wish = any(_WISH.match(text) for text in (a, b))
    wishes = [_wish(text, or_order=has_a_wish) for text in (a, b)]
    return pair.of(*(f"I want to {wish}." for wish in wishes)) if all(wishes) else pair.of(a, b)


def is_short(pair: Pair) -> bool:
    return max(map(len, pair.texts)) <= _SHORT


def diff(pair: Pair) -> Diff:
    return verdict.of_sentences(as_requests(pair)) if is_short(pair) else texts.diff(pair)
