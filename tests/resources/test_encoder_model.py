"""Getting the encoder, with a loopback server for the hub."""

import hashlib
import subprocess
import sys

import pytest

from sentsim_core import SentSimError
from sentsim_core.resources import encoder_model


@pytest.fixture
def hub(file_server, empty_home, monkeypatch):
    file_server.content = b"weights"
    monkeypatch.setenv("HF_ENDPOINT", file_server.url)
    monkeypatch.setattr(
        encoder_model, "SHA256", dict.fromkeys(encoder_model.SHA256, hashlib.sha256(b"weights").hexdigest())
    )
    return file_server


def test_a_download_is_verified_and_a_damaged_file_fetched_again(hub):
    hub.content = b"tampered"
    with pytest.raises(SentSimError, match=r"arrived damaged.*sentsim setup"):
        encoder_model.fetch()
    assert not encoder_model.is_present()
    hub.content = b"weights"
    network = encoder_model.fetch() / encoder_model.NETWORK
    network.write_bytes(b"damaged later")
    encoder_model.fetch()
    assert network.read_bytes() == b"weights"


def test_a_folder_that_the_user_names(hub, tmp_path, monkeypatch):
    (tmp_path / "copy/onnx").mkdir(parents=True)
    with pytest.raises(SentSimError, match=r"tokenizer\.json is missing"):
        encoder_model.adopt(tmp_path / "copy")
    for name in encoder_model.SHA256:
        (tmp_path / "copy" / name).write_bytes(b"weights")
    encoder_model.adopt(tmp_path / "copy")
    assert encoder_model.fetch() == encoder_model.own_folder()
    monkeypatch.setenv("SENTSIM_ENCODER", str(tmp_path / "copy"))
    assert encoder_model.fetch() == tmp_path / "copy"
    assert not hub.requests


def test_without_the_hub_the_rest_works(language, home, hub, empty_home):
    empty_home.mkdir()
    (empty_home / "language").symlink_to(home / "language")
    hub.refusals = [(403, {})] * 9

    def sentsim(*arguments):
        return subprocess.run(
            [sys.executable, "-m", "sentsim_core", *arguments], capture_output=True, text=True, check=False
        )

    setup = sentsim("setup")
    assert (
        setup.returncode == 0 and "Warning: Could not get the sentence encoder: the server answered 403" in setup.stderr
    )
    mixed = sentsim("compare", "Rain.", "Snow.", "-m", "embedding", "-m", "wmd", "-m", "jaccard")
    assert mixed.returncode == 0 and "jaccard" in mixed.stdout and mixed.stderr.count("Try again") == 1
    assert len(hub.requests) == 2
