"""The meanings of a page's terms of art, in a fold that mouse, touch and keyboard can all open."""

import tomllib
from functools import cache

from sentsim_core.render.html import Html, details, el
from sentsim_core.storage import paths


@cache
def of_page(path: str) -> Html:
    terms = tomllib.loads(paths.data_file("glossary.toml").read_text(encoding="utf-8"))
    used = [el("li", el("b", f"{term}: "), about["means"]) for term, about in terms.items() if path in about["pages"]]
    return details("What the words mean", el("ul.ss-terms", used))
