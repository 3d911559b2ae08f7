"""The data sets that a visitor can choose: the benchmarks, and their own file."""

from sentsim_core.datasets import catalogue
from sentsim_core.datasets.dataset import Dataset, Example
from sentsim_core.datasets.pair_file import OWN
from sentsim_core.errors import SentSimError
from sentsim_core.ui import visit

FILE_IS_GONE = "Your file is kept only until its tab is closed or reloaded. Give it again on Your data."


def titles() -> dict[str, str]:
    upload = visit.current().upload
    return ({OWN: f"Yours: {upload.dataset.title}"} if upload else {}) | catalogue.titles()


def is_present(name: str) -> bool:
    return visit.current().upload is not None if name == OWN else catalogue.is_present(name)


def load(name: str) -> Dataset:
    if name != OWN:
        return catalogue.load_dataset(name)
    upload = visit.current().upload
    if upload is None:
        raise SentSimError(FILE_IS_GONE)
    return upload.dataset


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
