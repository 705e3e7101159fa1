"""JSON: a list of records, wherever it stands, or one record."""

import io
import json
from collections.abc import Iterator

from suchas.corpus.decoding import as_text, decode
from suchas.corpus.grids import plain_name
from suchas.corpus.limits import all_of
from suchas.corpus.readers import Item
from suchas.corpus.readers.jsonl import flat, records
from suchas.corpus.readers.records import documents
from suchas.model.document import Columns
from suchas.model.errors import UnreadableError


def read(stream: io.BufferedReader, columns: Columns) -> Iterator[Item]:
    first, _, rest = stream.peek().replace(b"\0", b"").strip().partition(b"\n")
    if first.rstrip().endswith(b"}") and rest.lstrip().startswith(b"{") and b"[" not in first[:4]:  # really JSON Lines
        return documents(records(as_text(stream)), columns, "line")
    try:
        content = json.loads(decode(all_of(stream)), strict=False)
    except ValueError as error:
        raise UnreadableError(f"it is not valid JSON ({error})") from error
    return documents(enumerate(map(flat, _records_in(content, columns)), 1), columns, "record")


def _records_in(content: object, columns: Columns) -> list[object]:
    if not isinstance(content, dict):
        return content if isinstance(content, list) else [content]
    fields = flat(content)
    if {"text", "abstract", "body", *map(plain_name, columns.text)}.intersection(map(plain_name, fields)):
        return [content]
    if len(content) > 1 and all(isinstance(value, dict) for value in content.values()):
        return [{"id": id} | record for id, record in content.items()]
    lists = [value for value in fields.values() if isinstance(value, list) and value and isinstance(value[0], dict)]
    return max(lists, key=len, default=[content])
