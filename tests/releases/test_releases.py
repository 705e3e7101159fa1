import json

import pronto
import pytest
from rdflib import DCTERMS, OWL, Graph, Literal, URIRef

from suchas import SuchasError
from suchas.formats.reading import read_taxonomy
from tests.review.zoo import STATED, links, parents, store


def without(*labels):
    return [pair for pair in STATED if not set(pair) & set(labels)]


def changes(project, name="1"):
    return {(d.change, d.label, *d.before, ">", *d.after) for d in project.diff(name).differences}


def ids(project):
    return {concept.label: concept.id for concept in project.taxonomy()}


@pytest.fixture
def released(zoo):
    zoo.release("1", base_iri="https://zoo.test/")
    return ids(zoo)


def test_what_the_text_no_longer_supports_stays_in_its_place(zoo, released):
    before = links(zoo)
    store(zoo.folder, [*without("hound", "emu"), ("emu", "bird", 0.2)])
    assert (ids(zoo), links(zoo)) == (released, before)
    lost = {("basset", "hound"), ("hound", "mammal"), ("emu", "bird")}
    assert changes(zoo) == {("unsupported", low, high, ">", high) for low, high in lost}
    assert "no longer supports" in zoo.taxonomy().explain("basset", "hound")[0].reason
    zoo.release("2")
    assert not changes(zoo, "2") and links(zoo) == before
    store(zoo.folder)
    assert not changes(zoo) and ids(zoo) == released


def test_a_concept_without_its_term_can_be_edited_and_retired(zoo, review, released):
    store(zoo.folder, without("hound"))
    review.rename("basset", "Basset hound")
    review.remove("hound")
    assert changes(zoo) == {
        ("renamed", "Basset hound", "basset", ">", "Basset hound"),
        ("moved", "Basset hound", "hound", ">", "mammal"),
        ("unsupported", "Basset hound", "hound", ">", "mammal"),
        ("retired", "hound", "mammal", ">", "mammal"),
    }


def test_each_kind_of_change(zoo, review, released):
    assert not changes(zoo)
    store(zoo.folder, [*STATED, ("raptor", "bird", 0.9), ("owl", "raptor", 0.95)])
    review.merge("hound", "dog")  # its basset does not count as moved
    review.judge("wing", "bird", "wrong")
    assert changes(zoo) == {
        ("added", "raptor", ">", "bird"),
        ("moved", "owl", "bird", ">", "raptor"),
        ("merged", "hound", "mammal", ">", "dog"),
        ("moved", "wing", "bird", ">"),
    }


def test_what_a_person_wrote_or_marked_is_a_change(zoo, review, released, cli):
    review.write("cat", "definition", "Purrs.")
    review.add_label("cat", "moggy")
    review.drop_label("puma", "panther")
    review.judge("emu", "bird", "instance")
    assert changes(zoo) == {
        ("edited", "cat", ">", "label: moggy", "definition: Purrs."),
        ("edited", "puma", "label: panther", ">"),
        ("edited", "emu", ">", "instance"),
    }
    assert "cat  + label: moggy; + definition: Purrs." in cli("diff", "1", "-p", zoo.folder).stdout


def test_a_released_link_gives_way_in_a_cycle(zoo, released):
    store(zoo.folder, [*without("beagle"), ("dog", "beagle", 0.99)])
    assert "beagle" in parents(zoo, "dog") and not parents(zoo, "beagle")


def test_a_released_id_wins_when_a_build_joins_or_parts_two_terms(zoo, released):
    store(zoo.folder, [*STATED, ("lorry", "vehicle", 0.1)])
    store(zoo.folder, without("owl"), {"truck": "lorry", "panther": "puma", "emu": "owl"})
    assert ids(zoo)["lorry"] == released["truck"]
    assert changes(zoo) == {("renamed", "lorry", "truck", ">", "lorry"), ("merged", "emu", "bird", ">", "owl")}
    store(zoo.folder, aliases={})
    assert ids(zoo).items() > released.items()


def test_the_projects_view_keeps_all_and_a_passing_one_takes_a_part(project):
    everything = ids(project)
    project.release("1")
    project.build(workers=1, max_concepts=5, min_confidence=0.9)
    assert ids(project) == everything
    assert len(project.taxonomy(max_concepts=6)) == 6
    assert [concept.label for concept in project.taxonomy(roots=["drum"]).top] == ["drum"]
    assert all(link.confidence >= 0.91 for link in project.taxonomy(min_confidence=0.91).links)


@pytest.mark.filterwarnings("ignore")
def test_merged_and_retired_concepts_export_as_deprecated_for_good(zoo, review, released, tmp_path):
    merge = review.merge("hound", "dog")
    review.remove("cat")
    review.remove("vehicle", branch=True)
    zoo.release("2")
    store(zoo.folder, without("hound"))
    gone = {"hound": "dog", "cat": "mammal", "vehicle": None, "truck": None, "car": None, "<b>van</b>": None}
    iris = {label: URIRef(f"https://zoo.test/{id}") for label, id in released.items()}
    for name in ("t.ttl", "t.owl", "t.obo", "t.json"):
        zoo.taxonomy().export(tmp_path / name)
        assert len(read_taxonomy(tmp_path / name)) == len(zoo.taxonomy())
    for graph in (Graph().parse(tmp_path / "t.ttl"), Graph().parse(tmp_path / "t.owl", format="xml")):
        found = {old: graph.value(old, DCTERMS.isReplacedBy) for old in graph.subjects(OWL.deprecated, Literal(True))}
        assert found == {iris[old]: iris.get(new) for old, new in gone.items()}
    obsolete = (term for term in pronto.Ontology(str(tmp_path / "t.obo"), threads=1).terms() if term.obsolete)
    assert {term.name: next((new.name for new in term.replaced_by), None) for term in obsolete} == gone
    zoo.taxonomy().export(tmp_path / "t.json", roots=["dog"])
    expected = [{"id": released["hound"], "label": "hound", "replaced_by": [released["dog"]]}]
    assert json.loads((tmp_path / "t.json").read_text())["deprecated"] == expected
    review.undo(merge.id)
    store(zoo.folder)
    assert ids(zoo)["hound"] == released["hound"]


@pytest.mark.parametrize(
    ("act", "message"),
    [
        (lambda zoo: zoo.release(" 1 "), 'a release "1" already'),
        (lambda zoo: zoo.release(" "), "needs a name"),
        (lambda zoo: zoo.release("2", base_iri="https://other.test/"), "begin with https://zoo.test/"),
        (lambda zoo: zoo.diff("7"), "The releases are: 1."),
    ],
)
def test_mistakes_change_nothing(zoo, review, released, act, message):
    review.rename("emu", "Emu bird")
    with pytest.raises(SuchasError, match=message):
        act(zoo)
    assert [release.name for release in zoo.releases] == ["1"] and len(changes(zoo)) == 1


def test_a_first_build_has_nothing_to_be_compared_with(zoo):
    with pytest.raises(SuchasError, match="suchas release NAME"):
        zoo.diff()


def test_a_label_that_a_retired_concept_had_is_a_change_of_the_one_that_gets_it(zoo, review, released):
    review.remove("puma")
    review.add_label("cat", "panther")
    assert ("edited", "cat", ">", "label: panther") in changes(zoo)


@pytest.mark.parametrize("shape", [{"max_concepts": 6}, {"roots": ["drum"]}, {"min_confidence": 0.93}])
def test_what_a_shape_leaves_out_has_not_lost_its_support(project, shape):
    shape = {"min_confidence": 0.7} | shape
    before = ids(project)
    project.build(workers=1, **shape)
    found = project.diff().differences
    assert {each.label for each in found if each.change == "cut"} == before.keys() - ids(project).keys() != set()
    project.shape(0.7)
    project.release("1")
    project.shape(**shape)
    assert "unsupported" not in {each.change for each in project.diff("1").differences}


def test_under_a_shape_what_the_text_has_lost_is_still_told(zoo, released):
    store(zoo.folder, without("emu"), max_concepts=5)
    assert [change[1] for change in changes(zoo) if change[0] == "unsupported"] == ["emu"]
