"""Markdown, HTML and ligatures, which are how a text is shown and not what it says."""

import html
import re
import unicodedata

from sentsim_core.text.cleaning import has_word

_TAGS = "a|b|big|blockquote|code|div|em|font|h[1-6]|i|li|mark|ol|p|small|span|strong|td|th|tr|u|ul"
_PAIRED_TAG = re.compile(rf"<({_TAGS})(?:\s[^<>]{{0,500}})?>(.{{0,5000}}?)</\1>", re.I | re.S)
_BLOCK_TAGS = ("p", "li", "div", "td", "th", "tr", "blockquote")
_BREAK = re.compile(r"<br\s?/?>", re.IGNORECASE)
_LINK = re.compile(
    r"(?<![\w\]!])\[([^\[\]]{1,500})\]\((\S{1,500}?)\)|<a\s[^<>]{0,500}?href=.([^\"'<>]{1,500})[^<>]{0,500}>(.{1,500}?)</a>"
)
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3}|_(?!_)|__(?=\w{1,50}\s))(?=[^\s*_])(.{1,2000}?)(?<=[^\s*_])\1(?![\w*])")
_CODE = re.compile(r"`([^`\n]{1,500})`")
_LINE_START = re.compile(r"(?m)^ {0,8}(?:#{1,6}|[-*+•](?!\s\d)|>(?!\s\d)) +")
_ENTITY = re.compile(r"&(?:[a-z]{2,8}|#\d{1,6});")
_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}


def _targets(text: str) -> list[str]:
    return [link[2] or link[3] for link in _LINK.finditer(text)]


def _inner(tag: re.Match[str]) -> str:
    is_a_block = tag[1].lower() in _BLOCK_TAGS or tag[1][0] in "hH"
    return f"{tag[2]}\n\n" if is_a_block else tag[2]


def _plain(text: str, *, with_targets: bool) -> str:
    def written(link: re.Match[str]) -> str:
        words = link[1] or link[4]
        return f"{words} ({link[2] or link[3]})" if with_targets else words

    plain, found = _LINK.sub(written, text), 1
    while found:
        plain, found = _PAIRED_TAG.subn(_inner, plain)
    plain = _CODE.sub(r"\1", _EMPHASIS.sub(r"\2", _BREAK.sub("\n", plain)))
    plain = _ENTITY.sub(lambda entity: html.unescape(entity[0]), plain).translate(_LIGATURES)
    return plain if has_word(plain) else text


def without_markup(a: str, b: str) -> tuple[str, str]:
    """Two texts without emphasis, tags and ligatures. Where both have links that lead elsewhere, the targets stay."""
    in_a, in_b = _targets(a), _targets(b)
    with_targets = bool(in_a and in_b and set(in_a) != set(in_b))
    return _plain(a, with_targets=with_targets), _plain(b, with_targets=with_targets)


def without_bullets(text: str) -> str:
    """The text without the signs of a heading, a list or a quotation at the start of its lines."""
    return _LINE_START.sub("", text)
