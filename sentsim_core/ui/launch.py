"""What the app was started with."""

import sys
from collections.abc import Mapping
from urllib.parse import urlsplit

import streamlit as st

from sentsim_core.measures import registry
from sentsim_core.measures.extensions import Extensions
from sentsim_core.resources.web import is_loopback

_OF_A_PROXY = ("forwarded", "x-forwarded-", "x-real-ip", "x-original-", "via", "cf-connecting-ip", "true-client-ip")


def extensions() -> Extensions:
    """`sentsim` passes them as the script's one argument. Under a bare `streamlit run`, the environment has them."""
    return Extensions.loads(sys.argv[1]) if sys.argv[1:] else Extensions.from_environment()


def measures() -> registry.Registry:
    return registry.load(extensions())


def is_the_owner(headers: Mapping[str, str]) -> bool:
    """Whether a request can only be from this machine: the app listens on loopback, and no proxy has passed it on."""
    names = {name.lower(): value for name, value in headers.items()}
    is_forwarded = any(name.startswith(_OF_A_PROXY) for name in names)
    addressed_to = urlsplit(f"//{names.get('host', '')}").hostname or ""
    return is_loopback(st.get_option("server.address") or "") and is_loopback(addressed_to) and not is_forwarded
