"""The data sets that a visitor can choose: the benchmarks, and their own file with its measures."""

from sentsim_core.datasets import catalogue
from sentsim_core.datasets.dataset import Dataset, Example
from sentsim_core.datasets.pair_file import OWN
from sentsim_core.exceptions import SentSimError
from sentsim_core.measures.registry import Registry
from sentsim_core.ui import launch, visit

FILE_IS_GONE = (
    "This address is for a file that was not kept, and is gone or was given in another browser. "
    "Give it again on Your data."
)


def measures() -> Registry:
    """The server's, with the visitor's own columns and models."""
    project = visit.current().project
    return launch.measures().plus(project.measures) if project else launch.measures()


def own_scores(a: str, b: str) -> dict[str, float]:
    """The user's own scores of this pair, if it is in the visitor's file."""
    project = visit.current().project
    row = project.as_read.row_of(a, b) if project else None
    return {} if project is None or row is None else project.as_read.own_scores(row)


def titles() -> dict[str, str]:
    project = visit.current().project
    return ({OWN: f"Yours: {project.dataset.title}"} if project else {}) | catalogue.titles()


def is_present(name: str) -> bool:
    return visit.current().project is not None if name == OWN else catalogue.is_present(name)


def load(name: str) -> Dataset:
    if name != OWN:
        return catalogue.load_dataset(name)
    project = visit.current().project
    if project is None:
        raise SentSimError(FILE_IS_GONE)
    return project.dataset


def find(name: str, a: str, b: str) -> Example | None:
    """The data set's example with these two sentences, in either order, if it can be had."""
    try:
        return load(name).find(a, b) or load(name).find(b, a)
    except SentSimError:
        return None


def about(dataset: Dataset) -> str:
    if not dataset.in_catalogue:
        return "Your own file, which no other visitor sees. An id is a line number."
    source, _ = catalogue.resolve(dataset.name)
    return f"{source.about} {source.credit}."
