import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from sentsim_core.scoring.pool import Pool


def test_quick_work_goes_before_slow_work_that_has_had_its_turn():
    done, is_under_way = [], threading.Event()

    def task(name, seconds):
        if done.count("slow") == 2:
            is_under_way.set()
        time.sleep(seconds)
        done.append(name)

    with ThreadPoolExecutor(1) as workers, ThreadPoolExecutor(1) as leader:
        pool = Pool(workers, 1)
        leader.submit(list, pool.results([partial(task, "slow", 0.3)] * 8))
        is_under_way.wait()
        list(pool.results([partial(task, "quick", 0.01)] * 8))
    assert (done.count("slow"), done.count("quick")) == (8, 8)
    assert done[-3:] == ["slow"] * 3  # By taking turns, the quick job would have ended last.


def test_a_worker_is_free_again_after_a_failure():
    with ThreadPoolExecutor(1) as workers:
        pool = Pool(workers, 1)
        with pytest.raises(ZeroDivisionError):
            list(pool.results([lambda: 1 / 0]))
        assert list(pool.results([lambda: 1, lambda: 2])) == [1, 2]
