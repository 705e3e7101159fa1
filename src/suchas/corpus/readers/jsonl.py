"""JSON Lines: one record a line."""

import io
import json
import re
from collections.abc import Iterator
from typing import IO

from suchas.corpus.decoding import as_text
from suchas.corpus.limits import LONGEST_LINE
from suchas.corpus.readers import Item
from suchas.corpus.readers.records import Record, documents
from suchas.model.document import Columns, Skipped


def read(stream: io.BufferedReader, columns: Columns) -> Iterator[Item]:
    if re.match(rb"[\x80-\xff\s\0]*\[[\s\0]*\{", stream.peek()):  # one JSON list, under the wrong name
        from suchas.corpus.readers import json as whole

        return whole.read(stream, columns)
    return documents(records(as_text(stream)), columns, "line")


def records(text: IO[str]) -> Iterator[Record | Skipped]:
    for number, line in enumerate(iter(lambda: text.readline(LONGEST_LINE), ""), 1):
        if len(line) == LONGEST_LINE:
            while line and not line.endswith("\n"):
                line = text.readline(1 << 20)
            yield Skipped(f"line {number}", f"it is longer than the limit of {LONGEST_LINE >> 20} MB")
        elif not line.isspace():
            try:
                yield number, flat(json.loads(line.rstrip(", \n"), strict=False))
            except (ValueError, RecursionError):
                yield Skipped(f"line {number}", "it is not valid JSON")


def flat(record: object, prefix: str = "") -> dict[str, object]:
    """
    >>> flat({"id": 1, "meta": {"body": "Emus walk."}}), flat("Emus walk.")
    ({'id': 1, 'meta.body': 'Emus walk.'}, {'text': 'Emus walk.'})
    """
    if not isinstance(record, dict):
        return {"text": record} if isinstance(record, str) else {}
    fields: dict[str, object] = {}
    for name, value in record.items():
        fields |= flat(value, f"{prefix}{name}.") if isinstance(value, dict) else {prefix + name: value}
    return fields
