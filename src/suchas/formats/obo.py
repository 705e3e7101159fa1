"""OBO 1.4."""

from pathlib import Path
from typing import Any

import fastobo

from suchas.corpus.decoding import decode
from suchas.formats.assembly import Assembly
from suchas.formats.sheets import reading
from suchas.model.errors import SuchasError
from suchas.model.taxonomy import Taxonomy


def read_obo(path: Path) -> Any:
    """The whole file as a `fastobo.doc.OboDoc`."""
    with reading(path) as content:
        text = decode(content).replace("\r\n", "\n")
    try:
        return fastobo.loads(text.rstrip() + "\n", threads=1)
    except (SyntaxError, ValueError) as error:
        raise SuchasError(f"{path} cannot be read as OBO: {error}. Mend it there.") from error


def obo_taxonomy(document: Any) -> Taxonomy:
    found = Assembly()
    for frame in document:
        obsolete = any(clause.raw_tag() == "is_obsolete" and clause.raw_value() == "true" for clause in frame)
        if isinstance(frame, fastobo.typedef.TypedefFrame) or (obsolete and not _placed(frame)):
            continue
        concept = found.concept(str(frame.id))
        for clause in frame:
            match clause.raw_tag():
                case "name":
                    concept.label = clause.name.strip()
                case "def":
                    concept.notes["definition"] = clause.definition
                case "comment":
                    concept.notes["scopeNote"] = clause.comment.strip()
                case "synonym" if clause.synonym.scope == "EXACT":
                    concept.other_labels += (clause.synonym.desc,)
                case "is_a" | "instance_of" as tag:
                    found.link(concept.id, clause.raw_value())
                    concept.instance = tag == "instance_of"
    return found.taxonomy()


def _placed(frame: Any) -> bool:
    return any(clause.raw_tag() == "is_a" for clause in frame)
