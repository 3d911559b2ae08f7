"""Many visitors at once, speaking the app's own protocol, so that no browser competes with the server for the CPU."""

import re
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple
from urllib.parse import urlencode

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import connect

_SCORE = re.compile(r'data-measure=\\"(\w+)\\"(?:(?!</a>).)*?class=\\"value\\">([\d.]+)')


class Viewed(NamedTuple):
    """The seconds until the whole page had come, and until its first scores had; and all that the server sent."""

    wait: float
    wait_for_scores: float | None
    sent: str

    @property
    def scores(self):
        return dict(_SCORE.findall(self.sent))


def view(socket, page="", **query):
    """Runs a page, and fails if the page did."""
    request, sent, start, scored = BackMsg(), [], time.perf_counter(), None
    request.rerun_script.page_name, request.rerun_script.query_string = page, urlencode(query)
    request.rerun_script.context_info.url = f"http://127.0.0.1/{page}"
    socket.send(request.SerializeToString())
    while True:
        sent.append(socket.recv(timeout=300))
        message = ForwardMsg.FromString(sent[-1])
        assert not message.delta.new_element.HasField("exception"), message
        if scored is None and b"data-measure" in sent[-1]:
            scored = time.perf_counter() - start
        if message.HasField("script_finished") and message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN:
            return Viewed(time.perf_counter() - start, scored, b"".join(sent).decode(errors="replace"))


def wait_for(socket, texts, page="", seconds=300, **query):
    """A page may first show only the progress of its work, so this asks again, as a browser does."""
    deadline = time.monotonic() + seconds
    while True:
        sent = view(socket, page, **query).sent
        missing = [text for text in texts if text not in sent]
        if not missing:
            return sent
        assert time.monotonic() < deadline, missing
        time.sleep(0.5)


def visitor(url, **options):
    return connect(
        f"{url.replace('http', 'ws')}/_stcore/stream",
        subprotocols=["streamlit"],
        max_size=None,
        ping_interval=None,
        proxy=None,
        **options,
    )


def hold_class(url, pairs, dataset, rounds, pause=0.0, seats=30):
    """One visitor scores a data set while the rest compare `rounds` pairs each. Gives each pair with its view."""
    bell = threading.Barrier(seats, timeout=120)

    def attend(seat):
        with visitor(url) as socket:
            bell.wait()
            if seat == seats - 1:
                wait_for(socket, ["has the highest accuracy"], "benchmarks", data=dataset)
                return []
            seen = []
            for a, b in pairs[seat * rounds : (seat + 1) * rounds]:
                time.sleep(pause * (seat / seats if not seen else 1))
                seen.append(((a, b), view(socket, a=a, b=b)))
            return seen

    with ThreadPoolExecutor(seats) as pool:
        return [one for seen in pool.map(attend, range(seats)) for one in seen]
