"""MDX: Markdown without indented code, and with JavaScript and components among its prose."""

import io
from collections.abc import Iterator

from suchas.corpus.readers import Item
from suchas.corpus.readers.markdown import documents
from suchas.model.document import Columns


def read(stream: io.BufferedReader, columns: Columns) -> Iterator[Item]:
    return documents(stream, is_mdx=True)
