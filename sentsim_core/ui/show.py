"""Putting things on the page. Most of Streamlit's elements read Markdown, so users' text goes through here."""

import re
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import streamlit as st

from sentsim_core.errors import SentSimError
from sentsim_core.progress import Progress
from sentsim_core.surrogates import encodable
from sentsim_core.ui import state
from sentsim_core.ui.draw import html as draw
from sentsim_core.ui.draw.html import Child


@cache
def asset(name: str) -> str:
    return (Path(__file__).parent / "assets" / name).read_text(encoding="utf-8")


def html(*children: Child) -> None:
    st.html(encodable(draw.el("div.ss", *children)))


def linked(key: str, *children: Child) -> None:
    """HTML with links to our own pages."""
    component = st.components.v2.component(
        "links", html='<div class="ss"></div>', js=asset("links.js"), isolate_styles=False
    )

    def clicked() -> None:
        if href := st.session_state[key].get("go"):
            state.follow(href)

    component(key=key, data=encodable(draw.join(*children)), on_go_change=clicked)


def notice(text: str, kind: str = "note") -> None:
    html(draw.notice(text, kind))


def hint(text: str) -> None:
    html(draw.el("div.ss-muted", text))


@contextmanager
def messages() -> Iterator[None]:
    """Show a failure that the user can put right, and go on with the page."""
    try:
        yield
    except SentSimError as error:
        notice(str(error), "error")


@contextmanager
def progress(title: str = "") -> Iterator[Progress]:
    """A bar that appears only if there is work to report, and goes when the work ends."""
    place = st.empty()
    last = 0.0

    def report(done: float, doing: str) -> None:
        nonlocal last
        if done in (0, 1) or time.monotonic() - last > 0.2:
            last = time.monotonic()
            place.progress(
                min(1.0, done), re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", f"{title}: {doing}" if title else doing)
            )

    try:
        yield report
    finally:
        place.empty()


def tabs(param: state.Param[str], labels: Mapping[str, str]) -> str:
    """A row of tabs of which only the open one is worked out. Returns its id; draw it next."""
    if param.value not in labels:
        param.set(next(iter(labels)))
    with st.container(key=f"tabs_{param.key}"):
        st.segmented_control(
            "View",
            list(labels),
            format_func=labels.__getitem__,
            required=True,
            label_visibility="collapsed",
            **param.widget(),
        )
    return param.value
