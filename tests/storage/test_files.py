import numpy as np
import pytest

from sentsim_core import SentSimError
from sentsim_core.storage import files, paths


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


def test_a_killed_runs_part_is_cleared_and_a_live_ones_is_not(tmp_path):
    (tmp_path / ".out[1].csv.0badf00d.part").write_bytes(b"half")
    with files.replacing(tmp_path / "out[1].csv") as slow:
        files.write(tmp_path / "out[1].csv", b"quick")
        slow.write(b"slow")
    assert [(path.name, path.read_bytes()) for path in tmp_path.iterdir()] == [("out[1].csv", b"slow")]
