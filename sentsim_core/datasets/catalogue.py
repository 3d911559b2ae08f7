"""The benchmarks that SentSim knows, from `data/datasets.toml`, and how each is loaded."""

import csv
import tomllib
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from xml.etree.ElementTree import ParseError

from sentsim_core.datasets.dataset import Dataset, Example
from sentsim_core.datasets.native import READERS
from sentsim_core.exceptions import InputError, MissingDatasetError, unknown
from sentsim_core.resources import language
from sentsim_core.storage import paths


@dataclass(frozen=True)
class Split:
    file: str
    pairs: int
    sha256: str = ""
    url: str = ""


@dataclass(frozen=True)
class CatalogueEntry:
    name: str
    title: str
    about: str
    credit: str
    terms: str
    format: str
    positive: str
    negative: str
    splits: dict[str, Split]

    def has(self, split: str) -> bool:
        """Whether the split can be loaded without asking for a download."""
        part = self.splits[split]
        return not part.url or paths.find_dataset_file(part.file) is not None

    @property
    def is_present(self) -> bool:
        return all(map(self.has, self.splits))

    def parse(self, split: str, content: bytes, origin: str) -> list[Example]:
        """The pairs in a file, if it is this split."""
        part = self.splits[split]
        remedy = f"Use the original {Path(part.file).name}, or download it with: sentsim datasets fetch {self.name}"
        try:
            examples = READERS[self.format](content)
        except (ValueError, KeyError, ParseError, csv.Error) as error:
            raise InputError(f"{origin} is not in the format of {self.title}. {remedy}") from error
        if len(examples) != part.pairs:
            raise InputError(
                f"{origin} has {len(examples):,} pairs, and {self.title}'s {split} split has {part.pairs:,}. {remedy}"
            )
        return examples


@cache
def sources() -> dict[str, CatalogueEntry]:
    listed = tomllib.loads(paths.data_file("datasets.toml").read_text(encoding="utf-8"))
    return {
        name: CatalogueEntry(
            name=name, **entry | {"splits": {split: Split(**part) for split, part in entry["splits"].items()}}
        )
        for name, entry in listed.items()
    }


def resolve(name: str) -> tuple[CatalogueEntry, str]:
    """The source and split of "msrp" or "msrp:train". The default split is test."""
    base, _, split = name.strip().lower().partition(":")
    if base not in sources():
        raise unknown("data set", base, sources())
    source = sources()[base]
    if (split or "test") not in source.splits:
        raise unknown(f"split of {base}", split, source.splits)
    return source, split or "test"


def short_name(source: CatalogueEntry, split: str) -> str:
    return source.name if split == "test" else f"{source.name}:{split}"


@cache
def titles() -> dict[str, str]:
    """The title of every split, by its name, each data set's test split first."""
    return {
        short_name(source, split): source.title if len(source.splits) == 1 else f"{source.title} {split}"
        for source in sources().values()
        for split in source.splits
    }


def is_present(name: str) -> bool:
    source, split = resolve(name)
    return source.has(split)


def load_dataset(name: str) -> Dataset:
    """A benchmark by name, with an optional split: "rte3", "msrp:train".

    >>> len(load_dataset("rte3"))
    800
    """
    source, split = resolve(name)
    part = source.splits[split]
    if not part.url:
        return _load(source.name, split, None, 0)
    path = paths.find_dataset_file(part.file)
    if path is None:
        raise MissingDatasetError(
            f"{source.title} is not on this machine yet. Read its terms and get it with: "
            f"sentsim datasets fetch {source.name}"
        )
    return _load(source.name, split, path, path.stat().st_mtime_ns)


@lru_cache(maxsize=32)
def _load(name: str, split: str, path: Path | None, modified: int) -> Dataset:
    source = sources()[name]
    file = source.splits[split].file
    if path:
        content = path.read_bytes()
    else:
        content = language.read(file) if source.format == "rte" else paths.data_file(file).read_bytes()
    examples = tuple(source.parse(split, content, str(path or file)))
    short = short_name(source, split)
    return Dataset(
        short,
        titles()[short],
        examples,
        source.positive,
        source.negative,
        in_catalogue=True,
        may_be_stored=True,
        arguments=(short,),
    )


def training_set(dataset: Dataset) -> Dataset | None:
    """The data to tune on when reporting on this, if there is any on this machine."""
    name = training_split(dataset.name) if dataset.in_catalogue else None
    return load_dataset(name) if name and is_present(name) else None


def training_split(name: str) -> str | None:
    """The split to tune on when reporting on `name`, if there is one."""
    source, split = resolve(name)
    return f"{source.name}:train" if split != "train" and "train" in source.splits else None
