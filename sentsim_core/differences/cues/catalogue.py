"""Every cue, by id."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from sentsim_core.differences.cues import content, views
from sentsim_core.differences.cues.firing import Firing
from sentsim_core.pair import Pair


class Cue(NamedTuple):
    title: str
    about: str
    find: Callable[[Pair], Firing | None]


CUES = {
    "extra_a": Cue(
        "Extra information in A", "Four or more content words in a row have no match in B.", partial(content.extra, 0)
    ),
    "extra_b": Cue(
        "Extra information in B", "Four or more content words in a row have no match in A.", partial(content.extra, 1)
    ),
    "numbers_conflict": Cue(
        "Conflicting numbers", "Each side has a number that the other lacks.", views.conflicting_numbers
    ),
    "numbers_missing": Cue("Missing number", "Only one side has a number that the other lacks.", views.missing_number),
    "names": Cue("Missing name", "A name is on one side only.", content.names),
    "negation": Cue(
        "Negation on one side",
        "Only one side has a word such as “not” or “never”.",
        partial(views.on_one_side, views.negations),
    ),
    "antonyms": Cue("Antonyms", "A word on one side is the opposite of a word on the other.", views.opposites),
    "hedge": Cue(
        "Hedge on one side",
        "Only one side has a word such as “may” or “reportedly”.",
        partial(views.on_one_side, views.hedges),
    ),
    "roles": Cue(
        "Exchanged roles", "Two words have changed places around a verb or a preposition.", views.exchanged_roles
    ),
    "rare_sense": Cue(
        "Match through a rare sense", "Two words match only through a seldom-used sense.", content.rare_sense
    ),
}


def fire(pair: Pair) -> dict[str, Firing]:
    """The cues that fire on a pair."""
    return {name: firing for name, cue in CUES.items() if (firing := cue.find(pair))}
