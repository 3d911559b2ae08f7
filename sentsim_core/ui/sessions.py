"""How long a visit outlives its tab.

Streamlit's own store holds 128 sessions at most, and frees an old one only when the next is added. So a busy server
would drop a visitor's file early, and an idle one never.
"""

import asyncio

import streamlit as st
from streamlit import runtime
from streamlit.runtime.session_manager import SessionInfo, SessionStorage

from sentsim_core.ui import visit

_SECONDS_WITHOUT_WORK = 120


class _DisconnectedSessions(SessionStorage):
    """Streamlit calls `save` and `delete` in its event loop."""

    def __init__(self) -> None:
        self._sessions: dict[str, SessionInfo] = {}
        self._timers: dict[str, asyncio.TimerHandle] = {}

    def get(self, session_id: str) -> SessionInfo | None:
        return self._sessions.get(session_id)

    def list(self) -> list[SessionInfo]:
        return list(self._sessions.values())

    def save(self, session_info: SessionInfo) -> None:
        session_id = session_info.session.id
        its_visit, seconds = visit.of_session(session_id), st.get_option("server.disconnectedSessionTTL")
        if not (its_visit and its_visit.holds_work):
            seconds = min(seconds, _SECONDS_WITHOUT_WORK)
        self.delete(session_id)
        self._sessions[session_id] = session_info
        self._timers[session_id] = asyncio.get_running_loop().call_later(seconds, _close, session_id)

    def delete(self, session_id: str) -> None:
        if self._sessions.pop(session_id, None):
            self._timers.pop(session_id).cancel()


def _close(session_id: str) -> None:
    runtime.get_instance().close_session(session_id)
    if its_visit := visit.of_session(session_id):
        visit.end(its_visit)


_STORAGE = _DisconnectedSessions()


def take_charge() -> None:
    """Replaces Streamlit's store of disconnected sessions, for which it has no option."""
    vars(runtime.get_instance()._session_mgr)["_session_storage"] = _STORAGE
