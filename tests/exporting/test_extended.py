"""What an export makes of a vocabulary that `extend` was given."""

import csv
import re
import shutil

import pytest
from rdflib import OWL, RDF, SKOS, Graph, Literal, Namespace, URIRef

import suchas
from suchas.formats.rdf_concepts import OBO, XL
from suchas.formats.reading import read_taxonomy

V = Namespace("https://example.com/v/")
ROCKS = r"""format-version: 1.2
ontology: r

[Term]
id: R:0001
name: rock

[Term]
id: R:0002
name: igneous rock
def: "Made of magma." [PMID:1 "Rocks, [old]", https://example.net/a\,b]
xref: ENVO:00002018
synonym: "magmatic rock" EXACT []
is_a: R:0001

[Term]
id: R:0003
name: obsolete trap rock
is_obsolete: true
replaced_by: R:0002

[Typedef]
id: part_of
name: part of
"""
ROCKS_IN_XL = f"""@prefix skos: <{SKOS}> . @prefix xl: <{XL}> . @prefix : <{V}> .
:c_1 a skos:Concept; xl:prefLabel :l1 . :l1 a xl:Label; xl:literalForm "rock"@en .
:c_2 a skos:Concept; skos:broader :c_1; xl:prefLabel :l2, :l3; skos:exactMatch <https://example.net/igneous> .
:l2 a xl:Label; xl:literalForm "igneous rock"@en . :l3 a xl:Label; xl:literalForm "Magmatit"@de .
"""
TEXTS = [
    "Igneous rocks such as basalt and granite are hard. Basalt is an igneous rock that forms from lava.",
    "The quarry sells igneous rocks such as granite, gabbro and basalt. It opens in the spring.",
]


def extend(folder, name, content):
    (folder / name).write_text(content, "utf-8")
    project = suchas.Project(folder / "p")
    project.extend(folder / name, TEXTS, workers=1)
    return project


@pytest.fixture(scope="module")
def extended(tmp_path_factory):
    return extend(tmp_path_factory.mktemp("rocks"), "rocks.obo", ROCKS)


@pytest.fixture
def rocks(extended, tmp_path):
    return suchas.Project(shutil.copytree(extended.folder, tmp_path / "p"))


@pytest.fixture
def written(tmp_path):
    def write(project, name, **options):
        project.taxonomy().export(tmp_path / name, **options)
        return tmp_path / name

    return write


@pytest.mark.parametrize("suffix", [".obo", ".ttl", ".owl"])
def test_a_proposal_enters_when_it_is_accepted_or_asked_for(rocks, written, tmp_path, suffix):
    def marked(name, **options):
        taxonomy = read_taxonomy(written(rocks, name + suffix, **options))
        return {c.label: "not reviewed" in c.notes.get("editorialNote", "") for c in taxonomy}

    own = {"rock": False, "igneous rock": False}
    assert marked("first") == own
    waiting = rocks.taxonomy().export(tmp_path / f"first{suffix}").waiting
    rocks.review().judge("basalt", "igneous rock", "right")
    assert marked("second") == own | {"basalt": False}
    assert rocks.taxonomy().export(tmp_path / f"second{suffix}").waiting == waiting - 1 > 0
    assert marked("all", with_proposals=True).items() >= (own | {"basalt": False, "granite": True}).items()


def test_the_command_says_what_waits_and_what_had_no_room(rocks, cli, tmp_path):
    assert re.search(r"\d proposals wait", cli("export", "r.obo", "-p", rocks.folder).stderr)
    assert (tmp_path / "r.obo").read_text() == ROCKS
    told = " ".join(cli("export", "r.tsv", "-p", rocks.folder).stderr.split())
    assert "obsolete terms (1)" in told and "cross-references (3)" in told and "wait" not in told
    bases = {row["narrower"]: row["basis"] for row in csv.DictReader((tmp_path / "r.tsv").open(), delimiter="\t")}
    assert (bases["igneous rock"], bases["basalt"]) == ("imported", "stated")


def test_a_new_concept_has_one_id_in_the_vocabularys_style_wherever_it_is_written(rocks, written):
    rocks.review().judge("granite", "igneous rock", "right")
    assert read_taxonomy(written(rocks, "a.obo"))["granite"].id == "R:0004"
    everything = read_taxonomy(written(rocks, "b.obo", with_proposals=True))
    assert everything["granite"].id == "R:0004" and re.fullmatch(r"R:000[5-9]", everything["basalt"].id)
    assert [tag.concept for tag in rocks.taxonomy().tag("Basalt.")] == [everything["basalt"].id]
    in_skos = read_taxonomy(written(rocks, "c.ttl"))
    assert in_skos["granite"].id == "http://purl.obolibrary.org/obo/R_0004"


@pytest.mark.parametrize("suffix", [".ttl", ".owl", ".json"])
def test_obsolete_terms_references_and_ids_go_to_another_format_and_back(rocks, written, tmp_path, suffix):
    path = written(rocks, f"r{suffix}")
    if suffix != ".json":
        graph = Graph().parse(path, format="turtle" if suffix == ".ttl" else "xml")
        assert (URIRef("http://purl.obolibrary.org/obo/R_0003"), OWL.deprecated, Literal(True)) in graph
        assert (URIRef("http://purl.obolibrary.org/obo/R_0002"), OBO.hasDbXref, Literal("ENVO:00002018")) in graph
    rocks.extend(path, replace=True, workers=1)
    lines = written(rocks, "back.obo").read_text().splitlines()
    wanted = {"id: R:0002", "xref: ENVO:00002018", "id: R:0003", "is_obsolete: true", "replaced_by: R:0002"}
    wanted.add(r'def: "Made of magma." [PMID:1, https://example.net/a\,b]')
    assert wanted <= {line.partition(" !")[0] for line in lines}


def test_a_definition_that_was_rewritten_loses_the_sources_of_the_old_one(rocks, written):
    rocks.review().write("igneous rock", "definition", "Cooled from a melt.")
    assert not [name for name in ("r.obo", "r.ttl") if "PMID" in written(rocks, name).read_text()]


def test_skos_xl_gets_its_own_kind_of_label_and_of_iri(tmp_path, written):
    project = extend(tmp_path, "rocks.ttl", ROCKS_IN_XL)
    project.review().judge("basalt", "igneous rock", "right")
    graph = Graph().parse(written(project, "new.ttl"))
    label = graph.value(V.c_3, XL.prefLabel)
    assert (label, XL.literalForm, Literal("basalt", "en")) in graph and (label, RDF.type, XL.Label) in graph
    assert (V.c_3, SKOS.broader, V.c_2) in graph and (None, SKOS.prefLabel, None) not in graph
    assert project.taxonomy().export(tmp_path / "new.obo").left_out == {"texts in other languages": 1}
    assert "xref: https" in (tmp_path / "new.obo").read_text()


@pytest.mark.parametrize("name", ["r.obo", "r.ttl", "r.xlsx", "r.json"])
def test_definitions_are_written_after_extend(rocks, written, name):
    def definition(**options):
        basalt = read_taxonomy(written(rocks, name, with_proposals=True, **options))["basalt"]
        return basalt.notes.get("definition", basalt.definition)

    assert not definition()
    assert "forms from lava" in definition(definitions=True)


def test_opposite_options_are_refused(rocks, written):
    with pytest.raises(suchas.SuchasError, match="one of the two"):
        written(rocks, "r.ttl", with_proposals=True, accepted_only=True)
