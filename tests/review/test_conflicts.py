import pytest

from suchas.model.decisions import ConflictError, Named
from tests.review.zoo import store

STALE = {
    "definition": lambda review, hound: review.write(hound, "definition", "It hunts."),
    "rename": lambda review, hound: review.rename(hound, "hunting dog"),
    "move": lambda review, hound: review.move(hound, "cat"),
    "move under": lambda review, hound: review.move("puma", hound),
    "verdict": lambda review, hound: review.judge(hound, "mammal", "wrong"),
    "remove": lambda review, hound: review.remove(hound),
    "label": lambda review, hound: review.add_label(hound, "harrier"),
    "add below": lambda review, hound: review.add("harrier", hound),
    "relate": lambda review, hound: review.relate("fish", hound),
    "merge": lambda review, hound: review.merge(hound, "cat"),
}


@pytest.mark.parametrize("hound", [Named("hound"), "hounds"])
@pytest.mark.parametrize("edit", STALE)
def test_a_stale_edit_does_not_reach_the_survivor_of_a_merge(zoo, review, edit, hound):
    review.merge("hound", "dog")
    with pytest.raises(ConflictError, match="hound has been merged into dog"):
        STALE[edit](zoo.review("bo", "two", seen=0), hound)
    assert len(review.history()) == 1


def test_nor_when_it_is_repeated_or_a_build_has_merged_the_two(zoo, review):
    review.merge("hound", "dog")
    store(zoo.folder, synonyms=[("emu", "owl", 0.95)])
    for key in ("hound", "emu"):
        with pytest.raises(ConflictError, match=f"{key} has been merged"):
            zoo.review("bo", "two", seen=1).write(Named(key), "definition", "Stale.")
    zoo.review("bo", "two", seen=1).write("hound", "definition", "By its other label.")
    assert zoo.taxonomy()["dog"].definition == "By its other label."


def test_a_note_that_a_merge_brought_is_not_overwritten_unseen(zoo, review):
    stale = zoo.review("bo", "two", seen=review.write("hound", "definition", "It hunts.").id)
    review.merge("hound", "dog")
    with pytest.raises(ConflictError, match="Merged hound into dog"):
        stale.write("dog", "definition", "It barks.")
    stale.write("dog", "scopeNote", "Pets only.")
    assert zoo.taxonomy()["dog"].notes == {"definition": "It hunts.", "scopeNote": "Pets only."}
