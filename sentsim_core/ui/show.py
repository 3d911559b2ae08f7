"""Putting things on the page. Most of Streamlit's elements read Markdown, so users' text goes through here."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from sentsim_core.exceptions import SentSimError
from sentsim_core.progress import Progress
from sentsim_core.render import html as draw
from sentsim_core.render.html import Child
from sentsim_core.storage.surrogates import encodable
from sentsim_core.ui import visit


@cache
def asset(name: str) -> str:
    return (Path(__file__).parent / "assets" / name).read_text(encoding="utf-8")


@cache
def component(name: str) -> Any:
    script = draw.asset("pictures.js") * (name == "block") + asset(f"{name}.js")
    return st.components.v2.component(name, html='<div class="ss"></div>', js=script, isolate_styles=False)


def numbered(key: str, data: dict[str, Any]) -> dict[str, Any]:
    """A component's data, with a number that rises when it changes. Streamlit may hand two over in the wrong order."""
    last = st.session_state.setdefault("numbered", {})
    digest, serial = last.get(key, (None, 0))
    if digest != (now := hash(repr(data))):
        serial = max(serial + 1, time.time_ns() // 1_000_000)
        last[key] = now, serial
    return data | {"key": key, "serial": serial}


def block(key: str, *children: Child) -> None:
    """HTML that may have links and controls. Each element of Streamlit's costs time, so a page has few blocks."""
    markup = encodable(draw.join(*children))
    follows_the_view = "data-value" in markup or "data-derived" in markup
    data = {"html": markup, "done": visit.current().last_act if follows_the_view else None}
    component("block")(key=key, data=numbered(key, data))


def html(*children: Child) -> None:
    """HTML that is only to be read."""
    st.html(encodable(draw.el("div.ss", *children)))


def make_room_for_background_work() -> None:
    st.session_state["background"] = st.container(key="background")


def background() -> DeltaGenerator:
    """A place in the quiet line at the foot of the window, for work that the page does not wait for."""
    place: DeltaGenerator = st.session_state["background"]
    return place


def card(name: str) -> DeltaGenerator:
    """A card for Streamlit's own elements, such as a chart."""
    return st.container(key=f"card_{name}")


def notice(text: str, kind: str = "note") -> None:
    html(draw.notice(text, kind))


def hint(text: str) -> None:
    html(draw.hint(text))


@contextmanager
def messages() -> Iterator[None]:
    """Show a failure that the user can put right, and go on with the page."""
    try:
        yield
    except SentSimError as error:
        notice(str(error), "error")


@contextmanager
def progress(title: str) -> Iterator[Progress]:
    """A bar for work that the page cannot go on without."""
    place = st.empty()
    last = 0.0

    def report(done: float, doing: str) -> None:
        nonlocal last
        if done in (0, 1) or time.monotonic() - last > 0.2:
            last = time.monotonic()
            place.html(draw.el("div.ss", draw.progress(done, f"{title}: {doing}")))

    try:
        yield report
    finally:
        place.empty()
