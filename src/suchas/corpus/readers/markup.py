"""The text of a tree of elements, with each block a paragraph of its own."""

import html
import re
from collections.abc import Callable, Container, Iterable
from typing import Any

from lxml import etree

from suchas.corpus.readers import BULLET

Element = Any
_HTML_BLOCKS = frozenset(
    "address article aside blockquote body caption dd details div dl dt figcaption figure footer h1 h2 h3 h4 h5 h6 "
    "header hr li main ol p pre section summary table td th tr ul".split()
)
_HTML_SKIPPED = frozenset("head script style nav svg math noscript template rt".split())
_BREAK = "\0"


def name_of(element: Element) -> str:
    return str(element.tag.rpartition("}")[2]) if isinstance(element.tag, str) else ""


def text_of(root: Element, is_block: Callable[[str], bool], skipped: Container[str] = ()) -> str:
    parts: list[str] = []
    walk = etree.iterwalk(root, events=("start", "end", "comment", "pi"))
    for event, element in walk:
        name = name_of(element)
        edge = " " if name == "lb" and element.get("break") != "no" else _BREAK if name and is_block(name) else ""
        if event != "start":
            parts += [edge, element.tail or "" if element is not root else ""]
        elif name in skipped:
            walk.skip_subtree()
        elif element.tag is etree.Entity:  # defined in a DTD, which is never fetched
            parts.append("" if (known := html.unescape(element.text)) == element.text else known)
        elif name == "br":
            parts.append("\r")
        else:
            bullet = BULLET if name in ("li", "item", "list-item") else ""
            parts += [edge, bullet, (element.text or "").replace("\r", " ")]
    # A line break stays one, for the cleaning to judge; an item's bullet goes with its first paragraph.
    text = re.sub(rf"{BULLET}[\s{_BREAK}]+", BULLET, "".join(parts))
    blocks = ("\n".join(" ".join(line.split()) for line in block.split("\r")).strip() for block in text.split(_BREAK))
    return "\n\n".join(block for block in blocks if block.strip(BULLET))


def parse_html(text: str) -> Element:
    """None for a page without content."""
    from lxml.html import HTMLParser

    return etree.fromstring(text.encode("utf-8", "replace") or b" ", HTMLParser(encoding="utf-8", huge_tree=True))


def html_text(page: str | Element, skipped: Iterable[str] = ()) -> str:
    root = parse_html(page) if isinstance(page, str) else page
    return "" if root is None else text_of(root, _HTML_BLOCKS.__contains__, _HTML_SKIPPED.union(skipped))
