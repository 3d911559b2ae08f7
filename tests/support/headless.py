"""The app's pages, run in this process and used through their HTML, with no server and no browser.

It sends the acts that `bridge.js` would. What only a browser can show is tested in tests/browser.
"""

import json
import time
from concurrent import futures
from urllib.parse import urlencode

import lxml.html
import streamlit as st
from streamlit.testing.v1 import AppTest

from sentsim_core.ui import sessions, show, visit, work

PATIENCE = 240


def _component(name):
    def draw(key, data, **callbacks):
        if name == "block":
            # A container refuses a key that is taken, as the real component does.
            st.container(key=key).html(f"<div>{data['html']}</div>")

    return draw


def _download_button(label, data, *arguments, **options):
    st.session_state["downloads"].setdefault(label, data)


def without_a_browser(patch):
    patch.setattr(show, "component", _component)
    patch.setattr(st, "download_button", _download_button)
    patch.setattr(sessions, "take_charge", lambda: None)
    patch.setattr(visit, "is_connected", lambda visit_id: True)


def words(element):
    return " ".join(element.text_content().split())


def _until_a_job_ends():
    """Drawing a page without pause would take the CPU from the work that it waits for."""
    running = [job.outcome for job in list(work.queue()._running.values())]
    futures.wait(running, timeout=5, return_when=futures.FIRST_COMPLETED)
    time.sleep(0.05)


class Tab:
    def __init__(self, path="", picture=None, **query):
        self.visit = visit.Visit("0" * 32, is_the_owners=True)
        visit._visits[self.visit.id] = self.visit
        self.app = AppTest.from_string("from pages import main\nmain()", default_timeout=PATIENCE)
        self.app.session_state["visit"] = self.visit
        self.act({"restore": picture, "resumes": True} if picture else {"open": f"/{path}?{urlencode(query)}"})

    def reloaded(self):
        return Tab(picture=self.visit.view.picture())

    def act(self, act):
        numbered = act | {"number": self.visit.last_act + 1, "visit": self.visit.id}
        self.app.session_state["bridge"] = {"acts": [numbered]}
        self.draw()

    def draw(self):
        self.app.session_state["downloads"] = {}
        self.app.run()
        assert not self.app.exception, [one.value for one in self.app.exception]
        bodies = [one.proto.body for one in self.app.main.get("html")]
        self.html = lxml.html.fromstring(f"<main>{''.join(bodies)}</main>")

    def wait(self, is_ready=lambda: False):
        """Draws the page again while work is in progress."""
        deadline = time.monotonic() + PATIENCE
        while self.all("progress") and not is_ready():
            assert time.monotonic() < deadline, self.text
            _until_a_job_ends()
            self.draw()

    @property
    def text(self):
        return words(self.html)

    @property
    def address(self):
        return self.visit.view.picture()["address"]

    def all(self, selector):
        return self.html.cssselect(selector)

    def texts(self, selector):
        return list(map(words, self.all(selector)))

    def sees(self, text):
        self.wait(lambda: text in self.text)
        assert text in self.text, self.text

    def score(self, measure):
        return next(iter(self.texts(f"[data-measure={measure}] .value")), None)

    def click(self, element):
        self.act(json.loads(element.get("data-act")))

    def press(self, name):
        """The link or button with this text or label, or else the first that has the text in it."""

        def found():
            targets = self.all("a[data-act], button[data-act]")
            exact = [one for one in targets if name in (words(one), one.get("aria-label"))]
            return exact or [one for one in targets if name in words(one)]

        self.wait(found)
        assert found(), self.text
        self.click(found()[0])

    def control(self, label):
        selector = f"[data-value][aria-label='{label}']"
        self.wait(lambda: self.all(selector))
        return self.all(selector)[0]

    def value(self, label):
        return self.control(label).get("data-value")

    def set(self, label, value):
        """Types into a field, chooses from a menu, or moves a slider or a switch."""
        control = self.control(label)
        assert control.tag != "select" or value in control.value_options
        edited = {"edited": control.get("data-value")} if "data-merges" in control.attrib else {}
        self.act(json.loads(control.get("data-act")) | edited | {"value": value})

    def give(self, name, text, encoding="utf-8"):
        uploader, file = self.app.get("file_uploader")[0], (name, text.encode(encoding), "text/csv")
        uploader.set_value([file] if uploader.accept_multiple_files else file)
        self.draw()

    def download(self, label):
        self.act({"refresh": True})
        self.wait()
        data = self.app.session_state["downloads"][label]
        content = data() if callable(data) else data
        return (content.decode() if isinstance(content, bytes) else content).removeprefix("\ufeff")
