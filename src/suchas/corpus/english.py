"""Whether a text is English."""

import re

from suchas.language.lexicon import zipf

_ENGLISH = frozenset("the and of to that with for are this by from which or such it be have not they".split())
# Frequent in the other languages written in Latin letters, and rare in English.
_FOREIGN = frozenset(
    """
    der die das und ist nicht mit von zu ein eine sind wie den auf le la les des et est une du que pour dans
    sont comme el los las y es una por con para del como il di che sono per della não uma os são het een zijn
    niet och att är som på og er ikke jest się nie że ve bir ja ovat dan yang și este je se de en
    """.split()
)
_WORD = re.compile(r"[^\W\d_]+")


def is_english(text: str) -> bool:
    """False only on evidence: a short or telegraphic text passes."""
    middle = max(len(text) // 2 - 1500, 0)
    words = _WORD.findall(text[middle : middle + 3000].lower())
    english = sum(word in _ENGLISH for word in words)
    if english * 10 >= len(words):
        return True
    letters = "".join(words)
    if sum(ord(letter) > 0x24F for letter in letters) * 2 > len(letters):
        return False
    if sum(word in _FOREIGN for word in words) > 2 * english + 1:
        return False
    return english * 50 > len(words) or len(words) < 12 or sum(zipf(word) < 2 for word in words) * 2 < len(words)
