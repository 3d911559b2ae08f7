"""Streamlit's command, without its look-ups of this machine's addresses. `sentsim` runs this module."""

from streamlit import net_util
from streamlit.web import cli


def stay_on_this_machine() -> None:
    """Streamlit asks outside hosts for our addresses, to print them and to check origins, and has no switch for it."""
    for look_up in ("get_external_ip", "get_internal_ip"):
        setattr(net_util, look_up, lambda: None)


if __name__ == "__main__":
    stay_on_this_machine()
    cli.main(prog_name="streamlit")
