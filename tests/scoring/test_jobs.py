import os
import threading
import time
from concurrent.futures import CancelledError, ThreadPoolExecutor
from functools import partial

import pandas as pd
import psutil
import pytest

from sentsim_core import Scorer, SentSimError, load_dataset, measure, read_pairs
from sentsim_core.scoring import jobs
from sentsim_core.scoring.jobs import JobQueue
from sentsim_core.scoring.workers import SharedPool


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


def test_a_lane_keeps_its_order_skips_what_was_cancelled_and_holds_up_no_other():
    queue, ended, done = JobQueue(), threading.Event(), []

    def join(name, lane):
        return queue.join("a", name, "Title", lambda runner: done.append(name) or name, lane)

    queue.join("a", "first", "Title", until(ended, []), "lane")
    second, cancelled, last = (join(name, "lane") for name in ("second", "cancelled", "last"))
    assert join("elsewhere", "other").outcome.result(10) == "elsewhere" and not second.outcome.done()
    queue.leave("a", "cancelled")
    ended.set()
    assert last.outcome.result(10) == "last" and done == ["elsewhere", "second", "last"]
    assert isinstance(cancelled.outcome.exception(), CancelledError)


def test_a_free_worker_goes_to_the_job_that_has_had_the_least_time():
    pool, order, may_end = SharedPool(ThreadPoolExecutor(1), 1), [], threading.Event()

    def wait_until(waiting):
        deadline = time.monotonic() + 60
        while len(pool._waiting) < waiting:
            assert time.monotonic() < deadline
            time.sleep(0.01)

    has_begun = threading.Event()
    old_tasks = [int, lambda: has_begun.set() or may_end.wait(60), partial(order.append, "old")]
    with ThreadPoolExecutor(2) as jobs:
        jobs.submit(list, pool.results(old_tasks))
        assert has_begun.wait(60)
        wait_until(1)
        jobs.submit(list, pool.results([partial(order.append, "new")]))
        wait_until(2)
        may_end.set()
    assert order == ["new", "old"]


def test_a_job_shows_its_result_so_far():
    job = JobQueue().join("a", "key", "Title", lambda runner: runner.step(0, 0.5).publish("half") or "whole")
    assert (job.outcome.result(10), job.so_far) == ("whole", "half")
