"""Caches, parallel scoring, a classroom, and the longest sentences."""

import pickle
import random
from concurrent.futures import ThreadPoolExecutor

import joblib
import pytest
from classroom import hold_class
from distributed import Client, LocalCluster
from serving import serve

from sentsim_core import Scorer, Settings, load_dataset
from sentsim_core.lexicon.index import wordnet
from sentsim_core.measures import registry
from sentsim_core.resources import paths
from sentsim_core.scoring import cache

PAIRS = [("Order two boxes.", "Order six boxes."), ("Rain fell.", "Rain fell.")]


@pytest.fixture
def scorings(empty_home, monkeypatch):
    """Counts the batches that are really scored. The language data is loaded before the home is emptied."""
    calls, score_batch = [], Scorer.score_batch
    monkeypatch.setattr(Scorer, "score_batch", lambda *arguments: calls.append(1) or score_batch(*arguments))
    return calls


def cached(digest="x", settings=None):
    return cache.cached_scores(Scorer(settings, measures=["jaccard"]), PAIRS, digest)["jaccard"].tolist()


def test_two_who_ask_compute_once_and_other_settings_anew(scorings):
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(cached, "xxxx")) == [[0.5, 1]] * 4
    assert len(scorings) == 1
    cached(settings=Settings(alpha=0.1))
    assert len(scorings) == 2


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


@pytest.mark.parametrize("edited", ["package/any/new/folder.py", "data/table.toml"])
def test_the_key_covers_every_source_file(tmp_path, edited):
    digests = set()
    (tmp_path / edited).parent.mkdir(parents=True)
    for content in (b"old", b"new"):
        (tmp_path / edited).write_bytes(content)
        digests.add(cache.code_digest.__wrapped__(tmp_path / "package", tmp_path / "data"))
    assert len(digests) == 2


def test_the_cache_is_bounded(scorings, monkeypatch):
    monkeypatch.setattr(cache, "LIMIT_BYTES", 3 * 4096)
    for digest in "abcdef":
        cached(digest)
    assert len(list(paths.score_cache_folder().glob("*.scores"))) == 3


def test_processes_and_a_dask_cluster_give_identical_scores():
    pairs = list(load_dataset("rte2"))[:300]

    def scores(jobs):
        scorer = Scorer(Settings(preset="paper"), measures=registry.shown(), corpus=pairs)
        return {name: column.tobytes() for name, column in scorer.score(pairs, jobs=jobs).items()}

    alone = scores(1)
    assert scores(2) == alone
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as cluster,
        Client(cluster),
        joblib.parallel_config("dask"),
    ):
        assert scores(-1) == alone
        assert (
            sum(
                cluster.scheduler.task_prefixes[name].state_counts["memory"] for name in cluster.scheduler.task_prefixes
            )
            >= 3
        )


def test_a_scorer_survives_pickling():
    scorer = Scorer(measures=["tfidf_novelty"], corpus=load_dataset("rte2"))
    there, here = (one.compare(*PAIRS[0]).to_dict(explain=True) for one in (pickle.loads(pickle.dumps(scorer)), scorer))
    assert there == here


def test_thirty_visitors_get_the_scores_that_they_would_alone():
    scorer = Scorer(measures=registry.shown())
    with serve() as app:
        seen = hold_class(app.url, list(load_dataset("rte1")), "rte2:train", rounds=2)
    assert len(seen) == 58
    for pair, _, scores in seen:
        assert scores == {name: f"{score:.3f}" for name, score in scorer.compare(*pair).scores.items()}


def test_sentences_at_the_length_limit():
    draw, words = random.Random(0), [name.partition(".")[0] for name in wordnet().names if "_" not in name]
    rare = [" ".join(draw.sample(words, 400))[:2000] for _ in "ab"]
    for a, b in (
        rare,
        ("a" + "!?.(" * 499, "b" + ")" * 1999),
        ("go " * 666, "go " * 666),
        ("very " * 400, "1 " * 1000),
    ):
        comparison = Scorer(measures=registry.shown()).compare(a, b)
        assert all(result.evidence and 0 <= result.score <= 1 for result in comparison.results.values())
