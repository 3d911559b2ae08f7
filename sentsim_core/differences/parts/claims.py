"""The claims of a text: its sentences, each with the headings that it stands under."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, zip_longest
from typing import NamedTuple

from sentsim_core.differences.entailment import spaced
from sentsim_core.differences.parts import courtesy
from sentsim_core.text import splitting
from sentsim_core.text.cleaning import clean
from sentsim_core.text.markup import TextLine
from sentsim_core.text.tagger import tag_all

_PRONOUN = re.compile(r"(?:It|Its|They|Their|He|His|She|Her)\b")
IN_TURN = re.compile(r"(?:First|Second|Third|Next|Finally|Lastly),|Then\b")
_NEEDS_THE_NEXT = re.compile(r"(?:yes|no)[.!]|.*\?", re.IGNORECASE)
_LABEL = re.compile(r"(?:[^\s:]+ ){0,5}[^\s:]*[^\s.,;:!]")
_SECTION, _LEAD_IN = 7, 8
"""The ranks of titles, after those of the six headings."""


class Claim(NamedTuple):
    text: str
    start: int
    end: int
    under: tuple[str, ...] = ()
    """Its headings, and the line that opens its list."""
    subject: str = ""
    """What its first word probably stands for, if that is a pronoun."""
    is_a_step: bool = False
    is_a_courtesy: bool = False
    """A greeting or an offer of help, which need not be in the other text."""

    @property
    def key(self) -> str:
        """Equal for claims that differ only in spacing, quotation marks or a full stop."""
        return clean(self.text).plain.removesuffix(".")

    @property
    def titles(self) -> tuple[str, ...]:
        return tuple(title.removesuffix(":") for title in (*self.under, self.subject) if title)

    @property
    def alone(self) -> str:
        """The claim with its titles, for a model that reads it apart from its text."""
        return passage([self._replace(under=self.titles)])


class Claims(NamedTuple):
    text: str
    """Without its markup. The offsets are in this."""
    sentences: Sequence[Claim]

    @property
    def checked(self) -> list[Claim]:
        """The claims that are no courtesy, or all of them if the text is nothing else."""
        return [claim for claim in self.sentences if not claim.is_a_courtesy] or list(self.sentences)


def passage(claims: Sequence[Claim]) -> str:
    """As a model reads them: each a sentence, after those of its titles that the one before did not have."""
    words: list[str] = []
    for before, claim in pairwise([Claim("", 0, 0), *claims]):
        words += [title + ":" * (title[-1] not in ":?.") for title in claim.under if title not in before.under]
        words.append(claim.text + "." * claim.text[-1:].isalnum())
    return " ".join(words)


class _Sentence(NamedTuple):
    claim: Claim
    line: TextLine
    rank: int
    """0 unless it may be the title of what follows."""


def _rank(text: str, line: TextLine, following: TextLine | None, *, is_first: bool) -> int:
    if following is None or line.role in ("cell", "code"):
        return 0
    if line.role.startswith("h"):
        return int(line.role[1])
    if line.role == "bold":
        return _SECTION
    if text.endswith((":", "?")) or following.depth > line.depth > 0:
        return _LEAD_IN + line.depth
    if is_first and not line.depth and _LABEL.fullmatch(text):
        return _LEAD_IN if following.group == line.group else _SECTION
    return 0


def _sentences(paragraphs: Sequence[TextLine]) -> tuple[str, list[_Sentence]]:
    lines = [(text, line, not at) for line in paragraphs for at, text in enumerate(splitting.unwrapped(line.text))]
    sentences, offset = [], 0
    for (text, line, is_first), following in zip_longest(lines, [line for _, line, _ in lines[1:]]):
        stretches = splitting.split(text)
        for start, end in stretches:
            is_a_step = line.role == "step" or bool(IN_TURN.match(text, start))
            claim = Claim(spaced(text[start:end]), offset + start, offset + end, is_a_step=is_a_step)
            is_last = (start, end) == stretches[-1]
            sentences.append(_Sentence(claim, line, is_last * _rank(spaced(text), line, following, is_first=is_first)))
        offset += len(text) + 1
    return "\n".join(text for text, _, _ in lines), sentences


def is_one_sentence(paragraphs: Sequence[TextLine]) -> bool:
    return len(_sentences(paragraphs)[1]) <= 1


def _joined(sentences: Sequence[_Sentence]) -> list[_Sentence]:
    """A question, or a bare yes or no, belongs to the next sentence of its paragraph."""
    joined = list(sentences[:1])
    for sentence in sentences[1:]:
        before = joined[-1]
        if before.line is sentence.line and not before.rank and _NEEDS_THE_NEXT.fullmatch(before.claim.text):
            claim = before.claim._replace(text=f"{before.claim.text} {sentence.claim.text}", end=sentence.claim.end)
            joined[-1] = sentence._replace(claim=claim)
        else:
            joined.append(sentence)
    return joined


def _still_holds(title: _Sentence, first_under: TextLine, sentence: _Sentence) -> bool:
    """A lead-in holds for one paragraph or list, and a heading until the next of its rank."""
    if 0 < sentence.rank <= title.rank:
        return False
    is_inside = sentence.line is title.line or sentence.line.depth > title.line.depth or not title.line.depth
    return title.rank < _LEAD_IN or (is_inside and sentence.line.group == first_under.group)


def _under_titles(sentences: Sequence[_Sentence]) -> Iterator[Claim]:
    """A title with nothing under it is a claim itself."""
    titles: list[tuple[_Sentence, TextLine]] = []
    for sentence, following in zip_longest(sentences, sentences[1:]):
        titles = [(title, first) for title, first in titles if _still_holds(title, first, sentence)]
        if sentence.rank and following and _still_holds(sentence, following.line, following):
            titles.append((sentence, following.line))
        else:
            yield sentence.claim._replace(under=tuple(title.claim.text for title, _ in titles))


def _subject(sentence: str) -> str:
    (tagged,) = tag_all([sentence])
    verb = next((token for token in tagged.tokens[1:] if token.tag.startswith(("VB", "MD"))), None)
    return sentence[: verb.start].strip() if verb else ""


def _with_subjects(claims: Iterator[Claim]) -> Iterator[Claim]:
    named = ""
    for claim in claims:
        is_a_pronoun = _PRONOUN.match(claim.text)
        yield claim._replace(subject=_subject(named)) if is_a_pronoun and named else claim
        named = named if is_a_pronoun else claim.text


def _with_courtesy(claims: Sequence[Claim], sentences: Sequence[_Sentence]) -> list[Claim]:
    """No item of a list is a courtesy, nor the reply to a question, though it be only "Of course"."""
    in_prose = {sentence.claim.start for sentence in sentences if not sentence.line.role and not sentence.line.depth}
    asked = [claim for claim in claims if claim.start in in_prose and "?" not in "".join(claim.under[-1:])]
    polite = courtesy.among([claim.text for claim in asked]) if claims[1:] else set()
    return [claim._replace(is_a_courtesy=claim.text in polite and claim in asked) for claim in claims]


def claims(paragraphs: Sequence[TextLine]) -> Claims:
    text, sentences = _sentences(paragraphs)
    titled = list(_with_subjects(_under_titles(_joined(sentences))))
    return Claims(text, _with_courtesy(titled, sentences) or [Claim(spaced(text), 0, len(text))])
