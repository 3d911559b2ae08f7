"""Downloads, against a loopback server."""

import bz2
import hashlib
import io
import random
import tarfile
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pyarrow
import pytest

from sentsim_core import SentSimError
from sentsim_core.progress import quiet
from sentsim_core.resources import conda, language

FILES = {f"wordnet/{name}": random.Random(name).randbytes(150_000) for name in "abcdef"}


def sha256(content):
    return hashlib.sha256(content).hexdigest()


@pytest.fixture
def mirror(file_server, empty_home, monkeypatch):
    tar = io.BytesIO()
    with tarfile.open(fileobj=tar, mode="w") as archive:
        for name, content in FILES.items():
            info = tarfile.TarInfo(f"lib/nltk_data/corpora/{name}")
            info.size = len(content)
            archive.addfile(info, io.BytesIO(content))
    file_server.content = bz2.compress(tar.getvalue(), 1)
    ranges = [
        {"start": start, "end": start + 420_000, "files": {name: sha256(FILES[name])}}
        for start, name in ((20_001, "wordnet/b"), (333_333, "wordnet/d"))
    ]
    monkeypatch.setattr(language, "_ranges", lambda: ranges)
    monkeypatch.setattr("nltk.data.path", [str(empty_home.parent)])
    monkeypatch.setattr(conda, "address", lambda package: file_server.url)
    return file_server


@pytest.mark.parametrize("ranges", [True, False])
def test_files_come_out_of_ranges_and_then_need_no_network(mirror, ranges):
    mirror.ranges = ranges
    assert language.read("wordnet/b") == FILES["wordnet/b"]
    assert len(mirror.requests) == (2 if ranges else 1)
    mirror.content = b""
    assert language.read("wordnet/d") == FILES["wordnet/d"]


@pytest.mark.parametrize("fault", ["breaks off", ""])
def test_a_bad_download_leaves_nothing_broken(mirror, fault):
    whole = mirror.content
    mirror.fault = fault
    mirror.content = whole if fault else whole[:230_000] + b"noise" + whole[230_005:]
    with pytest.raises(SentSimError, match=r"nltk\.download"):
        language.fetch()
    mirror.fault, mirror.content = "", whole
    assert language.read("wordnet/b") == FILES["wordnet/b"]
    (language.corpora_folder() / "wordnet/b").write_bytes(b"damaged later")
    assert language.read("wordnet/b") == FILES["wordnet/b"]


def test_two_first_starts_download_once(mirror):
    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(language.read, ["wordnet/d"] * 2)) == [FILES["wordnet/d"]] * 2
    assert len(mirror.requests) == 2


def test_an_installed_copy_is_used(mirror, empty_home):
    (empty_home.parent / "corpora").mkdir()
    with zipfile.ZipFile(empty_home.parent / "corpora/wordnet.zip", "w") as archive:
        for name, content in FILES.items():
            archive.writestr(name, content)
    assert language.read("wordnet/b") == FILES["wordnet/b"]
    assert not mirror.requests


def test_a_conda_package_is_verified_and_unpacked(mirror, tmp_path):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("pkg-model.tar.zst", pyarrow.compress(bz2.decompress(mirror.content), "zstd", asbytes=True))
    mirror.content = packed.getvalue()
    conda.extract("model", sha256(mirror.content), tmp_path / "model", quiet, "")
    assert (tmp_path / "model/lib/nltk_data/corpora/wordnet/c").read_bytes() == FILES["wordnet/c"]
    with pytest.raises(SentSimError, match="damaged"):
        conda.extract("model", sha256(b""), tmp_path / "other", quiet, "")
