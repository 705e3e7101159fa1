"""An OBO file as stanzas of tagged lines. The specification lets a reader pass over whatever it has no use for."""

import re
from dataclasses import dataclass, field

_LINE = re.compile(r"(?:[^\\\r\n]++|\\(?:\r\n|.)?)*+(?:\r\n?|\n|\Z)", re.DOTALL)  # a \ at its end joins the next
_COMMENT_LINE = re.compile(r"[ \t]*![^\r\n]*(?:\r\n?|\n|\Z)")
_STANZA = re.compile(r"\s*\[ *(\w+) *\]\s*(?:!|$)")
_TAGGED = re.compile(r"\s*([\w-]+) *:\s*")
_QUOTED = re.compile(r'"((?:[^"\\]++|\\.)*+)"', re.DOTALL)
_BEFORE_COMMENT = re.compile(r"(?:[^!\\]++|\\.)*+", re.DOTALL)
_MODIFIERS = re.compile(r'(?<!\\)\{ *[^\s{}="]+ *=(?:"(?:[^"\\]|\\.)*+"|[^{}"])*+\}\Z')
_ID = re.compile(r"(?:[^\s!{\\]|\\.)*")
_SOURCES = re.compile(r"\[((?:[^\]\\]++|\\.)*+)\]")
_SOURCE = re.compile(r"(?:[^,\\]++|\\.)++")
_ESCAPES = {"n": "\n", "W": " ", "t": "\t", "\n": "", "\r": "", "\r\n": ""}


@dataclass(frozen=True, slots=True)
class Line:
    """`source` is the line as it was written, with its end. A comment or a blank line has no `tag`."""

    number: int
    source: str
    tag: str = ""
    value: str = ""

    @property
    def id(self) -> str:
        found = _ID.match(self.value)
        return found[0] if found else ""

    @property
    def text(self) -> str:
        """An unquoted value, without the modifiers and the comment after it."""
        found = _BEFORE_COMMENT.match(self.value)
        return _unescaped(_MODIFIERS.sub("", found[0].rstrip() if found else "")).strip()

    @property
    def quoted(self) -> tuple[str, str]:
        """The first text in quotation marks, and what follows it."""
        start = self.value.find('"')
        found = _QUOTED.match(self.value, start) if start >= 0 else None
        return (_unescaped(found[1]), self.value[found.end() :].strip()) if found else (self.text, "")

    @property
    def sources(self) -> list[str]:
        """The cross-references in brackets after a quoted text, without their descriptions."""
        found = _SOURCES.search(_QUOTED.sub("", self.quoted[1]))
        names = (_unescaped(name).strip() for name in _SOURCE.findall(found[1] if found else ""))
        return list(filter(None, names))


@dataclass
class Stanza:
    """Its `kind` is "term", "instance" or "typedef". The header is a stanza of no kind."""

    kind: str
    lines: list[Line] = field(default_factory=list)

    def tagged(self, *tags: str) -> list[Line]:
        return [line for line in self.lines if line.tag in tags]

    @property
    def id(self) -> str:
        return next((line.id for line in self.lines if line.tag == "id"), "")


def stanzas(text: str) -> list[Stanza]:
    """The header first. Their lines, end to end, are the text."""
    found, at, number = [Stanza("")], 0, 1
    while at < len(text) and (line := _COMMENT_LINE.match(text, at) or _LINE.match(text, at)):
        source, at = line[0], line.end()
        if start := _STANZA.match(source):
            found.append(Stanza(start[1].lower()))
        tagged = _TAGGED.match(source)
        tag, value = (tagged[1].lower(), source[tagged.end() :].rstrip()) if tagged else ("", "")
        found[-1].lines.append(Line(number, source, tag, value))
        number += max(source.count("\n"), 1)
    return found


def _unescaped(text: str) -> str:
    return re.sub(r"\\(\r\n|.)", lambda escape: _ESCAPES.get(escape[1], escape[1]), text, flags=re.DOTALL)


def escaped(text: str, marks: str = r"[\\!{}]") -> str:
    return re.sub(r"\r\n?|\n", r"\\n", re.sub(marks, r"\\\g<0>", text))


def quoted(text: str) -> str:
    return '"' + escaped(text, r'[\\"]') + '"'
