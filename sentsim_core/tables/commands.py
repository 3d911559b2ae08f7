"""Command lines that can be pasted into the user's shell."""

import os
import re
import shlex
from collections.abc import Iterable

ON_WINDOWS = os.name == "nt"


def _for_windows(word: str) -> str:
    """Double quotes suit both PowerShell and the Command Prompt, but PowerShell reads $ and ` inside them."""
    if re.fullmatch(r"[\w-]+|\w[\w.:/\\-]*", word, re.ASCII):
        return word
    if re.search(r'[$`"“”]', word):
        return "'" + re.sub("['‘’]", r"\g<0>\g<0>", word) + "'"
    return f'"{word}"'


def shell_words(words: Iterable[str]) -> str:
    return " ".join(map(_for_windows if ON_WINDOWS else shlex.quote, words))


def command_line(words: Iterable[str]) -> str:
    return shell_words(["sentsim", *words])


def file_argument(name: str) -> str:
    """A name that starts with a dash would be taken for an option."""
    return f"./{name}" if name.startswith("-") else name
