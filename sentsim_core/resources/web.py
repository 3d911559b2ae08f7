"""Downloads from plain addresses, in the caller's thread, so that one Ctrl-C ends them."""

import hashlib
import ipaddress
import ssl
from collections.abc import Mapping
from typing import Any

import requests
import truststore
from requests.adapters import HTTPAdapter
from urllib3.exceptions import InvalidHeader
from urllib3.util import Retry

from sentsim_core.exceptions import ResourceError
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


class _ShortRetry(Retry):
    """Gives up at once on a server that asks for a long wait."""

    def parse_retry_after(self, retry_after: str) -> float:
        try:
            seconds = super().parse_retry_after(retry_after)
        except InvalidHeader:
            return 0
        if seconds > LONGEST_PAUSE:
            raise ResourceError(f"the server is busy, and asks to wait {seconds:.0f} s")
        return seconds


def _cause(error: requests.RequestException) -> str:
    if isinstance(error, requests.HTTPError):
        return f"the server answered {error.response.status_code} {error.response.reason}"
    if "SSLCertVerificationError" in str(error):
        return "this system does not trust the server's certificate"
    if "timed out" in str(error):
        return f"the server sent nothing for {STALL_SECONDS:g} seconds"
    if isinstance(error, requests.ConnectionError):
        return "the server could not be reached, or dropped the connection"
    return "the download broke off"


def _session() -> requests.Session:
    retry = _ShortRetry(
        ATTEMPTS - 1, backoff_factor=FIRST_PAUSE, status_forcelist=_PASSING_STATUSES, raise_on_status=False
    )
    session = requests.Session()
    session.mount("http://", HTTPAdapter(max_retries=retry))
    session.mount("https://", _SystemCertificates(max_retries=retry))
    session.headers["User-Agent"] = f"sentsim/{__version__}"
    return session


def _body(response: requests.Response, progress: Progress, doing: str) -> bytes:
    size = int(response.headers.get("Content-Length", 0))
    content = bytearray()
    for block in response.iter_content(1 << 18):
        content += block
        progress(len(content) / max(size, len(content)), doing)
    return bytes(content)


def get(url: str, progress: Progress = quiet, doing: str = "", headers: Mapping[str, str] | None = None) -> bytes:
    """The content at an address. A ResourceError has the cause of a failure, for the caller to add the remedy."""
    with _session() as session:
        # urllib3 repeats a request that fails. Only a body that breaks off is left to this loop.
        for _ in range(ATTEMPTS):
            try:
                response = session.get(url, headers=headers, stream=True, timeout=STALL_SECONDS)
                response.raise_for_status()
            except requests.RequestException as error:
                raise ResourceError(_cause(error)) from error
            try:
                return _body(response, progress, doing)
            except requests.RequestException as error:
                cause = _cause(error)
    raise ResourceError(cause)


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
