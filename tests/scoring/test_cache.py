import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from sentsim_core import Scorer, Settings
from sentsim_core.scoring import cache
from sentsim_core.storage import paths

pytestmark = pytest.mark.usefixtures("language")

PAIRS = [("Order two boxes.", "Order six boxes."), ("Rain fell.", "Rain fell.")]


@pytest.fixture
def scorings(empty_home, monkeypatch):
    """Counts the batches that are really scored. The language data is loaded before the home is emptied."""
    calls, score_batch = [], Scorer.score_batch
    monkeypatch.setattr(Scorer, "score_batch", lambda *given, **named: calls.append(1) or score_batch(*given, **named))
    return calls


def cached(digest="x", settings=None):
    return cache.cached_scores(Scorer(settings, measures=["jaccard"]), PAIRS, digest)["jaccard"].tolist()


def test_two_who_ask_compute_once_and_other_settings_anew(scorings):
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(cached, "xxxx")) == [[0.5, 1]] * 4
    assert len(scorings) == 1
    cached(settings=Settings(alpha=0.1))
    assert len(scorings) == 2


@pytest.mark.parametrize("can_store", [True, False])
def test_other_work_never_waits_for_a_long_job(empty_home, can_store):
    if not can_store:
        empty_home.write_bytes(b"not a folder")
    jobs = 100
    all_at_work = threading.Barrier(jobs, timeout=60)

    def progress(done, doing):
        assert not doing.startswith("Waiting")
        all_at_work.wait()

    def work(digest):
        scorer = Scorer(measures=["jaccard"])
        return cache.cached_scores(scorer, PAIRS, str(digest), progress)["jaccard"].tolist()

    with ThreadPoolExecutor(jobs) as pool:
        assert list(pool.map(work, range(jobs))) == [[0.5, 1]] * jobs


@pytest.mark.parametrize("damage", [lambda data: data[:-8], lambda data: data[:-1] + b"\0", lambda data: b""])
def test_a_damaged_cache_is_rebuilt(scorings, damage):
    cached()
    (path,) = paths.score_cache_folder().glob("*.scores")
    path.write_bytes(damage(path.read_bytes()))
    assert (cached(), len(scorings)) == ([0.5, 1], 2)


def test_a_full_or_unwritable_home_still_scores(scorings, empty_home, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    empty_home.write_bytes(b"not a folder")
    assert cached() == [0.5, 1]
    empty_home.unlink()
    monkeypatch.setattr("os.fsync", full)
    assert cached() == [0.5, 1]
    assert {path.suffix for path in paths.score_cache_folder().iterdir()} <= {".lock"}


@pytest.mark.parametrize(
    ("edited", "counts"),
    [
        ("package/measures/new/family.py", True),
        ("package/text/tagger.py", True),
        ("data/models/learned.json", True),
        ("package/ui/words.py", False),
        ("data/lessons/1.toml", False),
    ],
)
def test_the_key_covers_what_can_change_a_score(tmp_path, edited, counts):
    digests = set()
    (tmp_path / edited).parent.mkdir(parents=True)
    for content in (b"old", b"new"):
        (tmp_path / edited).write_bytes(content)
        digests.add(cache.code_digest.__wrapped__(tmp_path / "package", tmp_path / "data"))
    assert len(digests) == 1 + counts


def test_the_cache_is_bounded(scorings, monkeypatch):
    monkeypatch.setattr(cache, "LIMIT_BYTES", 3 * 4096)
    for digest in "abcdef":
        cached(digest)
    assert len(list(paths.score_cache_folder().iterdir())) == 3
    cached("f")
    assert len(scorings) == 6
