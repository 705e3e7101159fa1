import csv

import pytest

import suchas

ANIMALS = {"zebra", "giraffe", "leopard", "sea lion", "mammal"}


def labels(taxonomy):
    return {concept.label for concept in taxonomy}


def test_members_of_the_root_and_nothing_else(texts, tmp_path, cli):
    for title, text in texts.items():
        (tmp_path / f"{title}.txt").write_text(text)
    done = cli("harvest", "--root", "Animals", "--seed", "lions", "--seed", "sea lion", "*.txt", "--workers", "1")
    assert done.returncode == 0 and "rounds" in done.stdout
    taxonomy = suchas.Project(tmp_path / "taxonomy").taxonomy()
    assert [concept.label for concept in taxonomy.top] == ["animal"]
    assert labels(taxonomy) >= ANIMALS | {"wolf"} and not labels(taxonomy) & {"tool", "net", "spade", "rake"}
    assert "zebras" in taxonomy["zebra"].broader[0].evidence[0].sentence
    taxonomy.export(tmp_path / "terms.tsv", table="terms")
    scores = [float(row["score"]) for row in csv.DictReader((tmp_path / "terms.tsv").open(), delimiter="\t")]
    assert len(scores) == len(taxonomy) and scores == sorted(scores, reverse=True)


def test_weeding_some_members_leaves_the_others_as_sure(texts, tmp_path):
    def members():
        pairs = project.harvest("animals", "lions", list(texts.values()), workers=1).to_pandas("pairs")
        return pairs[pairs.broader == "animal"].set_index("narrower").confidence.drop(weeds).to_dict()

    project, weeds = suchas.Project(tmp_path / "p"), ["wolf", "zebra"]
    before = members()
    project.review().judge_all((weed, above, "wrong") for weed in weeds for above in ("animal", "mammal"))
    assert members() == before


def test_the_seed_chooses_the_sense(tmp_path):
    text = [
        "Gardeners grow plants such as roses, tulips and ferns.",
        "Bees visit plants such as tulips, daisies and roses.",
        "Shade suits plants such as ferns, mosses and daisies.",
        "The town has plants such as refineries, steel mills and smelters.",
        "Smoke rises from plants such as smelters, foundries and refineries.",
        "Strikes closed plants such as steel mills, foundries and smelters.",
    ]
    green, grey = {"tulip", "fern", "daisy"}, {"smelter", "steel mill", "foundry"}
    project = suchas.Project(tmp_path / "p")
    found = labels(project.harvest("plants", "roses", text, workers=1))
    assert found >= green and not found & grey
    found = labels(project.harvest("plant", "refinery", workers=1))
    assert found >= grey and not found & green


def test_the_background_parts_senses_that_one_list_joins(tmp_path):
    text = [
        "She plays instruments such as violins, flutes and trumpets.",
        "The band needs instruments such as trumpets, oboes and harps.",
        "He repairs instruments such as harps, violins and flutes.",
        "Forecasters read instruments such as barometers, thermometers and hygrometers.",
        "The lab has instruments such as voltmeters, thermometers and barometers.",
        "Pilots trust instruments such as altimeters, barometers and voltmeters.",
        "The museum shows old instruments such as harps and barometers.",
    ]
    played, read = {"flute", "trumpet", "oboe", "harp"}, {"barometer", "voltmeter", "hygrometer"}
    project = suchas.Project(tmp_path / "p")
    found = labels(project.harvest("instruments", "violins", text, workers=1))
    assert found >= played and not found & read
    found = labels(project.harvest("instruments", "thermometers", workers=1))
    assert found >= read and not found & played


def test_senses_that_the_text_lists_together_stay(tmp_path):
    """To WordNet, an alloy is a metal in another sense than iron is."""
    text = [
        "Smiths work metals such as iron, steel and copper.",
        "Coins are made of metals such as bronze, copper and nickel.",
        "Foundries cast metals such as iron, brass and zinc.",
    ]
    found = labels(suchas.Project(tmp_path / "p").harvest("metals", "iron", text, workers=1))
    assert found >= {"copper", "zinc", "steel", "bronze", "brass"}


@pytest.mark.parametrize(
    ("root", "seeds", "message"),
    [
        ("animals", [], "needs an example"),
        ("cats", ["Cat"], "both"),
        ("?", ["lions"], "not a term"),
        ("anmals", ["x"], "anmals"),
    ],
)
def test_a_bad_start(root, seeds, message, texts, tmp_path):
    with pytest.raises(suchas.SuchasError, match=message):
        suchas.Project(tmp_path / "p").harvest(root, seeds, texts.values(), workers=1)


@pytest.mark.parametrize("method", ["default", "kozareva"])
def test_a_failed_run_keeps_what_it_found_and_resumes(method, server, tmp_path):
    project = suchas.Project(tmp_path / "p")
    options = {"source": "brave", "source_url": server.url("brave"), "max_queries": 40, "method": method}
    server.script[9] = 402, {}, "no credit for a-key-for-the-test"
    with pytest.raises(suchas.SuchasError, match=r"HTTP 402.*What was found") as raised:
        project.harvest("animals", "lions", **options)
    assert {"lion", "animal", "zebra"} <= labels(project.taxonomy())

    taxonomy = project.harvest("animals", "lions", **options)
    assert labels(taxonomy) >= ANIMALS - {"mammal"}
    assert taxonomy["lion"].broader[0].evidence[0].document.startswith("https://example.org/")
    asked = [(query["q"], query["offset"]) for query, _, _ in server.requests]
    del asked[8]
    assert len(asked) == len(set(asked)) <= 40
    assert labels(project.harvest("animals", "lions", **options)) == labels(taxonomy)
    assert len(server.requests) == len(asked) + 1
    assert "a-key-for-the-test" not in str(raised.value)
    assert not any(b"a-key-for-the-test" in path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())


def test_a_source_is_asked_only_when_it_is_named(server, tmp_path):
    project = suchas.Project(tmp_path / "p")
    project.harvest("animals", "lions", source="wikipedia", source_url=server.url("wikipedia"), max_queries=5)
    assert len(server.requests) == 5
    with pytest.raises(suchas.SuchasError, match="nothing to read"):
        project.harvest("tools", "nets", replace=True)
    with pytest.raises(suchas.SuchasError, match="--source"):
        project.harvest("tools", "nets", source_url=server.url("wikipedia"))
    with pytest.raises(suchas.SuchasError, match="one or the other"):
        project.harvest("tools", "nets", ["Some text."], source="wikipedia", source_url=server.url("wikipedia"))
    assert len(server.requests) == 5


def test_a_source_that_fails_at_once_leaves_no_project(server, tmp_path):
    server.script[1] = 403, {}, " "
    with pytest.raises(suchas.SuchasError, match="HTTP 403"):
        suchas.Project(tmp_path / "p").harvest("animals", "lions", source="searxng", source_url=server.url("searxng"))
    assert not (tmp_path / "p").exists()


def test_organize_with_a_source(server, tmp_path):
    terms = ["animal", "mammal", "zebra", "leopard", "sea lion"]
    source = {"source": "opensearch", "source_url": server.url("opensearch"), "max_queries": 25}
    taxonomy = suchas.Project(tmp_path / "p").organize(terms, root="animal", **source)
    (link,) = taxonomy["zebra"].broader
    assert (link.broader.label, link.basis, link.evidence[0].document[:6]) == ("mammal", "stated", "texts/")
    assert len(server.requests) <= 25
