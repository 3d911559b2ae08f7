"""Asking the entailment models about a pair, both ways. The first screens, and the second decides."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from sentsim_core.differences.exact.equality import are_one_value
from sentsim_core.differences.exact.items import QUANTITY, TIME, Item
from sentsim_core.differences.exact.reader import Reading
from sentsim_core.models.choice import Entailment
from sentsim_core.models.protocol import Probabilities

Question = tuple[str, str]
"""A premise and a hypothesis."""
_POWER = re.compile(r"(?<=\d)⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]+")
"""The models' tokenizers read 10³ as 103."""
SCREEN = 0.002
"""Below this, the first model's "no" stands. Halving it gains one rewording in 150, for a quarter more questions."""


class BothWays(NamedTuple):
    a_to_b: Probabilities
    """With A as the premise."""
    b_to_a: Probabilities

    def swapped(self) -> "BothWays":
        return BothWays(self.b_to_a, self.a_to_b)

    @property
    def implied(self) -> tuple[float, float]:
        """For A and for B, the probability that the other implies it."""
        return self.b_to_a.entailment, self.a_to_b.entailment

    @property
    def contradictions(self) -> tuple[float, float]:
        return self.a_to_b.contradiction, self.b_to_a.contradiction


def implications(models: Entailment, questions: Sequence[Question]) -> list[Probabilities]:
    """The answer to each question: the second model's, unless the first rules it out."""
    answers = dict(zip(questions, models.first.predict(questions), strict=True))
    if models.second:
        passing = [question for question, answer in answers.items() if answer.entailment > SCREEN]
        answers.update(zip(passing, models.second.predict(passing), strict=True))
    return [answers[question] for question in questions]


class ScreenedAnswers(NamedTuple):
    screened: BothWays
    """The first model's answers."""
    final: BothWays


def both_ways(models: Entailment, pairs: Sequence[Question], implied_above: float) -> list[ScreenedAnswers]:
    """Enough to tell whether each implies the other. The weaker way goes first, and the other only if it holds."""
    every = [way for pair in pairs for way in (pair, pair[::-1])]
    screened = dict(zip(every, models.first.predict(every), strict=True))
    weaker = [min(pair, pair[::-1], key=lambda way: screened[way].entailment) for pair in pairs]
    final = screened | dict(zip(weaker, implications(models, weaker), strict=True))
    other = [way[::-1] for way in weaker if final[way].entailment > implied_above]
    final.update(zip(other, implications(models, other), strict=True))
    return [ScreenedAnswers(*(BothWays(of[pair], of[pair[::-1]]) for of in (screened, final))) for pair in pairs]


def spaced(text: str) -> str:
    return " ".join(text.split())


def _separate_values(reading: Reading) -> list[Item]:
    """Those that have their tokens to themselves. The ends of "5–7" share one, so neither can be respelled alone."""
    values = reading.of_sort(QUANTITY, TIME)
    uses = Counter(token for value in values for token in value.tokens)
    return [value for value in values if all(uses[token] == 1 for token in value.tokens)]


def as_the_model_reads(readings: Sequence[Reading]) -> tuple[str, str]:
    """The two texts, with B's values spelled as in A where they are equal. The model cannot convert units."""
    a, b = readings
    text, reached = b.sentence.text, len(b.sentence.tokens)
    in_a, in_b = map(_separate_values, readings)
    for value in reversed(in_b):
        equal = [one for one in in_a if are_one_value(one, value)]
        # A rate such as "daily" may be an adjective where "a day" cannot.
        is_movable = not (value.amount and value.amount.is_period) and value.end <= reached
        if equal and is_movable and all(one.words != value.words for one in equal) and _has_a_figure(value, equal[0]):
            start = value.tokens[0].start
            end = start + len(b.sentence.stretch(value.start, value.end))
            text = text[:start] + a.sentence.stretch(equal[0].start, equal[0].end) + text[end:]
            reached = value.start
    return spaced(_POWER.sub(r"^\g<0>", a.sentence.text)), spaced(_POWER.sub(r"^\g<0>", text))


def _has_a_figure(*values: Item) -> bool:
    return any(char.isdigit() for value in values for char in value.words)
