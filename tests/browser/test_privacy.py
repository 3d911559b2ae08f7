"""Nothing leaves the machine, and nobody is taken for its owner."""

import socket
import sys
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from classroom import view, visitor
from driving import box, give, go, press, score, sees, settle, type_into
from playwright.sync_api import expect
from serving import serve
from websockets.exceptions import InvalidStatus

from sentsim_core.storage.work_store import WorkStore
from sentsim_core.tables.inputs import InputFile
from sentsim_core.workspace.keeping import Kept

SHARED = (sys.executable, "-m", "sentsim_core", "--host", "0.0.0.0", "--no-browser", "--port")
CLOSED_NETWORK = Path(__file__).parents[1] / "support" / "closed_network"


def test_a_shared_server_asks_nothing_of_other_hosts_and_keeps_its_visitors_apart(visit, tmp_path):
    user, asked = tmp_path / "user", []
    user.mkdir()
    watched = {"PYTHONPATH": str(CLOSED_NETWORK), "REFUSED_LOG": str(tmp_path / "refused"), "HOME": str(user)}
    with serve(SHARED, ORT_DISABLE_TELEMETRY="", **watched) as shared:
        with pytest.raises(InvalidStatus), visitor(shared.url, origin="http://elsewhere.invalid"):
            pass
        mine = visit("your_data", shared.url)
        mine.on("request", lambda request: asked.append(request.url))
        mine.reload()
        give(mine, "secret.csv", "a,b\nOwls hunt mice.,Owls eat mice.")
        press(mine, "Score 1 pairs")
        press(mine, "Keep this work")
        sees(mine, "For this browser alone: 0.0 of 50 MB")
        theirs = visit("your_data", shared.url, work="secret")
        sees(theirs, "You have no kept work called “secret”")
        mine.goto(f"{shared.url}/errors?pair=6&data=examples&work=secret")
        type_into(mine, "Note", "mine alone")
        sees(mine, "Saved.")
        mine.reload()
        expect(box(mine, "Note")).to_have_value("mine alone")
        theirs.goto(f"{shared.url}/errors?pair=6&data=examples")
        expect(box(theirs, "Note")).to_have_value("")
        for title in ("Benchmarks", "Words", "Lists", "Learn", "Your data"):
            go(mine, title)
            settle(mine)
        sees(mine, "secret.csv: 1 of 1 rows")
        go(mine, "Compare")
        expect(score(mine, "embedding")).to_be_visible()
        asked += mine.locator("link[href], img[src]").evaluate_all("all => all.map(one => one.href ?? one.src)")
    assert {urlsplit(url).hostname for url in asked} <= {"127.0.0.1", None}
    assert not (tmp_path / "refused").exists()
    assert [path for path in user.rglob("*") if path.is_file() and ".streamlit" not in path.parts] == []


def test_on_loopback_only_local_names_are_answered(app):
    connection = socket.create_connection(("127.0.0.1", urlsplit(app).port))
    with pytest.raises(InvalidStatus, match="403"), visitor("http://rebound.invalid", sock=connection):
        pass


@pytest.mark.parametrize("header", ["", "X-Forwarded-For", "Forwarded", "X-Real-IP"])
def test_a_forwarded_request_is_not_the_owners(app, header):
    name = f"Owner's {header}".strip()
    Kept.add(WorkStore("local"), name, {"texts": InputFile("list.txt", b"Log in.")}, {})
    with visitor(app, additional_headers={header: "192.0.2.1"} if header else {}) as connection:
        assert ("Kept lists" in view(connection, "lists").sent) == (not header)
    WorkStore("local").delete(name)
