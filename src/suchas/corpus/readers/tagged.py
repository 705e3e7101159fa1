"""RIS, and the tagged plain text of Web of Science."""

import io
import re
from collections.abc import Iterator
from itertools import chain, islice

import rispy

from suchas.corpus.decoding import as_text
from suchas.corpus.readers import Item
from suchas.corpus.readers.records import publication
from suchas.model.document import Columns, Skipped
from suchas.model.errors import UnreadableError

_TAGS = {tag: tag for tag in "TY PT TI T1 AB N2 DO DI UT AN PY Y1 DA KW DE UK".split()}


def read(stream: io.BufferedReader, columns: Columns) -> Iterator[Item]:
    lines = (line.lstrip("\ufeff") for line in as_text(stream) if line.strip())  # exports get joined end to end
    top = list(islice(lines, 20))
    ris = any(line.startswith("TY  -") for line in top)
    if not ris and not any(line.startswith("PT ") for line in top):
        raise UnreadableError("it has no RIS or Web of Science record")
    parser = (rispy.RisParser if ris else rispy.WokParser)(mapping=_TAGS, list_tags=list(_TAGS), skip_unknown_tags=True)
    record: list[str] = []
    number = 0
    for line in chain(top, lines):
        record.append(line)
        if re.fullmatch(r"ER(?:  -)?\s*", line):  # one record at a time, so that memory stays bounded
            for found in parser.parse_lines(iter(record)):
                number += 1
                yield _publication(found, number, ris)
            record = []
    if any(line.startswith(("TY  -", "PT ")) for line in record):
        yield Skipped(f"record {number + 1}", "it is cut short")


def _publication(record: dict[str, list[str]], number: int, ris: bool) -> Item:
    def first(*tags: str) -> str:
        values = (record[tag] for tag in tags if record.get(tag))
        return next((value if isinstance(value, str) else " ".join(value) for value in values), "")

    keywords = ";".join(record.get("KW", ())) + ";" if ris else first("DE")
    own = first("UT", "AN") or str(number)
    return publication(first("TI", "T1"), first("AB", "N2"), first("DO", "DI"), own, first("PY", "Y1", "DA"), keywords)
