"""Getting a model, with a loopback server for the hub."""

import hashlib
import subprocess
import sys
from dataclasses import replace

import pytest

from sentsim_core import SentSimError
from sentsim_core.resources import hub

HASHES = dict.fromkeys(hub.ENCODER.sha256, hashlib.sha256(b"weights").hexdigest())
MODEL = replace(hub.ENCODER, sha256=HASHES, megabytes=0)


@pytest.fixture
def mirror(file_server, empty_home, monkeypatch):
    file_server.content = b"weights"
    monkeypatch.setenv("HF_ENDPOINT", file_server.url)
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(empty_home.parent / "hub"))
    return file_server


def test_a_download_is_by_revision_and_verified_and_a_damaged_file_fetched_again(mirror):
    mirror.content = b"tampered"
    with pytest.raises(SentSimError, match=r"arrived damaged.*sentsim setup"):
        MODEL.fetch()
    assert not MODEL.is_present()
    mirror.content, shares = b"weights", []
    network = MODEL.fetch(lambda done, doing: shares.append(done)) / "onnx/model.onnx"
    network.write_bytes(b"damaged later")
    MODEL.fetch()
    assert network.read_bytes() == b"weights" and shares[-1] == 1
    assert mirror.paths[-1] == f"/file/{MODEL.name}/resolve/{MODEL.revision}/onnx/model.onnx"


def test_a_folder_that_the_user_names(mirror, tmp_path, monkeypatch):
    (tmp_path / "copy/onnx").mkdir(parents=True)
    with pytest.raises(SentSimError, match=r"tokenizer\.json is missing"):
        MODEL.adopt(tmp_path / "copy")
    for name in MODEL.sha256:
        (tmp_path / "copy" / name).write_bytes(b"weights")
    MODEL.adopt(tmp_path / "copy")
    assert MODEL.fetch() == MODEL.own_folder()
    monkeypatch.setenv("SENTSIM_ENCODER", str(tmp_path / "copy"))
    assert MODEL.fetch() == tmp_path / "copy"
    assert not mirror.paths


def test_without_the_hub_the_rest_works(language, home, mirror, empty_home, monkeypatch):
    empty_home.mkdir()
    for name in ("language", "scores"):
        (empty_home / name).symlink_to(home / name)
    monkeypatch.setenv("HF_HUB_CACHE", str(empty_home / "hub"))
    mirror.refusals = [(403, {})] * 9

    def sentsim(*arguments):
        return subprocess.run(
            [sys.executable, "-m", "sentsim_core", *arguments], capture_output=True, text=True, check=False
        )

    setup = sentsim("setup")
    assert setup.returncode == 0
    assert "Warning: Could not get the sentence encoder: the server answered 403" in setup.stderr
    mirror.paths.clear()
    mixed = sentsim("compare", "Rain.", "Snow.", "-m", "embedding", "-m", "wmd", "-m", "jaccard")
    assert mixed.returncode == 0 and "jaccard" in mixed.stdout and mixed.stderr.count("Try again") == 1
    assert len(mirror.paths) == 1


def test_no_token_goes_to_a_mirror(mirror, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", "hf_secret")
    MODEL.fetch()
    assert mirror.requests and not any("Authorization" in headers for _, headers in mirror.requests)


def test_a_download_of_the_wrong_size_is_called_damaged(mirror):
    mirror.announced = {"Content-Length": 99}
    with pytest.raises(SentSimError, match="arrived damaged"):
        MODEL.fetch()


def test_a_failed_xet_download_gets_a_message(mirror, monkeypatch, tmp_path):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_DISABLE_XET", False)
    monkeypatch.setenv("HF_XET_CACHE", str(tmp_path / "xet"))
    mirror.announced = {"X-Xet-Hash": "ab" * 32, "X-Xet-Refresh-Route": f"{mirror.url}/token"}
    with pytest.raises(SentSimError, match=r"Could not get the sentence encoder: the download failed.*sentsim setup"):
        MODEL.fetch()


def test_a_model_in_the_hubs_cache_needs_no_download(mirror, tmp_path):
    snapshot = tmp_path / "hub" / f"models--{MODEL.name.replace('/', '--')}" / "snapshots" / MODEL.revision
    (snapshot / "onnx").mkdir(parents=True)
    for name in MODEL.sha256:
        (snapshot / name).write_bytes(b"weights")
    assert MODEL.fetch() == MODEL.own_folder() and MODEL.is_present() and not mirror.paths
