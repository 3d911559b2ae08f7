"""Markdown and HTML as plain lines. Markup is how a text is shown, and mostly not what it says."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import count, zip_longest
from typing import Any, NamedTuple

import lxml.html
from lxml import etree
from lxml.html import HtmlElement, defs
from markdown_it import MarkdownIt

from sentsim_core.text.cleaning import has_word

_MAY_BE_MARKED = re.compile(r"[\n\r<*_`~\[&【\ufb00-\ufb06]|^\s*(?:[-+>#•–]|\(?\w{1,3}[.)]\s)|\b1\.\s")
_CONTROLS = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_REASONING = re.compile(r"<(think|thinking)>.*?(?:</\1>|\Z)|\A.*</think>", re.DOTALL)
_TAG = re.compile(r"<(/?)([A-Za-z][\w-]*)")
_UNCLOSED_TAGS = frozenset({"br", "hr", "input", "meta", "link"})
_PAGE = re.compile(r"\s*<(?:!doctype|html)\b", re.IGNORECASE)
_UNSAID = (etree.Comment, "head", "script", "style", "del", "s", "strike")
_BLOCKS = defs.block_tags | {"body", "html", "section", "article", "main", "header", "footer", "details", "summary"}
_BLOCKS -= {"ins", "del"}

_OTHER_BULLET = re.compile(r"(?m)^( *)(?:[•–]|\(?[a-z]\)) +")
_CLAUSE_NUMBER = re.compile(r"(?m)^ *\d{1,2}(?:\.\d{1,2})+\.? +(?=[A-Z][a-z])")
_INLINE_NUMBER = re.compile(r"(?:^|(?<=[:.;]) +)(\d{1,2})[.)] (?=[A-Za-z])")
_SIGN_OF_A_VALUE = re.compile(r"\s*(?:[-+>](?= \d)|\d{3,}[.)]|\d+[.)](?!\s+\S+\s))")
_CITATION = re.compile(
    r"(?<!\bis)(?<!\bare)(?<!\bwas)(?<![=:])(?:\s|(?<=[.,;]))(?:\[(?:\^|doc ?|source ?)?\d{1,2}\])+"
    r"(?=[.,;:!?]?(?:\s|$))|【[^】]{0,40}†[^】]{0,40}】"
)
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3}|_(?!_)|__(?=[^\W_]{1,50}\s))(?=[^\s*_])(.{1,2000}?)(?<=[^\s*_])\1(?![\w*])")
"""Markdown's own rule would make 234 of 2*3*4."""
_TICK_BOX = re.compile(r"\[([ xX])\] +")
LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}


class TextLine(NamedTuple):
    """A paragraph, a heading, an item or a cell. It may still have line breaks."""

    text: str
    group: int
    """Equal for the items of one list, and the cells of one table."""
    role: str = ""
    """It is "h1" to "h6", "bold" if all of it is, "item", "step" for a numbered item, "cell" or "code"."""
    depth: int = 0
    """How many lists it is in."""


def _as_html(renderer: Any, tokens: Sequence[Any], at: int, options: Any, source: dict[str, str]) -> str:
    """A tag that is never closed is text, such as <name>. So is a script, outside a whole page."""

    def written(tag: re.Match[str]) -> str:
        name = tag[2].lower()
        is_markup = name in _UNCLOSED_TAGS or (name in defs.tags - {"script"} and f"</{name}>" in source["text"])
        return tag[0] if is_markup else f"&lt;{tag[1]}{tag[2]}"

    return _TAG.sub(written, tokens[at].content)


_MARKDOWN = MarkdownIt("js-default", {"html": True}).disable(["code", "emphasis", "escape", "image", "reference"])
_MARKDOWN.add_render_rule("html_inline", _as_html)
_MARKDOWN.add_render_rule("html_block", _as_html)


def _with_markdown_lists(text: str) -> str:
    """Other bullets, numbered clauses, and a list inside a line, as Markdown writes them."""
    text = _OTHER_BULLET.sub(r"\1- ", text)
    if len(_CLAUSE_NUMBER.findall(text)) > 1:
        text = _CLAUSE_NUMBER.sub("- ", text)
    if _INLINE_NUMBER.findall(text)[:2] == ["1", "2"]:
        text = _INLINE_NUMBER.sub(r"\n\1. ", text)
    return text


def _tree(text: str) -> HtmlElement:
    text = without_reasoning(_CONTROLS.sub(" ", text))
    if not _PAGE.match(text):
        text = _MARKDOWN.render(_with_markdown_lists(text), {"text": text.lower()})
    tree = lxml.html.document_fromstring(f"<html>{text}</html>".encode(), lxml.html.HTMLParser(encoding="utf-8"))
    etree.strip_elements(tree, *_UNSAID, with_tail=False)
    for line_break in tree.iter("br"):
        line_break.text = "\n"
    for power in tree.iter("sup"):
        power.text = f"^{power.text or ''}"
    for box in tree.xpath("//input[@type='checkbox']"):
        box.text = "[x] " if "checked" in box.attrib else "[ ] "
    return tree


def _cells(table: HtmlElement) -> Iterator[str]:
    """Each with its row and its column, as in "Plan Pro for Seats: 5". A table with no headings goes by rows."""
    rows = [[" ".join(cell.text_content().split()) for cell in row.iter("th", "td")] for row in table.iter("tr")]
    has_headings = rows[1:] and table.xpath("(.//tr)[1][not(td)]")
    yield from (caption.text_content() for caption in table.iter("caption"))
    for row in filter(any, rows[1:] if has_headings else rows):
        if not (has_headings and any(row[1:])):
            yield ": ".join(filter(None, row))
            continue
        (heading, name), *others = zip_longest(rows[0], row, fillvalue="")
        yield from (f"{heading} {name} for {column}: {cell}" for column, cell in others if cell)


def _lines(element: HtmlElement, around: TextLine, groups: Iterator[int]) -> Iterator[TextLine]:
    """`around` has the group, the role and the depth that the element's text gets."""
    run = element.text or ""
    for child in element:
        if next(child.iter(*_BLOCKS), None) is None:
            run += child.text_content() + (child.tail or "")
            continue
        yield around._replace(text=run)
        run, inner = child.tail or "", around if around.depth else around._replace(group=next(groups))
        if child.tag == "table":
            yield from (inner._replace(text=cell, role="cell") for cell in _cells(child))
        elif child.tag == "pre":
            yield from (inner._replace(text=row, role="code") for row in child.text_content().splitlines())
        elif child.tag in ("ul", "ol"):
            role = "step" if child.tag == "ol" else "item"
            yield from _lines(child, inner._replace(role=role, depth=around.depth + 1), groups)
        else:
            is_a_heading = re.fullmatch("h[1-6]", child.tag)
            yield from _lines(child, inner._replace(role=child.tag) if is_a_heading else inner, groups)
    yield around._replace(text=run)


def _plain(line: TextLine) -> TextLine:
    text = line.text.strip()
    if line.role == "code":
        return line._replace(text=text)
    text = _CITATION.sub("", text).translate(LIGATURES)
    if box := _TICK_BOX.match(text):
        text = f"{'Not done' if box[1] == ' ' else 'Done'}: {text[box.end() :]}"
    is_bold = not line.role and _EMPHASIS.fullmatch(text) and len(_EMPHASIS.findall(text)) == 1
    return line._replace(text=_EMPHASIS.sub(r"\2", text), role="bold" if is_bold else line.role)


def without_reasoning(text: str) -> str:
    return _REASONING.sub("", text)


@lru_cache(maxsize=512)
def link_targets(text: str) -> frozenset[str]:
    return frozenset(_tree(text).xpath("//a/@href") if "](" in text or "href" in text else ())


@lru_cache(maxsize=512)
def lines(text: str, shown_targets: frozenset[str] = frozenset()) -> tuple[TextLine, ...]:
    """Without a model's reasoning, struck-out words and citation markers. A link may be followed by its target."""
    if not _MAY_BE_MARKED.search(text) or ("\n" not in text.strip() and _SIGN_OF_A_VALUE.match(text)):
        return (TextLine(text, 0),)
    tree = _tree(text)
    for link in tree.iter("a"):
        if link.get("href") in shown_targets and link.get("href") != link.text:
            link.tail = f" ({link.get('href')}){link.tail or ''}"
    plain = tuple(line for line in map(_plain, _lines(tree, TextLine("", 0), count(1))) if has_word(line.text))
    is_unchanged = len(plain) == 1 and plain[0].text == text.strip()
    return (TextLine(text, 0),) if is_unchanged or not plain else plain


def _mended(line: TextLine, other: str) -> TextLine:
    """A word that was broken at the end of a line is made whole, if the other text has it so."""

    def joined(broken: re.Match[str]) -> str:
        return broken[1] + broken[2] if broken[1] + broken[2] in other else broken[0]

    return line._replace(text=re.sub(r"\b([A-Za-z]{2,30})-\s+([a-z]{2,30})", joined, line.text))


def lines_of_both(a: str, b: str) -> tuple[list[TextLine], list[TextLine]]:
    """A link's target is part of what a text says, unless the other has it too."""
    unshared = link_targets(a) ^ link_targets(b)
    return [_mended(line, b) for line in lines(a, unshared)], [_mended(line, a) for line in lines(b, unshared)]


def without_markup(a: str, b: str) -> tuple[str, str]:
    in_a, in_b = ("\n".join(line.text for line in side) for side in lines_of_both(a, b))
    return in_a, in_b
