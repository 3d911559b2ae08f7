"""Phrases from the tables: negation, force, bounds, questions, prepositions and fillers."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from sentsim_core.differences.exact import word_lists
from sentsim_core.differences.exact.items import FILLER, LINKING, NEGATION, PRONOUN, WORD, Item, item
from sentsim_core.text.sentence import Token

_ASKING = frozenset(
    "know tell me us ask asked asking wonder wondering explain understand out sure confirm check".split()
)
_NOUNS_TOO = frozenset("can will may might need needs permit permits suspect right being mine till".split())


def _meanings() -> dict[str, tuple[str, list[str]]]:
    """Each phrase's sort and readings. A later table wins."""
    meanings = {phrase: (FILLER, [phrase]) for phrase in word_lists.FILLERS}
    meanings |= {phrase: (PRONOUN, [person]) for phrase, person in word_lists.PRONOUNS.items()}
    meanings |= {phrase: (LINKING, [first]) for phrase, first in word_lists.LINKING_WORDS.items()}
    meanings |= {phrase: (WORD, [word]) for phrase, word in word_lists.READ_AS.items()}
    meanings |= {phrase: (NEGATION, [NEGATION]) for phrase in word_lists.NEGATIONS}
    return meanings


def _levels(*, by_number: bool) -> dict[str, tuple[str, list[str]]]:
    names = defaultdict(list)
    for level in word_lists.LEVELS.values():
        for phrase in level.by_number if by_number else level.phrases:
            names[phrase].append(level.name)
    return {phrase: (word_lists.LEVELS[levels[0]].scale, levels) for phrase, levels in names.items()}


_PLAIN = _meanings()
_ON_A_SCALE = _levels(by_number=False)
_BY_NUMBER = _levels(by_number=True)
_LONGEST = 5


def _asks(tokens: Sequence[Token], start: int) -> bool:
    """Whether a wh-word here asks something, unlike that of "Call me when it comes"."""
    before = tokens[start - 1] if start else None
    if before and before.word in _ASKING:
        return True
    opens = (
        before is None or before.word in (".", ",", "?", ":", "and", "but", "so") or (start == 1 and before.tag == "IN")
    )
    if tokens[start].word != "when":
        return opens and (before is None or tokens[-1].word == "?")
    following = tokens[start + 1 : start + 2]
    return opens and any(token.tag == "MD" or token.tag in ("VBZ", "VBP", "VBD") for token in following)


def _fits(tokens: Sequence[Token], start: int, end: int, sort: str) -> bool:
    first = tokens[start]
    if sort == "question":
        return _asks(tokens, start)
    if sort == NEGATION and first.word == "no" and start == 0 and tokens[1:2] and tokens[1].word == ",":
        return False  # It is an answer, and denies nothing that follows.
    if first.word == "used":
        return first.tag == "VBD"
    if end - start > 1:
        return first.word not in ("can", "could", "will") or not any(t.tag.startswith("W") for t in tokens[:start][-3:])
    if first.word in ("most", "much"):
        return not first.tag.startswith("RB")
    if first.word in ("following", "provided", "providing", "once"):
        return first.tag == "IN" or not (start and tokens[start - 1].tag.startswith(("DT", "VB")))
    if first.text == "US":
        return False
    return not (first.word in _NOUNS_TOO and first.pos == "n")


def _is_by_number(start: int, end: int, phrase: str, numbers: Collection[int]) -> bool:
    if phrase.startswith(("or ", "and ", "+")):
        return start - 1 in numbers or start - 2 in numbers
    reach = 5 if phrase.startswith(("min", "max")) else 1
    return any(position in numbers for position in range(end, end + reach)) or (reach > 1 and start - 1 in numbers)


def _phrase_at(tokens: Sequence[Token], start: int, taken: Collection[int], numbers: Collection[int]) -> Item | None:
    free = start
    while free < min(len(tokens), start + _LONGEST) and free not in taken:
        free += 1
    for end in range(free, start, -1):
        phrase = " ".join([token.word for token in tokens[start:end]])
        by_number = (
            _BY_NUMBER.get(phrase) if phrase in _BY_NUMBER and _is_by_number(start, end, phrase, numbers) else None
        )
        for meaning in (by_number, _ON_A_SCALE.get(phrase), _PLAIN.get(phrase)):
            if meaning and _fits(tokens, start, end, meaning[0]):
                return item(tokens[start:end], meaning[0], *meaning[1])
    return None


def read(tokens: Sequence[Token], taken: Collection[int], numbers: Collection[int]) -> Iterator[Item]:
    """The longest phrase at each place, among the tokens that are not `taken`."""
    start = 0
    while start < len(tokens):
        phrase = _phrase_at(tokens, start, taken, numbers)
        if phrase:
            yield phrase
        if phrase and phrase.words == "unless":
            yield item(phrase.tokens, LINKING, "if")
        start = phrase.end if phrase else start + 1
