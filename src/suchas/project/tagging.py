"""Tag a stream of documents, and note which of them got no tag."""

from collections.abc import Iterable, Iterator

from suchas.model.document import Document, Tag
from suchas.model.errors import SuchasError
from suchas.project.taxonomy import ProjectTaxonomy


class TaggedDocuments:
    """`read` and `untagged` are complete when `tags` has ended."""

    def __init__(
        self, taxonomy: ProjectTaxonomy, documents: Iterable[Document], top: int | None, accepted_only: bool = False
    ) -> None:
        self._taxonomy, self._documents, self._top = taxonomy, documents, top
        self._accepted_only = accepted_only
        self._has_tags: dict[str, bool] = {}

    def tags(self) -> Iterator[Tag]:
        for tag in self._taxonomy.tag_all(self._noting(), self._top, self._accepted_only):
            self._has_tags[tag.document] = True
            yield tag

    @property
    def read(self) -> int:
        return len(self._has_tags)

    @property
    def untagged(self) -> list[str]:
        return [name for name, has_tags in self._has_tags.items() if not has_tags]

    def _noting(self) -> Iterator[Document]:
        for document in self._documents:
            self._has_tags.setdefault(document.id, False)
            yield document
        if not self._has_tags:
            raise SuchasError("No document could be read, so nothing was tagged. Add some documents first.")
