"""What a visitor does in the browser."""

from contextlib import contextmanager

from playwright.sync_api import expect

_SETTLED = """() => window.sentsim && !sentsim.draft && !sentsim.waiting.length
    && document.querySelector("[data-test-script-state=notRunning]") && !document.querySelector("progress")"""


def box(page, label):
    return page.get_by_role("textbox", name=label, exact=True)


def menu(page, label):
    return page.get_by_role("combobox", name=label, exact=True)


def type_into(page, label, text):
    """It stays in the field, as an impatient visitor does."""
    box(page, label).fill(text)


def choose(page, label, value):
    menu(page, label).select_option(value)


def press(page, name):
    page.get_by_text(name, exact=True).first.click()


def go(page, title):
    link = page.get_by_role("navigation", name="Pages").get_by_role("link", name=title)
    link.click()
    expect(link).to_have_attribute("aria-current", "page")


def settle(page):
    page.wait_for_function(_SETTLED)


@contextmanager
def slow_server(page):
    """The server hears of nothing that is done in the block until that ends."""
    page.evaluate("""() => {
        const send = WebSocket.prototype.send, held = [];
        WebSocket.prototype.send = function (message) { held.push([this, message]) };
        window.release = () => {
            WebSocket.prototype.send = send;
            held.forEach(([socket, message]) => socket.send(message));
        };
    }""")
    yield
    page.evaluate("release()")


def cancel_work(page):
    """Work outlives its page, and would slow the tests that follow."""
    if page.locator("progress").count():
        page.get_by_role("button", name="Cancel").evaluate_all("all => all.forEach(one => one.click())")
        page.wait_for_timeout(500)


def sees(page, text):
    expect(page.get_by_text(text).first).to_be_visible()


def score(page, measure):
    return page.locator(f"[data-measure={measure}] .value")


def is_chosen(page, name):
    expect(page.get_by_role("link", name=name, exact=True).first).to_have_attribute("aria-current", "true")


def download(page, label):
    settle(page)
    with page.expect_download() as started:
        page.get_by_role("button", name=label).first.click()
    return started.value.path().read_text(encoding="utf-8-sig")


def give(page, name, text, encoding="cp1252"):
    file = {"name": name, "mimeType": "text/csv", "buffer": text.encode(encoding)}
    page.locator("input[type=file]").first.set_input_files(file)
