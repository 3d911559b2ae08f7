"""Edits to a sentence, and what they, or leaving a word out, do to the scores."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from sentsim_core.edits import clause_edits, word_edits
from sentsim_core.text.cleaning import problem
from sentsim_core.text.parser import parse


class Edit(NamedTuple):
    title: str
    harmless: bool
    """Whether the meaning stays as it was."""
    apply: Callable[[Any], str | None]


EDITS = {
    "negate": Edit("Negate", False, clause_edits.negate),
    "roles": Edit("Swap roles", False, clause_edits.swap_roles),
    "number": Edit("Change a number", False, word_edits.number),
    "name": Edit("Change a name", False, word_edits.name),
    "antonym": Edit("Antonym", False, word_edits.antonym),
    "clause": Edit("Add a clause", False, clause_edits.add_clause),
    "synonym": Edit("Synonym", True, word_edits.synonym),
    "shuffle": Edit("Shuffle phrases", True, clause_edits.shuffle),
}


def edit_all(texts: Sequence[str]) -> list[dict[str, str]]:
    """For each sentence, the edits that can be made grammatically, with their results."""
    return [
        {
            name: new
            for name, edit in EDITS.items()
            if (new := edit.apply(doc)) and new != doc.text and not problem(new, "")
        }
        for doc in parse(texts)
    ]


@lru_cache(maxsize=256)
def edits(text: str) -> dict[str, str]:
    return edit_all([text])[0]
