"""Lessons, from TOML files. Their numbers and their right answers come from live scores."""

import operator
import re
import tomllib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from sentsim_core.benchmark import reports
from sentsim_core.benchmark.policy import Policy
from sentsim_core.datasets import catalogue
from sentsim_core.errors import InputError, SentSimError, unknown
from sentsim_core.evaluation.metrics import DECIMALS, METRICS
from sentsim_core.extensions import Extensions
from sentsim_core.measures import registry
from sentsim_core.scoring.comparison import Comparison
from sentsim_core.scoring.runner import QUIET, Runner
from sentsim_core.storage import paths

VERSION = 1
_COMPARISONS: dict[str, Callable[[float, float], bool]] = {
    ">=": operator.ge, "<=": operator.le, "==": operator.eq, ">": operator.gt, "<": operator.lt,
}  # fmt: skip
_CLAIM = re.compile(rf"\s*([\w.]+)\s*({'|'.join(_COMPARISONS)})\s*([\w.]+)\s*")
_NUMBER = re.compile(r"\{([\w.]+)\}")
Values = Mapping[str, float]


def _value(name: str, values: Values) -> float:
    if re.fullmatch(r"\d*\.?\d+", name):
        return float(name)
    if name not in values:
        raise unknown("number in a lesson", name, values)
    return round(values[name], DECIMALS)


def holds(claim: str, values: Values) -> bool:
    """A claim such as "sem > 0.9 and jaccard == 0"."""
    parts = [_CLAIM.fullmatch(part) for part in claim.split(" and ")]
    if not all(parts):
        raise InputError(f"Cannot read the claim “{claim}”. Write it as in: sem > 0.9 and jaccard == 0")
    return all(_COMPARISONS[p[2]](_value(p[1], values), _value(p[3], values)) for p in parts if p)


def fill(text: str, values: Values) -> str:
    return _NUMBER.sub(lambda found: f"{_value(found[1], values):.2f}", text)


@dataclass(frozen=True)
class Lesson:
    id: str
    title: str
    idea: str
    a: str
    b: str
    measures: list[str]
    question: str
    options: dict[str, str]
    """Each answer, and the claim under which it is the right one."""
    explanation: str
    claim: str
    """What the explanation takes for granted."""
    tries: list[dict[str, str]] = field(default_factory=list)
    words: list[list[str]] = field(default_factory=list)
    dataset: str = ""

    def values(self, comparison: Comparison, runner: Runner = QUIET, policy: Policy | None = None) -> dict[str, float]:
        """The pair's scores by measure, and with a `dataset` its metrics, as "sem.f1" and "always_similar.f1"."""
        found = comparison.scores
        if self.dataset:
            scored = runner.run(catalogue.load_dataset(self.dataset), comparison.pair.settings, comparison.measures)
            rows = reports.report(scored, policy or Policy()).rows
            found |= {
                f"{row['measure']}.{metric}": row[metric]
                for row in rows
                for metric in METRICS
                if row[metric] is not None
            }
        return found

    def answer(self, values: Values) -> str | None:
        return next((option for option, claim in self.options.items() if holds(claim, values)), None)


def _texts(values: Any) -> bool:
    return all(isinstance(value, str) for value in values)


def _read(path: Path) -> Lesson:
    fields = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    if fields.pop("version", None) != VERSION:
        raise ValueError(f"it must have the line: version = {VERSION}")
    lesson = Lesson(re.sub(r"^\d+-", "", path.stem), **fields)
    plain = (
        lesson.title,
        lesson.idea,
        lesson.a,
        lesson.b,
        lesson.question,
        lesson.explanation,
        lesson.claim,
        lesson.dataset,
    )
    tries = [one[key] for one in lesson.tries for key in ("title", "a", "b")]
    if not (_texts([*plain, *lesson.options.values(), *tries]) and lesson.measures and lesson.options):
        raise ValueError("its texts must be in quotation marks, and it needs at least one measure and one option")
    if not all(len(pair) == 2 and _texts(pair) for pair in lesson.words):
        raise ValueError("each entry of words must be two words")
    return lesson


def load(extensions: Extensions) -> tuple[dict[str, Lesson], list[str]]:
    """Ours and those in the user's folders, and what is wrong with any that were left out."""
    folders = [paths.data_file("lessons"), *map(Path, extensions.lessons)]
    lessons, problems = {}, [f"There is no lessons folder {folder}." for folder in folders if not folder.is_dir()]
    for path in (path for folder in folders for path in sorted(folder.glob("*.toml"))):
        try:
            lesson = _read(path)
            registry.load(extensions).choose(lesson.measures)
            lessons[lesson.id] = lesson
        except (OSError, ValueError, TypeError, KeyError, AttributeError, SentSimError) as error:
            problems.append(f"The lesson {path.name} is left out: {error}. docs/teaching.md has the format.")
    return lessons, problems
