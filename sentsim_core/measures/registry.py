"""Every measure, by id."""

import os
import threading
from collections.abc import Iterable
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from sentsim_core.errors import InputError, ResourceError, unknown
from sentsim_core.measures import aspects, baselines, linguistic, neural, overlap, plugins, tfidf
from sentsim_core.measures.definition import Measure
from sentsim_core.measures.learned import model
from sentsim_core.storage import paths

OF_2008 = (*overlap.MEASURES, *tfidf.MEASURES, *linguistic.MEASURES)
CLASSICAL = (*OF_2008, *aspects.MEASURES, *baselines.MEASURES)
_loading = threading.RLock()


class Added(NamedTuple):
    measures: list[Measure]
    problems: list[str]


def _model_file(path: Path) -> Measure:
    try:
        return model.loads(path.read_bytes()).measure()
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from error


@cache
def learned() -> tuple[Measure, ...]:
    return tuple(map(_model_file, sorted(paths.data_file("models").glob("*.json"))))


def _built_in() -> tuple[Measure, ...]:
    return (*CLASSICAL, *learned(), *neural.measures())


def _from_file(path: Path) -> list[Measure]:
    return plugins.from_file(path) if path.suffix == ".py" else [_model_file(path)]


@cache
def _load(files: str) -> Added:
    found = Added([], [])
    paths_given = [name for name in dict.fromkeys(files.split(os.pathsep)) if name]
    loaders: list[tuple[str, plugins.Loader]] = [(name, partial(_from_file, Path(name))) for name in paths_given]
    for name, load in (*loaders, *plugins.entry_points()):
        try:
            measures = load()
        except (Exception, SystemExit) as error:
            found.problems.append(f"The plug-in {name} did not load, and is left out. {type(error).__name__}: {error}")
            continue
        for one in measures:
            one = replace(one, arguments=("--plugin", name, "-m", one.id)) if name in paths_given else one
            if one.id in ("always_similar", *(other.id for other in (*_built_in(), *found.measures))):
                found.problems.append(f"The plug-in {name} has a measure “{one.id}”, but that id is taken. Rename it.")
            else:
                found.measures.append(one)
    return found


def added() -> Added:
    """The measures from the files in SENTSIM_PLUGINS and from entry points, and what went wrong in loading them."""
    with _loading:
        return _load(os.environ.get("SENTSIM_PLUGINS", ""))


def available() -> dict[str, Measure]:
    """All that can be asked for."""
    return {measure.id: measure for measure in (*_built_in(), *added().measures)}


def defaults() -> tuple[Measure, ...]:
    """What the commands and the Python API run when no measure is named."""
    return (*CLASSICAL, *added().measures)


def shown() -> tuple[Measure, ...]:
    """What the app shows unasked."""
    return (*CLASSICAL, *learned(), *added().measures)


def find(name: str) -> Measure:
    known = available()
    if name not in known:
        raise unknown("measure", name, known)
    return known[name]


def _named(name: str) -> Measure:
    """By its id, or from a model's file."""
    if name not in available() and (name.endswith(".json") or Path(name).is_file()):
        return replace(_model_file(Path(name)), arguments=("-m", name))
    if "model" in find(name).needs and not neural.is_installed():
        raise ResourceError(neural.HOW_TO_ADD)
    return find(name)


def choose(wanted: Iterable[str | Measure] | str | None) -> tuple[Measure, ...]:
    """The measures with these ids, each once, or the defaults."""
    named = [wanted] if isinstance(wanted, str) else wanted or ()
    chosen = [one if isinstance(one, Measure) else _named(one) for one in named]
    by_id = {measure.id: measure for measure in chosen}
    if clash := next((one.id for one in chosen if one.version != by_id[one.id].version), None):
        raise InputError(f"Two different measures have the id “{clash}”. Change the id in one model's file.")
    return tuple(by_id.values()) or defaults()
