import csv
import shutil

import pytest
from rdflib import DCTERMS, OWL, RDF, RDFS, SKOS, Graph, Literal, Namespace
from rdflib.compare import graph_diff, to_isomorphic

import suchas
from suchas.formats.rdf import read_graph
from suchas.formats.reading import read_taxonomy

EX = Namespace("https://example.com/m#")
SKOS_TEXT = """# Kept by the music library.
@prefix : <https://example.com/m#> . @prefix skos: <http://www.w3.org/2004/02/skos/core#> .
:all a skos:Concept ; skos:inScheme :s ; skos:prefLabel "Musical instruments"@en, "Musikinstrumente"@de .
:wind a skos:Concept ; skos:inScheme :s ; skos:prefLabel "Wind instruments"@en ; skos:broader :all ;
    :weight "1.50"^^:kg .
:brass a skos:Concept ; skos:inScheme :s ; skos:prefLabel "Brass instruments"@en ; skos:broader :wind, :all ;
    skos:scopeNote "Lip-reed." ; :shelf [ :room "B" ; :row 007 ] .
:tuba a skos:Concept ; skos:inScheme :s ; skos:prefLabel "Tuba"@en ; skos:altLabel "Basstuba" ; skos:broader :brass .
:wood a skos:Concept ; skos:inScheme :s ; skos:prefLabel "Woodwind instruments"@en ; skos:broader :wind .
:oboe a skos:Concept ; skos:inScheme :s ; skos:prefLabel "Oboe"@en .
:edi a skos:Concept ; skos:inScheme :s ; skos:prefLabel "Electronic wind instrument"@en ; skos:broader :wind .
:x a skos:Concept ; skos:prefLabel "雅楽"@ja ; skos:broader :y . :y a skos:Concept ; skos:broader :x .
"""
OBO_TEXT = """format-version: 1.2
remark: Kept by the music library.

[Term]
id: M:1
name: wind instrument

[Term]
id: M:2
name: brass instrument
xref: Shelf:B7 {checked="2001"}
is_a: M:1 ! wind instrument

[Term]
id: M:3
name: electronic wind instrument
is_a: M:1

[Typedef]
id: part_of
name: part of
"""
MORE = [
    "The electronic wind instrument (EWI) needs a battery. Players of the EWI like its range.",
    "The band bought woodwind instruments such as oboes, flutes and clarinets.",
    "Reeds are sold for woodwind instruments such as bassoons, clarinets and oboes.",
]


@pytest.fixture(scope="module")
def extended(sample, tmp_path_factory):
    folder = tmp_path_factory.mktemp("extended")
    (folder / "music.ttl").write_text(SKOS_TEXT, "utf-8")
    project = suchas.Project(folder / "p")
    project.extend(folder / "music.ttl", [sample, *MORE], workers=1)
    (folder / "music.ttl").unlink()  # the project has its own copy
    return project


@pytest.fixture
def own(extended, tmp_path):
    return suchas.Project(shutil.copytree(extended.folder, tmp_path / "p"))


def exported(project, path, **options):
    project.taxonomy().export(path, **options)
    return path


def difference(before, after):
    """The statements lost, and those gained."""
    return graph_diff(to_isomorphic(before), to_isomorphic(after))[1:]


def named(graph, label):
    return graph.value(None, SKOS.prefLabel, Literal(label, "en"))


def test_proposals_are_ranked_and_quote_the_text(extended, tmp_path):
    rows = list(
        csv.DictReader(exported(extended, tmp_path / "new.tsv", proposals=True, evidence=True).open(), delimiter="\t")
    )
    found = {(row["new"], row["narrower"], row["broader"] or row["labels"]): row for row in rows}
    assert "trombone" in found["concept", "trombone", "Brass instruments"]["sentence"]
    assert "oboe" in found["link", "Oboe", "Woodwind instruments"]["sentence"]
    assert "(EWI)" in found["label", "Electronic wind instrument", "EWI"]["sentence"]
    assert not any(row["narrower"].lower() == "tuba" and row["new"] == "concept" for row in rows)
    confidences = [float(row["confidence"]) for row in rows]
    assert confidences == sorted(confidences, reverse=True)


@pytest.mark.parametrize("suffix", [".ttl", ".rdf", ".jsonld", ".nt"])
def test_every_statement_comes_out_and_the_proposals_are_the_rest(suffix, extended, tmp_path):
    (tmp_path / "before.ttl").write_text(SKOS_TEXT, "utf-8")
    after = read_graph(exported(extended, tmp_path / f"after{suffix}", with_proposals=True))
    lost, gained = difference(read_graph(tmp_path / "before.ttl"), after)
    assert not set(lost)
    assert set(gained) == set(read_graph(exported(extended, tmp_path / f"new{suffix}", proposals=True)))
    trombone = named(gained, "trombone")
    assert {(trombone, SKOS.broader, EX.brass), (trombone, SKOS.inScheme, EX.s)} <= set(gained)
    assert not set(gained.objects(None, RDFS.comment))  # no sentence without --evidence


def test_turtle_keeps_its_very_text(extended, tmp_path):
    assert exported(extended, tmp_path / "after.ttl", with_proposals=True).read_text("utf-8").startswith(SKOS_TEXT)


def test_other_formats_keep_ids_notes_and_redundant_links(extended, tmp_path):
    brass = read_taxonomy(exported(extended, tmp_path / "after.json")).by_id[str(EX.brass)]
    assert {link.broader.id for link in brass.broader} == {str(EX.wind), str(EX.all)}
    assert brass.notes == {"scopeNote": "Lip-reed."}


def test_decisions_choose_what_is_added(own, tmp_path):
    review = own.review("me")
    review.judge("trombone", "Brass instruments", "right")
    review.judge("Tuba", "Brass instruments", "wrong")
    review.rename("Oboe", "Hautboy")
    after = read_graph(exported(own, tmp_path / "after.ttl", accepted_only=True))
    assert named(after, "trombone") and not named(after, "trumpet") and not named(after, "Oboe")
    assert named(after, "Hautboy") == EX.oboe
    assert (EX.tuba, SKOS.broader, EX.brass) not in after and (EX.tuba, SKOS.altLabel, Literal("Basstuba")) in after
    assert (EX.edi, SKOS.altLabel, None) not in after and (EX.x, SKOS.broader, EX.y) in after


def test_obo_keeps_its_lines(own, tmp_path):
    (tmp_path / "music.obo").write_text(OBO_TEXT)
    own.extend(tmp_path / "music.obo", replace=True, workers=1)
    lines = iter(exported(own, tmp_path / "after.obo", with_proposals=True).read_text().splitlines())
    assert all(line in lines for line in OBO_TEXT.splitlines())
    after = read_taxonomy(tmp_path / "after.obo")
    assert after["trombone"].broader[0].broader.id == "M:2" and "EWI" in after.by_id["M:3"].other_labels
    alone = exported(own, tmp_path / "new.obo", proposals=True)
    assert "trombone" in read_taxonomy(alone) and "Shelf" not in alone.read_text()
    with pytest.raises(suchas.SuchasError, match="inputs"):
        exported(own, tmp_path / "music.obo")


def test_owl_gets_classes_and_relative_iris_stay_relative(own, tmp_path):
    (tmp_path / "music.owl").write_text(f"""<rdf:RDF xmlns:rdf="{RDF}" xmlns:rdfs="{RDFS}" xmlns:owl="{OWL}">
        <owl:Class rdf:about="WindInstrument"/>
        <owl:Class rdf:about="BrassInstrument"><rdfs:subClassOf rdf:resource="WindInstrument"/></owl:Class>
        </rdf:RDF>""")
    own.extend(tmp_path / "music.owl", replace=True, workers=1)
    after = Graph().parse(exported(own, tmp_path / "after.owl", with_proposals=True), format="xml")
    trombone = after.value(None, RDFS.label, Literal("trombone", "en"))
    assert (trombone, RDF.type, OWL.Class) in after
    assert str(after.value(trombone, RDFS.subClassOf)).endswith("BrassInstrument")
    assert 'rdf:about="BrassInstrument"' in (tmp_path / "after.owl").read_text()


def test_an_outline_is_filled(own, tmp_path, cli):
    (tmp_path / "top.txt").write_text("Instruments\n  Brass instruments\n  String instruments\n")
    done = cli("extend", "top.txt", "--replace", "-p", own.folder, "--workers", "1")
    assert "new concepts" in done.stdout
    taxonomy = own.taxonomy()
    assert taxonomy["String instruments"] in taxonomy["theorbo"].ancestors()
    for label in ("trumpet", "trombone"):
        assert [link.broader.label for link in taxonomy[label].broader] == ["Brass instruments"]


def test_only_extend_has_proposals(project, tmp_path):
    with pytest.raises(suchas.SuchasError, match="extend"):
        exported(project, tmp_path / "new.ttl", proposals=True)


@pytest.mark.parametrize("name", ["pizza.owl", "NLP-Taxonomy.owl"])
def test_real_ontologies_lose_nothing(name, own, shared_data, tmp_path):
    source = shared_data / "gold" / "vocabularies" / name
    own.extend(source, replace=True, workers=1)
    before, after = read_graph(source), read_graph(exported(own, tmp_path / "after.owl"))
    assert len(after) >= len(before)
    assert {(s, p, o) for s, p, o in before if not any(str(n.n3()).startswith("_:") for n in (s, o))} <= set(after)


def test_an_outline_of_two_levels_is_filled_from_the_text(sample, tmp_path):
    (tmp_path / "top.txt").write_text("Instruments\n\tBrass instruments\n\tDrums\nMaterials\n\tHardwoods\n")
    taxonomy = suchas.Project(tmp_path / "p").extend(tmp_path / "top.txt", [sample], workers=1)
    assert {concept.label for concept in taxonomy.top} == {"Instruments", "Materials"}
    assert taxonomy["trombone"].path()[0] == "Instruments"
    assert taxonomy["ebony"].path() == ("Materials", "Hardwoods", "ebony")
    assert taxonomy.tag("Two drums.")[0].concept == taxonomy["Drums"].id


def test_proposals_wait_in_the_queue_and_released_ones_are_deprecated_like_the_others(own, tmp_path):
    taxonomy = own.taxonomy()
    with own.explorer() as explorer:
        asked = [question.claim for question in explorer.pairs.questions(1000)]
    assert len(asked) == sum(link.basis != "imported" for link in taxonomy.links) > 0
    assert [tag.concept for tag in taxonomy.tag("A Basstuba.")] == [str(EX.tuba)]
    own.release("1", base_iri=str(EX), with_proposals=True)
    own.review().merge("trumpet", "Tuba")
    own.review().merge("Woodwind instruments", "Wind instruments")
    graph = read_graph(exported(own, tmp_path / "out.ttl"))
    replaced = {old: graph.value(old, DCTERMS.isReplacedBy) for old in graph.subjects(OWL.deprecated, Literal(True))}
    assert replaced == {EX[taxonomy["trumpet"].id]: EX.tuba, EX.wood: EX.wind}
    assert graph.value(EX[taxonomy["trumpet"].id], SKOS.prefLabel) == Literal("trumpet", "en")


def test_a_release_promises_nothing_of_a_proposal_that_waits(own, sample, tmp_path):
    own.review().judge("trombone", "Brass instruments", "right")
    made = own.release("1")
    published = read_taxonomy(exported(own, tmp_path / "first.ttl"))
    assert made.concepts == len(published) < len(own.taxonomy()) and not own.diff("1").differences
    own.review().judge("flute", "Woodwind instruments", "right")
    assert [(each.change, each.label) for each in own.diff("1").differences] == [("added", "flute")]
    own.review().remove("trumpet")
    own.review().remove("trombone")
    assert [old.label for old in read_taxonomy(exported(own, tmp_path / "second.ttl")).deprecated] == ["trombone"]
    assert "bassoon" in own.taxonomy()
    (tmp_path / "music.ttl").write_text(SKOS_TEXT, "utf-8")
    assert "bassoon" not in own.extend(tmp_path / "music.ttl", MORE[:2], replace=True, workers=1)
