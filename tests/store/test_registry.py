import pytest

from suchas.model.draft import Term
from suchas.store import patches
from suchas.store.database import connect
from suchas.store.registry import assign_ids, redirect


@pytest.fixture
def db(tmp_path):
    with connect(tmp_path / "project.db", write=True) as db:
        yield db


def ids(db, *terms):
    """A term is its keys, parted by spaces. The earlier ones are the more frequent."""
    given = [Term(keys.split()[0], "", frequency=-at, aliases=tuple(keys.split()[1:])) for at, keys in enumerate(terms)]
    found, patch = assign_ids(db, given, {})
    patches.apply(db, patch)
    return found


def test_a_concept_that_vanishes_and_returns_has_its_id(db):
    first = ids(db, "a", "b")
    ids(db, "a")
    assert ids(db, "b", "a") == first


def test_a_merge_redirects_and_parting_revives(db):
    first = ids(db, "a", "b", "c")
    ids(db, "a b", "c")
    assert ids(db, "c a b") == {"c": first["c"]}
    assert redirect(db, first["b"]) == redirect(db, first["a"]) == first["c"]
    assert ids(db, "b", "a", "c") == first
    assert redirect(db, first["b"]) is None


def test_the_id_stays_when_another_spelling_becomes_the_key(db):
    first = ids(db, "a", "b")
    ids(db, "a b")
    assert ids(db, "b a") == {"b": first["a"]}


def test_of_two_halves_the_more_frequent_keeps_the_id(db):
    whole = ids(db, "a b")["a"]
    halves = ids(db, "b", "a")
    assert halves["b"] == whole != halves["a"]
    assert ids(db, "a", "b") == halves
