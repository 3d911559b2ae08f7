import http.server
import importlib.util
import os
import re
import shutil
import sys
import threading
import warnings

import pytest
from hypothesis import settings

from sentsim_core import cli, load_dataset
from sentsim_core.datasets import catalogue
from sentsim_core.prepare import prepare
from sentsim_core.resources import language
from sentsim_core.storage import paths

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"A test may not skip in CI: {report.longrepr}"
    return report


@pytest.fixture(scope="session", autouse=True)
def home(tmp_path_factory):
    """A SENTSIM_HOME of the tests' own, with the user's language data and downloads but no caches or notes."""
    prepare()
    folder = tmp_path_factory.mktemp("home")
    for kept in (paths.language_folder(), paths.downloads_folder()):
        if kept.is_dir():
            shutil.copytree(kept, folder / kept.name)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SENTSIM_HOME", str(folder))
        yield folder


@pytest.fixture
def empty_home(tmp_path, monkeypatch):
    monkeypatch.setenv("SENTSIM_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("SENTSIM_DATASETS", raising=False)
    return tmp_path / "home"


@pytest.fixture(scope="session")
def benchmark():
    def load(name):
        if not catalogue.is_present(name):
            pytest.skip(f"{name} is not here: run `sentsim datasets fetch` or set SENTSIM_DATASETS")
        return load_dataset(name)

    return load


@pytest.fixture(scope="session")
def neural_extra():
    if importlib.util.find_spec("sentence_transformers") is None:
        pytest.skip("the neural extra is not installed: make neural")


@pytest.fixture(scope="session")
def nltk_wordnet(home):
    """NLTK's own reader of the same files, as an oracle, and its Brown information content."""
    import nltk
    from nltk.corpus.reader.wordnet import WordNetCorpusReader, WordNetICCorpusReader

    class Reader(WordNetCorpusReader):
        def map_wn(self, version="wordnet"):
            return None

    corpora = language.corpora_folder()
    nltk.data.path.append(str(corpora.parent))
    with warnings.catch_warnings(action="ignore"):
        reader = Reader(str(corpora / "wordnet"), None)
    return reader, WordNetICCorpusReader(str(corpora / "wordnet_ic"), r".*\.dat").ic("ic-brown.dat")


@pytest.fixture
def sentsim(capsys, monkeypatch):
    """Runs the command line, and gives its exit code, output and messages."""

    def call(*arguments):
        monkeypatch.setattr(sys, "argv", ["sentsim", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            cli.main()
        return (stop.value.code or 0, *capsys.readouterr())

    return call


@pytest.fixture
def file_server():
    """A loopback server of `content`, which heeds Range while `ranges` is true."""

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            server.requests += 1
            wanted = server.ranges and re.fullmatch(r"bytes=(\d+)-(\d+)", self.headers.get("Range", ""))
            body = server.content[int(wanted[1]) : int(wanted[2]) + 1] if wanted else server.content
            self.send_response(206 if wanted else 200)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body[: len(body) // 2] if server.breaks else body)

        def log_message(self, *arguments):
            pass

    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.content, server.ranges, server.breaks, server.requests = b"", True, False, 0
    server.url = f"http://127.0.0.1:{server.server_port}/file"
    threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
    yield server
    server.shutdown()
    server.server_close()
