"""From a document's text to its paragraphs: lines and hyphens joined, the reference list left out."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from suchas.language.lexicon import AUXILIARIES, FUNCTION_WORDS, zipf

_CHARACTERS = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}  # ligatures
_CHARACTERS |= dict.fromkeys([0x200B, 0x200C, 0x200D, 0xFEFF, 0xAD, *range(0xD800, 0xE000)], "")
_CHARACTERS |= dict.fromkeys([0xA0, 0x2009, 0x202F, 0x7F, *range(9), *range(14, 32)], " ")
_ODD_CHARACTER = re.compile("[" + "".join(map(re.escape, map(chr, _CHARACTERS))) + "]")
_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_BROKEN_WORD = re.compile(r"-(?<=[^\W\d_]-)(?:[ \t]*\n[ \t]*| )(?!(?:and|or|to|vs|nor)\b)([^\W\d_]+)")
_LAST_WORD = re.compile(r"[^\W\d_]+$")
BULLETED = re.compile(r"(?:[-–*•·▪◦●○■‣\uf0b7\uf0a7]|\(?\d{1,2}[.)]|\(?[a-z]\))\s")
_REFERENCES = re.compile(
    r"(?:[\dIVX]+\.?\s+)?(?:references(?: cited| and notes)?|bibliography|(?:works|literature) cited|reference list):?",
    re.IGNORECASE,
)
_REFERENCE = re.compile(r"\b(?:1[89]|20)\d\d[a-z]?\b|^\[\d+\]|\bpp\. |\bdoi\b|https?:|Proceedings|Journal")
_APPENDIX = re.compile(r"(?:[A-Z]\.? )?(?:appendi(?:x|ces)|supplement(?:al|ary) material)\b.{0,60}", re.IGNORECASE)
_LEADS_TO_LIST = re.compile(
    r"(?:\b(?:such as|including|for example|for instance|e\.g\.),? ?:?"
    r"|\b(?:includes?|like|namely|are|especially|following(?: [\w-]+){0,3}) ?:)$"
)
_EXPLANATION = re.compile(r": | [-–—] |, which | \((?=[^)]{25})")
_LONGEST_ITEM = 8  # words
_SENTENCE_OVER_PAGES = re.compile(r"\f(?:(?<=[a-z,-]\f)|(?<=[a-z,-]\n\f))\s*(?=[a-z])([^\f]{1,600}?[.!?])(?=\s)")
_VERBS = AUXILIARIES | {"such", "include", "includes"}
_WIDEST_WRAP = 200

Paragraph = tuple[int, str]


def paragraphs(text: str) -> Iterator[Paragraph]:
    """Each paragraph on one line, with the number of pages before the one where it starts."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\xad\n", "")
    text = _COLOUR.sub("", text)
    text = _ODD_CHARACTER.sub(lambda odd: _CHARACTERS[ord(odd[0])], unicodedata.normalize("NFC", text))
    if "\f" in text:
        text = _SENTENCE_OVER_PAGES.sub(r" \1\f", text)
    found = (
        (page, paragraph)
        for page, content in enumerate(_join_hyphens(text).split("\f"))
        for block in re.split(r"\n\s*\n", content)
        for paragraph in _unwrap(block)
    )
    return _with_lists_read(list(_without_references(found)))


def _without_references(found: Iterable[Paragraph]) -> Iterator[Paragraph]:
    """After the heading only prose passes, until an appendix or three paragraphs of it end the list."""
    needed = 0
    for page, paragraph in found:
        if len(paragraph) < 40 and _REFERENCES.fullmatch(paragraph):
            needed = 3
        elif not needed or _APPENDIX.fullmatch(paragraph):
            needed = 0
            yield page, paragraph
        elif _is_prose(paragraph):
            needed -= 1
            yield page, paragraph
        elif _REFERENCE.search(paragraph):
            needed = 3


def _is_prose(paragraph: str) -> bool:
    words = paragraph.split()
    capitals = sum(not word[0].islower() for word in words[1:])
    if len(words) < 6 or not words[0][0].isupper() or paragraph[-1] not in ".:?!":
        return False
    if _REFERENCE.search(paragraph):
        return capitals * 4 < len(words) and len(words) > 40
    # The title of a work, on a line of its own, is short and seldom has a verb.
    return capitals * 3 < len(words) and (len(words) > 20 or any(word in _VERBS for word in words))


def _with_lists_read(found: list[Paragraph]) -> Iterator[Paragraph]:
    """Items lose their bullets, and those after "such as:" become the rest of that sentence."""
    at = 0
    while at < len(found):
        page, paragraph = found[at]
        paragraph, at = _unbulleted(paragraph), at + 1
        end = at
        if _LEADS_TO_LIST.search(paragraph[-60:]):
            while end < len(found) and BULLETED.match(found[end][1]) and not found[end][1].endswith(":"):
                end += 1
        items = [_unbulleted(item) for _, item in found[at:end]]
        names = [re.sub(r"[,;.]*(?: and| or)?$", "", _EXPLANATION.split(item)[0]) for item in items]
        if names and all(0 < len(name.split()) <= _LONGEST_ITEM and ". " not in name for name in names):
            listed = " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
            yield page, f"{paragraph} {listed}."
            yield from ((page, item) for item in items if _EXPLANATION.search(item))
            at = end
        else:
            yield page, paragraph


def _unbulleted(paragraph: str) -> str:
    bullet = BULLETED.match(paragraph)
    return paragraph[bullet.end() :] if bullet else paragraph


def _join_hyphens(text: str) -> str:
    """`classi-/fier` is one word and `rule-/based` two: English decides, or else the document."""
    pieces, done = [], 0
    for broken in _BROKEN_WORD.finditer(text):
        before = _LAST_WORD.search(text[max(broken.start() - 30, 0) : broken.start()])
        left, right = before[0] if before else "", broken[1]
        if right[0].isupper() != left.isupper():
            one_word = False
        elif zipf(left + right) >= 2.5:
            one_word = True
        else:
            near = text[max(broken.start() - 50_000, 0) : broken.end() + 50_000]
            both_words = min(zipf(left), zipf(right)) >= 3.3
            one_word = left + right in near or (f"{left}-{right}" not in near and not both_words)
        pieces.append(text[done : broken.start()] + ("" if one_word else "-"))
        done = broken.start(1)
    return "".join(pieces) + text[done:]


def _unwrap(block: str) -> Iterator[str]:
    """Join hard-wrapped lines, but never a heading or a list item to what follows."""
    lines = [line for line in (" ".join(line.split()) for line in block.split("\n")) if line]
    width = max(map(len, lines), default=0)
    start = 0
    for at in range(1, len(lines)):
        line, following = lines[at - 1], lines[at]
        runs_on = (
            following[0].islower()
            or line[-1] in ",;(."  # after a full stop, the sentence splitter decides
            or line.rpartition(" ")[2] in FUNCTION_WORDS
            or (30 < width <= _WIDEST_WRAP and len(line) + len(following.partition(" ")[0]) >= 0.8 * width)
        )
        if not runs_on or BULLETED.match(following) or _REFERENCES.fullmatch(following) or _REFERENCES.fullmatch(line):
            yield " ".join(lines[start:at])
            start = at
    if lines:
        yield " ".join(lines[start:])
