"""spaCy's small English model: the installed one, or else a copy from conda-forge."""

import importlib.util
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from sentsim_core.exceptions import ResourceError
from sentsim_core.progress import Progress, quiet
from sentsim_core.storage import files, paths

if TYPE_CHECKING:
    from spacy.language import Language

NAME = "en_core_web_sm"
VERSION = "3.8.0"
PACKAGE = f"pkg:conda/spacy-model-{NAME}@{VERSION}?build=pyhd8ed1ab_0&channel=conda-forge&subdir=noarch&type=conda"
SHA256 = "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121"
_FOLDER = f"{NAME}-{VERSION}"
_COMPONENTS = ("tok2vec", "tagger", "parser", "senter", "attribute_ruler", "lemmatizer", "ner")


def find() -> Path | None:
    """The model's folder, if it is on this machine."""
    installed = importlib.util.find_spec(NAME)
    parents: list[Path | str] = [paths.language_folder(), *((installed and installed.submodule_search_locations) or [])]
    return next((Path(parent, _FOLDER) for parent in parents if Path(parent, _FOLDER).is_dir()), None)


def fetch(progress: Progress = quiet, *, again: bool = False) -> Path:
    """The model's folder, downloaded if there is none, or `again` in place of a damaged one."""
    from sentsim_core.resources import conda

    target = paths.language_folder() / _FOLDER
    partial = target.with_name(f".{_FOLDER}.part")
    with files.writing_home(), files.locked(target, lambda: progress(0, "Waiting for another download")):
        if not again and (installed := find()):
            return installed
        doing = "Getting the part-of-speech tagger (13 MB)"
        progress(0, doing)
        shutil.rmtree(partial, ignore_errors=True)
        try:
            conda.extract(PACKAGE, SHA256, partial, progress, doing)
            shutil.rmtree(target, ignore_errors=True)
            (partial / "site-packages" / NAME / _FOLDER).rename(target)
        except ResourceError as error:
            raise ResourceError(
                f"Could not get the tagger: {error}. Check the network and try again, "
                f"or get it yourself: python -m spacy download {NAME}"
            ) from error
        finally:
            shutil.rmtree(partial, ignore_errors=True)
    return target


def load(components: Sequence[str]) -> "Language":
    """The model with only these components."""
    import spacy

    exclude = [name for name in _COMPONENTS if name not in components]
    folder = find() or fetch()
    try:
        return spacy.load(folder, exclude=exclude)
    except Exception:  # a damaged file can fail in any of spaCy's readers
        return spacy.load(fetch(again=True), exclude=exclude)
