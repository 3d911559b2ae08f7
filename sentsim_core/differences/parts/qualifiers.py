"""What the models overlook: a condition, a hedge, a bound or a figure that a claim drops from its source."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sentsim_core.differences.exact.items import NAME, QUANTITY, TIME, WORD, tokens_of
from sentsim_core.differences.parts.claims import Claim
from sentsim_core.differences.parts.support import Reader, unaccounted
from sentsim_core.differences.rules import RuleFindings, apply_rules
from sentsim_core.models.protocol import Offsets
from sentsim_core.text.sentence import Token

CONDITION = re.compile(
    r"\b(?<!even )(?:only )?(?:if|unless|except|provided(?! (?:by|with|for|in|to)\b)|(?:as|so) long as(?! \d))\b"
    r"(?:[^,;:.()]|[,.:](?=\d))+",
    re.IGNORECASE,
)
_HEDGES = ("usually", "sometimes", "likely", "said", "most")
_DIRECTIONS = {"at_least": "up", "more": "up", "at_most": "down", "less": "down"}
_IMPLIED = 0.8


class Qualifier(NamedTuple):
    kind: str
    stretch: Offsets
    instead: str = ""
    """What the claim has in its place."""


def _stretch(tokens: Sequence[Token]) -> Offsets:
    return tokens[0].start, tokens[-1].start + len(tokens[-1].text)


def _conditions(findings: RuleFindings) -> Iterator[Qualifier]:
    """A's conditions of which B lacks a figure, or most of the words."""
    own, other = findings.links.readings
    has_another_figure = bool(findings.links.free(1, QUANTITY, TIME))
    figures = set() if has_another_figure else {item.tokens[0] for item in findings.links.free(0, QUANTITY, TIME)}
    lacking = set(unaccounted(findings, 0))
    for condition in CONDITION.finditer(own.sentence.text):
        words = {token for token in own.sentence.tokens if token.start in range(*condition.span())}
        content = words.intersection(own.sentence.content, tokens_of(own.of_sort(WORD, NAME, QUANTITY, TIME)))
        has_one_too = CONDITION.search(other.sentence.text) and not content <= lacking
        is_lacking = 2 * len(content & lacking) > len(content) and not has_one_too
        if is_lacking or words & figures:
            yield Qualifier("force", condition.span())


def _hedges(findings: RuleFindings) -> Iterator[Qualifier]:
    own, other = findings.links.readings
    if not any(
        (item.sort in ("modal", "frequency") and item.key != "will") or item.key in _HEDGES for item in other.items
    ):
        yield from (Qualifier("force", _stretch(item.tokens)) for item in own.items if item.key in _HEDGES)


def _bounds(findings: RuleFindings) -> Iterator[Qualifier]:
    """In a rule, a bare figure is a limit too: "you can bring two bags". In a fact it is none."""
    own, other = findings.links.readings
    theirs = {_DIRECTIONS.get(item.key) for item in other.of_sort("bound")}
    is_a_rule = any(item.key in ("can", "must") for reading in (own, other) for item in reading.of_sort("modal"))
    figures = [item for item in own.of_sort(QUANTITY) if item.tokens[0] in findings.agreeing[0]]
    for bound in (item for item in own.of_sort("bound") if item.key in _DIRECTIONS and item.words != "within"):
        is_of_a_figure = any(bound.end == figure.start or figure.end == bound.start for figure in figures)
        if is_of_a_figure and _DIRECTIONS[bound.key] not in theirs and not is_a_rule:
            yield Qualifier("quantity", _stretch(bound.tokens))


def _figures(findings: RuleFindings, question: str) -> Iterator[Qualifier]:
    """Two measurements or times that exclude each other. One that the question brings is no conflict."""
    for conflict in (conflict for conflict in findings.conflicts if conflict.is_measured):
        theirs = findings.links.sentences[1].stretch(conflict.b[0].position, conflict.b[-1].position + 1)
        if conflict.b[0].text not in question:
            yield Qualifier("quantity", _stretch(conflict.a), theirs)


def dropped(qualified: Claim, claim: Claim, around: str, elsewhere: str, reader: Reader) -> Iterator[Qualifier]:
    """Those of a sentence of the reader's source, if the claim says the rest of that sentence without them.

    `around` is the claim with its neighbours, in which a condition may stand too. `elsewhere` is what else the source
    has on it, which may say the same with no qualifier.
    """
    alone = apply_rules(reader.pair.of(qualified.text, claim.alone))
    lacking = [*_hedges(alone), *_bounds(alone), *_figures(alone, reader.question)]
    if CONDITION.search(qualified.text):
        lacking += _conditions(apply_rules(reader.pair.of(qualified.text, f"{reader.question} {around}")))
    for qualifier in lacking:
        start, end = qualifier.stretch
        rest = " ".join((qualified.text[:start] + qualified.text[end:]).split()).strip(" ,")
        if qualifier.kind == "quantity":
            rest = claim.alone
        elif rest.count(" ") < 2 or reader.entailment(reader.asked(CONDITION.sub("", claim.alone)), rest) < _IMPLIED:
            continue
        if not elsewhere or reader.entailment(elsewhere, rest) < _IMPLIED:
            yield qualifier
