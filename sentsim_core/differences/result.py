"""The verdict on a pair, with its differences, as the user sees them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from sentsim_core.differences.entailment import BothWays
from sentsim_core.differences.kinds import KINDS
from sentsim_core.differences.marks import differ_slightly, edits
from sentsim_core.differences.relation import CLOSE, CONFLICT, SAME, SAYS_MORE, VERDICTS
from sentsim_core.models.protocol import Offsets
from sentsim_core.tables.plain_text import plain
from sentsim_core.text.sentence import Sentence

CAUTION = "This is a reading aid, and it can be wrong. It is no check for medicine or law."
KEPT, CHANGED, MISSING, ADDED = "kept", "changed", "missing", "added"
ONLY_AS_A_WHOLE = "each sentence holds alone, but not the text as a whole. Check the order, and what belongs to what"
Pieces = Sequence[tuple[str, bool]]
"""Stretches of a text, each with whether it is marked."""
_NAMED_IN_A_SUMMARY = 2
_LONGEST_NAMED = 160
_MIRRORED = dict(zip(SAYS_MORE, reversed(SAYS_MORE), strict=True))


@dataclass(frozen=True)
class Difference:
    kind: str
    a: str
    """Its words in sentence A. One side may have none."""
    b: str
    a_positions: tuple[int, ...]
    """Indexes into the tokens of A."""
    b_positions: tuple[int, ...]
    matters: bool
    cost: float
    """Its share of what the score lacks of 1, by its number of words."""

    @property
    def words(self) -> str:
        if self.a and self.b:
            return f"{self.a} ↔ {self.b}"
        return f"only {'A' if self.a else 'B'} says “{self.a or self.b}”"

    @property
    def why(self) -> str:
        """The reason in a sentence."""
        kind = KINDS[self.kind]
        if self.a and self.b:
            return f"“{self.a}” and “{self.b}” {kind.on_both_sides}."
        effect = kind.on_one_side if self.matters else "changes little"
        return f"Only {'A' if self.a else 'B'} says “{self.a or self.b}”, which {effect}."

    def __str__(self) -> str:
        return f"{self.words} ({self.kind})"

    def to_dict(self) -> dict[str, Any]:
        return vars(self) | {"why": self.why}

    def positions(self, side: int) -> tuple[int, ...]:
        return self.b_positions if side else self.a_positions

    def swapped(self) -> "Difference":
        return replace(self, a=self.b, b=self.a, a_positions=self.b_positions, b_positions=self.a_positions)


class Working(NamedTuple):
    """How a relation and its score came about."""

    entailment: BothWays | None = None
    """None where no model was asked."""
    screened: BothWays | None = None
    """The small model's answers, where the large one may have taken their place."""
    vetoes: tuple[Difference, ...] = ()
    """The conflicts that hold whatever the model says."""
    terms: tuple[tuple[str, float, float], ...] = ()
    """The id of each feature of the likeness, its value, and what it adds to the logit."""
    likeness: float = 1.0
    is_by_parts: bool = False


@dataclass(frozen=True)
class Part:
    """Sentences of A and of B that stand for each other. One side may have none."""

    a: str
    b: str
    support: tuple[float, float]
    """For A and for B, a score that is above 0.5 exactly if the other text implies it."""
    differences: tuple[Difference, ...]
    stretches: tuple[tuple[Offsets, ...], tuple[Offsets, ...]]
    """Where its sentences stand in the two texts of the diff."""
    relation: str
    is_whole: bool = False
    """Whether it is all of both texts, which differ though no sentence does."""

    @property
    def status(self) -> str:
        """One of "kept", "missing" (only A says something), "added" (only B does) and "changed"."""
        is_a_implied, is_b_implied = (score > 0.5 for score in self.support)
        if is_a_implied:
            return KEPT if is_b_implied else ADDED
        return MISSING if is_b_implied else CHANGED

    @property
    def score(self) -> float:
        return min(self.support)

    def swapped(self) -> "Part":
        differences = tuple(one.swapped() for one in self.differences)
        relation = _MIRRORED.get(self.relation, self.relation)
        return Part(self.b, self.a, self.support[::-1], differences, self.stretches[::-1], relation, self.is_whole)

    def to_dict(self) -> dict[str, Any]:
        differences = [one.to_dict() for one in self.differences]
        return {
            "status": self.status,
            "a": self.a,
            "b": self.b,
            "score": self.score,
            "differences": differences,
            "whole": self.is_whole,
        }


def in_order_of_a(parts: Sequence[Part]) -> tuple[Part, ...]:
    """What only B has follows the part that precedes it in B."""
    places, reached = {}, -1
    for part in sorted((one for one in parts if one.b), key=lambda one: one.stretches[1]):
        reached = part.stretches[0][0][0] if part.a else reached
        places[part] = (reached, part.stretches[1][0][0])
    return tuple(sorted(parts, key=lambda one: (one.stretches[0][0][0], -1) if one.a else places[one]))


def bracketed(pieces: Pieces) -> str:
    return "".join(f"[{text}]" if is_marked else text for text, is_marked in pieces)


def _listed(named: list[str]) -> str:
    more = len(named) - _NAMED_IN_A_SUMMARY
    shown = [one if len(one) <= _LONGEST_NAMED else f"{one[:100]} … {one[-40:]}" for one in named[:_NAMED_IN_A_SUMMARY]]
    return "; ".join(shown) + (f"; and {more} more" if more > 0 else "")


@dataclass(frozen=True, repr=False)
class Diff:
    """Whether two sentences mean the same, how they stand to each other, and what differs."""

    relation: str
    """One of "same", "close", "a_says_more", "b_says_more", "conflict" and "different"."""
    score: float
    """Above 0.5 exactly where the relation is "same"."""
    unrelated: bool
    """Whether they differ in so much that no difference is listed."""
    differences: tuple[Difference, ...]
    """Conflicts first, then the longest, then those that do not matter."""
    links: tuple[tuple[int, int], ...]
    """The positions of tokens of A and B that stand for each other."""
    sentences: tuple[Sentence, Sentence]
    """Without their markup."""
    texts: tuple[str, str]
    """As they were given."""
    working: Working
    obstacle: str = ""
    """Why nothing can be called the same, if that is so."""
    warnings: tuple[str, ...] = ()
    parts: tuple[Part, ...] = ()
    """In A's order. Two single sentences are one part."""
    signature: str = ""

    @property
    def verdict(self) -> str:
        """One of "same", "unsure" and "different"."""
        return VERDICTS[self.relation]

    @property
    def same(self) -> bool:
        return self.relation == SAME

    @property
    def is_same_for_sure(self) -> bool | None:
        """None where the verdict is unsure."""
        return None if self.verdict == "unsure" else self.same

    @property
    def mattering(self) -> tuple[Difference, ...]:
        return tuple(one for one in self.differences if one.matters)

    @property
    def tally(self) -> str:
        """The count of the parts, as in "1 changed, 3 kept"."""
        counts = Counter(part.status for part in self.parts)
        return ", ".join(f"{counts[status]:,} {status}" for status in (CHANGED, MISSING, ADDED, KEPT) if counts[status])

    def pieces(self, part: Part, side: int) -> Pieces:
        """A part's sentences in one text, with the words that matter marked, unless the other text has none."""
        whole = self.sentences[side]
        positions = {at for one in part.differences if one.matters and part.a and part.b for at in one.positions(side)}
        marked = set[int]()
        for at in positions:
            token = whole.tokens[at]
            marked.update(
                range(token.start, whole.tokens[at + 1].start if at + 1 in positions else token.start + len(token.text))
            )
        shown = [
            char
            for start, end in part.stretches[side]
            for char in (*((whole.text[at], at in marked) for at in range(start, end)), (" ", False))
        ]
        return [("".join(char for char, _ in run), is_marked) for is_marked, run in groupby(shown[:-1], itemgetter(1))]

    def _summary_of_the_same(self) -> str:
        a, b = ([token.word for token in sentence.words] for sentence in self.sentences)
        if a == b:
            return "The same words" if self.texts[0] == self.texts[1] else "Same meaning, written another way"
        if self.working.is_by_parts:
            return "Same meaning"
        is_slight = 0 < len(self.differences) <= _NAMED_IN_A_SUMMARY and differ_slightly(*self.sentences)
        is_form = self.working.entailment is None or (is_slight and {one.kind for one in self.differences} == {"form"})
        lead = "Same meaning, written another way" if is_form else "Same meaning, reworded"
        return f"{lead}: {_listed([one.words for one in self.differences])}" if is_slight else lead

    def _summary_of_an_addition(self, side: int) -> str:
        named = [f"“{words}”" for one in self.mattering if (words := (one.a, one.b)[side])]
        return f"{'AB'[side]} says more" + (f": {_listed(named)}" if named else "")

    @property
    def summary(self) -> str:
        if self.obstacle and self.relation != CONFLICT:
            named = _listed([one.words for one in self.mattering])
            return f"No verdict: {self.obstacle}" + (f". What differs: {named}" if named else "")
        if self.unrelated:
            return "Unrelated"
        if self.same:
            return self._summary_of_the_same()
        if not self.differences and any(part.is_whole for part in self.parts):
            return f"Different: {ONLY_AS_A_WHOLE}"
        if self.relation in SAYS_MORE:
            return self._summary_of_an_addition(SAYS_MORE.index(self.relation))
        if self.relation == CLOSE:
            named = _listed([one.words for one in self.mattering])
            return "Close, but not shown to be the same" + (f": {named}" if named else "")
        unnamed = "much of the wording differs" if edits(*self.sentences) else "the signs or the punctuation differ"
        return f"Different: {_listed(list(map(str, self.mattering))) or unnamed}"

    def swapped(self) -> "Diff":
        """The same verdict, with A and B exchanged."""
        both, screened = self.working.entailment, self.working.screened
        return replace(
            self,
            relation=_MIRRORED.get(self.relation, self.relation),
            differences=tuple(one.swapped() for one in self.differences),
            links=tuple(sorted((a, b) for b, a in self.links)),
            sentences=self.sentences[::-1],
            texts=self.texts[::-1],
            parts=in_order_of_a([part.swapped() for part in self.parts]),
            working=self.working._replace(
                entailment=both and both.swapped(),
                screened=screened and screened.swapped(),
                vetoes=tuple(one.swapped() for one in self.working.vetoes),
            ),
        )

    def __str__(self) -> str:
        return plain(self.summary)

    def __repr__(self) -> str:
        return f"<Diff {self.score:.3f}. {self}>"

    def to_dict(self) -> dict[str, Any]:
        """Plain data for JSON."""
        (a, b), both = self.sentences, self.working.entailment
        return {
            "a": self.texts[0],
            "b": self.texts[1],
            "verdict": self.verdict,
            "relation": self.relation,
            "same": self.same,
            "score": self.score,
            "unrelated": self.unrelated,
            "summary": self.summary,
            "differences": [one.to_dict() for one in self.differences],
            "parts": [part.to_dict() for part in self.parts],
            "entailment": both and {way: one._asdict() for way, one in both._asdict().items()},
            "tokens": {"a": [token.text for token in a.tokens], "b": [token.text for token in b.tokens]},
            "links": self.links,
            "warnings": self.warnings,
            "signature": self.signature,
            "notes": [*dict.fromkeys(a.notes + b.notes), CAUTION],
        }
