"""Every download goes through here, in the caller's thread, so that one Ctrl-C ends it."""

import hashlib
import ssl
from collections.abc import Mapping
from typing import Any

import requests
import tenacity
import truststore
from requests.adapters import HTTPAdapter
from urllib3.exceptions import InvalidHeader
from urllib3.util import Retry

from sentsim_core.errors import ResourceError
from sentsim_core.progress import Progress, quiet
from sentsim_core.version import __version__

STALL_SECONDS = 20.0
ATTEMPTS = 3
FIRST_PAUSE = 1.0
LONGEST_PAUSE = 60.0
_PASSING_STATUSES = (408, 429, 500, 502, 503, 504)


class _SystemCertificates(HTTPAdapter):
    """A company's proxy is known to the system, and not to the list that requests comes with."""

    def build_connection_pool_key_attributes(self, *arguments: Any, **options: Any) -> Any:
        host, pool = super().build_connection_pool_key_attributes(*arguments, **options)
        return host, {**pool, "ssl_context": truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)}


def _asked_pause(error: BaseException | None) -> float:
    if not isinstance(error, requests.HTTPError):
        return 0
    try:
        return Retry().parse_retry_after(error.response.headers.get("Retry-After", "0"))
    except InvalidHeader:
        return 0


def _may_pass(error: BaseException) -> bool:
    if isinstance(error, requests.HTTPError):
        return error.response.status_code in _PASSING_STATUSES and _asked_pause(error) <= LONGEST_PAUSE
    return isinstance(error, requests.RequestException) and not isinstance(error, requests.exceptions.SSLError)


def _pause(state: tenacity.RetryCallState) -> float:
    backing_off = FIRST_PAUSE * 2.0 ** (state.attempt_number - 1)
    return max(backing_off, _asked_pause(state.outcome.exception() if state.outcome else None))


def _cause(error: requests.RequestException) -> str:
    if isinstance(error, requests.HTTPError):
        wait = f", and asks to wait {_asked_pause(error):.0f} s" if _asked_pause(error) else ""
        return f"the server answered {error.response.status_code} {error.response.reason}{wait}"
    if isinstance(error, requests.exceptions.SSLError):
        return "this system does not trust the server's certificate"
    if "timed out" in str(error):
        return f"the server sent nothing for {STALL_SECONDS:g} seconds"
    if isinstance(error, requests.ConnectionError):
        return "the server could not be reached"
    return "the download broke off"


def _get_once(url: str, headers: Mapping[str, str], progress: Progress, doing: str) -> bytes:
    with requests.Session() as session:
        session.mount("https://", _SystemCertificates())
        session.headers["User-Agent"] = f"sentsim/{__version__}"
        with session.get(url, headers=headers, stream=True, timeout=STALL_SECONDS) as response:
            response.raise_for_status()
            size = int(response.headers.get("Content-Length", 0))
            content = bytearray()
            for block in response.iter_content(1 << 18):
                content += block
                progress(len(content) / max(size, len(content)), doing)
    return bytes(content)


def get(url: str, progress: Progress = quiet, doing: str = "", headers: Mapping[str, str] | None = None) -> bytes:
    """Tries again after a failure that may pass. A ResourceError has the cause, for the caller to add the remedy."""
    trying = tenacity.Retrying(
        retry=tenacity.retry_if_exception(_may_pass),
        wait=_pause,
        stop=tenacity.stop_after_attempt(ATTEMPTS),
        before_sleep=lambda state: progress(0, f"{doing}: trying again in {state.upcoming_sleep:.0f} s"),
        reraise=True,
    )
    try:
        return trying(_get_once, url, headers or {}, progress, doing)
    except requests.RequestException as error:
        raise ResourceError(_cause(error)) from error


def get_verified(url: str, sha256: str, progress: Progress = quiet, doing: str = "") -> bytes:
    content = get(url, progress, doing)
    if hashlib.sha256(content).hexdigest() != sha256:
        raise ResourceError("it arrived damaged")
    return content
