"""Topics and a model's own words, in every export."""

import csv
import json

import pronto
import pytest
from rdflib import RDFS, SKOS, Graph, Literal

import suchas
from suchas.formats.reading import read_taxonomy
from tests.refining.scripted import ZOO, refine


@pytest.fixture
def refined(zoo, model):
    refine(zoo, model)
    return zoo.taxonomy()


def rows(taxonomy, path, **options):
    taxonomy.export(path, **options)
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def graph(taxonomy, path, **options):
    """With the labels that each concept has by a property, under its own label."""
    taxonomy.export(path, **options)
    found = Graph().parse(path, format="turtle" if path.suffix == ".ttl" else "xml")

    def name(node):
        return str(node if isinstance(node, Literal) else found.value(node, SKOS.prefLabel | RDFS.label))

    return lambda label, property: {name(value) for node, value in found[:property] if name(node) == label}


def test_tables(refined, tmp_path):
    links = {row["narrower"]: row for row in rows(refined, tmp_path / "links.tsv")}
    assert [links[term]["relation"] for term in ("owl", "Lassie", "wing")] == ["kind", "instance", "topic"]
    assert (links["bat"]["basis"], links["bat"]["model"], links["bat"]["accepted"]) == ("suggested", "parrot", "no")
    terms = rows(refined, tmp_path / "terms.tsv", table="terms")
    told = {row["term"]: (row["frequency"], row["variants"], row["added by"]) for row in terms}
    assert (told["carnivore"], told["dog"]) == (("0", "", "parrot"), ("10", "hound", "")) and len(told) == len(terms)
    levels = rows(refined, tmp_path / "levels.tsv", layout="levels")
    assert [row["Level 3"] for row in levels if row["relation"] == "topic"] == ["wing", "wing"]
    assert len(read_taxonomy(tmp_path / "levels.tsv")) == len(refined)


def test_a_topic_is_broader_in_skos_and_no_subclass_in_owl_or_obo(refined, tmp_path):
    skos, owl = graph(refined, tmp_path / "t.ttl"), graph(refined, tmp_path / "t.owl")
    assert skos("wing", SKOS.broader) == owl("wing", SKOS.broader) == owl("owl", RDFS.subClassOf) == {"bird"}
    assert not owl("wing", RDFS.subClassOf)
    assert skos("bat", SKOS.editorialNote) == {'Suggested by the language model parrot: under "mammal".'}
    assert any("added this class" in note for note in owl("carnivore", SKOS.editorialNote))
    refined.export(tmp_path / "t.obo")
    terms = {term.name: term for term in pronto.Ontology(str(tmp_path / "t.obo"), encoding="utf-8").terms()}
    assert [len(terms[name].superclasses(1, with_self=False).to_set()) for name in ("wing", "owl")] == [0, 1]
    assert terms["bird"].id in {getattr(each, "resource", None) for each in terms["wing"].annotations}


def test_json_and_the_terminal(refined, zoo, tmp_path, cli):
    refined.export(path := tmp_path / "t.json")
    back = read_taxonomy(path)
    assert (back["wing"].broader[0].topic, back["bat"].broader[0].model, back["carnivore"].added_by) == (
        True,
        "parrot",
        "parrot",
    )
    shown = cli("show", "-p", zoo.folder).stdout
    assert "── ~wing" in shown and "── +carnivore" in shown and "suggested" in shown
    (below,) = json.loads(cli("show", "wing", "--json", "-p", zoo.folder).stdout)["narrower"]
    assert below["relation"] == "topic"
    assert refined.export(tmp_path / "t.md").left_out == {"marks of parts and topics": 2}


OWL = """
@prefix owl: <http://www.w3.org/2002/07/owl#> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix : <https://example.com/v/> .
:animal a owl:Class; rdfs:label "animal"@en .
:bird a owl:Class; rdfs:label "bird"@en; rdfs:subClassOf :animal .
:dog a owl:Class; rdfs:label "dog"@en; rdfs:subClassOf :animal .
:beak a owl:Class; rdfs:label "beak"@en; rdfs:subClassOf :bird .
"""


def test_an_extended_ontology_gets_only_what_was_accepted_and_no_topic_as_a_subclass(tmp_path, model):
    (source := tmp_path / "own.ttl").write_text(OWL)
    text = "Birds such as emus and owls lay eggs. Organs such as wings and hearts grow. "
    text += "Pets such as hounds and cats are fed."
    project = suchas.Project(tmp_path / "p")
    project.extend(source, [text], workers=1, embeddings="none", knowledge="none")
    model.know(ZOO | {"dog": "animal"})
    refine(project, model)
    assert project.taxonomy()["hound"].label == "dog"
    plain = graph(project.taxonomy(), tmp_path / "plain.ttl")
    assert not plain("dog", SKOS.altLabel) and not plain("wing", SKOS.broader)

    project.taxonomy().export(outline := tmp_path / "tree.outline")
    outline.write_text(outline.read_text("utf-8").replace("beak", "~ beak"), "utf-8")
    review = project.review()
    review.take(outline)
    review.judge("wing", "bird", "right")
    review.add_label("dog", "hound")
    said = graph(project.taxonomy(), tmp_path / "accepted.ttl")
    assert said("dog", SKOS.altLabel) == {"hound"}
    for topic in ("wing", "beak"):
        assert said(topic, SKOS.broader) == {"bird"} and not said(topic, RDFS.subClassOf)
