"""Where things are."""

import os
from pathlib import Path

import platformdirs

PACKAGE = Path(__file__).resolve().parent.parent


def app_root() -> Path:
    """The folder with `app.py` and `data/`: inside the package in a wheel, beside it in a checkout."""
    packaged = PACKAGE / "_app"
    return packaged if (packaged / "app.py").is_file() else PACKAGE.parent


def data_file(*parts: str) -> Path:
    """One of the files that we ship."""
    return app_root().joinpath("data", *parts)


def home() -> Path:
    """The folder for language data, downloads, caches and notes."""
    chosen = os.environ.get("SENTSIM_HOME")
    return Path(chosen).expanduser().resolve() if chosen else platformdirs.user_data_path("sentsim", appauthor=False)


def language_folder() -> Path:
    return home() / "language"


def score_cache_folder() -> Path:
    return home() / "scores"


def downloads_folder() -> Path:
    return home() / "datasets"


def find_dataset_file(name: str) -> Path | None:
    """A data set's file, from the read-only SENTSIM_DATASETS folder or from our downloads."""
    given = os.environ.get("SENTSIM_DATASETS")
    folders = [Path(given).expanduser(), downloads_folder()] if given else [downloads_folder()]
    return next((folder / name for folder in folders if (folder / name).is_file()), None)


def notes_file() -> Path:
    return home() / "notes.sqlite"


def kept_work_file() -> Path:
    return home() / "work.sqlite"
