"""Vocabularies, outlines and glossaries as people keep them."""

import openpyxl
import pytest

from suchas.formats.entries import Entry
from suchas.formats.minting import Mint
from suchas.formats.reading import read_taxonomy
from suchas.formats.termlists import read_glossary, read_terms
from suchas.model.errors import SuchasError

PETS = {("Dogs", "Pets"), ("Cats", "Pets"), ("Terriers", "Dogs")}
SKOS = """@prefix skos: <http://www.w3.org/2004/02/skos/core#> . @prefix : <https://example.com/v/> .
@prefix xl: <http://www.w3.org/2008/05/skos-xl#> . @prefix dwc: <http://rs.tdwg.org/dwc/terms/> .
"""
SHOP = "gid://shopify/TaxonomyCategory/"


@pytest.mark.parametrize(
    ("name", "content", "dogs"),
    [
        ("t.tsv", "Unique ID\tParent\tName\n10\t\tPets\n11\t10\tDogs\n12\t10\tCats\n13\t11\tTerriers\n", "11"),
        (
            "t.tsv",
            "Relational ID System\t\t\tTiered Categories\t\t\nUnique ID\tParent\tName\tTier 1\tTier 2\tTier 3\n"
            "10\t\tPets\tPets\t\t\nX1\t10\tDogs\tPets\tDogs\t\n12\t10\tCats\tPets\tCats\t\n"
            "13\tX1\tTerriers\tPets\tDogs\tTerriers\n",
            "X1",
        ),
        ("t.csv", "Key;Term;Parent\n13;Terriers;11\n10;Pets;0\n11;Dogs;10\n12;Cats;10\n", "11"),
        ("t.csv", "id,name,parent_id\n10,Pets,\n11,Dogs,10.0\n12,Cats,1.0E+01\n13,Terriers,11.0\n", "11"),
        ("t.csv", "id,name,parent\n10,Pets,NULL\n11,Dogs,10\n12,Cats,10\n13,Terriers,11\n", "11"),
        ("t.csv", "10,Pets,\n11,Dogs,10\n12,Cats,10\n13,Terriers,11\n", "11"),
        ("t.txt", "Pets\nPets > Dogs\nPets > Cats\nPets > Dogs > Terriers\n", "Dogs"),
        ("t.txt", "Pets>Cats\nPets>Dogs>Terriers\n", "Dogs"),
        ("t.txt", "# Version: 2021\n1 - Pets\n2 - Pets > Dogs\n3 - Pets > Cats\n4 - Pets > Dogs > Terriers\n", "2"),
        (
            "t.txt",
            f"# Format: {{GID}} : {{Ancestor name}} > ... > {{Category name}}\n\n{SHOP}p     : Pets\n"
            f"{SHOP}p-1   : Pets > Dogs\n{SHOP}p-2   : Pets > Cats\n{SHOP}p-1-1 : Pets > Dogs > Terriers\n",
            f"{SHOP}p-1",
        ),
        ("t.csv", "ID,Path\n1,Pets\n2,Pets > Dogs\n3,Pets > Cats\n4,Pets > Dogs > Terriers\n", "2"),
        ("t.csv", "1,Pets,,\n2,Pets,Dogs,\n3,Pets,Cats,\n4,Pets,Dogs,Terriers\n", "2"),
        ("t.csv", "Name,Parent\nDogs,Pets\nCats,Pets\nTerriers,Pets > Dogs\n", "Dogs"),
        ("t.csv", "Category,Subcategory,Sub-subcategory\nPets,Dogs,Terriers\nPets,Cats,\n", "Dogs"),
        ("t.txt", "I. Pets\nA. Dogs\n1. Terriers\nB. Cats\n", "Dogs"),
        ("t.txt", "•\tPets\no\tDogs\n\uf0a7\tTerriers\no\tCats\n", "Dogs"),
        ("t.txt", "- Pets\n-- Dogs\n--- Terriers\n-- Cats\n", "Dogs"),
        ("t.txt", "Pets:\r\n\u00a0\u00a0Dogs\r\n\r\n\u00a0\u00a0\u00a0\u00a0Terriers\r\n\u00a0\u00a0Cats\r\n", "Dogs"),
    ],
)
def test_each_form_gives_the_same_tree_and_keeps_its_ids(saved, edges, name, content, dogs):
    taxonomy = read_taxonomy(saved(name, content))
    assert (edges(taxonomy), len(taxonomy), taxonomy["Dogs"].id) == (PETS, 4, dogs)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("t.csv", "Level 1,Level 2,Level 3\nDogs,Food,Bones\nCats,Food,Fish\n"),
        ("t.csv", "id,name,parent\n1,Dogs,\n2,Cats,\n3,Food,1\n4,Food,2\n5,Bones,3\n6,Fish,4\n"),
        ("t.txt", "Dogs > Food > Bones\nCats > Food > Fish\n"),
        ("t.txt", "Dogs\n  Food\n    Bones\nCats\n  Food\n    Fish\n"),
    ],
)
def test_one_name_under_two_parents_is_two_concepts(saved, name, content):
    taxonomy = read_taxonomy(saved(name, content))
    assert {concept.label for concept in taxonomy["Bones"].ancestors()} == {"Food", "Dogs"}
    assert {concept.label for concept in taxonomy["Fish"].ancestors()} == {"Food", "Cats"}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("id,name,parent\n1,Pets,\n2,Dogs,1\n3,Cats,9\n", "row 4.*no row has that id"),
        ("id,name,parent\n1,Pets,\n2,Dogs,1\n2,Cats,1\n", "row 4.*Give each its own"),
        ("name,parent\nDogs,10\nTerriers,11\n", "the parents are numbers"),
    ],
)
def test_ids_that_lead_nowhere_are_refused(saved, content, cause):
    with pytest.raises(SuchasError, match=cause):
        read_taxonomy(saved("t.csv", content))


def test_a_flat_list_is_an_outline_whose_names_may_hold_marks(saved):
    names = ["Food, Drink", "age > 65", "E. coli", "TV / Video", "Earth - Moon system", "3 D printing"]
    taxonomy = read_taxonomy(saved("t.txt", "\n".join(names)))
    assert ({concept.label for concept in taxonomy}, taxonomy.links) == (set(names), [])


def test_an_outline_may_give_other_labels_and_definitions(saved):
    drums = read_taxonomy(saved("t.txt", "Instruments\n  Drums | percussion: things that you hit\n"))["Drums"]
    assert (drums.other_labels, drums.notes) == (("percussion",), {"definition": "things that you hit"})


def test_every_english_label_counts_and_no_other(saved):
    content = """:c a skos:Concept; skos:prefLabel "aubergine"@en-GB, "eggplant"@en-US, "Eierfrucht"@de;
        skos:hiddenLabel "egplant"@en; skos:altLabel "Solanum melongena"@la, "berenjena"@es;
        dwc:scientificName "Solanum esculentum"; xl:altLabel [ xl:literalForm "brinjal"@en-IN ] ."""
    (concept,) = read_taxonomy(saved("t.ttl", SKOS + content))
    labels = {"eggplant", "egplant", "Solanum melongena", "Solanum esculentum", "brinjal"}
    assert (concept.label, set(concept.other_labels)) == ("aubergine", labels)


def test_a_concept_without_an_english_label_is_not_taken_for_an_english_word(saved):
    (concept,) = read_taxonomy(saved("t.ttl", SKOS + ':Gift a skos:Concept; skos:prefLabel "Gift"@de .'))
    assert (concept.label, concept.other_labels) == ("Gift [de]", ())


GLOSSARY = [
    Entry("option", "A right to buy or sell."),
    Entry("call option", "An option to buy, at a set price.", ("call", "buy option"), ("option",)),
]


@pytest.mark.parametrize(
    "content",
    [
        "Term,Definition,Synonyms,Parent\noption,A right to buy or sell.,,\n"
        'call option,"An option to buy, at a set price.",call; buy option,option\n',
        "Our glossary;;;;;\n\nID;Name;Broader;Description;Alt label 1;Alt label 2\n"
        "1;option;;A right to buy or sell.;;\n2;call option;1;An option to buy, at a set price.;call;buy option\n",
        "term,definition,aliases,broader\noption,A right to buy or sell.,n/a,-\n"
        'call option,"An option to buy, at a set price.",call,option\ncall option,,buy option,\n',
    ],
)
def test_a_sheet_of_terms_brings_definitions_synonyms_and_parents(saved, content):
    assert read_glossary(path := saved("g.csv", content)) == GLOSSARY
    assert read_terms(path) == ["option", "call option"]


def test_a_cell_of_a_workbook_may_list_synonyms_on_its_lines(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Term", "Definition", "Also known as", "Parent"])
    for entry in GLOSSARY:
        book.active.append([entry.label, entry.definition, "\n".join(entry.synonyms), *entry.parents])
    book.save(tmp_path / "g.xlsx")
    assert read_glossary(tmp_path / "g.xlsx") == GLOSSARY


@pytest.mark.parametrize("between", [": ", " - ", "\t"])
def test_a_list_may_define_its_terms(saved, between):
    path = saved("g.txt", "".join(f"{entry.label}{between}{entry.definition}\n" for entry in GLOSSARY))
    assert read_glossary(path) == [Entry(entry.label, entry.definition) for entry in GLOSSARY]


@pytest.mark.parametrize(
    ("labels", "text", "expected"),
    [
        ({"M:0001": "bird", "M:0002": "gull"}, "id: M:0003\nis_obsolete: true", "M:0004"),
        ({"https://z.example/c_17": "bird", "https://z.example/c_9": "gull"}, "", "https://z.example/c_18"),
        ({"https://z.example/#sea-bird": "Sea bird"}, "", "https://z.example/#little-auk"),
        ({"urn:z:sea_bird": "Sea bird"}, "<urn:z:little_auk> a :Place .", "urn:z:little_auk2"),
        ({"10": "bird", "11": "gull"}, "", "12"),
    ],
)
def test_a_new_id_follows_the_vocabularys_own_and_is_unused(labels, text, expected):
    assert Mint(labels, text).new("c1", "little auk") == expected


def test_a_step_in_capitals_is_the_same_step_unless_both_are_listed(saved, edges):
    rows = "Level 1,Level 2,Level 3\nPETS,Dogs,Terriers\nPets,dogs,Pugs\nPets,Dogs,\nPets,Cat,\nPets,CAT,\n"
    taxonomy = read_taxonomy(saved("t.csv", rows))
    below_pets = {(label, "Pets") for label in ("Dogs", "Cat", "CAT")}
    assert edges(taxonomy) == below_pets | {("Terriers", "Dogs"), ("Pugs", "Dogs")} and len(taxonomy) == 6
