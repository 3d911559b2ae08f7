"""The meanings of terms of art, for mouse, touch and keyboard."""

import re
import tomllib
from functools import cache
from typing import Any

from sentsim_core.render.html import Html, details, el, join
from sentsim_core.storage import paths


@cache
def _terms() -> dict[str, Any]:
    return tomllib.loads(paths.data_file("glossary.toml").read_text(encoding="utf-8"))


@cache
def of_page(path: str) -> Html:
    used = [el("li", el("b", f"{term}: "), one["means"]) for term, one in _terms().items() if path in one["pages"]]
    return details("What the words mean", el("ul.ss-terms", used))


def explained(text: str) -> Html:
    """The text, in which the first use of each term of art shows its meaning when it is pointed at."""
    unexplained = {term.lower(): one["means"] for term, one in _terms().items() if not one.get("is_plain")}

    def shown(piece: str) -> str:
        meaning = unexplained.pop(piece.lower(), None)
        return el("span.ss-term", piece, data_tip=meaning, tabindex="0") if meaning else piece

    return join(map(shown, re.split(rf"(?i)\b({'|'.join(map(re.escape, unexplained))})\b", text)))
