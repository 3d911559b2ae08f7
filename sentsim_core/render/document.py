"""An HTML file that needs no server and makes no request. It runs no script but the one that it is given."""

import base64
import hashlib

from sentsim_core.render.html import Child, Html, el, stylesheet
from sentsim_core.storage.surrogates import encodable

_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"


def document(title: str, *children: Child, script: Html | None = None) -> str:
    policy = _POLICY
    if script:
        policy += f"; script-src 'sha256-{base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()}'"
    head = '<meta charset="utf-8"><meta name="viewport" content="width=device-width">'
    head += f'<meta http-equiv="Content-Security-Policy" content="{policy}">'
    head += f"{el('title', title)}<style>{stylesheet('document.css')}</style>"
    body = el("body.ss", el("main", children), el("script", script) if script else None)
    return encodable(f'<!doctype html><html lang="en"><head>{head}</head>{body}</html>')
