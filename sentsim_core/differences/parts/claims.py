"""The claims of a text: its sentences, less greetings, offers of help and the like."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from sentsim_core.differences.entailment import spaced
from sentsim_core.text import splitting
from sentsim_core.text.cleaning import clean, has_word
from sentsim_core.text.splitting import Stretch
from sentsim_core.text.tagger import tag_all

_COURTESY = re.compile(
    r"\b(hi|hello|hey|dear|greetings|thanks|thank you|regards|sincerely|cheers|sure|certainly|absolutely|of course"
    r"|no problem|(good|great|excellent) (question|morning|afternoon|evening|luck|day)|(happy|glad|here|love) to"
    r"|hope|let (me|us) know|feel free|hesitate|anything else|(can|may) (i|we) (help|assist)|here (is|are|s|you go)"
    r"|enjoy|just ask|you re welcome)\b"
)
_WORDS_OF_COURTESY = frozenset(
    """a about absolutely additional afternoon again all an and another answer answered answers any anything are
    ask asking assist assistance at be best can certainly cheers clarification clarify clear clears contact
    contacting course customer d day dear detail details do don else enjoy evening everyone everything excellent
    explain feel for found free further get getting give glad go good great greetings happy have hello help
    helped helpful helps here hesitate hey hi hope how i if in info information is it just kind know let like ll
    lovely love luck m may me meal message more morning much need nice no not of on or other out overview please
    problem question questions quick re reach reaching regards rundown s short sincerely so something summary
    sure t team thank thanks that the there thing things this time to today touch up us useful very want we
    welcome what with wonderful would you your""".split()
)
_SOURCES = (
    r"(?:the|this|these|your|our|my)(?: (?:provided|given|retrieved|available|attached))? "
    r"(?:documents?|documentation|context|texts?|passages?|sources?|information|article|search results)"
    r"(?: (?:provided|given|above|you (?:provided|gave|shared)))?"
)
_LEAD_IN = re.compile(
    rf"(?:(?:hi|hello|hey|sure|certainly|of course|great question|in short|in summary)[,:]\s+"
    rf"|(?:according to|based on) {_SOURCES}[,:]\s+|{_SOURCES} (?:says?|states?) that\s+)+",
    re.IGNORECASE,
)
_TAIL = re.compile(rf",? according to {_SOURCES}\.?$", re.IGNORECASE)
_SALUTATION = re.compile(r"(?:Hi|Hello|Dear)(?: [A-Z][\w.]*){1,3}[,!]")
_PRONOUN = re.compile(r"(?:It|Its|They|Their|He|His|She|Her)\b")
_REPLY = re.compile(r"(?:yes|no|ok|okay)[.!]", re.IGNORECASE)


class Claim(NamedTuple):
    text: str
    start: int
    end: int
    topic: str
    """What it is read under: its heading, the line that opens its list, or the subject that its pronoun stands for."""

    @property
    def key(self) -> str:
        """Equal for claims that differ only in spacing, quotation marks or a full stop."""
        return clean(self.text).plain.removesuffix(".")


def _is_a_courtesy(sentence: str) -> bool:
    words = re.findall(r"[^\W_]+", sentence.lower())
    is_usual = _WORDS_OF_COURTESY.issuperset(words) and _COURTESY.search(" ".join(words))
    return bool(is_usual or _SALUTATION.fullmatch(sentence))


def _claiming(text: str) -> Iterator[Stretch]:
    """A bare yes or no belongs to the sentence after it."""
    reply = None
    for start, end, role in splitting.split(text):
        if _is_a_courtesy(text[start:end]):
            continue
        if reply is None and _REPLY.fullmatch(text, start, end):
            reply = Stretch(start, end, role)
            continue
        lead_in, tail = _LEAD_IN.match(text, start, end), _TAIL.search(text, start, end)
        inner = lead_in.end() if lead_in else start, tail.start() if tail else end
        start, end = inner if has_word(text[slice(*inner)]) else (start, end)
        yield Stretch(reply.start if reply else start, end, role)
        reply = None
    yield from [reply] if reply else []


def _subject(sentence: str) -> str:
    (tagged,) = tag_all([sentence])
    verb = next((token for token in tagged.tokens[1:] if token.tag.startswith(("VB", "MD"))), None)
    return sentence[: verb.start].strip() if verb else ""


def claims(text: str) -> list[Claim]:
    """A text that is nothing but courtesy is taken as it stands."""
    stretches = list(_claiming(text)) or splitting.split(text) or [Stretch(0, len(text))]
    found: list[Claim] = []
    heading = opener = named = ""
    for start, end, role in stretches:
        sentence = spaced(text[start:end])
        if role == "heading":
            heading, topic = sentence, ""
        elif _PRONOUN.match(sentence) and named:
            topic = _subject(named)
        else:
            topic = (role == "item" and opener) or heading
        if role != "item":
            opener = sentence if sentence.endswith(":") else ""
        named = named if _PRONOUN.match(sentence) else sentence
        found.append(Claim(sentence, start, end, topic))
    return found
