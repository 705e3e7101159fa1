"""A shape that was kept holds in every way in, view and export."""

import pytest

OWN = {"Instruments", "Brass instruments", "Drums", "Kites", "Box kites"}


@pytest.fixture
def outline(tmp_path):
    path = tmp_path / "outline.txt"
    path.write_text("Instruments\n    Brass instruments\n    Drums\nKites\n    Box kites\n")
    return path


def labels(concepts):
    return {concept.label for concept in concepts}


def test_size_and_confidence_carry_from_build_to_extend_and_back(project, outline):
    project.shape(0.8, max_concepts=20)
    extended = project.extend(outline, workers=1, leftovers="drop")
    assert labels(extended) > OWN and len(extended) <= 20
    assert project.summary.remembered == {"min_confidence": 0.8, "max_concepts": 20}
    assert 15 < len(project.build(workers=1, replace=True)) <= 20
    assert project.summary.remembered == {"min_confidence": 0.8, "max_concepts": 20}


def test_branches_carry_over_and_the_users_own_concepts_stay(project, outline):
    project.shape(0.7, roots=["string instrument"])
    extended = project.extend(outline, workers=1)
    strings = extended["string instrument"]
    assert "violin" in labels(strings.descendants()) and "Instruments" in labels(strings.ancestors())
    assert labels(extended) == OWN | labels([strings, *strings.descendants(), *strings.ancestors()])
    assert extended["Box kites"].path() == ("Kites", "Box kites")
    assert labels(project.taxonomy(roots=["string instrument"]).top) == {"string instrument"}


def test_extend_takes_a_size_and_keeps_the_vocabulary_whatever_it_is(project, outline, cli):
    assert cli("extend", outline, "-p", project.folder, "--max-concepts", 2, "--workers", 1).returncode == 0
    assert labels(project.taxonomy()) == OWN


@pytest.mark.parametrize("reviewed", [False, True])
def test_a_branch_of_a_cut_tree_is_the_branch_that_it_shows(project, reviewed):
    project.shape(0.7, max_concepts=30)
    if reviewed:
        project.review().set_title("Music")
    for concept in (each for each in project.taxonomy() if each.narrower):
        below = {concept, *concept.descendants()}
        shown = {(link.narrower.id, each.id, link.confidence) for each in below for link in each.narrower}
        branch = project.taxonomy(roots=[concept.label])
        assert {(link.narrower.id, link.broader.id, link.confidence) for link in branch.links} == shown


def test_a_branch_that_the_shape_left_out_can_still_be_seen(project):
    project.shape(0.7, roots=["drum"])
    assert "tango" in project.taxonomy(roots=["dance"])
