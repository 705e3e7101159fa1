"""What a vocabulary says of a concept besides its labels, notes and links."""

from typing import NamedTuple


class Annotation(NamedTuple):
    """A cross-reference, a translation or any other plain statement, named by its `property` in RDF."""

    property: str
    value: str
    language: str = ""
    is_iri: bool = False
    datatype: str = ""
