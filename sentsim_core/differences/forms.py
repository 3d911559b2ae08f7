"""Other ways to write one word: slips, British and American spelling, and abbreviations."""

import re
from collections.abc import Sequence

from rapidfuzz.distance import OSA, LCSseq

from sentsim_core.lexicon import relations
from sentsim_core.text.sentence import Token

_BRITISH = [("our", "or"), ("is(?=e|ing|ation)", "iz"), ("ys(?=e|ing)", "yz"), ("[ao]e", "e"), ("re(?=s?$)", "er")]
_BRITISH += [("ll", "l"), ("ence", "ense"), ("ogue", "og"), ("mme", "m")]
_SMALL = frozenset("of the and for a to".split())


def _american(word: str) -> str:
    for british, american in _BRITISH:
        word = re.sub(british, american, word)
    return word


def _is_known(word: str) -> bool:
    return bool(relations.senses(word))


def is_respelled(first: Token, second: Token) -> bool:
    """A word that no dictionary has is taken for a slip of one that is a letter or two away."""
    one, other = first.word, second.word
    if not (one.isalpha() and other.isalpha()) or min(len(one), len(other)) < 3:
        return False
    distance = OSA.distance(one, other, score_cutoff=2)
    if distance > 2:
        return False
    if _is_known(one) and _is_known(other):
        return relations.are_synonyms(one, other) and (distance == 1 or _american(one) == _american(other))
    if _american(one) == _american(other):
        return True
    if all(token.text.istitle() and token.tag.startswith("NNP") for token in (first, second)):
        return False
    is_one_a_word = _is_known(one) or _is_known(other) or bool(first.dropped or second.dropped)
    return is_one_a_word and distance <= (1 if min(len(one), len(other)) < 7 else 2)


def _letters(token: Token) -> str:
    return re.sub(r"[./]", "", token.word)


def is_shortened(short: Token, long: Token) -> bool:
    """Whether one word abbreviates the other, as "Dr" does "doctor" and "approx." does "approximately"."""
    letters = _letters(short)
    if not (letters.isalpha() and len(letters) + 1 < len(long.word) and letters[0] == long.word[0]):
        return False
    has_no_vowel = not re.search("[aeiouy]", letters)
    may_be_short = letters != short.word or not _is_known(letters) or (has_no_vowel and len(letters) < 5)
    if len(letters) == 1:
        may_be_short = letters != short.word
    in_order = LCSseq.similarity(letters, long.word) == len(letters)
    is_charted = len(letters) == 2 and letters[1] == "x"  # Clinicians write "hx" for "history".
    return may_be_short and (is_charted or (in_order and (has_no_vowel or long.word.startswith(letters[:3]))))


def are_initials(short: str, words: Sequence[str]) -> bool:
    """A number stands as its digits, and small words may be left out."""
    letters = re.sub(r"[./&\s]", "", short)
    with_all = "".join(word[0] for word in words)
    without_small = "".join(word[0] for word in words if word not in _SMALL)
    return len(letters) > 1 and not {letters, letters.removesuffix("s")}.isdisjoint(
        {with_all, without_small} - {letters[0]}
    )
