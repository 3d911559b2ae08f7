"""Getting a benchmark onto this machine: only when asked, verified, and renamed into place."""

import hashlib
from pathlib import Path

from sentsim_core.datasets.catalogue import CatalogueEntry
from sentsim_core.exceptions import InputError, ResourceError
from sentsim_core.progress import Progress, quiet
from sentsim_core.resources import web
from sentsim_core.storage import files, paths


def fetch(source: CatalogueEntry, progress: Progress = quiet) -> None:
    """Download every split that is missing or damaged."""
    for split, file in source.splits.items():
        target = paths.downloads_folder() / file.file
        if not file.url or _is_usable(source, split):
            continue
        doing = f"Downloading {target.name}"
        progress(0, doing)
        try:
            content = web.get_verified(file.url, file.sha256, progress, doing)
        except ResourceError as error:
            raise ResourceError(
                f"Could not download {target.name}: {error}. Check the network and try again, or give your "
                f"own copy: sentsim datasets fetch {source.name} --file {target.name}"
            ) from error
        with files.writing_home():
            files.write(target, content)
    progress(1, "Downloaded")


def _is_usable(source: CatalogueEntry, split: str) -> bool:
    path = paths.find_dataset_file(source.splits[split].file)
    try:
        return path is not None and bool(source.parse(split, path.read_bytes(), path.name))
    except InputError:
        return False


def adopt(source: CatalogueEntry, content: bytes, file_name: str, *, exact: bool = False) -> str:
    """Keep the user's own copy of one split, and say what was done. With `exact`, only the pinned bytes will do."""
    splits = {split: part for split, part in source.splits.items() if part.url}
    if not splits:
        raise InputError(f"{source.title} comes with SentSim, so it needs no file.")
    digest = hashlib.sha256(content).hexdigest()
    same = [split for split, part in splits.items() if part.sha256 == digest]
    if exact and not same:
        raise InputError(
            f"{file_name} is not the original file, and everyone on this server would get it. Use the original."
        )
    named = [split for split, part in splits.items() if Path(part.file).name.lower() == file_name.lower()]
    fitting, failures = [], []
    for split in same or named or splits:
        try:
            source.parse(split, content, file_name)
            fitting.append(split)
        except InputError as error:
            failures.append(error)
    if not fitting:
        raise failures[0]
    if len(fitting) > 1:
        names = " or ".join(Path(splits[split].file).name for split in fitting)
        raise InputError(f"{file_name} could be more than one split of {source.title}. Rename it to {names}.")
    with files.writing_home():
        files.write(paths.downloads_folder() / splits[fitting[0]].file, content)
    differs = "" if same else " It is not byte for byte the copy that our figures come from, so yours may differ."
    return f"Kept {file_name} as {source.title}'s {fitting[0]} split.{differs}"
