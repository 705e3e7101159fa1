"""JSON Lines: one object a line, with `text` and perhaps `id`, `title` and `year`."""

import io
import json
from collections.abc import Iterator

from suchas.corpus.readers import as_text
from suchas.model.document import Document, Skipped


def read(stream: io.BufferedReader) -> Iterator[Document | Skipped]:
    for number, line in enumerate(as_text(stream), 1):
        if not line.strip():
            continue
        try:
            record = json.loads(line)
        except (ValueError, RecursionError):
            yield Skipped(f"line {number}", "it is not valid JSON")
            continue
        fields = {name.lower(): value for name, value in record.items()} if isinstance(record, dict) else {}
        if not isinstance(fields.get("text"), str):
            yield Skipped(f"line {number}", 'it has no "text" field')
            continue
        year = str(fields.get("year"))
        yield Document(
            fields["text"],
            id=str(number if fields.get("id") in (None, "") else fields["id"]),
            title=str(fields.get("title") or ""),
            year=int(year) if year.isdecimal() and len(year) == 4 else None,
            keywords=tuple(map(str, words)) if isinstance(words := fields.get("keywords"), list) else (),
        )
