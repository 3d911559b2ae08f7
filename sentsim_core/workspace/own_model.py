"""A model that a user trains on their file, and the form in which it is kept."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import pandas as pd

from sentsim_core.datasets.dataset import Dataset
from sentsim_core.measures.definition import Measure
from sentsim_core.measures.learned import model
from sentsim_core.scoring.runner import Runner
from sentsim_core.stats.metrics import Floats
from sentsim_core.tables.exports import Table
from sentsim_core.training import guard
from sentsim_core.training.trainer import Trained


class Recipe(NamedTuple):
    """All that a model is trained by."""

    name: str
    own_score: str
    precision: float | None
    """None in some kept models, which have the threshold 0.5."""
    directed: bool
    data: str
    """The signature of the labelled pairs."""

    def train(self, dataset: Dataset, stands_for: Floats | None, runner: Runner) -> Trained:
        own = next((column for column in dataset.own_measures if column.id == self.own_score), None)
        precision, symmetric = self.precision or guard.USUAL_PRECISION, not self.directed
        return guard.train(
            dataset, self.name, own, precision, symmetric=symmetric, stands_for=stands_for, runner=runner
        )


def _table_as_data(table: Table) -> dict[str, Any]:
    about = {"title": table.title, "headings": dict(table.headings), "signature": table.signature}
    return about | {"notes": list(table.notes), "rows": table.rows, "columns": list(table.frame.columns)}


def _table(rows: list[dict[str, Any]], columns: list[str], **about: Any) -> Table:
    return Table(frame=pd.DataFrame(rows, columns=columns), **about)


@dataclass(frozen=True)
class OwnModel:
    recipe: Recipe
    trained: Trained

    @cached_property
    def measure(self) -> Measure:
        """The model as a measure. A command names it by the file that it is downloaded as."""
        return replace(self.trained.model.measure(), family="Your models", file=f"{self.trained.model.id}.json")

    def as_data(self) -> dict[str, Any]:
        return {
            "recipe": self.recipe._asdict(),
            "model": self.trained.model.dumps(),
            "summary": self.trained.summary,
            "results": _table_as_data(self.trained.results),
            "changed": _table_as_data(self.trained.changed) if self.trained.changed else None,
        }

    @staticmethod
    def from_data(data: dict[str, Any]) -> "OwnModel":
        changed = _table(**data["changed"]) if data["changed"] else None
        trained = Trained(model.loads(data["model"].encode()), _table(**data["results"]), data["summary"], changed)
        return OwnModel(Recipe(**data["recipe"]), trained)
