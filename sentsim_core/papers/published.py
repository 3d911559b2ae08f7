"""The papers' figures, and our runs to set beside them."""

import csv
import tomllib
from dataclasses import dataclass
from functools import cache
from typing import Any

from sentsim_core.datasets import catalogue
from sentsim_core.scoring.run import Run
from sentsim_core.scoring.runner import QUIET, Runner
from sentsim_core.scoring.scorer import Scorer
from sentsim_core.settings import Settings
from sentsim_core.storage import paths
from sentsim_core.tables.commands import command_line
from sentsim_core.tables.exports import Table

PAPER = Settings(preset="paper")


@cache
def figures() -> dict[str, Any]:
    return tomllib.loads(paths.data_file("published.toml").read_text(encoding="utf-8"))


@cache
def results_2008() -> dict[tuple[str, str], dict[str, float]]:
    """Tables 2 to 4, by data set and measure."""
    rows = csv.DictReader(paths.data_file("published-2008.csv").read_text(encoding="utf-8").splitlines())
    return {(row.pop("dataset"), row.pop("measure")): {k: float(v) for k, v in row.items()} for row in rows}


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class BesideOurs(Table):
    """A paper's table of results, with our figures."""

    metric: str
    """The one that its chart shows."""


def paper_run(name: str, measures: list[str], runner: Runner = QUIET) -> Run | None:
    """The data set under the paper preset, if it is on this machine."""
    return runner.run(catalogue.load_dataset(name), PAPER, measures) if catalogue.is_present(name) else None


def signature(*runs: Run | None) -> str:
    corpora = "+".join(one.scorer.corpus.name for one in runs if one)
    return Scorer(PAPER).signature.replace("idf:reference", f"idf:{corpora}") if corpora else ""


def command(year: str, part: str, metric: str | None = None) -> str:
    words = ["reproduce", year, "--table", part]
    return command_line([*words, "--metric", metric] if metric else words)


def missing_note(name: str) -> str:
    source, _ = catalogue.resolve(name)
    return (
        f"{source.title} is not on this machine, so only its published figures show: sentsim datasets fetch "
        f"{source.name}"
    )


def gap(ours: float | None, published: float) -> float | None:
    return None if ours is None else float(ours - published)
