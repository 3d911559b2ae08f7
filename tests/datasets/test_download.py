import dataclasses
import hashlib

import pytest

from sentsim_core import SentSimError, load_dataset
from sentsim_core.datasets import catalogue, download

MSRP = '\ufeffQuality\tID\tID\tString\tString\n1\t1\t2\t"Go, she said.\tShe said go.\n0\t3\t4\tSnow."\tSun.\n'.encode()


def sha256(content):
    return hashlib.sha256(content).hexdigest()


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
    assert not file_server.requests
    for file_server.content, file_server.fault in ((MSRP + b"x", ""), (MSRP, "breaks off")):
        code, _, messages = sentsim("datasets", "fetch", "msrp")
        assert (code, source.is_present) == (2, False)
        assert "non-commercial" in messages and "--file" in messages
    file_server.fault = ""
    assert sentsim("datasets", "fetch", "msrp")[0] == 0
    assert list(load_dataset("msrp")) == [('"Go, she said.', "She said go."), ('Snow."', "Sun.")]


def test_the_users_own_copy(source):
    windows = MSRP.decode("utf-8-sig").replace("\n", "\r\n").encode("utf-16")
    for content, exact, message in ((b"x\ny", False, "not in the format"), (windows, True, "not the original")):
        with pytest.raises(SentSimError, match=message):
            download.adopt(source, content, "mine.txt", exact=exact)
    assert "not byte for byte" in download.adopt(source, windows, "mine.txt")
    assert load_dataset("msrp").labels.tolist() == [1, 0]
