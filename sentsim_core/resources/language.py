"""WordNet, its information content and RTE: from an installed copy of NLTK's data, or else from conda-forge."""

import hashlib
import json
import zipfile
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from sentsim_core.exceptions import ResourceError
from sentsim_core.progress import Progress, quiet
from sentsim_core.storage import files, paths

if TYPE_CHECKING:
    from sentsim_core.resources.conda import Range

PACKAGE = "pkg:conda/nltk_data@2022.05.27?build=ha770c72_0&channel=conda-forge&subdir=linux-64&type=tar.bz2"
_BY_HAND = "python -m nltk.downloader wordnet wordnet_ic rte"


def _ranges() -> "list[Range]":
    return list(json.loads(paths.data_file("language-ranges.json").read_bytes()))


def corpora_folder() -> Path:
    return paths.language_folder() / "corpora"


def _stored(name: str) -> bytes | None:
    """Our copy of a file, if it still has the digest that was noted beside it."""
    path = corpora_folder() / name
    with suppress(OSError):
        content = path.read_bytes()
        if hashlib.sha256(content).hexdigest().encode() == Path(f"{path}.sha256").read_bytes():
            return content
    return None


def _store(name: str, content: bytes) -> None:
    files.write(corpora_folder() / name, content)
    files.write(corpora_folder() / f"{name}.sha256", hashlib.sha256(content).hexdigest().encode())


def _nltk_folders() -> list[Path]:
    import nltk

    return [Path(folder) for folder in nltk.data.path]


def _installed(name: str, sha256: str) -> bytes | None:
    """A file from NLTK's data. Its zip archives vouch for themselves; a loose file must be the one that we know."""
    for folder in _nltk_folders():
        with suppress(OSError):
            content = (folder / "corpora" / name).read_bytes()
            if hashlib.sha256(content).hexdigest() == sha256:
                return content
        archive = folder / "corpora" / f"{name.partition('/')[0]}.zip"
        with suppress(OSError, KeyError, zipfile.BadZipFile), zipfile.ZipFile(archive) as zipped:
            return zipped.read(name)
    return None


def fetch(progress: Progress = quiet) -> None:
    """Get every file that is missing or damaged."""
    doing = "Getting WordNet and the RTE data sets (12 MB)"
    with files.writing_home(), files.locked(corpora_folder(), lambda: progress(0, "Waiting for another download")):
        progress(0, doing)
        for name, sha256 in (item for part in _ranges() for item in part["files"].items()):
            if _stored(name) is None and (content := _installed(name, sha256)) is not None:
                _store(name, content)
        wanted = [part for part in _ranges() if any(_stored(name) is None for name in part["files"])]
        if not wanted:
            return
        from sentsim_core.resources import conda

        try:
            for name, content in conda.extract_ranges(PACKAGE, wanted, progress, doing):
                _store(name, content)
        except ResourceError as error:
            raise ResourceError(
                f"Could not get WordNet: {error}. Check the network and try again, or get it yourself: {_BY_HAND}"
            ) from error


def read(name: str) -> bytes:
    """A verified file such as "wordnet/data.noun", fetched first if need be."""
    content = _stored(name)
    if content is None:
        fetch()
        content = (corpora_folder() / name).read_bytes()
    return content
