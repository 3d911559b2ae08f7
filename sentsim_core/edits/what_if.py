"""The edits that can be made to a sentence."""

import threading
from collections.abc import Callable, Collection, Sequence
from typing import Any, NamedTuple

from cachetools import LRUCache, cached

from sentsim_core.edits import clause_edits, value_edits, word_edits
from sentsim_core.resources import hub
from sentsim_core.text.cleaning import problem
from sentsim_core.text.parser import parse


class Edit(NamedTuple):
    title: str
    harmless: bool
    """Whether the meaning should stay as it was."""
    apply: Callable[[Any], str | None]


EDITS = {
    "negate": Edit("Negate", False, clause_edits.negate),
    "roles": Edit("Swap roles", False, clause_edits.swap_roles),
    "number": Edit("Change a number", False, value_edits.number),
    "unit": Edit("Change a unit", False, value_edits.unit),
    "time": Edit("Change a time", False, value_edits.time),
    "name": Edit("Change a name", False, word_edits.name),
    "antonym": Edit("Antonym", False, word_edits.antonym),
    "switch": Edit("On or off", False, word_edits.switch),
    "force": Edit("May or must", False, word_edits.force),
    "clause": Edit("Add a clause", False, clause_edits.add_clause),
    "synonym": Edit("Synonym", True, word_edits.synonym),
    "shuffle": Edit("Shuffle phrases", True, clause_edits.shuffle),
}


def edit_all(texts: Sequence[str], wanted: Collection[str] = EDITS.keys()) -> list[dict[str, str]]:
    """For each sentence, the edits that can be made grammatically, with their results."""
    return [
        {
            name: new
            for name, edit in EDITS.items()
            if name in wanted and (new := edit.apply(doc)) and new != doc.text and not problem(new, "")
        }
        for doc in parse(texts)
    ]


@cached(LRUCache(256), key=lambda text: (text, hub.ENCODER.is_present()), lock=threading.Lock())
def edits(text: str) -> dict[str, str]:
    return edit_all([text])[0]
