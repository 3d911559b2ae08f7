"""Downloads from plain addresses, in the caller's thread, so that one Ctrl-C ends them."""

import hashlib
import ipaddress
import time
from collections.abc import Mapping

import httpx2

from sentsim_core.exceptions import ResourceError
from sentsim_core.progress import Progress, quiet
from sentsim_core.version import __version__

STALL_SECONDS = 20.0
ATTEMPTS = 3
FIRST_PAUSE = 1.0
LONGEST_PAUSE = 60.0
_PASSING_STATUSES = (408, 429, 500, 502, 503, 504)


def _cause(error: httpx2.HTTPError) -> str:
    if isinstance(error, httpx2.HTTPStatusError):
        return f"the server answered {error.response.status_code} {error.response.reason_phrase}"
    if "CERTIFICATE_VERIFY_FAILED" in str(error):
        return "this system does not trust the server's certificate"
    if isinstance(error, httpx2.TimeoutException):
        return f"the server sent nothing for {STALL_SECONDS:g} seconds"
    if isinstance(error, httpx2.NetworkError):
        return "the server could not be reached, or dropped the connection"
    return "the download broke off"


def _pause(error: httpx2.HTTPError, attempt: int) -> float:
    """The seconds to wait after this attempt. It raises a ResourceError if no other is worth making."""
    response = error.response if isinstance(error, httpx2.HTTPStatusError) else None
    if attempt == ATTEMPTS or (response and response.status_code not in _PASSING_STATUSES):
        raise ResourceError(_cause(error)) from error
    asked = response.headers.get("Retry-After", "") if response else ""
    seconds = float(asked) if asked.isdecimal() else attempt * FIRST_PAUSE
    if seconds > LONGEST_PAUSE:
        raise ResourceError(f"the server is busy, and asks to wait {seconds:.0f} s") from error
    return seconds


def _content(url: str, progress: Progress, doing: str, headers: Mapping[str, str]) -> bytes:
    with httpx2.stream("GET", url, headers=headers, timeout=STALL_SECONDS, follow_redirects=True) as response:
        size = int(response.raise_for_status().headers.get("Content-Length", 0))
        content = bytearray()
        for block in response.iter_bytes(1 << 18):
            content += block
            progress(len(content) / max(size, len(content)), doing)
    return bytes(content)


def get(url: str, progress: Progress = quiet, doing: str = "", headers: Mapping[str, str] | None = None) -> bytes:
    """The content at an address. A ResourceError has the cause of a failure, for the caller to add the remedy."""
    attempt = 0
    while True:
        attempt += 1
        try:
            return _content(url, progress, doing, {"User-Agent": f"sentsim/{__version__}", **(headers or {})})
        except httpx2.HTTPError as error:
            time.sleep(_pause(error, attempt))


def get_verified(url: str, sha256: str, progress: Progress = quiet, doing: str = "") -> bytes:
    content = get(url, progress, doing)
    if hashlib.sha256(content).hexdigest() != sha256:
        raise ResourceError("it arrived damaged")
    return content


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
