"""The app's pages. Each file says what stands on its page, in reading order; the sections are in `sentsim_core.ui`.

On a cold server, Streamlit answers a deep link by running that page's file in place of `app.py`. So each calls `main`.
"""

from pages import benchmarks, compare, errors, learn, lists, words, your_data
from sentsim_core.ui import shell
from sentsim_core.ui.shell import Page

PAGES = {
    "": Page("Compare", compare.render),
    "words": Page("Words", words.render),
    "benchmarks": Page("Benchmarks", benchmarks.render),
    "errors": Page("Errors", errors.render),
    "your_data": Page("Your data", your_data.render),
    "lists": Page("Lists", lists.render),
    "learn": Page("Learn", learn.render),
}
"""By their paths, in the order of the menu."""


def main() -> None:
    shell.run(PAGES)
