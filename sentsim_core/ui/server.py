"""Streamlit's command, with two of its habits switched off. `sentsim` runs this module."""

from sentsim_core.scoring.workers import tune_process


def adjust_streamlit() -> None:
    """Changes what Streamlit has no option for."""
    from streamlit import net_util
    from streamlit.runtime.pages_manager import PagesManager

    # It asks outside hosts for this machine's addresses, to print them and to check origins.
    for look_up in ("get_external_ip", "get_internal_ip"):
        setattr(net_util, look_up, lambda: None)
    # Beside a pages folder it routes by itself, and would fight the view for the address.
    PagesManager.uses_pages_directory = False


if __name__ == "__main__":
    tune_process()
    adjust_streamlit()
    from streamlit.web import cli

    cli.main(prog_name="streamlit")
