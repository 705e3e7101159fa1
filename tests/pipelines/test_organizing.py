import pytest

import suchas
from suchas.formats.sheets import read_rows

TERMS = [
    "Musical Instruments",
    "string instruments",
    "wind instrument",
    "Brass Instrument",
    "woodwind instrument",
    "percussion instrument",
    "guitar",
    "Electric Guitar",
    "violins",
    "trombone",
    "oboe",
    "theorbo",
    "lute",
]


def parents(taxonomy):
    return {link.narrower.label: link.broader.label for link in taxonomy.links}


def test_with_text(sample, tmp_path):
    taxonomy = suchas.Project(tmp_path / "p").organize(TERMS, [sample], root="musical instrument", workers=1)
    assert sorted(concept.label for concept in taxonomy) == sorted(TERMS)
    wanted = {"theorbo": "lute", "trombone": "Brass Instrument", "Electric Guitar": "guitar"}
    assert parents(taxonomy).items() >= wanted.items()
    assert taxonomy["Musical Instruments"] in taxonomy["theorbo"].ancestors()
    (link,) = taxonomy["theorbo"].broader
    assert link.basis == "stated" and link.evidence[0].sentence[slice(*link.evidence[0].narrower_span)] == "theorbo"


@pytest.mark.parametrize("embeddings", ["default", "none"])
def test_without_text_or_root(embeddings, tmp_path):
    terms = ["engineering", "civil engineering", "electrical engineering", "software engineering", "bioengineering"]
    taxonomy = suchas.Project(tmp_path / "p").organize(terms, embeddings=embeddings)
    assert parents(taxonomy) == dict.fromkeys(terms[1:], "engineering")
    assert taxonomy["civil engineering"].broader[0].basis == "head"


def test_the_order_of_the_list_does_not_matter(tmp_path):
    first, second = (suchas.Project(tmp_path / str(way)).organize(TERMS[::way]) for way in (1, -1))
    assert parents(first) == parents(second) != {}


def test_every_term_comes_out_as_it_went_in(tmp_path, cli):
    terms = ["glass", "Glasses", "GLASS", "wine glass", "C", "C++", "???", "3", "beans, dried", "日本語", "=SUM(A1)"]
    (tmp_path / "terms.txt").write_text("\n".join(terms), "utf-8")
    done = cli("organize", "terms.txt")
    assert " 11 terms." in done.stdout
    taxonomy = suchas.Project(tmp_path / "taxonomy").taxonomy()
    assert sorted(concept.label for concept in taxonomy) == sorted(terms)
    taxonomy.export(tmp_path / "out.csv", table="terms")
    rows = read_rows(tmp_path / "out.csv", ["term", "placed"])
    linked = {end.label for link in taxonomy.links for end in (link.narrower, link.broader)}
    assert len(rows) == len(terms) and {row["term"] for row in rows if row["placed"] == "yes"} == linked
    with pytest.raises(suchas.SuchasError, match="inputs"):
        taxonomy.export(tmp_path / "terms.txt")


def test_a_changed_list_is_arranged_again(tmp_path):
    project = suchas.Project(tmp_path / "p")
    project.organize(["guitar", "bass guitar"], embeddings="none")
    assert "steel guitar" in project.organize(["guitar", "bass guitar", "steel guitar"], embeddings="none")


@pytest.mark.parametrize(
    ("terms", "options", "message"),
    [
        (["lion"], {}, "2 to 100,000"),
        (["lion", "long " * 100], {}, "characters"),
        (["animal", "lion"], {"root": "animl"}, "nearest are: animal"),
        (["animal", "lion"], {"method": "kozareva"}, "Give it INPUT"),
        (["animal", "lion"], {"method": "wolska"}, "default or kozareva"),
        ("missing.txt", {}, "missing.txt"),
    ],
)
def test_bad_input(terms, options, message, tmp_path):
    with pytest.raises(suchas.SuchasError, match=message):
        suchas.Project(tmp_path / "p").organize(terms, **options)
    assert not (tmp_path / "p").exists()


def test_another_way_in_needs_replace(project):
    with pytest.raises(suchas.SuchasError, match="--replace"):
        project.organize(TERMS)
