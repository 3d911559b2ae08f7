"""Work in the store: some files, the choices made on them, and any models. `docs/formats.md` has the parts."""

import hashlib
import io
import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import numpy as np

from sentsim_core.datasets.dataset import Dataset
from sentsim_core.exceptions import InputError, ResourceError
from sentsim_core.scoring import cache, runner
from sentsim_core.scoring.run import Run
from sentsim_core.scoring.scorer import Scorer
from sentsim_core.storage import files
from sentsim_core.storage.work_store import STATE, WorkStore
from sentsim_core.tables.inputs import InputFile
from sentsim_core.workspace.migration import VERSION, State, upgraded
from sentsim_core.workspace.own_model import OwnModel

LONGEST_NAME = 80


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


class Kept:
    """Open kept work. Each change is made to the state as it is stored then, so no tab undoes another's."""

    def __init__(self, store: WorkStore, name: str) -> None:
        self.store = store
        self.name = name
        self._models: tuple[list[Any], dict[str, OwnModel]] = ([], {})
        self._scored: frozenset[str] = frozenset()
        stored = store.read(name, STATE)
        if stored is None:
            raise InputError(f"You have no kept work called “{name}”. Your data and Lists show what you have.")
        with self._reading():
            self._digests: dict[str, str] = dict(upgraded(json.loads(stored))["sha256"])

    @staticmethod
    def add(
        store: WorkStore,
        name: str,
        given: Mapping[str, InputFile],
        choices: Mapping[str, str],
        models: Iterable[OwnModel] = (),
    ) -> "Kept":
        """`given` has the files by their parts."""
        name = " ".join(name.split())
        if not 0 < len(name) <= LONGEST_NAME:
            raise InputError(f"Give the work a name of 1 to {LONGEST_NAME} characters.")
        parts = {part: file.read() for part, file in given.items()}
        state = {
            "version": VERSION,
            "files": {part: file.name for part, file in given.items()},
            "sha256": {part: _digest(content) for part, content in parts.items()},
            "choices": dict(choices),
            "models": [own.as_data() for own in models],
        }
        store.add(name, parts | {STATE: json.dumps(state).encode()})
        return Kept(store, name)

    @contextmanager
    def _reading(self) -> Iterator[None]:
        """Names the work as damaged if its content makes no sense."""
        try:
            yield
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise ResourceError(
                f"The kept work “{self.name}” is damaged ({error}). Delete it, and give its file again."
            ) from error

    def _parsed(self, stored: bytes | None) -> State:
        with self._reading():
            state = None if stored is None else upgraded(json.loads(stored))
            if state and state["sha256"] == self._digests:
                return state
        raise InputError(f"“{self.name}” was deleted, so this is no longer kept. Keep it again if you want it.")

    def _state(self) -> State:
        return self._parsed(self.store.read(self.name, STATE))

    def _update(self, changes: Callable[[State], State]) -> None:
        """Store the entries that `changes` makes of the present state."""

        def edit(stored: bytes | None) -> dict[str, bytes]:
            state = self._parsed(stored)
            return {STATE: json.dumps(state | changes(state)).encode()}

        self.store.change(self.name, edit)

    def _file(self, part: str, file_name: str) -> InputFile:
        """Work from before version 2 has no checksum to verify it by."""
        content = self.store.read(self.name, part)
        if content is None or self._digests.get(part, _digest(content)) != _digest(content):
            raise ValueError(f"its copy of {file_name} is not as it was kept")
        return InputFile(file_name, content)

    def files(self) -> dict[str, InputFile]:
        state = self._state()
        with self._reading():
            return {part: self._file(part, file_name) for part, file_name in state["files"].items()}

    def choices(self) -> dict[str, str]:
        """Those that are not at their defaults."""
        state = self._state()
        with self._reading():
            return dict(state["choices"])

    def models(self) -> dict[str, OwnModel]:
        """The work's models, by id."""
        state = self._state()
        with self._reading():
            stored = state["models"]
            if stored != self._models[0]:
                self._models = stored, {own.measure.id: own for own in map(OwnModel.from_data, stored)}
        return dict(self._models[1])

    def save_choices(self, before: Mapping[str, str], after: Mapping[str, str]) -> None:
        """Store just those that differ between the two."""
        changed = {name for name in (*before, *after) if before.get(name) != after.get(name)}

        def changes(state: State) -> State:
            untouched = {name: value for name, value in state["choices"].items() if name not in changed}
            return {"choices": untouched | {name: after[name] for name in changed if name in after}}

        self._update(changes)

    def save_model(self, name: str, own: OwnModel | None) -> None:
        """Add, replace or, with None, delete the model of this name."""

        def changes(state: State) -> State:
            others = [data for data in state["models"] if data["recipe"]["name"] != name]
            return {"models": [*others, own.as_data()] if own else others}

        self._update(changes)

    def save_scores(self, scored: Run) -> None:
        ours = [measure for measure in scored.measures.values() if not measure.is_a_column]
        columns = {cache.key_of(runner.key(scored.scorer, one, scored.dataset)): scored.scores[one.id] for one in ours}
        if columns.keys() <= self._scored:
            return
        self._scored = frozenset(columns)
        np.savez_compressed(content := io.BytesIO(), allow_pickle=False, **columns)

        def edit(stored: bytes | None) -> dict[str, bytes]:
            self._parsed(stored)
            return {"scores": content.getvalue()}

        self.store.change(self.name, edit)

    def recall_scores(self, scorer: Scorer, dataset: Dataset) -> None:
        """Puts the kept scores in memory, but for those that are damaged, or of another release or settings."""
        stored = files.read_arrays(io.BytesIO(self.store.read(self.name, "scores") or b"")) or {}
        self._scored = frozenset(stored)
        keys = {one.id: cache.key_of(runner.key(scorer, one, dataset)) for one in scorer.measures}
        columns = {name: stored[key] for name, key in keys.items() if key in stored}
        runner.remember(scorer, dataset, columns)
