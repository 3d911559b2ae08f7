"""Asking the entailment model about a pair, both ways."""

from collections.abc import Sequence
from typing import NamedTuple

from sentsim_core.differences.exact.equality import are_one_value
from sentsim_core.differences.exact.items import QUANTITY, TIME, Item
from sentsim_core.differences.exact.reader import Reading
from sentsim_core.models.protocol import Probabilities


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


def spaced(text: str) -> str:
    return " ".join(text.split())


def as_the_model_reads(readings: Sequence[Reading]) -> tuple[str, str]:
    """The two texts, with B's values spelled as in A where they are equal. The model cannot convert units."""
    a, b = readings
    text, reached = b.sentence.text, len(b.sentence.tokens)
    in_a, in_b = a.of_sort(QUANTITY, TIME), b.of_sort(QUANTITY, TIME)
    for value in reversed(in_b):
        equal = [one for one in in_a if are_one_value(one, value)]
        # A rate such as "daily" may be an adjective where "a day" cannot.
        is_movable = not (value.amount and value.amount.is_period) and value.end <= reached
        if equal and is_movable and all(one.words != value.words for one in equal) and _has_a_figure(value, equal[0]):
            start = value.tokens[0].start
            end = start + len(b.sentence.stretch(value.start, value.end))
            text = text[:start] + a.sentence.stretch(equal[0].start, equal[0].end) + text[end:]
            reached = value.start
    return spaced(a.sentence.text), spaced(text)


def _has_a_figure(*values: Item) -> bool:
    return any(char.isdigit() for value in values for char in value.words)
