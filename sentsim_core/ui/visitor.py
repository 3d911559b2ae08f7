"""Whose notes these are."""

import hashlib
import re
import secrets

import streamlit as st

from sentsim_core.storage.notes import LOCAL, Notebook
from sentsim_core.ui.launch import is_shared

_COOKIE = "sentsim_visitor"
_LIFE = 400 * 24 * 3600


def _token() -> str:
    if "visitor" not in st.session_state:
        given = str(st.context.cookies.get(_COOKIE, ""))
        st.session_state["visitor"] = given if re.fullmatch(r"[0-9a-f]{32}", given) else secrets.token_hex(16)
    return str(st.session_state["visitor"])


def remember() -> None:
    """On a shared server, give the browser a random cookie. It is never in the address, so no link gives it away."""
    if is_shared():
        script = f'<script>document.cookie = "{_COOKIE}={_token()}; max-age={_LIFE}; path=/; samesite=lax"</script>'
        st.html(script, unsafe_allow_javascript=True)


def notebook() -> Notebook:
    """On loopback there is one notebook. On a shared server each browser has its own."""
    return Notebook(hashlib.sha256(_token().encode()).hexdigest() if is_shared() else LOCAL)
