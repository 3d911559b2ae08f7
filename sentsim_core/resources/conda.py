"""Downloads from conda-forge, which has the spaCy model and WordNet that PyPI lacks."""

import asyncio
import tempfile
from collections.abc import Callable, Coroutine, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypedDict, TypeVar

from sentsim_core.errors import ResourceError
from sentsim_core.resources import bzip

T = TypeVar("T")
CHANNEL = "conda-forge"
_INSIDE = "lib/nltk_data/corpora/"
_ATTEMPTS = 3


class Range(TypedDict):
    """Bytes of the archive, and the SHA-256 of each file that they hold."""

    start: int
    end: int
    files: dict[str, str]


def _run(request: Callable[[], Coroutine[Any, Any, T]]) -> T:
    """Run a request on a thread of its own, since a notebook's thread already has an event loop."""
    failure = None
    for _ in range(_ATTEMPTS):
        try:
            with ThreadPoolExecutor(1) as pool:
                return pool.submit(lambda: asyncio.run(request())).result()
        except Exception as error:  # rattler's exceptions share no base class
            failure = error
    raise ResourceError(f"the download failed ({str(failure).splitlines()[0]})") from failure


def locate(spec: str, platform: Any) -> str:
    """The address of a package on the channel."""
    from rattler import Gateway

    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as cache:
        found = _run(lambda: Gateway(cache_dir=Path(cache)).query([CHANNEL], [platform], [spec], recursive=False))
        addresses = sorted(str(record.url) for records in found for record in records)
    if not addresses:
        raise ResourceError(f"{CHANNEL} does not list {spec}")
    return addresses[0]


def extract(url: str, sha256: str, folder: Path) -> None:
    """Download a whole package, verify it and unpack it."""
    from rattler import Client
    from rattler.package_streaming import download_and_extract

    digest, _ = _run(lambda: download_and_extract(Client(), url, folder))
    if bytes(digest).hex() != sha256:
        raise ResourceError("the download arrived damaged")


def extract_ranges(url: str, ranges: Sequence[Range]) -> Iterator[tuple[str, bytes]]:
    """The verified files in some byte ranges of a .tar.bz2 package, by name."""
    from rattler import Client
    from rattler.package_streaming import download_bytes

    def download(part: Range) -> bytes:
        headers = {"Range": f"bytes={part['start']}-{part['end']}"}
        return _run(lambda: download_bytes(Client(headers=headers), url))

    first = download(ranges[0])
    ranges_ignored = len(first) > ranges[0]["end"] - ranges[0]["start"] + 1

    def unpack(part: Range) -> dict[str, bytes | None]:
        if ranges_ignored:
            tar = bzip.decode(first[part["start"] : part["end"] + 1])
        else:
            tar = bzip.decode(first if part is ranges[0] else download(part))
        return {name: bzip.member(tar, _INSIDE + name, sha256) for name, sha256 in part["files"].items()}

    with ThreadPoolExecutor(4) as pool:
        for files in pool.map(unpack, ranges):
            for name, content in files.items():
                if content is None:
                    raise ResourceError(f"{name} arrived damaged")
                yield name, content
