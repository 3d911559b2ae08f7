"""A behavioural test for any model: the user's sentences, each against its edited copies."""

import random
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from sentsim_core.edits.what_if import EDITS, edit_all
from sentsim_core.exceptions import InputError
from sentsim_core.progress import Progress, quiet
from sentsim_core.scoring.workers import batches
from sentsim_core.text.cleaning import problem

ENOUGH, MOST = 30, 100
"""How many cases of an edit are enough for a rate, and how many are drawn at most."""
_MOST_SENTENCES = 5000
_LONGEST = 40
NEXT_STEP = (
    "Add a column with your model's score for each pair. Then give the file on Your data, or run: "
    "sentsim evaluate FILE --scores COLUMN --threshold X --by edit"
)


class EditedPairs(NamedTuple):
    by_edit: dict[str, list[tuple[str, str]]]

    def rows(self) -> Iterator[list[Any]]:
        """The headings, then a row for each edited pair. The label is 1 where the meaning stays."""
        yield ["a", "b", "label", "edit"]
        for name, pairs in self.by_edit.items():
            yield from ([a, b, int(EDITS[name].harmless), name] for a, b in pairs)

    @property
    def summary(self) -> str:
        few = ", ".join(f"{name} ({len(pairs)})" for name, pairs in self.by_edit.items() if len(pairs) < ENOUGH)
        short = f" These edits have under {ENOUGH} cases, too few to go by: {few}. More sentences would help."
        return f"{sum(map(len, self.by_edit.values())):,} edited pairs, labelled by rule.{short if few else ''}"


def draw(texts: Iterable[str], progress: Progress = quiet) -> EditedPairs:
    """Sentences are tried in a seeded order until each edit has its cases, so a rare edit is looked for in all."""
    usable = sorted({text for text in texts if not problem(text, "") and len(text.split()) <= _LONGEST})
    usable = random.Random(0).sample(usable, min(len(usable), _MOST_SENTENCES))
    by_edit: dict[str, list[tuple[str, str]]] = {name: [] for name in EDITS}
    for number, batch in enumerate(batches(usable, 32)):
        progress(32 * number / len(usable), f"Edited {32 * number:,} of {len(usable):,} sentences")
        wanted = [name for name, pairs in by_edit.items() if len(pairs) < MOST]
        for text, versions in zip(batch, edit_all(batch, wanted) if wanted else (), strict=False):
            for name, new in versions.items():
                by_edit[name].append((text, new))
    if not any(by_edit.values()):
        raise InputError(f"None of these texts can be edited safely. Give plain sentences of up to {_LONGEST} words.")
    return EditedPairs({name: pairs[:MOST] for name, pairs in by_edit.items()})
