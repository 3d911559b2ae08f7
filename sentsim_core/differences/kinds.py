"""The kinds of difference."""

from typing import NamedTuple


class Kind(NamedTuple):
    title: str
    about: str


KINDS = {
    "form": Kind("Another form", "The same thing, written another way: 1 kg and 1,000 grams, or a slip."),
    "rewording": Kind("Rewording", "The same thing in other words: bought and purchased, or not open and closed."),
    "opposite": Kind("Opposite", "A word stands against its opposite: on and off, before and after."),
    "negation": Kind("Negation", "One side denies what the other says: not, non-, without, denies."),
    "quantity": Kind("Quantity", "Another value, sign, unit, currency, rate or bound."),
    "time": Kind("Time", "Another date or time of day, or past against future."),
    "name": Kind("Name", "Another name, identifier, version or symbol."),
    "roles": Kind("Roles", "Who does what to whom has changed, or from and to."),
    "question": Kind("Question", "Another thing is asked: why and when."),
    "force": Kind("Force", "It is said more or less strongly: may and must, all and some, and and or, a hedge."),
    "other": Kind("Another word", "A different word stands in the same place."),
    "extra": Kind("Extra content", "One side says something that the other does not."),
}
HARMLESS = ("form", "rewording")
MATTERING = tuple(kind for kind in KINDS if kind not in HARMLESS)
