import importlib.util
import os
import shutil
import sys
from contextlib import suppress

import pytest
from hypothesis import settings
from loopback import file_server  # noqa: F401 (a fixture)

from sentsim_core import SentSimError, cli, load_dataset
from sentsim_core.datasets import catalogue
from sentsim_core.resources import hub
from sentsim_core.scoring.first_start import prepare
from sentsim_core.storage import paths

os.environ.setdefault("OMP_NUM_THREADS", "1")  # The tests already keep every core busy.
MODELS = (hub.ENCODER, hub.SMALL_ENTAILMENT)
USERS_HOME = paths.home()
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """The browser tests share one server and one Chromium, and the pages' tests the models' results.

    Those that need the neural extra go with the pages', so that only one process imports it.
    """
    for item in items:
        folder = "pages" if "neural_extra" in item.fixturenames else item.path.parent.name
        item.add_marker(pytest.mark.xdist_group(folder if folder in ("browser", "pages") else str(item.path)))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"A test may not skip in CI: {report.longrepr}"
    return report


@pytest.fixture(scope="session", autouse=True)
def home(tmp_path_factory):
    """A SENTSIM_HOME of the tests' own, with none of the user's caches or notes. The small model gives the verdicts."""
    folder = tmp_path_factory.mktemp("home")
    # The test processes share one score cache.
    base = tmp_path_factory.getbasetemp()
    scores = (base.parent if os.environ.get("PYTEST_XDIST_WORKER") else base) / "scores"
    scores.mkdir(exist_ok=True)
    with suppress(OSError):  # Windows may not allow a link.
        (folder / "scores").symlink_to(scores)
        if (large := USERS_HOME / hub.LARGE_ENTAILMENT.key).is_dir():
            (folder / large.name).symlink_to(large)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SENTSIM_HOME", str(folder))
        patch.setenv("SENTSIM_NLI_MODEL", hub.SMALL_ENTAILMENT.name)
        yield folder


@pytest.fixture(scope="session")
def language(home):
    """Gets the language data and the models once, and copies them and any downloads into the tests' own home."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SENTSIM_HOME", str(USERS_HOME))
        prepare()
        with suppress(SentSimError):
            hub.ENCODER.fetch()
            hub.SMALL_ENTAILMENT.fetch()
        for kept in (paths.language_folder(), paths.downloads_folder(), *(model.own_folder() for model in MODELS)):
            if kept.is_dir():
                shutil.copytree(kept, home / kept.name, dirs_exist_ok=True)


@pytest.fixture(scope="session")
def encoder(language):
    if not all(model.is_present() for model in MODELS):
        pytest.skip("the neural models could not be had: run `sentsim setup`")


@pytest.fixture
def default_models(encoder, monkeypatch):
    """The small model screens and the large one decides, as for a user."""
    if not hub.LARGE_ENTAILMENT.is_present():
        pytest.skip("the large entailment model is not here: run `sentsim setup`")
    monkeypatch.delenv("SENTSIM_NLI_MODEL")


@pytest.fixture
def empty_home(tmp_path, monkeypatch):
    monkeypatch.setenv("SENTSIM_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("SENTSIM_DATASETS", raising=False)
    return tmp_path / "home"


@pytest.fixture(scope="session")
def benchmark(language):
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
def nltk_wordnet(language):
    """NLTK's reader, whose look-ups and formulas are the oracle for ours, and its Brown information content."""
    from sentsim_core.lexicon.compiler import readers

    words, information = readers()
    return words, information.ic("ic-brown.dat")


@pytest.fixture
def sentsim(capsys, monkeypatch):
    """Runs the command line, and gives its exit code, output and messages."""

    def call(*arguments):
        monkeypatch.setattr(sys, "argv", ["sentsim", *map(str, arguments)])
        monkeypatch.setenv("SENTSIM_NLI_MODEL", os.environ.get("SENTSIM_NLI_MODEL", ""))  # So that it is put back.
        with pytest.raises(SystemExit) as stop:
            cli.main()
        return (stop.value.code or 0, *capsys.readouterr())

    return call
