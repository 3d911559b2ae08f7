import pickle
import random

import joblib
import pytest
from distributed import Client, LocalCluster

from sentsim_core import Scorer, Settings, Terms, dedupe, load_dataset
from sentsim_core.lexicon.index import wordnet
from sentsim_core.measures import registry

pytestmark = pytest.mark.usefixtures("language")

PAIRS = [("Order two boxes.", "Order six boxes."), ("Rain fell.", "Rain fell.")]


def test_processes_and_a_dask_cluster_give_identical_scores():
    pairs = [(b, b.upper()[:40]) for _, b in list(load_dataset("rte2"))[:72]]

    def scores(jobs):
        measures = [*registry.CLASSICAL, "learned_paraphrase", "embedding"]
        scorer = Scorer(Settings(preset="paper"), measures=measures, corpus=pairs)
        groups = dedupe([text for pair in pairs[:12] for text in pair], jobs=jobs).to_csv()
        return groups, {name: column.tobytes() for name, column in scorer.score(pairs, jobs=jobs).items()}

    alone = scores(1)
    assert scores(2) == alone
    with (
        LocalCluster(n_workers=1, threads_per_worker=2, host="127.0.0.1", dashboard_address=None) as cluster,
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


def test_sentences_at_the_length_limit():
    draw, words = random.Random(0), [name.partition(".")[0] for name in wordnet().names if "_" not in name]
    rare = [" ".join(draw.sample(words, 400))[:length] for length in (2000, 150)]
    for a, b in (
        rare,
        ("a" + "!?.(" * 499, "b" + ")" * 99),
        ("go " * 666, "go " * 666),
        ("very " * 400, "1 " * 30),
    ):
        comparison = Scorer(measures=registry.from_environment().shown).compare(a, b)
        assert list(comparison.scores) == [measure.id for measure in comparison.measures]
        assert all(0 <= score <= 1 for score in comparison.scores.values())
        assert all(isinstance(result.evidence[0], Terms) for result in comparison.results.values())
