"""A seeded random visit in two tabs, with Back, reloads and restarts. The stores are checked against a plain model."""

import random
from contextlib import ExitStack

import pytest
from driving import box, choose, download, go, press, sees, settle
from playwright.sync_api import expect
from serving import serve

from sentsim_core.storage.notes import Notebook
from sentsim_core.storage.work_store import WorkStore
from sentsim_core.tables.inputs import InputFile
from sentsim_core.workspace.keeping import Kept

ROWS = "a,b,label\nOwls hunt {0}.,Owls hunt {0}.,0\nRain fell.,Taxes rose.,1\n"


@pytest.fixture
def own_home(encoder, home, empty_home):
    empty_home.mkdir()
    for folder in home.iterdir():
        if folder.is_dir():
            (empty_home / folder.name).symlink_to(folder)


def choices(accept):
    return {"m": "jaccard", "high:jaccard": str(accept)}


def keep(name, accept):
    file = InputFile(f"{name}.csv", ROWS.format(name).encode())
    return Kept.add(WorkStore("local"), name, {"file": file}, choices(accept))


class Visitor:
    """Acts in a tab, and notes in `accepts` and `words` what must then be in the stores."""

    def __init__(self, draw):
        self.draw = draw
        self.accepts = {"mice": 0.31, "moths": 0.72}
        self.words = []
        self.kept = {name: keep(name, accept) for name, accept in self.accepts.items()}

    def opens(self, page):
        go(page, "Your data")
        settle(page)
        buttons = page.get_by_role("button", name="Open m")
        expect(buttons.first).to_be_visible()  # A new block is filled a moment after its run ends.
        button = self.draw.choice(buttons.all())
        name = button.get_attribute("aria-label").removeprefix("Open ")
        button.click()
        sees(page, f"{name}.csv: 2 of 2 rows")
        sees(page, f"jaccard: accept above {self.accepts[name]:g},")
        return name

    def decides(self, page):
        name = self.opens(page)
        self.accepts[name] = self.draw.randrange(101, 999, 2) / 1000
        page.get_by_role("slider", name="Accept above").fill(str(self.accepts[name]))
        press(page, "Open in Errors")
        sees(page, f"by jaccard: accept above {self.accepts[name]},")
        settle(page)
        choose(page, "Data set", "examples")
        choose(page, "Measure", "sem")

    def types(self, page):
        go(page, "Errors")
        page.locator(".ss-case").first.click()
        settle(page)
        box(page, "Note").click()
        page.keyboard.press("Control+End")
        for _ in range(2):
            self.words.append(f"w{self.draw.randrange(10**6)}")
            page.keyboard.type(f" {self.words[-1]}")
            page.wait_for_timeout(self.draw.choice([0, 450]))

    def goes_back(self, page):
        for _ in range(self.draw.choice([1, 2, 3])):
            if page.evaluate("navigation.canGoBack"):
                page.go_back()

    def reloads(self, page):
        page.reload()

    def check(self):
        assert {name: kept.choices() for name, kept in self.kept.items()} == {
            name: choices(accept) for name, accept in self.accepts.items()
        }
        written = [word for mark in Notebook().marks().values() for word in mark.note.split()]
        assert set(written) == set(self.words)


def test_the_stores_hold_what_was_done_and_nothing_else(own_home, visit):
    visitor = Visitor(random.Random(1))
    acts = [
        visitor.opens,
        visitor.decides,
        visitor.types,
        visitor.types,
        visitor.goes_back,
        visitor.goes_back,
        visitor.reloads,
    ]
    with ExitStack() as servers:
        server = servers.enter_context(serve())
        tabs = [visit("errors", server.url, data="examples") for _ in range(2)]
        for page in tabs:
            settle(page)
        for act in visitor.draw.sample(acts * 2, len(acts) * 2):
            page = visitor.draw.choice(tabs)
            act(page)
            settle(page)
            visitor.check()

        typing, idle = tabs
        visitor.opens(idle)
        visitor.types(typing)
        sees(typing, "Saved.")
        server.kill()
        server.wait()
        visitor.words.append("late")
        typing.keyboard.type(" late")
        expect(typing.get_by_text("Saved.", exact=True)).to_be_hidden()
        old_visit = idle.evaluate("sentsim.visit")
        servers.enter_context(serve(port=server.port))
        sees(typing, "Saved.")
        visitor.check()
        idle.wait_for_function("old => sentsim.visit !== old", arg=old_visit)
        assert "Owls hunt" in download(idle, "Download CSV")
        press(idle, "Close")
        settle(idle)
        visitor.check()
