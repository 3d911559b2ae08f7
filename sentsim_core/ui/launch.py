"""What the app was started with."""

import ipaddress
import sys

import streamlit as st

from sentsim_core.extensions import Extensions
from sentsim_core.measures import registry


def extensions() -> Extensions:
    """`sentsim` passes them as the script's one argument. Under a bare `streamlit run`, the environment has them."""
    return Extensions.loads(sys.argv[1]) if sys.argv[1:] else Extensions.from_environment()


def measures() -> registry.Registry:
    return registry.load(extensions())


def is_shared() -> bool:
    """Whether the app listens beyond this machine, so that its visitors may be different people."""
    host = st.get_option("server.address") or ""
    try:
        return not ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host != "localhost"
