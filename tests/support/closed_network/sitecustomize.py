"""On PYTHONPATH, this stops a process from reaching or looking up any other host, and logs each attempt."""

import os
import sys
from pathlib import Path

_LOCAL = (None, "", "localhost", "127.0.0.1", "::1", "0.0.0.0")


def _refuse_other_hosts(event, arguments):
    host = None
    if event in ("socket.getaddrinfo", "socket.gethostbyname"):
        host = arguments[0]
    elif event in ("socket.connect", "socket.sendto") and isinstance(arguments[1], tuple):
        host = arguments[1][0]
    if host not in _LOCAL:
        with Path(os.environ["REFUSED_LOG"]).open("a", encoding="utf-8") as log:
            log.write(f"{event} {host}\n")
        raise OSError("The test allows no other host.")


sys.addaudithook(_refuse_other_hosts)
