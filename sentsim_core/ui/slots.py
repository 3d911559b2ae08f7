"""What the visitor gave to Your data and Lists: a file or a pasted text in each slot, and how it is read."""

import json
from collections.abc import Iterable

from sentsim_core.tables.delimited import ONE_COLUMN
from sentsim_core.tables.inputs import InputFile, ReadOptions
from sentsim_core.ui import params, visit
from sentsim_core.ui.view import View
from sentsim_core.workspace.reading import PASTED_LIST, PASTED_PAIRS, ReadAttempt

QUOTES = {"yes": True, "no": False}
_AS_LINES = ReadOptions(separator=ONE_COLUMN, quotes=False, header=0)


def source(view: View, slot: str) -> InputFile | None:
    pasted, name = view[params.PASTED[slot]], PASTED_LIST if slot in params.LIST_SLOTS else PASTED_PAIRS
    return visit.current().files.get(slot) or (InputFile(name, pasted.encode()) if pasted.strip() else None)


def sources(view: View, slots: Iterable[str]) -> dict[str, InputFile]:
    return {slot: given for slot in slots if (given := source(view, slot))}


def is_a_table(given: InputFile) -> bool:
    """A pasted list is just its lines, unless it has tabs."""
    return given.name != PASTED_LIST or b"\t" in given.read()


def chosen(view: View, name: str) -> list[str]:
    """The file's "positive" classes, or its columns of "scores"."""
    return list(json.loads(view[params.READING[params.PAIRS_SLOT][name]] or "[]"))


def _options(view: View, slot: str) -> ReadOptions:
    values = {name: view[param] for name, param in params.READING[slot].items()}
    values["quotes"] = QUOTES.get(values["quotes"])
    if slot == params.PAIRS_SLOT:
        values |= {name: tuple(chosen(view, name)) or None for name in ("positive", "scores")}
    elif values["more_texts"]:
        values["more_texts"] = (values["more_texts"],)
    return ReadOptions(**values)


def read(view: View, slot: str) -> ReadAttempt | None:
    """None if nothing is given."""
    attempts, given = visit.current().attempts, source(view, slot)
    if given is None:
        return None
    options = _options(view, slot) if is_a_table(given) else _AS_LINES
    if slot not in attempts or (attempts[slot].source, attempts[slot].options) != (given, options):
        attempts[slot] = ReadAttempt(given, options, is_a_list=slot in params.LIST_SLOTS)
    return attempts[slot]


def empty(view: View, slot: str) -> None:
    this = visit.current()
    this.files.pop(slot, None)
    this.attempts.pop(slot, None)
    view.put(dict.fromkeys((params.PASTED[slot], params.IS_AN_EXAMPLE[slot], *params.READING[slot].values())))
    if slot == params.LIST_SLOTS[0]:
        view.put(dict.fromkeys(params.LIST_EDITING))


def give_an_example(view: View, slot: str, text: str) -> None:
    view.put({params.PASTED[slot]: text, params.IS_AN_EXAMPLE[slot]: True})
