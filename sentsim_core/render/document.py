"""An HTML file that needs no server, runs no script and makes no request."""

from sentsim_core.render.html import Child, el, stylesheet
from sentsim_core.storage.surrogates import encodable

_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"


def document(title: str, *children: Child) -> str:
    head = '<meta charset="utf-8"><meta name="viewport" content="width=device-width">'
    head += f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
    head += f"{el('title', title)}<style>{stylesheet()}{stylesheet('document.css')}</style>"
    return encodable(f'<!doctype html><html lang="en"><head>{head}</head>{el("body.ss", *children)}</html>')
