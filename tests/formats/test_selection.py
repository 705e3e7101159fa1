from suchas.formats.selection import select
from suchas.formats.ways import ways_down
from suchas.model.taxonomy import Link


def test_single_parent_keeps_the_surest_or_the_accepted(birds):
    def parents():
        return [link.broader.label for link in select(birds, single_parent=True)["parrot"].broader]

    assert parents() == ["bird"]
    birds["parrot"].broader[1].accepted = True
    assert parents() == ["pet"]


def test_no_way_down_is_longer_than_the_depth(birds, edges):
    assert edges(select(birds, max_depth=1)) == {("bird", "animal"), ("pet", "animal")}
    two = select(birds, max_depth=2)
    assert max(map(len, ways_down(two))) == 3
    assert (len(two["parrot"].broader), two["animal"].size) == (2, 5)


def test_an_accepted_pair_stands_in_for_the_links_that_implied_it(birds, edges):
    implied = [Link(birds["emu"], birds["animal"], 1.0, "stated", accepted=True)]
    birds["emu"].broader[0].accepted = True
    assert edges(select(birds, accepted_only=True, implied=implied)) == {("emu", "bird"), ("emu", "animal")}
    birds["bird"].broader[0].accepted = True
    assert edges(select(birds, accepted_only=True, implied=implied)) == {("emu", "bird"), ("bird", "animal")}


def test_a_quoted_definition_needs_evidence(birds):
    birds["pet"].definition = "A pet is kept."
    assert select(birds)["pet"].definition == ""
    assert select(birds, evidence=True)["pet"].definition == "A pet is kept."
