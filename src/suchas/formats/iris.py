"""The IRI of a concept, and its id in OBO."""

import re
from urllib.parse import quote

from suchas.model.errors import SuchasError

BASE_IRI = "https://example.org/taxonomy/"
_IRI = re.compile(r"(?:[a-z][a-z0-9+.-]*://|urn:)[^\s<>\"{}|\\^`]+")
OWN_PREFIX = "TAX"
_PURL = re.compile(r"http://purl\.obolibrary\.org/obo/([A-Za-z][A-Za-z0-9]*)_([A-Za-z0-9_.-]+)")
OBO_ID = re.compile(r"([A-Za-z][A-Za-z0-9_]*):([A-Za-z0-9_.-]+)")


def checked_base(base: str) -> str:
    if not is_iri(base) or not re.match(r"https?://[^/#?]", base) or "#" in base[:-1]:
        raise SuchasError(f"--base-iri {base}: this is not an HTTP IRI. Give one like https://example.org/birds/.")
    return base if base[-1] in "/#_" else base + "/"


def is_iri(id: str) -> bool:
    return bool(_IRI.fullmatch(id))


def iri(id: str, base: str) -> str:
    """An imported concept keeps its own.

    >>> iri("c12", "https://example.org/"), iri("GO:0008150", "https://example.org/")
    ('https://example.org/c12', 'http://purl.obolibrary.org/obo/GO_0008150')
    """
    if obo := OBO_ID.fullmatch(id):
        return f"http://purl.obolibrary.org/obo/{obo[1]}_{obo[2]}"
    return id if is_iri(id) else base + quote(id, safe="")


def obo_id(id: str) -> str:
    """
    >>> obo_id("c12"), obo_id("http://purl.obolibrary.org/obo/GO_0008150")
    ('TAX:c12', 'GO:0008150')
    """
    if purl := _PURL.fullmatch(id):
        return f"{purl[1]}:{purl[2]}"
    return id if OBO_ID.fullmatch(id) or is_iri(id) else f"{OWN_PREFIX}:{quote(id, safe='')}"
