"""The verdict on a pair, with its differences as the user sees them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from sentsim_core.differences.kinds import HARMLESS, KINDS
from sentsim_core.differences.survey import Survey, survey
from sentsim_core.differences.weighing import MATTERS, weigh
from sentsim_core.pair import Pair, once_per_pair
from sentsim_core.tables.plain_text import plain
from sentsim_core.text.sentence import Sentence, Token

CAUTION = "This is a reading aid, and it can be wrong. It is no check for medicine or law."
THRESHOLD = 0.5
UNSURE_ABOVE = 0.46
_DOUBTFUL = 0.3
"""Where the verdict is not "same", the strongest difference is named from this weight on."""
_UNRELATED_COSINE, _UNRELATED_COVERAGE = 0.35, 0.5
_NAMED_IN_A_SUMMARY = 2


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
    """What it takes from the score."""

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

    def positions(self, side: int) -> tuple[int, ...]:
        return self.b_positions if side else self.a_positions

    def swapped(self) -> "Difference":
        return replace(self, a=self.b, b=self.a, a_positions=self.b_positions, b_positions=self.a_positions)


@dataclass(frozen=True, repr=False)
class Diff:
    """Whether two sentences mean the same, and what differs."""

    score: float
    verdict: str
    """One of "same", "unsure" and "different"."""
    unrelated: bool
    """Whether they differ in so much that no difference is listed."""
    differences: tuple[Difference, ...]
    """The costliest first."""
    links: tuple[tuple[int, int], ...]
    """The positions of tokens of A and B that stand for each other."""
    start: float
    """The score before the differences."""
    sentences: tuple[Sentence, Sentence]
    warnings: tuple[str, ...] = ()

    @property
    def same(self) -> bool:
        return self.verdict == "same"

    @property
    def mattering(self) -> tuple[Difference, ...]:
        return tuple(one for one in self.differences if one.matters)

    @property
    def summary(self) -> str:
        if self.unrelated:
            return "Unrelated"
        if self.same and self.mattering:
            return f"Much the same, but look at: {self.mattering[0]}"
        if self.same:
            kinds = {one.kind for one in self.differences}
            a, b = ([token.word for token in sentence.words] for sentence in self.sentences)
            if kinds == {"form"} or (a == b and self.sentences[0].text != self.sentences[1].text):
                return "Same meaning, written another way"
            return "The same words" if a == b else "Same meaning, reworded"
        named = "; ".join(map(str, self.mattering[:_NAMED_IN_A_SUMMARY])) or "much of the wording differs"
        more = len(self.mattering) - _NAMED_IN_A_SUMMARY
        return f"{self.verdict.capitalize()}: {named}" + (f"; and {more} more" if more > 0 else "")

    def __str__(self) -> str:
        return plain(self.summary)

    def __repr__(self) -> str:
        return f"<Diff {self.score:.3f}. {self}>"

    def to_dict(self) -> dict[str, Any]:
        """Plain data for JSON."""
        a, b = self.sentences
        return {
            "a": a.text,
            "b": b.text,
            "verdict": self.verdict,
            "same": self.same,
            "score": self.score,
            "unrelated": self.unrelated,
            "summary": self.summary,
            "differences": [vars(one) | {"why": one.why} for one in self.differences],
            "tokens": {"a": [token.text for token in a.tokens], "b": [token.text for token in b.tokens]},
            "links": self.links,
            "warnings": self.warnings,
            "notes": [*dict.fromkeys(a.notes + b.notes), CAUTION],
        }


def _text(sentence: Sentence, tokens: Sequence[Token]) -> str:
    """The user's own words, with "…" for a gap. A contraction is shown whole."""
    stretches: list[list[int]] = []
    for token in tokens:
        start, end = token.start, token.start + len(token.text)
        while start > 0 and sentence.text[start - 1].isalpha() and token.text.lower() != token.word:
            start -= 1
        if stretches and len(sentence.text[stretches[-1][1] : start].split()) <= 1:
            stretches[-1][1] = end
        else:
            stretches.append([start, end])
    return " … ".join(sentence.text[start:end] for start, end in stretches)


def _has_little_in_common(found: Survey) -> bool:
    return found.links.alignment.sentence_cosine < _UNRELATED_COSINE and found.coverage < _UNRELATED_COVERAGE


def _verdict(score: float) -> str:
    if score > THRESHOLD:
        return "same"
    return "unsure" if score > UNSURE_ABOVE else "different"


def _judge(pair: Pair) -> Diff:
    found = survey(pair)
    start, findings, costs, score = weigh(found)
    unrelated = score <= THRESHOLD and _has_little_in_common(found)
    verdict = "different" if unrelated else _verdict(score)

    differences = []
    for one, cost in zip(findings, costs, strict=True):
        explains_the_verdict = one is findings[0] and verdict != "same"
        matters = one.weight >= (_DOUBTFUL if explains_the_verdict else MATTERS)
        is_a_harmless_exchange = one.a and one.b and not matters and one.kind not in HARMLESS
        kind = "rewording" if is_a_harmless_exchange else one.kind
        in_a, in_b = (tuple(token.position for token in tokens) for tokens in (one.a, one.b))
        differences.append(Difference(kind, _text(pair.a, one.a), _text(pair.b, one.b), in_a, in_b, matters, cost))
    listed = () if unrelated else tuple(differences)
    return Diff(score, verdict, unrelated, listed, tuple(found.word_links), start, pair.sides)


@once_per_pair
def diff(pair: Pair) -> Diff:
    """The sentences are taken in alphabetical order, so that exchanging them changes nothing."""
    if pair.texts[0] <= pair.texts[1]:
        return _judge(pair)
    other_way = diff(pair.swapped())
    return replace(
        other_way,
        differences=tuple(one.swapped() for one in other_way.differences),
        links=tuple(sorted((a, b) for b, a in other_way.links)),
        sentences=pair.sides,
    )
