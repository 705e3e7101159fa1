"""A project that other programs use too, or whose disk is full."""

from suchas.review import arranging
from suchas.store.database import shared


def test_two_programs_count_the_documents_at_once(small, monkeypatch):
    count = arranging._count

    def overtaken(*arguments):
        monkeypatch.undo()
        counted = count(*arguments)
        arranging.recount(small.database)
        return counted

    with shared(small.database):  # as beside a server, a reader holds up no writer
        small.review().add("lake", "tree")
        monkeypatch.setattr(arranging, "_count", overtaken)
        assert small.taxonomy()["tree"].documents == 3
