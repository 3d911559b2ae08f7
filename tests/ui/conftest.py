from urllib.parse import urlencode

import chromium
import pytest
from playwright.sync_api import Error, expect, sync_playwright
from serving import serve

PATIENCE = 150_000
expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        try:
            launched = playwright.chromium.launch(executable_path=chromium.installed(), args=chromium.FLAGS)
        except Error:
            pytest.skip("Chromium is not installed: install it, or name it in SENTSIM_CHROMIUM")
        yield launched
        launched.close()


@pytest.fixture(scope="session")
def app(encoder):
    with serve() as process:
        yield process.url


@pytest.fixture
def visit(browser, app):
    """Opens a page as a new visitor. No page may end with an exception on it."""
    pages, exceptions = [], []

    def open_page(path="", server=app, size=(1366, 768), **query):
        page = browser.new_context(viewport={"width": size[0], "height": size[1]}).new_page()
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: exceptions.append(error.message))
        pages.append(page)
        page.goto(f"{server}/{path}?{urlencode(query)}" if query else f"{server}/{path}")
        return page

    yield open_page
    exceptions += [text for page in pages for text in page.get_by_test_id("stException").all_inner_texts()]
    for page in pages:
        # Work outlives its page, and would slow the tests that follow.
        if page.locator("progress").count():
            page.get_by_role("button", name="Cancel").evaluate_all("all => all.forEach(one => one.click())")
            page.wait_for_timeout(500)
        page.context.close()
    assert not exceptions
