import pytest

from suchas.formats.assembly import Assembly


@pytest.fixture
def birds():
    """Two parents, an instance, a guess, and all that a person can write."""
    made = Assembly("Birds & <b>kin</b>")
    labels = ["animal", "bird", "pet", "parrot", "emu", "Alex", "rhea", "naïve dodo"]
    for number, label in enumerate(labels):
        made.concept(f"c{number}").label = label
    for narrower, broader, confidence in [(1, 0, 0.9), (2, 0, 0.8), (3, 1, 0.9), (3, 2, 0.7), (4, 1, 0.8), (5, 3, 0.8)]:
        made.link(f"c{narrower}", f"c{broader}", confidence, "stated", 2)
    made.link("c6", "c1", 0.7, "inferred")
    made.concept("c5").instance = True
    made.concept("c1").other_labels = ("avian",)
    made.concept("c4").notes = {"definition": 'A "tall" bird!\nIt walks.', "scopeNote": "Not {rheas} \\ kiwis!"}
    made.relate("c4", "c6")
    return made.taxonomy()


@pytest.fixture
def edges():
    return lambda taxonomy: {(link.narrower.label, link.broader.label) for link in taxonomy.links}


@pytest.fixture
def saved(tmp_path):
    def save(name, content, encoding="utf-8"):
        (tmp_path / name).write_bytes(content.encode(encoding))
        return tmp_path / name

    return save
