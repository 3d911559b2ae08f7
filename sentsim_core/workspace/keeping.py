"""Work in the store: a file of pairs with what was made of it, or some lists. `docs/formats.md` has the parts."""

import hashlib
import io
import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from sentsim_core.datasets.lookup import read_options
from sentsim_core.evaluation.policy import Policy
from sentsim_core.exceptions import InputError, ResourceError
from sentsim_core.measures.learned import model
from sentsim_core.scoring import cache, runner
from sentsim_core.scoring.column import Column
from sentsim_core.scoring.run import Run
from sentsim_core.scoring.scorer import Scorer
from sentsim_core.storage import files
from sentsim_core.storage.work_store import STATE, WorkStore
from sentsim_core.tables.exports import Table
from sentsim_core.tables.inputs import InputFile, ReadOptions
from sentsim_core.training.trainer import Trained
from sentsim_core.workspace.project import OwnModel, Project, ReadAttempt, Recipe

LONGEST_NAME = 80
PAIRS, TEXTS = "file", "texts"
"""The parts by which a file of pairs and a list are known."""

State = dict[str, Any]


class Choices(NamedTuple):
    """The user's decision. What is empty or None follows the advice."""

    precision: float
    """In per cent."""
    measure: str
    reject: float | None
    accept: float | None
    thresholds: str = ""
    """Those of Errors and Benchmarks, as `--threshold` takes them."""

    def is_like(self, other: "Choices") -> bool:
        """Whether they are the same but for the order of the thresholds."""
        return self[:-1] == other[:-1] and set(self.thresholds.split(",")) == set(other.thresholds.split(","))

    def with_change(self, before: "Choices", after: "Choices") -> "Choices":
        """These choices, with what an act changed from `before` to `after`. A band goes with its measure."""
        changed = self
        if before.precision != after.precision:
            changed = changed._replace(precision=after.precision)
        if (before.measure, before.reject, before.accept) != (after.measure, after.reject, after.accept):
            changed = changed._replace(measure=after.measure, reject=after.reject, accept=after.accept)
        stored, old, new = (Policy.parse(one.thresholds) for one in (self, before, after))
        rule = stored if (old.fixed, old.tuned) == (new.fixed, new.tuned) else new
        untouched = [one for one in stored.decisions if old.decided(one.measure) == new.decided(one.measure)]
        moved = [one for one in new.decisions if one not in old.decisions]
        return changed._replace(thresholds=str(replace(rule, decisions=(*untouched, *moved))))


def _table_as_data(table: Table) -> dict[str, Any]:
    about = {"title": table.title, "headings": dict(table.headings), "signature": table.signature}
    return about | {"notes": list(table.notes), "rows": table.rows, "columns": list(table.frame.columns)}


def _table(rows: list[dict[str, Any]], columns: list[str], **about: Any) -> Table:
    return Table(frame=pd.DataFrame(rows, columns=columns), **about)


def _model_as_data(own: OwnModel) -> dict[str, Any]:
    trained = own.trained
    return {
        "recipe": own.recipe._asdict(),
        "model": trained.model.dumps(),
        "summary": trained.summary,
        "results": _table_as_data(trained.results),
        "changed": _table_as_data(trained.changed) if trained.changed else None,
    }


def _model(data: dict[str, Any]) -> OwnModel:
    changed = _table(**data["changed"]) if data["changed"] else None
    trained = Trained(model.loads(data["model"].encode()), _table(**data["results"]), data["summary"], changed)
    return OwnModel(Recipe(**data["recipe"]), trained)


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


@contextmanager
def _reading(name: str) -> Iterator[None]:
    """Names the work as damaged if its content makes no sense."""
    try:
        yield
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise ResourceError(
            f"The kept work “{name}” is damaged ({error}). Delete it, and give its file again."
        ) from error


class Kept:
    """Work in the store. Each change is made to the state as it is stored then, so that tabs keep each other's."""

    def __init__(self, store: WorkStore, name: str) -> None:
        self.store = store
        self.name = name
        stored = store.read(name, STATE)
        if stored is None:
            raise InputError(f"You have no kept work called “{name}”. Your data and Lists show what you have.")
        with _reading(name):
            self._digests: dict[str, str] = dict(json.loads(stored).get("sha256", {}))

    def _parsed(self, stored: bytes | None) -> State:
        with _reading(self.name):
            state: State = json.loads(stored or b"{}")
            is_the_same_work = stored is not None and state.get("sha256", {}) == self._digests
        if not is_the_same_work:
            raise InputError(f"“{self.name}” was deleted, so this is no longer kept. Keep it again if you want it.")
        return state

    def state(self) -> State:
        return self._parsed(self.store.read(self.name, STATE))

    def update(self, changes: Callable[[State], State]) -> None:
        """Store the entries that `changes` makes of the present state."""

        def edit(stored: bytes | None) -> dict[str, bytes]:
            state = self._parsed(stored)
            return {STATE: json.dumps(state | changes(state)).encode()}

        self.store.change(self.name, edit)

    def file(self, part: str, file_name: str) -> InputFile:
        """One of the files that were given. Work from before version 2 has no checksum to verify it by."""
        content = self.store.read(self.name, part)
        if content is None or self._digests.get(part, _digest(content)) != _digest(content):
            raise ValueError(f"its copy of {file_name} is not as it was kept")
        return InputFile(file_name, content)


def _add(store: WorkStore, name: str, given: Mapping[str, InputFile], state: State) -> str:
    """Returns the name, tidied."""
    name = " ".join(name.split())
    if not 0 < len(name) <= LONGEST_NAME:
        raise InputError(f"Give the work a name of 1 to {LONGEST_NAME} characters.")
    parts = {part: file.read() for part, file in given.items()}
    state = state | {"sha256": {part: _digest(content) for part, content in parts.items()}}
    store.add(name, parts | {STATE: json.dumps(state).encode()})
    return name


class KeptPairs(Kept):
    """A file of pairs, with how it is read, its scores, the decision and the models."""

    _models: tuple[list[Any], dict[str, OwnModel]] = ([], {})
    _scored: frozenset[str] = frozenset()

    @staticmethod
    def add(store: WorkStore, name: str, project: Project, choices: Choices) -> "KeptPairs":
        state = {
            "file": project.source.name,
            "reading": asdict(project.file.sheet.options),
            "choices": choices._asdict(),
            "models": list(map(_model_as_data, project.models.values())),
        }
        return KeptPairs(store, _add(store, name, {PAIRS: project.source}, state))

    def open(self) -> tuple[ReadAttempt, Project]:
        state, models = self.state(), self.models()
        self.choices()
        with _reading(self.name):
            attempt = ReadAttempt(self.file(PAIRS, state["file"]), read_options(state["reading"]))
            if attempt.file is None or attempt.dataset is None:
                raise ValueError(f"its file can no longer be read: {attempt.error}")
        return attempt, Project(attempt.source, attempt.file, attempt.dataset, models=models)

    def choices(self) -> Choices:
        state = self.state()
        with _reading(self.name):
            return Choices(**state["choices"])

    def models(self) -> dict[str, OwnModel]:
        """The work's models, by id."""
        state = self.state()
        with _reading(self.name):
            if state["models"] != self._models[0]:
                self._models = state["models"], {own.trained.model.id: own for own in map(_model, state["models"])}
        return dict(self._models[1])

    def save_choices(self, before: Choices, after: Choices) -> None:
        self.update(lambda state: {"choices": Choices(**state["choices"]).with_change(before, after)._asdict()})

    def save_reading(self, options: ReadOptions) -> None:
        self.update(lambda state: {"reading": asdict(options)})

    def save_model(self, name: str, own: OwnModel | None) -> None:
        """Add, replace or, with None, delete the model of this name."""

        def changes(state: State) -> State:
            others = [data for data in state["models"] if data["recipe"]["name"] != name]
            return {"models": [*others, _model_as_data(own)] if own else others}

        self.update(changes)

    def save_scores(self, scored: Run) -> None:
        ours = [measure for measure in scored.measures.values() if not measure.is_a_column]
        columns = {cache.key_of(runner.key(scored.scorer, one, scored.dataset)): scored.columns[one.id] for one in ours}
        if columns.keys() <= self._scored:
            return
        self._scored = frozenset(columns)
        arrays = {key: np.frombuffer(column.to_bytes(), np.uint8) for key, column in columns.items()}
        np.savez_compressed(content := io.BytesIO(), allow_pickle=False, **arrays)

        def edit(stored: bytes | None) -> dict[str, bytes]:
            self._parsed(stored)
            return {"scores": content.getvalue()}

        self.store.change(self.name, edit)

    def recall_scores(self, scorer: Scorer, project: Project) -> None:
        """Puts the kept scores in memory, but for those that are damaged, or of another release or settings."""
        stored = files.read_arrays(io.BytesIO(self.store.read(self.name, "scores") or b"")) or {}
        self._scored = frozenset(stored)
        keys = {one.id: cache.key_of(runner.key(scorer, one, project.dataset)) for one in scorer.measures}
        found = {name: Column.from_bytes(stored[key].tobytes()) for name, key in keys.items() if key in stored}
        runner.remember(scorer, project.dataset, found)


class KeptLists(Kept):
    """A list, and perhaps a second to match it against, with the choices on Lists."""

    @staticmethod
    def add(store: WorkStore, name: str, given: Mapping[str, InputFile], choices: Mapping[str, str]) -> "KeptLists":
        state = {"lists": {part: file.name for part, file in given.items()}, "choices": dict(choices)}
        return KeptLists(store, _add(store, name, given, state))

    def open(self) -> dict[str, InputFile]:
        state = self.state()
        self.choices()
        with _reading(self.name):
            return {part: self.file(part, file_name) for part, file_name in state["lists"].items()}

    def choices(self) -> dict[str, str]:
        """The saved choices that are not at their defaults."""
        state = self.state()
        with _reading(self.name):
            return dict(state["choices"])

    def save_choices(self, before: Mapping[str, str], after: Mapping[str, str]) -> None:
        changed = {name for name in (*before, *after) if before.get(name) != after.get(name)}

        def changes(state: State) -> State:
            untouched = {name: value for name, value in state["choices"].items() if name not in changed}
            return {"choices": untouched | {name: after[name] for name in changed if name in after}}

        self.update(changes)
