"""Share: the link, an image, and a file with every measure's working."""

from functools import partial
from urllib.parse import urljoin

import streamlit as st

from sentsim_core.datasets.pair_file import OWN
from sentsim_core.render.html import el, hint
from sentsim_core.render.sharing import Shared
from sentsim_core.ui import params, show, visit
from sentsim_core.ui.view import View
from sentsim_core.ui.widgets import exports

_FILES = {"html": "Web page, with every working", "png": "Image (PNG)", "svg": "Image (SVG)"}


def render(view: View, shared: Shared) -> None:
    texts = {params.A: view[params.A], params.B: view[params.B], params.A_ROW: None, params.B_ROW: None}
    own = dict.fromkeys((params.WORK, params.KEPT_LISTS, visit.HELD))
    own |= {param: None for param in (params.IDF, params.PICK_FROM) if view[param] == OWN}
    address = urljoin(st.context.url or "", view.link({**texts, **own}).href)
    about = "The link holds both texts, and works for whoever can reach this app. The files open anywhere."
    with show.card("share"):
        show.block("share", el("code.command.ss-address", address, tabindex="0"), hint(about))
        with st.container(horizontal=True):
            for form, label in _FILES.items():
                exports.button(label, partial(shared.as_bytes, form), f"comparison.{form}")
