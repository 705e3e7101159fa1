"""Keep text as text in a spreadsheet: an apostrophe goes before a cell that would be run or converted."""

import re

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?"
_FORMULA = r"\s*[=+\-@＝＋－＠]"
_VALUE = (
    rf"(?:[$€£(]?\.?\d[\d\s.,:/-]*(?:e[+-]?\d+|%|\)|[ap]m)?|true|false"
    rf"|{_MONTH}[ ./-]?\d[\d ,/-]*|\d+[ ./-]?{_MONTH}[\d ,/-]*)$"
)
_RUN = re.compile(_FORMULA)
_RUN_OR_CONVERTED = re.compile(f"{_FORMULA}|{_VALUE}", re.IGNORECASE)


def is_guarded(text: str) -> bool:
    return text.startswith("'") and bool(_RUN_OR_CONVERTED.match(text.lstrip("'")))


def guard(text: str, values: bool = True) -> str:
    """With `values`, what looks like a date or a number is guarded as well as a formula.

    >>> guard("=SUM(1)"), guard("SEPT2"), guard("C++")
    ("'=SUM(1)", "'SEPT2", 'C++')
    """
    return f"'{text}" if is_guarded(text) or (_RUN_OR_CONVERTED if values else _RUN).match(text) else text


def unguard(text: str) -> str:
    return text[1:] if is_guarded(text) else text
