import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial

import psutil
import pytest

from sentsim_core.scoring.workers import SharedPool


def test_quick_work_goes_before_slow_work_that_has_had_its_turn():
    done, is_under_way = [], threading.Event()

    def task(name, seconds):
        if done.count("slow") == 2:
            is_under_way.set()
        time.sleep(seconds)
        done.append(name)

    with ThreadPoolExecutor(1) as workers, ThreadPoolExecutor(1) as leader:
        pool = SharedPool(workers, 1)
        leader.submit(list, pool.results([partial(task, "slow", 0.3)] * 8))
        is_under_way.wait()
        list(pool.results([partial(task, "quick", 0.01)] * 8))
    assert (done.count("slow"), done.count("quick")) == (8, 8)
    assert done[-3:] == ["slow"] * 3  # By taking turns, the quick job would have ended last.


def test_a_worker_is_free_again_after_a_failure():
    with ThreadPoolExecutor(1) as workers:
        pool = SharedPool(workers, 1)
        with pytest.raises(ZeroDivisionError):
            list(pool.results([lambda: 1 / 0]))
        assert list(pool.results([lambda: 1, lambda: 2])) == [1, 2]


def start(*command):
    """The process, once it has two workers, and those."""
    process = subprocess.Popen([sys.executable, *map(str, command)], stderr=subprocess.PIPE, text=True)
    while True:
        assert process.poll() is None, process.stderr.read()
        workers = [
            one for one in psutil.Process(process.pid).children() if "resource_tracker" not in " ".join(one.cmdline())
        ]
        if len(workers) == 2 and all(one.num_threads() > 1 for one in workers):
            return process, workers
        time.sleep(0.1)


def have_ended(workers):
    deadline = time.monotonic() + 30
    while time.monotonic() < deadline:
        with suppress(psutil.NoSuchProcess):
            if not any(one.is_running() and one.status() != psutil.STATUS_ZOMBIE for one in workers):
                return True
        time.sleep(0.1)
    return False


@pytest.fixture
def scoring(language, tmp_path):
    (tmp_path / "long.csv").write_text("a,b\n" + "".join(f"Order {n} boxes.,Send {n} crates.\n" for n in range(30_000)))
    return start("-m", "sentsim_core", "score", tmp_path / "long.csv", "-o", tmp_path / "out.csv", "--jobs", 2)


def test_workers_end_with_a_killed_command(scoring):
    process, workers = scoring
    process.kill()
    assert have_ended(workers)


def test_a_killed_worker_gets_a_message_and_not_the_code_of_an_unmet_requirement(scoring):
    process, workers = scoring
    workers[0].kill()
    _, messages = process.communicate(timeout=60)
    assert process.returncode == 2 and "fewer --jobs" in messages and "Traceback" not in messages


def test_the_apps_workers_end_with_a_killed_server():
    script = (
        "import time; from sentsim_core.scoring import workers; list(workers.process_pool(2).map(time.sleep, [99, 99]))"
    )
    process, workers = start("-c", script)
    process.kill()
    assert have_ended(workers)
