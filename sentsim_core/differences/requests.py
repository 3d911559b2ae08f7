"""Whether two texts want the same thing. A wish, an order and their question are one request."""

import re
from dataclasses import replace

from sentsim_core.differences import marks, texts, verdict
from sentsim_core.differences.entailment import spaced
from sentsim_core.differences.parts.claims import claims, passage
from sentsim_core.differences.relation import CLOSE, DIFFERENT, LIKELY, SAYS_MORE
from sentsim_core.differences.result import Diff
from sentsim_core.lexicon import relations
from sentsim_core.pair import Pair, once_per_pair
from sentsim_core.text import markup
from sentsim_core.text.cleaning import clean, has_word
from sentsim_core.text.sentence import Sentence
from sentsim_core.text.tagger import tag_all

_SHORT = 300
"""Texts of up to so many characters are one request, however many sentences they have."""
_NO_CONTRADICTION = 0.2
_JOINING = ("and", "also", "plus", "then")
_ASKING = re.compile(
    r"(?:(?:can|could|would|will) you (?:please )?(?:tell me|explain|let me know)|(?:please )?tell me|do you know"
    r"|i(?:'d| would)? (?:want|need|like) to know|i (?:was|am) wondering),? (?=(?:how|wh\w+) )",
    re.IGNORECASE,
)
_WISH = re.compile(
    r"(?:i(?:'d| would) like to|(?:i )?(?:want|need|wish) to|(?:how |where )?(?:can|could) i"
    r"|(?:how|where) (?:do|should|would) i"
    r"|how i can|how to|is it possible (?:for me )?to|is there (?:a|any) way (?:for me )?(?:to|i can)|am i able to"
    r"|what(?:'s| is) the (?:best )?way to|what are the steps to|what do i (?:need to )?do to"
    r"|(?:(?:can|could) you )?(?:please )?help me(?: to)?) (?:go about |be able to )?(?=\w)",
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
    sentences = [
        passage([one]).removesuffix("." * one.text[-1:].isalnum()) for one in claims(markup.lines(text)).checked
    ]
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
    """The pair, in one form if both sides are wishes, and else as it is."""
    a, b = (spaced(_said(text)) for text in markup.without_markup(*pair.texts))
    has_a_wish = any(_WISH.match(text) for text in (a, b))
    wishes = [_wish(text, or_order=has_a_wish) for text in (a, b)]
    return pair.of(*(f"How do I {wish}?" for wish in wishes)) if all(wishes) else pair.of(a, b)


def is_short(pair: Pair) -> bool:
    return max(map(len, pair.texts)) <= _SHORT


def _is_a_case_of_the_other(found: Diff) -> bool:
    """Whether the fuller text only puts the other's request in its own words.

    One that repeats the other and adds a condition, or that joins a second request to it, does say more. So does
    the fuller of two statements.
    """
    fuller, asked = SAYS_MORE.index(found.relation), found.working.entailment
    is_a_request = any("?" in text or _WISH.match(text) for text in found.texts)
    if not (is_a_request and asked) or max(asked.contradictions) > _NO_CONTRADICTION:
        return False
    mine, theirs = (found.sentences[side] for side in (fuller, 1 - fuller))
    has_own_words = not _bases(theirs) <= _bases(mine)
    return has_own_words and _joinings(mine) <= _joinings(theirs)


def _joinings(sentence: Sentence) -> int:
    return sum(token.word in _JOINING for token in sentence.words)


def _bases(sentence: Sentence) -> set[str]:
    return {relations.verb_base(token.word) for token in sentence.content}


def _is_a_loose_rewording(found: Diff) -> bool:
    """Where only a word or two have changed, and the texts are not the same, those words make another request."""
    asked = found.working.entailment
    has_another_word = bool(marks.edits(*found.sentences)) and marks.differ_slightly(*found.sentences)
    return asked is None or (max(asked.implied) > LIKELY and not has_another_word)


def diff(pair: Pair) -> Diff:
    """The verdict on two requests. It is close only where one implies the other, in words of its own."""
    if not is_short(pair):
        return texts.diff(pair)
    found = verdict.of_sentences(as_requests(pair))
    if found.relation in (CLOSE, *SAYS_MORE):
        found = verdict.of_sentences(as_requests(pair), 0, 1)  # The screen's word is not enough to accept it.
    if found.relation in SAYS_MORE and _is_a_case_of_the_other(found):
        return replace(found, relation=CLOSE)
    if found.relation == CLOSE and not _is_a_loose_rewording(found):
        return replace(found, relation=DIFFERENT)
    return found
