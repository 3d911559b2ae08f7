"""Start the app on loopback, for the browser tests and the benchmarks."""

import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def serve(command=(sys.executable, "-m", "sentsim_core", "--no-browser", "--port"), cwd=None, port=None, **environment):
    """Runs the command with a port as its last argument. Yields the process, with its address as `url`."""
    port = port or free_port()
    process = subprocess.Popen([*command, str(port)], env=os.environ | environment, cwd=cwd, stdout=subprocess.DEVNULL)
    try:
        deadline = time.monotonic() + 120
        while True:
            assert process.poll() is None and time.monotonic() < deadline, "The app did not start."
            with suppress(OSError), socket.create_connection(("127.0.0.1", port), 1):
                break
            time.sleep(0.2)
        process.port = port
        process.url = f"http://127.0.0.1:{port}"
        yield process
    finally:
        process.kill()
        process.wait()
