from urllib.parse import urlencode

import chromium
import pytest
from driving import cancel_work
from playwright.sync_api import Error, expect, sync_playwright
from serving import serve

PATIENCE = 150_000
expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="session")
def browser(playwright):
    try:
        return playwright.chromium.launch(executable_path=chromium.installed(), args=chromium.FLAGS)
    except Error:
        pytest.skip("Chromium is not installed: install it, or name it in SENTSIM_CHROMIUM")


@pytest.fixture(scope="session")
def profile(playwright, browser, tmp_path_factory):
    """It caches Streamlit's scripts, which halves the cost of a visit."""
    folder = tmp_path_factory.mktemp("profile")
    return playwright.chromium.launch_persistent_context(
        folder, executable_path=chromium.installed(), args=chromium.FLAGS
    )


@pytest.fixture(scope="session")
def app(encoder):
    with serve() as process:
        yield process.url


@pytest.fixture
def visit(browser, profile, app):
    """Opens a page as a new visitor. No page may end with an exception on it."""
    pages, exceptions = [], []

    def open_page(path="", server=app, size=(1366, 768), **query):
        # Another server may be a shared one, which tells its visitors apart by a cookie.
        page = profile.new_page() if server == app else browser.new_page()
        page.set_viewport_size({"width": size[0], "height": size[1]})
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: exceptions.append(error.message))
        pages.append(page)
        page.goto(f"{server}/{path}?{urlencode(query)}" if query else f"{server}/{path}")
        return page

    yield open_page
    pages = [page for page in pages if not page.is_closed()]
    exceptions += [text for page in pages for text in page.get_by_test_id("stException").all_inner_texts()]
    for page in pages:
        cancel_work(page)
        page.close()
    assert not exceptions
