"""One spelling for what can be written in several ways, so that the tagger sees the same sentence."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache

from sentsim_core.lexicon.index import POS_NAMES, wordnet
from sentsim_core.text.cleaning import MIDDLE_OF_A_LONG_RUN, Cleaned, clean

Respell = Callable[[re.Match[str]], Sequence[str] | None]
"""Gives the new text of each of a match's groups, or None to leave the match as it is."""

_START = r"(?<![\w'-])"
_NEGATED = re.compile(
    _START + r"(ca|wo|sha|ai|is|are|was|were|has|have|had|do|does|did|could|should|would|must|need|might|ought)"
    r"(n'?t)\b",
    re.IGNORECASE,
)
_BEFORE_NOT = {"ca": "can", "wo": "will", "sha": "shall", "ai": "is"}
_SHORT_VERBS = {"m": "am", "re": "are", "ve": "have", "ll": "will", "s": "is", "d": "would"}
_SHORTENED = re.compile(r"\b([^\W\d_]+)('(?:m|re|ve|ll|s|d))\b", re.IGNORECASE)
_HOSTS_OF_IS = frozenset("he she it that there here what who where when why how".split())
_NO_APOSTROPHE = re.compile(
    _START + r"(?:"
    r"([Ii])(m|ve)"
    r"|(?i:(you|they)(re|ve|ll|d)|(we|could|should|would)(ve)|(it|that)(ll)|(he|she|that|there|here|what|who|where)(s))"
    # These are words too, and count as contractions only where the word cannot stand.
    r"|([Ii]t)(s)(?= (?:a|an|the|not|too|been|my|your|our)\b)"
    r"|^([Ii]t)(s)(?= \w+\W*$)"
    r"|^([Ww]e)(re)(?= (?:not|[a-z]+ed|[a-z]+ing)\b(?!.*\?))"
    r"|^([Ll]et)(s)(?= )"
    r"|(I)(ll)(?= [a-z])"
    r"|(I)(d)(?= (?:like|love|rather|prefer|be|have)\b)"
    r")\b(?!['-])"
)

_HYPHENATED = re.compile(_START + r"([^\W\d_]+)(-)([^\W\d_]{2,})(?![\w-])")
_PREFIXES = frozenset("e co re de un bi pre non sub mis anti semi multi inter micro cyber".split())
_PARTICLES = frozenset("in on up off out".split())
_DASH_AS_MINUS = re.compile(r"(?<![^\s(])(–)(?=[$€£]?\.?\d)")

_WORD = re.compile(r"(?<![\w'])([^\W\d_]+)")
_SMALL_IN_TITLES = frozenset("a an the and but or nor for of in on at to by as with from".split())


def _respelled(text: Cleaned, pattern: re.Pattern[str], respell: Respell) -> Cleaned:
    """Each group's new text covers the same stretch of the user's text as the old did."""
    plain, offsets, reached = "", list[int](), 0
    for match in pattern.finditer(text.plain):
        groups = [match.span(number) for number in range(1, pattern.groups + 1) if match[number]]
        for (start, end), new in zip(groups, respell(match) or (), strict=False):
            plain += text.plain[reached:start] + new
            offsets += text.offsets[reached:start]
            if new:
                offsets += [text.offsets[start]] * (len(new) - 1) + [text.offsets[end - 1]]
            reached = end
    if reached == 0:
        return text
    return text._replace(plain=plain + text.plain[reached:], offsets=[*offsets, *text.offsets[reached:]])


def _with_not(match: re.Match[str]) -> Sequence[str]:
    verb = _BEFORE_NOT.get(match[1].lower(), match[1])
    return verb.capitalize() if match[1].istitle() else verb, " not"


def _is_past_participle(word: str) -> bool:
    return not word.endswith(("ing", "s")) and wordnet().base_forms(word, "v") not in ([], [word])


def _in_full(match: re.Match[str]) -> Sequence[str] | None:
    host, short = (group for group in match.groups() if group)
    short = short.lower().removeprefix("'")
    following = match.string[match.end() :].lstrip().partition(" ")[0].lower().strip(".,!?")
    verb = _SHORT_VERBS.get(short)
    if short == "s" and host.lower() == "let":
        verb = "us"
    elif short == "s" and host.lower() not in _HOSTS_OF_IS:
        verb = None  # It may be a possessive, so the tagger decides.
    elif short == "s" and following in ("been", "got"):
        verb = "has"
    elif short == "d" and (following == "better" or _is_past_participle(following)):
        verb = "had"
    return None if verb is None else (host, f" {verb}")


def _senses(word: str) -> set[int]:
    return {sense for pos in POS_NAMES for sense in wordnet().senses(word, pos)}


def _as_one_word(match: re.Match[str]) -> Sequence[str] | None:
    """For "e-mail" and "week-end", but not for "long-term", which is no word when closed up."""
    first, second = match[1].lower(), match[3].lower()
    closed, hyphenated = _senses(first + second), _senses(f"{first}-{second}")
    if closed and hyphenated and closed.isdisjoint(hyphenated):
        return None
    if first in _PREFIXES or second in _PARTICLES or (closed and len(first) > 1):
        return match[1], "", second
    return None


@lru_cache(maxsize=10_000)  # A data set's sentences are read once for the IDF, and again to be tagged.
def respell(text: str) -> Cleaned:
    """The clean text, with contractions written out, one-word compounds closed up, and a plain minus sign."""
    spelled = _respelled(clean(text), MIDDLE_OF_A_LONG_RUN, lambda match: [""])
    spelled = _respelled(spelled, _NEGATED, _with_not)
    spelled = _respelled(spelled, _NO_APOSTROPHE, _in_full)
    if "'" in spelled.plain:
        spelled = _respelled(spelled, _SHORTENED, _in_full)
    if "-" in spelled.plain:
        spelled = _respelled(spelled, _HYPHENATED, _as_one_word)
    return _respelled(spelled, _DASH_AS_MINUS, lambda match: ["-"])


def _is_name(word: str) -> bool:
    """Whether WordNet has the word only with a capital."""
    spellings = [member for sense in _senses(word.lower()) for member in wordnet().members(sense) if " " not in member]
    return word in spellings and not any(member.islower() and member[:3] == word[:3].lower() for member in spellings)


def _lower_case(match: re.Match[str]) -> Sequence[str] | None:
    word = match[1]
    if match.start() == 0 or word == "I" or not word.istitle() or _is_name(word):
        return None
    return [word.lower()]


def without_title_case(written: Cleaned, spelled: Cleaned) -> Cleaned:
    """The tagger takes most words of a title for names. `written` is the text before it was respelled."""
    words = (match[0] for match in _WORD.finditer(written.plain))
    if written.plain.count(" ") < 2 or any(word[0].islower() and word not in _SMALL_IN_TITLES for word in words):
        return spelled
    lowered = _respelled(spelled, _WORD, _lower_case)
    if lowered.plain == spelled.plain:
        return spelled
    return lowered._replace(notes=("It is in title case, so its ordinary words were lower-cased before tagging.",))
