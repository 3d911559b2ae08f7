"""The app's pages. Each file says what stands on its page, in reading order; the sections are in `sentsim_core.ui`.

On a cold server, Streamlit answers a deep link by running that page's file in place of `app.py`. So each calls `main`.
"""

from pages import benchmarks, compare, errors, learn, lists, words, your_data
from sentsim_core.ui import shell
from sentsim_core.ui.shell import Page

PAGES = {
    "": Page("Compare", compare.render, "Do two texts mean the same? See what differs, and what each measure says."),
    "words": Page("Words", words.render, "Why does a dictionary call two words alike?"),
    "benchmarks": Page("Benchmarks", benchmarks.render, "How often is each measure right, on labelled pairs?"),
    "errors": Page("Errors", errors.render, "Why does a measure call different pairs similar, and what would fix it?"),
    "your_data": Page(
        "Your data", your_data.render, "Which of your own pairs match, and what threshold can you trust?"
    ),
    "lists": Page("Lists", lists.render, "Which texts in a list are duplicates, or are answered by a FAQ?"),
    "learn": Page("Learn", learn.render, "How does each measure work, and where does it fail?"),
}
"""By their paths, in the order of the menu."""


def main() -> None:
    shell.run(PAGES)
