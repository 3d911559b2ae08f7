"""What many rows share, or a mail program adds, and so is not what they say."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from sentsim_core.text.cleaning import has_word
from sentsim_core.text.markup import LIGATURES

_ADDED = re.compile(
    r"(?:re|fwd?|aw|wg|sv|tr|breaking(?: news)?|just in|urgent)(?:\[\d+\])?\s*:\s*"
    r"|(?:hi|hello|hey|dear|good (?:morning|afternoon|evening))"
    r"(?: there| team| all| support| (?-i:[A-Z]\w+))?\s*[,!.]+\s*"
    r"|\[(?:bug|feature|feature request|question|issue|external|ext|urgent|spam|help|support)\]\s*[:-]?\s*",
    re.IGNORECASE,
)
_SIGN_OFF = re.compile(
    r"(?<=[.?!,])\s+(?:(?:many )?thanks(?: a lot| in advance)?|thank you|(?:best |kind )?regards|cheers)"
    r"(?:,\s+(?-i:[A-Z]\w+))?[.!]*$",
    re.IGNORECASE,
)
_LIST_MARK = re.compile(r"(?:\(?\d{1,5}[.)]|[*•]|[-–](?! \d))\s+")
_TAG = re.compile(r"\[[^\[\]]{1,30}\]\s*[:-]?\s*")
_ENDING = re.compile(r"\s+[-–—|]\s+([A-Z][A-Za-z.&' ]{1,40})$")
_OUTLET = re.compile(
    r"\b(News|Times|Post|Journal|Herald|Tribune|Guardian|Telegraph|Independent|Gazette|Press|Reuters|Bloomberg|Forbes"
    r"|BBC|CNN|CNBC|NPR|AP|AFP|Al Jazeera|Politico|Verge|Wired|TechCrunch)\b|\.com$"
)
_PIECE = re.compile(r"(?<=[.?!:])\s+|\s*\n\s*")
_FEWEST_ROWS, _FEWEST_WORDS = 3, 8
_MOST_NAMED = 8


class Stripped(NamedTuple):
    said: dict[str, str]
    """What is left of each text."""
    set_aside: Counter[str]
    """How many texts had each piece."""

    def describe(self) -> str:
        shown = (
            f"“{piece if len(piece) <= 60 else piece[:60] + '…'}” ({count:,})"
            for piece, count in self.set_aside.most_common(_MOST_NAMED)
        )
        more = len(self.set_aside) - _MOST_NAMED
        return ", ".join(shown) + (f" and {more:,} more" if more > 0 else "")


def _widespread(counts: Counter[str], texts: int, share: float) -> set[str]:
    return {piece for piece, count in counts.items() if count >= max(min(_FEWEST_ROWS, max(2, texts)), share * texts)}


def strip(texts: Sequence[str]) -> Stripped:
    """Takes the boilerplate off these distinct texts. One that would be left with no word stays whole."""
    tags = _widespread(Counter(tag[0] for text in texts if (tag := _TAG.match(text))), len(texts), 0.6)
    endings = _widespread(Counter(end[0] for text in texts if (end := _ENDING.search(text))), len(texts), 0.6)
    pieces = {text: _PIECE.split(text) for text in texts}
    shared = _widespread(Counter(one for of in pieces.values() if of[1:] for one in set(of)), len(texts), 0.5)

    is_a_list = sum(bool(_LIST_MARK.match(text)) for text in texts) >= min(2, len(texts))

    def of_one(text: str) -> tuple[str, list[str]]:
        gone = [piece for piece in pieces[text] if piece in shared]
        is_a_prompt = len(" ".join(gone).split()) >= _FEWEST_WORDS
        left = " ".join(piece for piece in pieces[text] if piece not in shared) if is_a_prompt else text
        gone = [" ".join(gone)] if is_a_prompt else []
        left = left[mark.end() :] if is_a_list and (mark := _LIST_MARK.match(left)) else left
        while (start := _ADDED.match(left)) or ((start := _TAG.match(left)) and start[0] in tags):
            gone.append(start[0].strip())
            left = left[start.end() :]
        if (end := _ENDING.search(left)) and (end[0] in endings or _OUTLET.search(end[1])):
            gone.append(end[1])
            left = left[: end.start()]
        if end := _SIGN_OFF.search(left):
            gone.append(end[0].strip())
            left = left[: end.start()].removesuffix(",")
        return (left.translate(LIGATURES), gone) if has_word(left) else (text, [])

    stripped = {text: of_one(text) for text in texts}
    set_aside = Counter(piece for _, gone in stripped.values() for piece in set(gone))
    return Stripped({text: left for text, (left, _) in stripped.items()}, set_aside)
