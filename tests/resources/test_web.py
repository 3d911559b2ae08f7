import signal
import socketserver
import ssl
import subprocess
import sys
import threading
import time
from itertools import pairwise

import pytest
import trustme

from sentsim_core import SentSimError
from sentsim_core.resources import web


def pauses(server):
    return [later - earlier for (earlier, _), (later, _) in pairwise(server.requests)]


@pytest.mark.parametrize("fault", ["silent", "stalls"])
def test_a_stalled_server_is_given_up(file_server, monkeypatch, fault):
    monkeypatch.setattr(web, "STALL_SECONDS", 0.2)
    file_server.content, file_server.fault = b"content", fault
    with pytest.raises(SentSimError, match=r"sent nothing for 0\.2 seconds"):
        web.get(file_server.url)
    assert len(file_server.requests) == 3


def test_it_backs_off_and_honours_retry_after(file_server):
    file_server.content, file_server.refusals = b"content", [(429, {"Retry-After": 1}), (503, {"Retry-After": "soon"})]
    assert web.get(file_server.url) == b"content"
    asked, backing_off = pauses(file_server)
    assert asked >= 1 and backing_off >= 2 * web.FIRST_PAUSE


@pytest.mark.parametrize(
    ("refusal", "message"), [((404, {}), "404 Not Found"), ((429, {"Retry-After": 3600}), "wait 3600 s")]
)
def test_a_lasting_refusal_is_reported_at_once(file_server, refusal, message):
    file_server.refusals = [refusal]
    with pytest.raises(SentSimError, match=message):
        web.get(file_server.url)
    assert len(file_server.requests) == 1


def test_it_names_itself_beside_other_headers(file_server):
    file_server.content = b"content"
    assert web.get(file_server.url, headers={"Range": "bytes=0-2"}) == b"con"
    assert file_server.requests[0][1]["User-Agent"].startswith("sentsim/")


def test_the_systems_certificates_are_trusted(file_server, monkeypatch, tmp_path):
    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    file_server.socket = context.wrap_socket(file_server.socket, server_side=True)
    file_server.content, url = b"content", file_server.url.replace("http:", "https:")
    with pytest.raises(SentSimError, match="does not trust"):
        web.get(url)
    authority.cert_pem.write_to_path(tmp_path / "system.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "system.pem"))
    assert web.get(url) == b"content"


def test_a_handshake_that_is_dropped_is_tried_again_and_not_blamed_on_the_certificate(monkeypatch):
    monkeypatch.setattr(web, "FIRST_PAUSE", 0.01)
    hellos = []

    class Dropping(socketserver.BaseRequestHandler):
        def handle(self):
            hellos.append(self.request.recv(65536))

    with socketserver.TCPServer(("127.0.0.1", 0), Dropping) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        with pytest.raises(SentSimError, match="dropped the connection"):
            web.get(f"https://127.0.0.1:{server.server_address[1]}/file")
        server.shutdown()
    assert len(hellos) == 3


def test_one_ctrl_c_ends_a_stalled_first_start(file_server, empty_home):
    file_server.fault = "silent"
    script = f"""
import signal
from sentsim_core import cli
from sentsim_core.resources import conda, spacy_model
signal.signal(signal.SIGINT, signal.default_int_handler)
conda.address = lambda package: {file_server.url!r}
spacy_model.find = lambda: None
cli.main()
"""
    with subprocess.Popen([sys.executable, "-c", script, "setup"], stderr=subprocess.PIPE) as process:
        while not file_server.requests and process.poll() is None:
            time.sleep(0.05)
        process.send_signal(signal.SIGINT)
        assert process.wait(web.STALL_SECONDS / 2) == 130
        assert b"Traceback" not in process.stderr.read()
