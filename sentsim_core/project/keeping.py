"""A project as the parts that a Shelf holds, and back. `docs/formats.md` describes them."""

import io
import json
from dataclasses import asdict
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from sentsim_core.datasets.finding import read_options
from sentsim_core.errors import InputError, ResourceError
from sentsim_core.measures.learned import model
from sentsim_core.project.project import OwnModel, Project, Recipe
from sentsim_core.project.reading import Attempt
from sentsim_core.scoring import cache, runner
from sentsim_core.scoring.run import Run
from sentsim_core.scoring.scorer import Scorer
from sentsim_core.storage.shelf import Shelf
from sentsim_core.tables.exports import Table
from sentsim_core.tables.inputs import InputFile
from sentsim_core.training.trainer import Trained

LONGEST_NAME = 80


class Choices(NamedTuple):
    """The user's decision. What is empty or None follows the advice."""

    precision: float
    """In per cent."""
    measure: str
    reject: float | None
    accept: float | None
    thresholds: str = ""
    """Those of Errors and Benchmarks, as `--threshold` takes them."""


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


def _state(project: Project, choices: Choices) -> bytes:
    state = {
        "file": project.source.name,
        "reading": asdict(project.file.sheet.options),
        "choices": choices._asdict(),
        "models": list(map(_model_as_data, project.models.values())),
    }
    return json.dumps(state).encode()


class Kept:
    """A project's place on a shelf. It writes only what has changed."""

    def __init__(self, shelf: Shelf, name: str, state: bytes, scores: bytes = b"") -> None:
        self.shelf = shelf
        self.name = name
        self._state = state
        self._scores = dict(np.load(io.BytesIO(scores))) if scores else {}

    def save(self, project: Project, choices: Choices) -> None:
        state = _state(project, choices)
        if state != self._state:
            self.shelf.put(self.name, {"state": state}, is_new=False)
            self._state = state

    def save_scores(self, scored: Run) -> None:
        ours = [measure for measure in scored.measures.values() if not measure.is_a_column]
        columns = {cache.key_of(runner.key(scored.scorer, one, scored.dataset)): scored.scores[one.id] for one in ours}
        if not columns.keys() <= self._scores.keys():
            self._scores = columns
            np.savez_compressed(content := io.BytesIO(), allow_pickle=False, **columns)
            self.shelf.put(self.name, {"scores": content.getvalue()}, is_new=False)

    def recall_scores(self, scorer: Scorer, project: Project) -> None:
        """Those of another release, or of other settings, are not found, and so are scored again."""
        keys = {one.id: cache.key_of(runner.key(scorer, one, project.dataset)) for one in scorer.measures}
        runner.remember(
            scorer, project.dataset, {name: self._scores[key] for name, key in keys.items() if key in self._scores}
        )


def keep(shelf: Shelf, name: str, project: Project, choices: Choices) -> Kept:
    name = " ".join(name.split())
    if not 0 < len(name) <= LONGEST_NAME:
        raise InputError(f"Give the work a name of 1 to {LONGEST_NAME} characters.")
    state = _state(project, choices)
    shelf.put(name, {"file": project.source.read(), "state": state}, is_new=True)
    return Kept(shelf, name, state)


class Opened(NamedTuple):
    kept: Kept
    attempt: Attempt
    project: Project
    choices: Choices


def reopen(shelf: Shelf, name: str) -> Opened:
    parts = shelf.get(name)
    try:
        state = json.loads(parts["state"])
        attempt = Attempt(InputFile(state["file"], parts["file"]), read_options(state["reading"]))
        models = {own.trained.model.id: own for own in map(_model, state["models"])}
        choices = Choices(**state["choices"])
    except (ValueError, KeyError, TypeError) as error:
        raise ResourceError(f"The kept work “{name}” is damaged ({error}). Give its file again.") from error
    if attempt.file is None or attempt.dataset is None:
        raise InputError(f"The file of “{name}” can no longer be read. {attempt.error}")
    project = Project(attempt.source, attempt.file, attempt.dataset, models=models)
    return Opened(Kept(shelf, name, parts["state"], parts.get("scores", b"")), attempt, project, choices)
