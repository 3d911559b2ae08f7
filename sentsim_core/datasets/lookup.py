"""From what a user names to a data set, and to the measures to run on it."""

from collections.abc import Iterable, Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any

from sentsim_core.datasets.catalogue import load_dataset, sources
from sentsim_core.datasets.dataset import Dataset
from sentsim_core.exceptions import InputError, unknown
from sentsim_core.measures.definition import Measure
from sentsim_core.measures.registry import Registry
from sentsim_core.tables.inputs import ReadOptions


def read_options(choices: dict[str, Any]) -> ReadOptions:
    """The options in Python's keywords, where a column may be a number, and a list may be its one item."""
    valid = [field.name for field in fields(ReadOptions)]
    if wrong := [name for name in choices if name not in valid]:
        raise unknown("choice for reading", wrong[0], valid)
    given = {name: value for name, value in choices.items() if value is not None}
    if isinstance(given.get("text"), list | tuple) and given["text"]:
        given["text"], *given["more_texts"] = given["text"]
    for name, value in given.items():
        if name in ("positive", "scores", "more_texts"):
            several = isinstance(value, Iterable) and not isinstance(value, str)
            given[name] = tuple(map(str, value if several else [value]))
        elif name in ("a", "b", "label", "id", "question", "text", "within", "sheet"):
            given[name] = str(value)
    return ReadOptions(**given)


def read(source: Any, choices: dict[str, Any]) -> Dataset:
    from sentsim_core.datasets.pair_file import open_pairs

    return open_pairs(source, read_options(choices)).dataset()


def find(data: Any, **choices: Any) -> Dataset:
    """A data set as it is, a benchmark by name, or else a file or a DataFrame."""
    given = [name for name, value in choices.items() if value is not None]
    if isinstance(data, Dataset):
        if given:
            raise InputError(f"This data set is read already. Give {given[0]}= to read_pairs.")
        return data
    if isinstance(data, str) and not Path(data).is_file():
        if data.lower().partition(":")[0] in sources():
            if given:
                raise InputError(f"--{given[0]} is for files, and {data} is a benchmark. Leave it out, or give a file.")
            return load_dataset(data)
        if not Path(data).suffix and not Path(data).exists():
            raise unknown("data set or file", data, sources())
    return read(data, choices)


def measures_for(known: Registry, wanted: Sequence[str | Measure] | None) -> tuple[Measure, ...]:
    """The named measures, or the defaults. The user's columns join them, unless some of those are named."""
    chosen = known.choose(wanted)
    return chosen if any(measure.is_a_column for measure in chosen) else (*chosen, *known.own)


def for_measures(
    data: Any, known: Registry, wanted: Sequence[str | Measure] | None, **choices: Any
) -> tuple[Dataset, Registry]:
    """The data, and the registry with its columns. A guard's column is read though nobody names it."""
    if not choices.get("scores") and not isinstance(data, Dataset):
        choices["scores"] = guarded_columns(known, wanted) if _is_a_table(data) else None
    dataset = find(data, **choices)
    return dataset, known.plus(dataset.own_measures)


def guarded_columns(known: Registry, wanted: Sequence[str | Measure] | None) -> tuple[str, ...] | None:
    named = known.choose(wanted) if wanted else ()
    return tuple(dict.fromkeys(measure.own_score for measure in named if measure.own_score)) or None


def _is_a_table(data: Any) -> bool:
    return not isinstance(data, str) or Path(data).is_file()
