"""The sentence encoder's two files: from the Hugging Face hub, or from a folder that the user names."""

import hashlib
import os
from pathlib import Path

from sentsim_core.errors import ModelUnavailableError, ResourceError
from sentsim_core.progress import Progress, quiet
from sentsim_core.storage import files, paths

NAME = "Xenova/all-MiniLM-L6-v2"
TOKENIZER, NETWORK = "tokenizer.json", "onnx/model.onnx"
SHA256 = {
    TOKENIZER: "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
    NETWORK: "759c3cd2b7fe7e93933ad23c4c9181b7396442a2ed746ec7c1d46192c469c46e",
}
_REMEDY = f"Try again with: sentsim setup. Or get {NAME} elsewhere, and give its folder: sentsim setup --encoder FOLDER"


def own_folder() -> Path:
    return paths.home() / "encoder"


def folder() -> Path:
    named = os.environ.get("SENTSIM_ENCODER")
    return Path(named).expanduser() if named else own_folder()


def is_present() -> bool:
    return all((folder() / name).is_file() for name in SHA256)


def _is_whole(path: Path, sha256: str) -> bool:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest() == sha256
    except OSError:
        return False


def _faulty(place: Path) -> list[str]:
    return [name for name, sha256 in SHA256.items() if not _is_whole(place / name, sha256)]


def _check(place: Path) -> Path:
    if faulty := _faulty(place):
        raise ModelUnavailableError(
            f"{place / faulty[0]} is missing, or is not that of {NAME}. Give a folder with its {TOKENIZER} and "
            f"{NETWORK}. For another model, use --embedding-model."
        )
    return place


def adopt(place: Path) -> None:
    """Keep a copy of the user's folder."""
    _check(place)
    with files.writing_home():
        for name in SHA256:
            files.write(own_folder() / name, (place / name).read_bytes())


def fetch(progress: Progress = quiet) -> Path:
    """The folder with both files, verified. Those that are missing or damaged are downloaded."""
    if folder() != own_folder():
        return _check(folder())
    if not _faulty(folder()):
        return folder()
    from sentsim_core.resources import web

    hub = os.environ.get("HF_ENDPOINT", "https://huggingface.co").rstrip("/")
    try:
        if os.environ.get("HF_HUB_OFFLINE", "").lower() in ("1", "true", "yes", "on"):
            raise ResourceError("HF_HUB_OFFLINE is set")
        with files.writing_home(), files.locked(folder(), lambda: progress(0, "Waiting for another download")):
            for name in _faulty(folder()):
                url = f"{hub}/{NAME}/resolve/main/{name}"
                files.write(folder() / name, web.get_verified(url, SHA256[name], progress, "Downloading 90 MB, once"))
    except ResourceError as error:
        raise ModelUnavailableError(f"Could not get the sentence encoder: {error}. {_REMEDY}") from error
    return folder()
