"""Share: the link, an image, and a file with every measure's working."""

from collections.abc import Callable, Mapping
from urllib.parse import urljoin

import streamlit as st

from sentsim_core.datasets.pair_file import OWN
from sentsim_core.render import sharing
from sentsim_core.render.html import el, hint
from sentsim_core.scoring.comparison import Comparison
from sentsim_core.ui import params, show, visit
from sentsim_core.ui.view import View


def render(view: View, comparison: Comparison, thresholds: Mapping[str, float]) -> None:
    texts = {params.A: view[params.A], params.B: view[params.B], params.A_ROW: None, params.B_ROW: None}
    own = dict.fromkeys((params.WORK, params.KEPT_LISTS, visit.HELD))
    own |= {param: None for param in (params.IDF, params.PICK_FROM) if view[param] == OWN}
    address = urljoin(st.context.url or "", view.link({**texts, **own}).href)
    about = "The link holds both texts, and works for whoever can reach this app. The files open anywhere."
    show.block("share", el("code.command", address), hint(about))
    files: dict[str, tuple[str, Callable[[], str | bytes]]] = {
        "Web page, with every working": ("html", lambda: sharing.page(comparison, thresholds)),
        "Image (PNG)": ("png", lambda: sharing.image(comparison, thresholds).to_png()),
        "Image (SVG)": ("svg", lambda: sharing.image(comparison, thresholds).to_svg()),
    }
    with st.container(horizontal=True):
        for label, (suffix, make) in files.items():
            st.download_button(label, make, f"comparison.{suffix}", icon=":material/download:", on_click="ignore")
