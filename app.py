"""The SentSim app: `streamlit run app.py`."""

import streamlit as st

from pages import benchmarks, compare, errors, your_data
from sentsim_core.resources import paths
from sentsim_core.ui import show, state, visitor


def main() -> None:
    st.set_page_config(page_icon=":material/compare_arrows:", layout="wide", initial_sidebar_state="auto")
    st.logo(str(paths.data_file("logo.svg")), size="large")
    pages = {
        "": st.Page(
            compare.render, title="Compare", icon=":material/compare_arrows:", url_path="compare", default=True
        ),
        "benchmarks": st.Page(
            benchmarks.render, title="Benchmarks", icon=":material/leaderboard:", url_path="benchmarks"
        ),
        "errors": st.Page(errors.render, title="Errors", icon=":material/troubleshoot:", url_path="errors"),
        "your_data": st.Page(your_data.render, title="Your data", icon=":material/upload_file:", url_path="your_data"),
    }
    st.session_state["pages"] = pages
    page = st.navigation(list(pages.values()), position="top")
    st.set_page_config(page_title=f"{page.title} · SentSim")
    visitor.remember()
    with show.messages():
        page.run()
    state.publish()


if __name__ == "__main__":
    main()
