"""What single edits do to the statements of a vocabulary that the tree does not hold."""

import csv

import pytest
from rdflib import OWL, RDF, RDFS, SKOS, Graph, Literal, Namespace

import suchas
from suchas.formats.reading import read_taxonomy

V = Namespace("https://example.com/v/")
PREFIXES = f"@prefix skos: <{SKOS}> . @prefix owl: <{OWL}> . @prefix rdf: <{RDF}> . @prefix rdfs: <{RDFS}> ."
PREFIXES += f" @prefix : <{V}> .\n"
WOODS = """
:timber a skos:Concept ; skos:prefLabel "timber"@en .
:hard a skos:Concept ; skos:prefLabel "hardwood"@en ; skos:broader :timber ; skos:related :soft ;
    skos:definition [ rdf:value "From a broadleaved tree."@en, "Laubholz."@de ] .
:soft a skos:Concept ; skos:prefLabel "softwood"@en ; skos:broader :timber ; skos:definition :d ;
    skos:altLabel "deal"@en, "deal"@fr .
:d rdf:value "From a conifer."@en .
:oak a skos:Concept ; skos:prefLabel "oak"@en ; skos:broader :hard, :timber ; skos:broaderTransitive :hard, :timber .
:ash a skos:Concept ; skos:prefLabel "ash"@en ; skos:broader :timber .
"""
TEXT = "A hardwood is a timber that sinks slowly. Hardwoods such as elm and teak are used for floors."


@pytest.fixture
def extend(tmp_path):
    def extend(name, content):
        (tmp_path / name).write_text(content, "utf-8")
        project = suchas.Project(tmp_path / "p")
        project.extend(tmp_path / name, [TEXT], workers=1, embeddings="none")
        return project

    return extend


@pytest.fixture
def woods(extend):
    return extend("woods.ttl", PREFIXES + WOODS)


@pytest.fixture
def exported(tmp_path):
    def export(project, name, **options):
        project.taxonomy().export(tmp_path / name, **options)
        return tmp_path / name

    return export


@pytest.mark.parametrize("name", ["out.ttl", "out.obo", "out.json"])
def test_notes_labels_and_relations_of_the_vocabulary_can_be_taken_back(woods, exported, name):
    before = read_taxonomy(exported(woods, name, definitions=True))
    assert before["hardwood"].notes["definition"] == "From a broadleaved tree."
    assert before["softwood"].related == [before["hardwood"]]
    review = woods.review()
    review.relate("softwood", "hardwood", related=False)
    review.write("softwood", "definition", "")
    review.write("hardwood", "definition", "Dense wood.")
    review.drop_label("softwood", "deal")
    review.set_title("Woods")
    after = read_taxonomy(path := exported(woods, name))
    assert (after["softwood"].related, after["softwood"].notes, after["softwood"].other_labels) == ([], {}, ())
    assert (after.title, after["hardwood"].notes) == ("Woods", {"definition": "Dense wood."})
    text = path.read_text("utf-8")
    assert "conifer" not in text and "broadleaved" not in text
    assert name == "out.obo" or ("Laubholz" in text and "deal" in text)  # other languages stay


def test_no_quoted_definition_is_proposed_in_place_of_the_vocabularys_own(woods):
    assert not woods.taxonomy()["hardwood"].definition


def test_a_merge_hands_on_relations_and_loses_no_definition(woods, exported):
    woods.review().merge("softwood", "ash")
    for name in ("out.ttl", "out.obo"):
        after = read_taxonomy(exported(woods, name))
        assert after["hardwood"].related == [after["ash"]]
        assert after["ash"].notes == {"definition": "From a conifer."}
        assert "From a conifer." in {each.value for each in after.deprecated[0].annotations}


def test_only_the_vocabularys_own_redundant_links_stay(woods, exported):
    woods.review().add("ash", "hardwood")
    graph = Graph().parse(exported(woods, "out.ttl"))
    assert set(graph.objects(V.ash, SKOS.broader)) == {V.hard}
    assert set(graph.objects(V.oak, SKOS.broader)) == {V.hard, V.timber}
    woods.review().move("oak", None)
    assert set(Graph().parse(exported(woods, "out.ttl")).predicates(V.oak)) == {RDF.type, SKOS.prefLabel}


def test_a_rejected_link_leaves_an_intersection_and_takes_its_annotation_along(extend, exported):
    ontology = """
        :timber a owl:Class . :hardwood a owl:Class ; rdfs:subClassOf :timber .
        [] a owl:Axiom ; owl:annotatedSource :hardwood ; owl:annotatedProperty rdfs:subClassOf ;
            owl:annotatedTarget :timber ; rdfs:comment "Checked." .
        :plank a owl:Class ; owl:equivalentClass [ a owl:Class ; owl:intersectionOf (
            :timber [ a owl:Restriction ; owl:onProperty :has ; owl:someValuesFrom :edge ] ) ] .
    """
    project = extend("woods.owl", PREFIXES + ontology)
    project.review().judge_all([("plank", "timber", "wrong"), ("hardwood", "timber", "wrong")])
    path = exported(project, "out.ttl")
    assert not read_taxonomy(path).links
    graph = Graph().parse(path)
    assert (graph.value(V.plank, RDFS.subClassOf), OWL.someValuesFrom, V.edge) in graph
    assert (None, OWL.intersectionOf, None) not in graph and (None, None, Literal("Checked.")) not in graph


def test_a_parent_that_obo_only_names_can_be_edited(extend, exported):
    project = extend("woods.obo", "[Term]\nid: W:2\nname: hardwood\nis_a: W:1\n")
    project.review().rename("W:1", "lumber")
    after = read_taxonomy(exported(project, "out.obo"))
    assert [(link.narrower.id, link.broader.id, link.broader.label) for link in after.links] == [
        ("W:2", "W:1", "lumber")
    ]


def test_a_new_concept_has_its_id_in_tables_too(extend, exported):
    project = extend("woods.txt", "11 - Timber\n12 - Timber > Hardwoods\n")
    with exported(project, "out.tsv").open(encoding="utf-8") as table:
        ids = {row["narrower"]: row["narrower id"] for row in csv.DictReader(table, delimiter="\t")}
    assert ids == {"Hardwoods": "12", "elm": "13", "teak": "14"}
    assert read_taxonomy(exported(project, "levels.tsv", layout="levels"))["teak"].id == "14"
    assert [tag.concept for tag in project.taxonomy().tag("Teak.")] == ["14"]


def test_a_cycle_is_told_and_kept(tmp_path, cli):
    (tmp_path / "woods.csv").write_text("narrower,broader\noak,hardwood\nhardwood,timber\ntimber,oak\n")
    (tmp_path / "floors.txt").write_text(TEXT)
    done = cli("extend", "woods.csv", "floors.txt", "-p", "p", "--workers", "1", "--embeddings", "none")
    assert "woods.csv has a cycle: hardwood < timber < oak < hardwood." in " ".join(done.stdout.split())
    cli("export", "out.json", "--accepted-only", "-p", "p")
    assert len(read_taxonomy(tmp_path / "out.json").links) == 3
