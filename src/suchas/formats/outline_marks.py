"""The bullets and numbers that people type before the lines of an outline."""

import re
from collections.abc import Sequence
from typing import NamedTuple

_START = re.compile(
    r"""(?P<indent>\s*)(?:
        (?P<heading>\#{1,6})\s
      | (?P<bullet>[•●·‣◦○▪■§\uf0b7\uf0a7➢] | (?:-+|\*+|[+–—])(?=\s) | o(?=\t|\ \ ))
      | (?P<number>\d{1,3}(?:\.\d{1,3})+\.? | \(?\d{1,3}[.)] | \d{1,3}(?=\s+\w))\s
      | (?P<letter>\(?(?:[A-Za-z]|[ivx]{2,5}|[IVX]{2,5})[.)])\s
    )?""",
    re.VERBOSE,
)
_TIGHT = re.compile(r"(\s*(?:[-*](?![-*])|\d{1,3}(?:\.\d{1,3})*[.)]))(?=[^\W\d_])")
_INNER_BULLETS = {"◦": "◦", "○": "◦", "o": "◦", "▪": "▪", "■": "▪", "§": "▪", "\uf0a7": "▪"}


class Marked(NamedTuple):
    """Lines at one `indent` with one `style` of mark are siblings. `heading` is 7 for a line that is none."""

    heading: int
    indent: int
    style: str
    text: str


def without_mark(line: str) -> str:
    start = _START.match(line)
    return line[start.end() if start else 0 :].lstrip()


def marked_lines(lines: Sequence[str]) -> list[Marked]:
    """A number or letter is a mark only where others bear it out, which they do not in "E. coli" or "3 D printing"."""
    if sum(bool(_TIGHT.match(line)) for line in lines) > 1:
        lines = [f"{tight[1]} {line[tight.end() :]}" if (tight := _TIGHT.match(line)) else line for line in lines]
    starts = [start for line in lines if (start := _START.match(line))]
    numbers = {(start["number"] or "").removesuffix(".0") for start in starts}
    letters = {(start["letter"] or "").strip("(.)").lower() for start in starts}
    counted = {"1", "2"} <= numbers or {"1", "1.1"} <= numbers
    lettered = {"a", "b"} <= letters or {"i", "ii"} <= letters or any(mark.endswith(".") for mark in numbers)
    found, last = [], dict[str, str]()
    for start in starts:
        style, number, letter = "", start["number"], start["letter"]
        if bullet := start["bullet"]:
            style = _INNER_BULLETS.get(bullet, "-" * len(bullet))
        elif number and (counted or not number.isdigit()):
            depth = number.rstrip(".").removesuffix(".0").count(".")
            style = "1" + (".1" * depth or ")" * number.endswith(")"))
        elif letter and (lettered or letter.endswith(")")):
            style = _letter_style(letter, last)
        text = start.string[start.end() if style or start["heading"] else start.end("indent") :].strip()
        if start["heading"] and (inner := _START.match(text)) and inner["number"] and "." in inner["number"]:
            text = text[inner.end() :]
        found.append(Marked(len(start["heading"] or "#" * 7), len(start["indent"].expandtabs(4)), style, text))
    return found


def _letter_style(mark: str, last: dict[str, str]) -> str:
    """The first mark of its series, such as "a." or "I."; none if it continues no series. "i." may follow "h."."""
    letter = mark.strip("(.)")
    alphabet, roman = (mark.replace(letter, first if letter.islower() else first.upper()) for first in "ai")
    if letter.lower() == "a" or (len(letter) == 1 and last.get(alphabet) == chr(ord(letter) - 1)):
        last[alphabet] = letter
        return alphabet
    return roman if set(letter.lower()) <= set("ivx") else ""
