import json

import pytest

from suchas import SuchasError
from suchas.formats.reading import read_taxonomy


def test_tags_have_only_the_concepts_and_links_that_were_accepted(zoo, review, cli):
    text = "An owl met an emu and a beagle."
    with pytest.raises(SuchasError, match="No link is accepted"):
        zoo.taxonomy().tag(text, accepted_only=True)
    review.judge_all([("owl", "bird", "right"), ("beagle", "mammal", "right")])
    done = cli("tag", "-", "-p", zoo.folder, "--accepted-only", input=text)
    tags = {tag["concept"]: tag["path"] for tag in map(json.loads, done.stdout.splitlines())}
    taxonomy = zoo.taxonomy()
    assert tags == {taxonomy["owl"].id: ["bird", "owl"], taxonomy["beagle"].id: ["mammal", "beagle"]}
    assert len(taxonomy.tag(text)) == 3


def test_after_extend_they_are_those_of_the_published_vocabulary(project, tmp_path):
    (vocabulary := tmp_path / "own.csv").write_text("id,term,parent id\nM:1,instrument,\nM:2,brass instrument,M:1\n")
    project.extend(vocabulary, workers=1)
    project.review().judge("trumpet", "brass instrument", "right")
    project.taxonomy().export(tmp_path / "published.json", accepted_only=True)
    published = read_taxonomy(tmp_path / "published.json")
    tags = project.taxonomy().tag("A trumpet is a brass instrument. So is a tuba.", accepted_only=True)
    assert {tag.concept for tag in tags} == {"M:2", published["trumpet"].id}
