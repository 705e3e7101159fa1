"""Tag only the sentences that need it, and each of those once."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from suchas.corpus.shards import Part, Shard
from suchas.language.tagger import tag
from suchas.runtime.files import whole


@dataclass(frozen=True, slots=True)
class Sentence:
    document: str
    text: str
    words: list[str]
    tags: list[str]
    page: int | None = None


@dataclass(frozen=True)
class Tagging:
    """Which sentences to tag: those whose words match `cue`, and one in `sample` of all, fixed by hash."""

    model: str | None
    name: str
    cue: str = ""
    sample: int = 0

    def sentences(self, shard: Shard) -> Iterator[Sentence]:
        for part in shard.parts:
            table = part.sentences(["page", "text", "words", "hash"])
            wanted = np.zeros(len(table), bool)
            if self.sample:
                wanted |= table["hash"].to_numpy() % self.sample == 0
            if self.cue:
                wanted |= pc.match_substring_regex(table["words"], self.cue).to_numpy()
            rows = table.filter(wanted).to_pydict()
            words = [line.split(" ") for line in rows["words"]]
            tags = self._tags(part, dict(zip(rows["row"], words, strict=True)))
            for at, row in enumerate(rows["row"]):
                yield Sentence(rows["document"][at], rows["text"][at], words[at], tags[row].split(), rows["page"][at])

    def _tags(self, part: Part, sentences: dict[int, list[str]]) -> dict[int, str]:
        path = part.folder / f"{part.name}.tags-{self.name}.parquet"
        known: dict[int, str] = {}
        if path.exists():
            known = dict(zip(*pq.ParquetFile(path).read().to_pydict().values(), strict=True))
        if new := [row for row in sentences if row not in known]:
            known |= zip(new, map(" ".join, tag([sentences[row] for row in new], self.model)), strict=True)
            with whole(path) as partial:
                pq.write_table(pa.table({"row": list(known), "tags": list(known.values())}), partial)
        return known
