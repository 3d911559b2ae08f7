"""The SentSim app: `streamlit run app.py`."""

import streamlit as st

from pages import benchmarks, compare, errors, learn, words, your_data
from sentsim_core.scoring.process import tune_process
from sentsim_core.storage import paths
from sentsim_core.ui import show, state, visitor

PAGES = {
    "": (compare, "Compare", "compare_arrows"),
    "words": (words, "Words", "account_tree"),
    "benchmarks": (benchmarks, "Benchmarks", "leaderboard"),
    "errors": (errors, "Errors", "troubleshoot"),
    "your_data": (your_data, "Your data", "upload_file"),
    "learn": (learn, "Learn", "school"),
}


def main() -> None:
    tune_process()
    st.logo(str(paths.data_file("logo.svg")), size="large")
    pages = {
        path: st.Page(
            module.render, title=title, icon=f":material/{icon}:", url_path=path or "compare", default=not path
        )
        for path, (module, title, icon) in PAGES.items()
    }
    st.session_state["pages"] = pages
    page = st.navigation(list(pages.values()), position="top")
    st.set_page_config(f"{page.title} · SentSim", ":material/compare_arrows:", "wide")
    visitor.remember()
    with show.messages():
        page.run()
    state.publish()


if __name__ == "__main__":
    main()
