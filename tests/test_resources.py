"""Downloads, against a loopback server."""

import bz2
import dataclasses
import hashlib
import io
import random
import tarfile
import zipfile
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from sentsim_core import SentSimError, load_dataset
from sentsim_core.datasets import catalogue, download
from sentsim_core.resources import conda, files, language, paths, spacy_model
from sentsim_core.text import tagger
from sentsim_core.text.cleaning import clean

FILES = {f"wordnet/{name}": random.Random(name).randbytes(150_000) for name in "abcdef"}
MSRP = '\ufeffQuality\tID\tID\tString\tString\n1\t1\t2\t"Go, she said.\tShe said go.\n0\t3\t4\tSnow."\tSun.\n'.encode()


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
    monkeypatch.setattr(language, "_nltk_folders", lambda: [empty_home.parent])
    monkeypatch.setattr(conda, "locate", lambda spec, platform: file_server.url)
    return file_server


@pytest.mark.parametrize("ranges", [True, False])
def test_files_come_out_of_ranges_and_then_need_no_network(mirror, ranges):
    mirror.ranges = ranges
    assert language.read("wordnet/b") == FILES["wordnet/b"]
    assert ranges or mirror.requests == 1
    mirror.content = b""
    assert language.read("wordnet/d") == FILES["wordnet/d"]


@pytest.mark.parametrize("fault", ["cut off", "corrupt"])
def test_a_bad_download_leaves_nothing_broken(mirror, fault):
    whole = mirror.content
    mirror.breaks = fault == "cut off"
    mirror.content = whole if mirror.breaks else whole[:230_000] + b"noise" + whole[230_005:]
    with pytest.raises(SentSimError, match=r"nltk\.download"):
        language.fetch()
    mirror.breaks, mirror.content = False, whole
    assert language.read("wordnet/b") == FILES["wordnet/b"]
    (language.corpora_folder() / "wordnet/b").write_bytes(b"damaged later")
    assert language.read("wordnet/b") == FILES["wordnet/b"]


def test_two_first_starts_download_once(mirror):
    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(language.read, ["wordnet/d"] * 2)) == [FILES["wordnet/d"]] * 2
    assert mirror.requests == 2


def test_an_installed_copy_is_used(mirror, empty_home):
    (empty_home.parent / "corpora").mkdir()
    with zipfile.ZipFile(empty_home.parent / "corpora/wordnet.zip", "w") as archive:
        for name, content in FILES.items():
            archive.writestr(name, content)
    assert language.read("wordnet/b") == FILES["wordnet/b"]
    assert mirror.requests == 0


@pytest.mark.parametrize("damage", [lambda data: data[:-40], lambda data: data[:900] + b"\xff" + data[901:]])
def test_a_damaged_index_is_rebuilt(empty_home, damage):
    files.compiled("x.npz", lambda: {"x": np.zeros(500)})
    path = paths.language_folder() / "x.npz"
    path.write_bytes(damage(path.read_bytes()))
    assert files.compiled("x.npz", lambda: {"x": np.ones(2)})["x"].tolist() == [1, 1]


def test_a_home_that_cannot_be_written_gets_a_message(empty_home):
    empty_home.write_bytes(b"a file, where a folder should be")
    with pytest.raises(SentSimError, match="set SENTSIM_HOME"):
        files.compiled("x.npz", dict)


@pytest.fixture
def source(file_server, empty_home, monkeypatch):
    file_server.content = MSRP
    split = catalogue.Split("msrp/test.txt", 2, sha256(MSRP), file_server.url)
    monkeypatch.setitem(
        catalogue.sources(), "msrp", dataclasses.replace(catalogue.sources()["msrp"], splits={"test": split})
    )
    return catalogue.sources()["msrp"]


def test_a_data_set_is_downloaded_when_asked_and_verified(source, file_server, sentsim):
    with pytest.raises(SentSimError, match="sentsim datasets fetch msrp"):
        load_dataset("msrp")
    assert file_server.requests == 0
    for file_server.content, file_server.breaks in ((MSRP + b"x", False), (MSRP, True)):
        code, _, messages = sentsim("datasets", "fetch", "msrp")
        assert (code, source.is_present) == (2, False)
        assert "non-commercial" in messages and "--file" in messages
    file_server.breaks = False
    assert sentsim("datasets", "fetch", "msrp")[0] == 0
    assert list(load_dataset("msrp")) == [('"Go, she said.', "She said go."), ('Snow."', "Sun.")]


def test_the_users_own_copy(source):
    windows = MSRP.decode("utf-8-sig").replace("\n", "\r\n").encode("utf-16")
    for content, exact, message in ((b"x\ny", False, "not in the format"), (windows, True, "not the original")):
        with pytest.raises(SentSimError, match=message):
            download.adopt(source, content, "mine.txt", exact=exact)
    assert "not byte for byte" in download.adopt(source, windows, "mine.txt")
    assert load_dataset("msrp").labels.tolist() == [1, 0]


def test_our_tagging_equals_spacys_own():
    texts = [text for pair in list(load_dataset("rte3"))[:150] for text in pair]
    ours = [one for one in tagger.tag_afresh(texts) if not one.notes]
    docs = spacy_model.load(["tok2vec", "tagger"]).pipe(clean(one.text).plain for one in ours)
    assert len(ours) > 250
    for one, doc in zip(ours, docs, strict=True):
        assert [token.tag for token in one.tokens] == [token.tag_ for token in doc]
        assert tagger.split_words(one.text) == [token.word for token in one.words]
