"""Any sequence of edits of a vocabulary that `extend` was given: every export says what the tree says.

SEQUENCES=300 in the environment tries more of them.
"""

import logging
import os
import shutil

import pronto
import pytest
import skosify
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import initialize, invariant, rule, run_state_machine_as_test
from rdflib import OWL, RDFS, SKOS, Graph

import suchas
from suchas.formats.reading import read_taxonomy
from suchas.model.decisions import Named
from tests.review.test_any_sequence import NAMES, PICK, Reviewing, plain

PREFIXES = f"""@prefix skos: <{SKOS}> . @prefix owl: <{OWL}> . @prefix rdfs: <{RDFS}> .
@prefix iso: <http://purl.org/iso25964/skos-thes#> . @prefix : <https://example.com/v/> .
"""
IN_SKOS = """
:s a skos:ConceptScheme ; rdfs:label "Zoo"@en ; skos:hasTopConcept :animal, :vehicle .
:animal a skos:Concept ; skos:inScheme :s ; skos:prefLabel "animal"@en ; skos:topConceptOf :s ;
    skos:narrower :mammal, :bird .
:mammal a skos:Concept ; skos:inScheme :s ; skos:prefLabel "mammal"@en ; skos:broader :animal ;
    skos:narrower :dog, :cat .
:bird a skos:Concept ; skos:inScheme :s ; skos:prefLabel "bird"@en, "Vogel"@de ; skos:broader :animal .
:dog a skos:Concept ; skos:inScheme :s ; skos:prefLabel "dog"@en ; skos:altLabel "mutt"@en ; skos:broader :mammal ;
    skos:definition "It barks."@en ; skos:related :cat ; skos:narrower :lassie .
:cat a skos:Concept ; skos:inScheme :s ; skos:prefLabel "cat"@en ; skos:hiddenLabel "panther"@en ;
    skos:broader :mammal ; skos:scopeNote "Tame ones."@en ; skos:related :dog .
:lassie a skos:Concept ; skos:inScheme :s ; skos:prefLabel "Lassie"@en ; skos:broader :dog ;
    iso:broaderInstantial :dog .
:vehicle a skos:Concept ; skos:inScheme :s ; skos:prefLabel "vehicle"@en ; skos:topConceptOf :s .
"""
IN_OWL = """
:o a owl:Ontology ; rdfs:label "Zoo" .
:animal a owl:Class ; rdfs:label "animal" .
:mammal a owl:Class ; rdfs:label "mammal" ; rdfs:subClassOf :animal .
:bird a owl:Class ; rdfs:label "bird" ; rdfs:subClassOf :animal .
:dog a owl:Class ; rdfs:label "dog" ; skos:altLabel "mutt" ; rdfs:subClassOf :mammal ; skos:definition "It barks." ;
    skos:related :cat .
:cat a owl:Class ; rdfs:label "cat" ; skos:altLabel "panther" ; rdfs:subClassOf :mammal ; skos:scopeNote "Tame ones." .
:lassie a owl:NamedIndividual, :dog ; rdfs:label "Lassie" .
:vehicle a owl:Class ; rdfs:label "vehicle" .
"""
IN_OBO = f"""format-version: 1.4
synonymtypedef: common_name "Common name"
property_value: http://purl.org/dc/terms/title "Zoo" xsd:string

[Term]\nid: Z:1\nname: animal

[Term]\nid: Z:2\nname: mammal\nis_a: Z:1

[Term]\nid: Z:3\nname: bird\nis_a: Z:1

[Term]\nid: Z:4\nname: dog\ndef: "It barks." [PMID:1]\nsynonym: "mutt" EXACT []\nis_a: Z:2
property_value: {SKOS}related Z:5

[Term]\nid: Z:5\nname: cat\ncomment: Tame ones.\nsynonym: "panther" RELATED common_name []\nis_a: Z:2

[Term]\nid: Z:6\nname: vehicle

[Instance]\nid: Z:7\nname: Lassie\ninstance_of: Z:4
"""
VOCABULARIES = {"zoo.ttl": PREFIXES + IN_SKOS, "zoo.owl": PREFIXES + IN_OWL, "zoo.obo": IN_OBO}
GIVEN_NOTES = {("dog", "definition"): "It barks.", ("cat", "scopeNote"): "Tame ones."}
TEXT = "Birds such as emus and owls lay eggs. An emu is a bird. Vehicles such as trucks and vans are parked here."


class Publishing(Reviewing):
    rebuild = None  # that of the other machine stores a draft without the vocabulary

    def __init__(self, made, native):
        super().__init__()
        self.made, self.native = made, native

    @initialize(suffix=st.sampled_from([".ttl", ".rdf", ".jsonld", ".owl", ".obo", ".json"]))
    def build(self, suffix):
        self.project, self.suffix = suchas.Project(shutil.copytree(self.made, self.folder / "zoo")), suffix
        self.review, self.tree = self.project.review("ada"), plain(self.project.taxonomy())

    @rule(title=st.sampled_from(["Zoo", "Park"]))
    def set_title(self, title):
        with self.step(self.review.set_title, title):
            pass

    @rule(concept=PICK, label=NAMES)
    def add_label(self, concept, label):
        with self.step(self.review.add_label, Named(self.pick(concept)), label):
            pass

    def exported(self, suffix, **options):
        path = self.folder / f"out{suffix}"
        self.project.taxonomy().export(path, **options)
        return path

    @invariant()
    def no_two_share_a_name_and_the_export_is_the_tree(self):
        tree = self.project.taxonomy()
        for suffix in dict.fromkeys([self.native, self.suffix]) if self.tree else ():
            written = read_taxonomy(self.exported(suffix, with_proposals=True))
            said = {concept.label: concept for concept in written}
            assert sorted(concept.label for concept in written) == sorted(concept.label for concept in tree)
            assert written.title == (tree.title or "Zoo")
            for concept in tree:
                self.compare(concept, said[concept.label])

    def compare(self, concept, said):
        assert labels(said.ancestors()) == labels(concept.ancestors())
        # A link of the vocabulary also stays while only a proposal implies it.
        assert parents(said) >= parents(concept)
        assert sorted(said.other_labels) == sorted(concept.other_labels)
        assert said.instance == concept.instance or not concept.broader
        assert labels(said.related) >= labels(concept.related)
        assert not labels(said.related) & labels(said.ancestors())
        for name in ("definition", "scopeNote"):
            given, written = GIVEN_NOTES.get((concept.key, name), ""), concept.notes.get(name, "")
            possible = {written, f"{given} {written}".strip()} if written else {"", *GIVEN_NOTES.values()}
            assert said.notes.get(name, "") in possible
        assert not [each for each in said.annotations if each.property.endswith("definition")]

    @invariant()
    def what_is_published_is_vouched_for_and_needs_no_repair(self):
        tree = self.project.taxonomy()
        if not any(key in self.tree for key in ("animal", "mammal", "bird", "dog", "cat", "vehicle")):
            return
        path = self.exported(self.native if self.suffix == ".json" else self.suffix)
        published = {(link.narrower.label, link.broader.label) for link in read_taxonomy(path).links}
        assert published >= {(link.narrower.label, link.broader.label) for link in tree.links if link.accepted}
        assert all(tree[high] in tree[low].ancestors() for low, high in published)
        if path.suffix == ".obo":
            pronto.Ontology(str(path), import_depth=0, threads=1)
        elif path.suffix != ".jsonld" and self.native != ".owl" and (self.native == ".ttl" or path.suffix != ".owl"):
            assert_needs_no_repair(path)


def labels(concepts):
    return {concept.label for concept in concepts}


def parents(concept):
    return labels(link.broader for link in concept.broader)


def assert_needs_no_repair(path):
    repaired = skosify.skosify(str(path), break_cycles=True, eliminate_redundancy=True)
    written = Graph().parse(path)
    assert set(repaired) == set(written)
    for top in written.subjects(SKOS.topConceptOf):
        assert (top, SKOS.broader, None) not in written


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("name", VOCABULARIES)
def test_every_export_says_what_the_tree_says(name, tmp_path, caplog):
    (source := tmp_path / name).write_text(VOCABULARIES[name], "utf-8")
    project = suchas.Project(tmp_path / "made")
    assert "emu" in project.extend(source, [TEXT], workers=1, embeddings="none")
    chosen = settings(
        max_examples=int(os.environ.get("SEQUENCES", 6)),
        stateful_step_count=15,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    with caplog.at_level(logging.WARNING):
        run_state_machine_as_test(lambda: Publishing(project.folder, source.suffix), settings=chosen)
    assert not caplog.records
