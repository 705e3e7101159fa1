import pytest

from tests.review.zoo import STATED, store

MORE = ["catshark", "big cat", "horse", "horseshoe crab", "elephant", "elephant seal", "mouse", "grey heron"]


@pytest.fixture
def zoo(tmp_path):
    return store(tmp_path / "zoo", STATED + [(label, "animal", 0.9) for label in MORE] + [("horse", "car", 0.1)])


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("cats", ["cat", "big cat", "catshark"]),
        ("horses", ["horse", "horseshoe crab"]),
        ("elefant", ["elephant", "elephant seal"]),
        ("Elefant-Seals", ["elephant seal"]),
        ("ekephant", ["elephant", "elephant seal"]),
        ("jorse", ["horse", "horseshoe crab"]),
        ("mice", ["mouse"]),
        ("heron grey", ["grey heron"]),
        ("panthers", ["puma"]),
        ("feathers", ["feather"]),
        ("%", []),
    ],
)
def test_one_search_serves_concepts_and_terms(zoo, text, labels):
    with zoo.explorer() as explorer:
        assert [hit.concept.label for hit in explorer.concepts.search(text, 9, unplaced=True)] == labels
        assert [term.label for term in explorer.terms(text, False, 0, 9)] == labels


def test_it_knows_edits_and_serves_rejected_pairs(zoo):
    with zoo.explorer() as explorer:
        assert explorer.concepts.search("feather", 9) == []
        (feather,) = explorer.concepts.search("feather", 9, unplaced=True)
        assert [pair.broader.label for pair in explorer.pairs.rejected("horsses", 0, 9)] == ["car"]
    zoo.review().rename("horse", "steed")
    zoo.review().add("feather", "bird")
    zoo.taxonomy()
    with zoo.explorer() as explorer:
        assert [term.label for term in explorer.terms("steeds", False, 0, 9)] == ["steed"]
        assert not feather.placed and explorer.concepts.by_id(feather.concept.id).label == "feather"


def test_a_link_has_every_kind_of_its_evidence(zoo):
    zoo.review().judge("big cat", "cat", "right")
    zoo.review().judge("dog", "mammal", "right")
    zoo.taxonomy()
    with zoo.explorer() as explorer:
        shown = explorer.pairs.shown([("big cat", "cat"), ("dog", "mammal"), ("emu", "bird")], 1)
    assert [{ground.basis for ground in pair.grounds} for pair in shown] == [
        {"head", "edited"},
        {"stated", "edited"},
        {"stated"},
    ]
