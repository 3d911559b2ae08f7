"""A file server on loopback that can misbehave."""

import http.server
import re
import threading
import time

import pytest


class Handler(http.server.BaseHTTPRequestHandler):
    def do_HEAD(self):
        """As the Hugging Face hub answers."""
        server = self.server
        server.paths.append(self.path)
        status, _ = server.refusals.pop(0) if server.refusals else (200, {})
        revision = self.path.partition("/resolve/")[2].partition("/")[0]
        server.requests.append((time.monotonic(), self.headers))
        about = {"Content-Length": len(server.content), "ETag": "etag", "X-Repo-Commit": revision}
        self.start(status, about | server.announced)

    def do_GET(self):
        server = self.server
        server.requests.append((time.monotonic(), self.headers))
        if server.refusals:
            status, headers = server.refusals.pop(0)
            self.start(status, {"Content-Length": 0, **headers})
            return
        wanted = server.ranges and re.fullmatch(r"bytes=(\d+)-(\d+)", self.headers.get("Range", ""))
        body = server.content[int(wanted[1]) : int(wanted[2]) + 1] if wanted else server.content
        if server.fault != "silent":
            self.start(206 if wanted else 200, {"Content-Length": len(body)})
            self.wfile.write(body[: len(body) // 2] if server.fault else body)
        if server.fault in ("silent", "stalls"):
            server.ended.wait(60)

    def start(self, status, headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *arguments):
        pass


@pytest.fixture
def file_server(monkeypatch):
    """Serves `content`, after any `refusals`. A `fault` is "silent", "stalls" or "breaks off"."""
    monkeypatch.setattr("sentsim_core.resources.web.FIRST_PAUSE", 0.05)
    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.content, server.ranges, server.fault = b"", True, ""
    server.paths, server.announced = [], {}
    server.requests, server.refusals, server.ended = [], [], threading.Event()
    server.url = f"http://127.0.0.1:{server.server_port}/file"
    threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
    yield server
    server.ended.set()
    server.shutdown()
    server.server_close()
