import sys
from concurrent.futures import ThreadPoolExecutor

import headless
import pytest

from sentsim_core.ui import work


@pytest.fixture
def tab(encoder, monkeypatch):
    """Opens a page as a new visitor. Work that the test leaves is stopped, or it would slow those that follow."""
    headless.without_a_browser(monkeypatch)
    monkeypatch.setattr("sys.argv", ["app.py"])  # The app would take pytest's arguments for its own.
    # Streamlit puts its script in this place, and a process that a later test spawns would run that.
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])
    # A thread shares this process's models and what they remember. The browser tests have real worker processes.
    monkeypatch.setattr("sentsim_core.scoring.jobs.process_pool", ThreadPoolExecutor)
    opened = []

    def open_page(path="", **query):
        opened.append(headless.Tab(path, **query))
        return opened[-1]

    yield open_page
    for one in opened:
        for key in one.visit.jobs.values():
            work.queue().leave(one.visit.id, key)
