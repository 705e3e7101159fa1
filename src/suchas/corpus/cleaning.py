"""From a document's text to its paragraphs: lines and hyphens joined, the reference list left out."""

import re
import unicodedata
from collections.abc import Iterator

from suchas.language.lexicon import FUNCTION_WORDS, zipf

_CHARACTERS = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}  # ligatures
_CHARACTERS |= dict.fromkeys([0x200B, 0x200C, 0x200D, 0xFEFF, 0xAD, *range(0xD800, 0xE000)], "")
_CHARACTERS |= dict.fromkeys([0xA0, 0x2009, 0x202F, 0x7F, *range(9), *range(14, 32)], " ")
_ODD_CHARACTER = re.compile("[" + "".join(map(re.escape, map(chr, _CHARACTERS))) + "]")
_BROKEN_WORD = re.compile(r"-(?<=[^\W\d_]-)(?:[ \t]*\n[ \t]*| )(?!(?:and|or|to|vs|nor)\b)([^\W\d_]+)")
_LAST_WORD = re.compile(r"[^\W\d_]+$")
_BULLET = re.compile(r"(?:[-*•·▪◦]|\(?\d{1,2}[.)]|\(?[a-z]\))\s")
_REFERENCES = re.compile(
    r"(?:\d+\.?\s+)?(?:references(?: cited)?|bibliography|works cited|literature cited|reference list):?", re.I
)
_REFERENCE = re.compile(r"\b(?:1[89]|20)\d\d[a-z]?\b|^\[\d+\]|\bpp\. |doi|https?:")
_WIDEST_WRAP = 200


def paragraphs(text: str) -> Iterator[tuple[int, str]]:
    """Each paragraph on one line, with the number of pages before the one where it starts."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\xad\n", "")
    text = _ODD_CHARACTER.sub(lambda odd: _CHARACTERS[ord(odd[0])], unicodedata.normalize("NFC", text))
    in_references = False
    for page, content in enumerate(_join_hyphens(text).split("\f")):
        for block in re.split(r"\n\s*\n", content):
            for paragraph in _unwrap(block):
                if _REFERENCES.fullmatch(paragraph):
                    in_references = True
                elif in_references and not _REFERENCE.search(block) and len(block) > _WIDEST_WRAP:
                    in_references = False  # prose again: an appendix, or the next chapter
                if not in_references:
                    yield page, paragraph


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
        if not runs_on or _BULLET.match(following) or _REFERENCES.fullmatch(following) or _REFERENCES.fullmatch(line):
            yield " ".join(lines[start:at])
            start = at
    if lines:
        yield " ".join(lines[start:])
