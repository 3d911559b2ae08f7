"""Every measure, by id."""

import copy
import threading
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache, cached_property, partial
from pathlib import Path

from cachetools import LRUCache, cached

from sentsim_core.exceptions import InputError, ResourceError, unknown
from sentsim_core.measures import (
    aspects,
    baselines,
    embeddings,
    linguistic,
    meaning,
    ngrams,
    nli,
    overlap,
    plugins,
    request,
    static_vectors,
    tfidf,
)
from sentsim_core.measures.definition import Measure
from sentsim_core.measures.extensions import Extensions
from sentsim_core.measures.learned import model
from sentsim_core.models import named
from sentsim_core.storage import paths

OF_2008 = (*overlap.MEASURES, *tfidf.MEASURES, *linguistic.MEASURES)
CLASSICAL = (*OF_2008, *aspects.MEASURES, *baselines.MEASURES)
ALWAYS_SIMILAR = "always_similar"
"""The id of the row that every report ends with. No measure may take it."""
Wanted = Iterable[str | Measure] | None


def _model_file(path: Path) -> Measure:
    return model.read(path).measure()


def _plugin_file(name: str) -> list[Measure]:
    path = Path(name)
    measures = plugins.from_file(path) if path.suffix == ".py" else [_model_file(path)]
    return [replace(measure, flags=(f"--plugin={name}",)) for measure in measures]


@cache
def learned() -> tuple[Measure, ...]:
    return tuple(map(_model_file, sorted(paths.data_file("models").glob("*.json"))))


class Registry:
    """Our measures, and those that the user added. A plug-in that fails to load is named in `problems`."""

    def __init__(self, extensions: Extensions) -> None:
        self._extensions = extensions
        self.other_embeddings: dict[str, Measure] = {}
        """Those that were added in the app, by id."""
        self.added: list[Measure] = []
        self.own: tuple[Measure, ...] = ()
        """A user's columns and models. One takes the place of ours of the same id."""
        self.problems: list[str] = []
        for name in dict.fromkeys(extensions.plugins):
            self._add(name, partial(_plugin_file, name))
        for name, load in plugins.entry_points():
            self._add(name, load)

    @cached_property
    def _built_in(self) -> tuple[Measure, ...]:
        vectors = (*static_vectors.MEASURES, embeddings.BERTSCORE, embeddings.first(self._extensions.embedding_model))
        entailment = nli.measure(self._extensions.nli_model)
        of_entailment = (meaning.MEANING, entailment, request.REQUEST)
        return (*CLASSICAL, baselines.LIU, *ngrams.MEASURES, *vectors, *learned(), *of_entailment)

    def _add(self, name: str, load: plugins.Loader) -> None:
        try:
            measures = load()
        except (Exception, SystemExit) as error:
            self.problems.append(f"The plug-in {name} did not load, and is left out. {type(error).__name__}: {error}")
            return
        for measure in measures:
            if measure.id == ALWAYS_SIMILAR or measure.id in self.available:
                self.problems.append(
                    f"The plug-in {name} has a measure “{measure.id}”, but that id is taken. Rename it."
                )
            else:
                self.added.append(measure)

    def plus(self, own: Iterable[Measure]) -> "Registry":
        extended = copy.copy(self)
        extended.own = tuple(own)
        extended._built_in = self._built_in
        return extended

    def _with_own(self, *measures: Measure) -> dict[str, Measure]:
        return {measure.id: measure for measure in (*measures, *self.own)}

    @property
    def available(self) -> dict[str, Measure]:
        """All that can be asked for."""
        return self._with_own(*self._built_in, *self.other_embeddings.values(), *self.added)

    @property
    def defaults(self) -> tuple[Measure, ...]:
        """What the commands and the Python API run when no measure is named."""
        return tuple(self._with_own(*CLASSICAL, *self.added).values())

    @property
    def shown(self) -> tuple[Measure, ...]:
        """What the app shows unasked."""
        unasked = [measure for measure in self._built_in if measure.is_shown and "extra" not in measure.needs]
        return tuple(self._with_own(*unasked, *self.other_embeddings.values(), *self.added).values())

    def find(self, name: str) -> Measure:
        if name not in self.available:
            raise unknown("measure", name, self.available)
        return self.available[name].loaded()

    def _named(self, name: str, beside: Mapping[str, Measure]) -> Measure:
        """By its id, from a model's file, or as "embedding:" and a model's name."""
        if name.startswith(embeddings.NAMED):
            measure = embeddings.another(name.removeprefix(embeddings.NAMED), beside)
        elif name not in self.available and (name.endswith(".json") or Path(name).is_file()):
            measure = replace(_model_file(Path(name)), file=name)
        else:
            measure = self.find(name)
        if "extra" in measure.needs and not named.is_installed():
            raise ResourceError(named.HOW_TO_ADD)
        return measure

    def choose(self, wanted: Wanted) -> tuple[Measure, ...]:
        """The measures with these ids, each once, or the defaults."""
        if isinstance(wanted, str):
            wanted = [wanted]
        chosen: dict[str, Measure] = {}
        for choice in wanted or ():
            measure = (choice if isinstance(choice, Measure) else self._named(choice, chosen)).loaded()
            if chosen.setdefault(measure.id, measure).version != measure.version:
                raise InputError(
                    f"Two different measures have the id “{measure.id}”. Change the id in one model's file."
                )
        return tuple(chosen.values()) or self.defaults


@cached(LRUCache(8), lock=threading.Lock())
def load(extensions: Extensions) -> Registry:
    return Registry(extensions)


def from_environment() -> Registry:
    """The registry of the Python API, which has no flags."""
    return load(Extensions.from_environment())
