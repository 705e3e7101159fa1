"""HTML: the article, without the menus around it."""

import io
from collections.abc import Iterator

import trafilatura
from lxml import etree

from suchas.corpus.decoding import decode
from suchas.corpus.limits import all_of
from suchas.corpus.readers.markup import html_text, name_of, parse_html, text_of
from suchas.model.document import Columns, Document

_BLOCKS = frozenset("body div p head list item quote table row cell".split())
_NEVER_TEXT = etree.XPath(
    "//nav | //*[@role='navigation' or @role='doc-bibliography'] | //sup[a and string-length() < 20]"
    " | //*[contains(@class, 'mw-editsection') or @class='references'] | //li[cite[contains(@class, 'citation')]]"
)
_FORMULAS = etree.XPath("//*[contains(@class, 'mwe-math-element')] | //math")
_MENUS = etree.XPath(  # these go if they are mostly links
    "//body//*[self::header or re:test(concat(@id, ' ', @class), 'menu|nav|sidebar|footer|header|breadcrumb', 'i')]",
    namespaces={"re": "http://exslt.org/regular-expressions"},
)
_SHORT_PAGE = 1000  # characters; trafilatura guesses badly below it


def read(stream: io.BufferedReader, columns: Columns) -> Iterator[Document]:
    yield article(decode(all_of(stream)))


def article(page: str, id: str = "") -> Document:
    if (root := parse_html(page)) is None:
        return Document("", id)
    title = " ".join((root.findtext("head/title") or "").split())
    for element in _NEVER_TEXT(root):
        element.drop_tree()
    for element in _FORMULAS(root):  # so that the words around one do not become neighbours
        element.clear(keep_tail=True)
        element.tag, element.text = "span", "…"
    for element in _MENUS(root):
        if sum(len(link.text_content()) for link in element.iter("a")) * 2 > len(
            " ".join(element.text_content().split())
        ):
            element.drop_tree()
    content = root.xpath("//main") or root.xpath("//article[count(//article) = 1]") or [root]
    plain = html_text(content[0], skipped=["aside", "footer", "button", "select"])
    found = None if len(plain) < _SHORT_PAGE else trafilatura.bare_extraction(root, include_comments=False)
    if found is None or isinstance(found, dict):
        return Document(plain, id, title)
    for element in found.body.iter():
        if name_of(element) == "lb":
            element.tag = "br"
    text = text_of(found.body, _BLOCKS.__contains__)
    # Its last resort is all the page's text in one paragraph, where headings would run into sentences.
    return Document(text if "\n" in text or "\n" not in plain else plain, id, title)
