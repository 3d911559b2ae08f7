"""The neural models' files, pinned by revision and hash: from the Hugging Face hub, or from the user's folder."""

import hashlib
import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from sentsim_core.exceptions import ModelUnavailableError, ResourceError
from sentsim_core.progress import Progress, quiet
from sentsim_core.storage import files, paths

_DAMAGED = "it arrived damaged"


def _is_whole(path: Path, sha256: str) -> bool:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest() == sha256
    except OSError:
        return False


def mirror() -> str | None:
    """The address that stands in for the hub, if the user has named one."""
    address = os.environ.get("HF_ENDPOINT", "").rstrip("/")
    return None if address in ("", "https://huggingface.co") else address


@contextmanager
def _as_a_resource_error() -> Iterator[None]:
    """The client fails in many ways, and its Xet transport with a bare RuntimeError."""
    import httpx2
    from huggingface_hub import errors

    try:
        yield
    except (httpx2.HTTPError, errors.LocalEntryNotFoundError, errors.OfflineModeIsEnabled) as error:
        response = getattr(error, "response", None) or getattr(error.__cause__, "response", None)
        unreached = "the hub is out of reach, or HF_HUB_OFFLINE is set"
        raise ResourceError(f"the server answered {response.status_code}" if response else unreached) from error
    except (OSError, RuntimeError, ValueError) as error:
        if getattr(error, "errno", None):  # The disk's own.
            raise
        is_of_another_size = "Consistency check" in str(error)
        raise ResourceError(_DAMAGED if is_of_another_size else f"the download failed ({str(error)[:120]})") from error


def _reporting_bar(progress: Progress, doing: str) -> Any:
    """A class of progress bar, as the hub's client wants one, that reports to us and draws nothing."""
    from tqdm import tqdm

    class Bar(tqdm):  # type: ignore[misc]
        def __init__(self, *arguments: Any, total: int | None = None, initial: int = 0, **options: Any) -> None:
            super().__init__(total=total, initial=initial, disable=True)

        def update(self, n: float = 1) -> None:
            self.n: float = self.n + n
            progress(min(1.0, self.n / self.total) if self.total else 0, doing)

    return Bar


@dataclass(frozen=True)
class HubModel:
    name: str
    revision: str
    sha256: Mapping[str, str] = field(hash=False)
    """Of each file that we need."""
    megabytes: int
    title: str
    """What messages call it."""
    key: str
    """Names its folder in SENTSIM_HOME, its flag of `sentsim setup`, and its environment variable."""

    def own_folder(self) -> Path:
        return paths.home() / self.key

    def folder(self) -> Path:
        named = os.environ.get(f"SENTSIM_{self.key.upper().replace('-', '_')}")
        return Path(named).expanduser() if named else self.own_folder()

    def is_present(self) -> bool:
        """Whether the files are there. Their size tells them from a smaller model that the folder held before."""
        wanted = [self.folder() / name for name in self.sha256]
        return all(map(Path.is_file, wanted)) and sum(path.stat().st_size for path in wanted) > 0.9e6 * self.megabytes

    def _faulty(self, place: Path) -> list[str]:
        return [name for name, sha256 in self.sha256.items() if not _is_whole(place / name, sha256)]

    def _checked(self, place: Path) -> Path:
        if faulty := self._faulty(place):
            raise ModelUnavailableError(
                f"{place / faulty[0]} is missing, or is not that of {self.name} at revision {self.revision[:10]}. "
                f"Give a folder with its {' and '.join(self.sha256)}."
            )
        return place

    def _copy(self, name: str, source: Path) -> None:
        (self.own_folder() / name).parent.mkdir(parents=True, exist_ok=True)
        with source.open("rb") as theirs, files.replacing(self.own_folder() / name) as ours:
            shutil.copyfileobj(theirs, ours)

    def adopt(self, place: Path) -> None:
        """Keep a copy of the user's folder."""
        self._checked(place)
        with files.writing_home():
            for name in self.sha256:
                self._copy(name, place / name)

    def _in_the_hubs_cache(self, name: str) -> Path | None:
        from huggingface_hub import try_to_load_from_cache

        cached = (try_to_load_from_cache(self.name, name, revision=revision) for revision in (self.revision, "main"))
        paths = (Path(path) for path in cached if isinstance(path, str))
        return next((path for path in paths if _is_whole(path, self.sha256[name])), None)

    def _download(self, name: str, progress: Progress) -> None:
        """The file takes its place only once it is verified. The models are public, so no token is sent."""
        from huggingface_hub import hf_hub_download

        arriving = self.folder() / "arriving"
        bar = _reporting_bar(progress, f"Downloading {self.title}, {self.megabytes} MB, once")
        try:
            with _as_a_resource_error():
                path = hf_hub_download(
                    self.name,
                    name,
                    revision=self.revision,
                    local_dir=arriving,
                    endpoint=mirror(),
                    token=False,
                    tqdm_class=bar,
                )
            if not _is_whole(Path(path), self.sha256[name]):
                raise ResourceError(_DAMAGED)
            (self.folder() / name).parent.mkdir(parents=True, exist_ok=True)
            Path(path).replace(self.folder() / name)
        finally:
            shutil.rmtree(arriving, ignore_errors=True)

    def fetch(self, progress: Progress = quiet) -> Path:
        """The folder with all the files, verified. Those that are missing or damaged are downloaded."""
        folder = self.folder()
        if folder != self.own_folder():
            return self._checked(folder)
        if not self._faulty(folder):
            return folder
        try:
            with files.writing_home(), files.locked(folder, lambda: progress(0, "Waiting for another download")):
                for name in self._faulty(folder):
                    if cached := self._in_the_hubs_cache(name):
                        self._copy(name, cached)
                    else:
                        self._download(name, progress)
        except ResourceError as error:
            raise ModelUnavailableError(
                f"Could not get {self.title}: {error}. Try again with: sentsim setup. Or get {self.name} elsewhere, "
                f"and give its folder: sentsim setup --{self.key} FOLDER"
            ) from error
        return folder


ENCODER = HubModel(
    "Xenova/all-MiniLM-L6-v2",
    "751bff37182d3f1213fa05d7196b954e230abad9",
    {
        "tokenizer.json": "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
        "onnx/model.onnx": "759c3cd2b7fe7e93933ad23c4c9181b7396442a2ed746ec7c1d46192c469c46e",
    },
    90,
    "the sentence encoder",
    "encoder",
)
SMALL_ENTAILMENT = HubModel(
    "cross-encoder/nli-deberta-v3-xsmall",
    "a150876415327c80daeff35ca6f68f5ed8cf5c24",
    {
        "tokenizer.json": "5124ef2ead1a10a717703bc436de7f353da76d6340e4587719b42b1693707964",
        "model.safetensors": "4e4fc4977f8d29d2a164255c8f69b9d6c158deeb309bb5e70445b94666ccd9e9",
    },
    290,
    "the entailment model",
    "entailment",
)
LARGE_ENTAILMENT = HubModel(
    "MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli",
    "b3546ea6b0346eb6f8d5d68b13c7dc6d0376b3d7",
    {
        "tokenizer.json": "7aa118770f066a74530d161c7d0b994d0629cc0ff3a0df213f184192773f960a",
        "model.safetensors": "c03cd208bf920b4fbbb182a0535859a566e8acc3477d2b536bf87b769978524b",
    },
    870,
    "the large entailment model",
    "large-entailment",
)
