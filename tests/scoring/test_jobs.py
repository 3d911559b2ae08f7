import os
import threading
import time
from concurrent.futures import CancelledError
from functools import partial

import pandas as pd
import psutil
import pytest

from sentsim_core import Scorer, SentSimError, load_dataset, measure, read_pairs
from sentsim_core.scoring import jobs
from sentsim_core.scoring.jobs import JobQueue


def until(ended, steps):
    def work(runner):
        steps.append("started")
        while not ended.wait(0.01):
            runner.progress(0.5, "working")
        return "result"

    return work


def test_two_visitors_share_a_job_and_one_leaving_does_not_end_it():
    queue, ended, steps = JobQueue(), threading.Event(), []
    first, second = (queue.join(visitor, "key", "Title", until(ended, steps)) for visitor in "ab")
    queue.leave("a", "key")
    ended.set()
    assert first is second
    assert (second.outcome.result(10), steps) == ("result", ["started"])


def test_a_job_that_nobody_waits_for_stops_and_can_start_again():
    queue, ended = JobQueue(), threading.Event()
    job = queue.join("a", "key", "Title", until(ended, []))
    queue.leave("a", "key")
    assert isinstance(job.outcome.exception(10), CancelledError)
    ended.set()
    assert queue.join("a", "key", "Title", until(ended, [])).outcome.result(10) == "result"


def test_a_job_stops_once_its_visitors_tabs_are_gone(monkeypatch):
    monkeypatch.setattr(jobs, "GRACE_SECONDS", 0.05)
    connected = {"a", "b"}
    queue = JobQueue(connected.__contains__)
    job, _ = (queue.join(visitor, "key", "Title", until(threading.Event(), [])) for visitor in "ab")
    connected.remove("a")
    with pytest.raises(TimeoutError):
        job.outcome.result(0.3)
    connected.remove("b")
    assert isinstance(job.outcome.exception(10), CancelledError)


def test_scoring_is_done_in_another_process_and_survives_its_death(language):
    queue, server = JobQueue(), os.getpid()
    dataset = read_pairs(pd.DataFrame(list(load_dataset("rte1"))[:200], columns=["a", "b"]))

    @measure
    def dies(pair):
        os._exit(1)

    @measure
    def elsewhere(pair):
        return float(os.getpid() != server)

    def scores(*measures):
        job = queue.join("a", measures, "Title", lambda runner: runner.score(Scorer(measures=measures), dataset))
        return job.outcome.result(120)

    with pytest.raises(SentSimError, match="was stopped"):
        scores(dies)
    found = scores(elsewhere, "jaccard")
    assert set(found["elsewhere"]) == {1}
    assert found["jaccard"].tolist() == Scorer(measures=["jaccard"]).score(dataset)["jaccard"].tolist()


def test_the_death_of_a_worker_that_replaced_an_idle_one_is_noticed(monkeypatch):
    monkeypatch.setattr(jobs, "IDLE_SECONDS", 0.2)
    queue = JobQueue()

    def outcome(task):
        return queue.join("a", task, "Title", lambda runner: next(runner.jobs.results([task]))).outcome

    first_worker = outcome(os.getpid).result(120)
    deadline = time.monotonic() + 120
    while psutil.pid_exists(first_worker):
        assert time.monotonic() < deadline, "The idle worker did not end."
        time.sleep(0.1)
    with pytest.raises(SentSimError, match="was stopped"):
        outcome(partial(os._exit, 1)).result(30)
