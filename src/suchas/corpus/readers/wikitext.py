"""The prose of a MediaWiki page."""

import re

import mwparserfromhell
from mwparserfromhell.nodes import Heading, Tag, Template, Wikilink
from mwparserfromhell.wikicode import Wikicode

from suchas.corpus.readers import BULLET

_NOT_PROSE = {"ref", "references", "table", "math", "gallery", "timeline", "syntaxhighlight", "source", "pre"}
_NOT_A_WORD = re.compile(r"\s*(?:file|image|category|[a-z]{2,3}):", re.IGNORECASE)


def prose(source: str) -> str:
    text = _plain(mwparserfromhell.parse(re.sub(r"'{2,}|__[A-Z]+__", "", source)))
    text = re.sub(rf"(?:\n\n{BULLET}\s*)+(.*)", rf"\n\n{BULLET}\1\n\n", text)
    return re.sub(r" ?\([\s,;]*\)|(?<=\()[\s,;]+", "", text)  # what templates leave behind


def _plain(code: Wikicode) -> str:
    parts = []
    for node in code.nodes:
        if isinstance(node, Heading):
            parts.append(f"\n\n{_plain(node.title)}\n\n")
        elif isinstance(node, Tag):
            name = str(node.tag).lower()
            inner = "" if name in _NOT_PROSE or not node.contents else _plain(node.contents)
            parts.append({"li": f"\n\n{BULLET}", "dd": "\n\n", "dt": "\n\n", "br": "\n"}.get(name, "") + inner)
        elif isinstance(node, Wikilink):
            parts.append("" if _NOT_A_WORD.match(str(node.title)) else _plain(node.text or node.title))
        elif isinstance(node, Template):
            measure = str(node.name).strip().lower() in ("convert", "cvt")
            parts.append(" ".join(map(str, node.params[:2])) if measure else "")
        else:
            parts.append(str(node.__strip__(normalize=True, collapse=False) or ""))
    return "".join(parts)
