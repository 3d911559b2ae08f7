"""Packages from conda-forge, which has the spaCy model and WordNet that PyPI lacks."""

import io
import tarfile
import zipfile
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypedDict

from packageurl.contrib import purl2url

from sentsim_core.exceptions import ResourceError
from sentsim_core.progress import Progress, part
from sentsim_core.resources import bzip, web

_INSIDE = "lib/nltk_data/corpora/"


class Range(TypedDict):
    """Bytes of the archive, and the SHA-256 of each file that they hold."""

    start: int
    end: int
    files: dict[str, str]


def address(package: str) -> str:
    """Where to download the build with this Package URL."""
    return str(purl2url.get_download_url(package))


def extract(package: str, sha256: str, folder: Path, progress: Progress, doing: str) -> None:
    """Download a whole .conda package, verify it and unpack it into a new folder."""
    import pyarrow

    with zipfile.ZipFile(io.BytesIO(web.get_verified(address(package), sha256, progress, doing))) as archive:
        packed = archive.read(next(name for name in archive.namelist() if name.startswith("pkg-")))
    with tarfile.open(fileobj=pyarrow.input_stream(pyarrow.py_buffer(packed), "zstd"), mode="r|") as tar:
        tar.extraction_filter = getattr(tarfile, "data_filter", None)
        tar.extractall(folder)


def _slices(package: str, ranges: Sequence[Range], progress: Progress, doing: str) -> Iterator[bytes]:
    whole = b""
    for number, wanted in enumerate(ranges):
        start, end = wanted["start"], wanted["end"]
        if not whole:
            step = part(progress, number / len(ranges), (number + 1) / len(ranges))
            content = web.get(address(package), step, doing, {"Range": f"bytes={start}-{end}"})
            if len(content) > end - start + 1:
                whole = content  # The server ignores ranges, so it is not asked again.
        yield whole[start : end + 1] if whole else content


def extract_ranges(
    package: str, ranges: Sequence[Range], progress: Progress, doing: str
) -> Iterator[tuple[str, bytes]]:
    """The verified files in some byte ranges of a .tar.bz2 package, by name."""
    with ThreadPoolExecutor(2) as pool:
        unpacked = pool.map(bzip.decode, _slices(package, ranges, progress, doing))
        for wanted, tar in zip(ranges, unpacked, strict=True):
            for name, sha256 in wanted["files"].items():
                content = bzip.member(tar, _INSIDE + name, sha256)
                if content is None:
                    raise ResourceError(f"{name} arrived damaged")
                yield name, content
