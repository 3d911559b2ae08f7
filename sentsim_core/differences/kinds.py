"""The kinds of difference."""

from typing import NamedTuple


class Kind(NamedTuple):
    title: str
    about: str
    on_both_sides: str
    """What is said of its two words."""
    on_one_side: str
    """What is said of its word, where the other sentence has none."""


KINDS = {
    "form": Kind(
        "Another form",
        "The same thing, written another way: 1 kg and 1,000 grams, or a slip.",
        "are one thing, written in two ways",
        "changes little",
    ),
    "rewording": Kind(
        "Rewording",
        "The same thing in other words: bought and purchased, or not open and closed.",
        "say much the same here",
        "changes little",
    ),
    "opposite": Kind(
        "Opposite",
        "A word stands against its opposite: on and off, before and after.",
        "are opposites",
        "turns the sense around",
    ),
    "negation": Kind(
        "Negation",
        "One side denies what the other says: not, non-, without, denies.",
        "do not agree on whether it is so",
        "denies something",
    ),
    "quantity": Kind(
        "Quantity",
        "Another value, sign, unit, currency, rate or bound.",
        "are different amounts",
        "sets an amount or a bound",
    ),
    "time": Kind("Time", "Another date or time of day, or past against future.", "are different times", "sets a time"),
    "name": Kind("Name", "Another name, identifier, version or symbol.", "name different things", "names something"),
    "roles": Kind(
        "Roles",
        "Who does what to whom has changed, or from and to.",
        "have changed their roles",
        "changes who does what",
    ),
    "question": Kind(
        "Question", "Another thing is asked: why and when.", "ask for different things", "asks for something else"
    ),
    "force": Kind(
        "Force",
        "It is said more or less strongly: may and must, all and some, and and or, a hedge.",
        "do not say it equally strongly",
        "changes how strongly it is said",
    ),
    "other": Kind(
        "Another word",
        "A different word stands in the same place.",
        "are different words in the same place",
        "changes the sense",
    ),
    "extra": Kind(
        "Extra content", "One side says something that the other does not.", "add different things", "adds something"
    ),
}
HARMLESS = ("form", "rewording")
MATTERING = tuple(kind for kind in KINDS if kind not in HARMLESS)
