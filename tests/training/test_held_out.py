"""The regions of WordNet that are scored, and the evaluation sets, are in no training data."""

import json

import pytest

from benchmarks.yardstick import NAMES
from training import wordnet
from training.answers import HELD_OUT, TREES, learned_from
from training.corpora import CORPORA, FIELDS, evaluation_documents
from training.pages import PAGES
from training.sheets import LABELS, read_labels

pytestmark = pytest.mark.skipif(not wordnet.FOLDER.exists(), reason="needs Debian's wordnet-base")


@pytest.fixture(scope="module")
def labels():
    files = [read_labels(LABELS / f"{name}.tsv") for name in ("pairs", "links", "lists", "members")]
    assert min(map(len, files)) > 1000
    return [label for file in files for label in file]


def test_no_model_learns_from_the_links_that_calibrate():
    pairs, links = ({label[:3] for label in read_labels(LABELS / f"{name}.tsv")} for name in ("pairs", "links"))
    assert pairs.isdisjoint(links)


def test_no_label_is_of_an_animal_plant_vehicle_food_or_science(labels):
    scored = wordnet.load().scored_keys
    assert {"lion", "cucumber", "car", "bread", "apple", "physics"} <= scored
    assert not {label.narrower.lower() for label in labels} & scored


def test_no_label_is_from_an_evaluation_set(labels, shared_data):
    assert not {label.source for label in labels} & evaluation_documents(shared_data)
    assert not {label.narrower.lower() for label in labels} & wordnet.held_out(shared_data)


def test_the_gold_terms_are_held_out(shared_data):
    gold = shared_data / "gold"
    terms = [line for path in (gold / "wordnet").glob("*.terms.txt") for line in path.read_text().splitlines()]
    trees = (gold / "bansal2014" / "test.jsonl").read_text().splitlines()
    terms += [term for line in trees for term in json.loads(line)["terms"]]
    assert set(map(wordnet.key_of, terms)) <= wordnet.held_out(shared_data)


def test_no_label_is_from_a_field_that_shows_how_the_judge_carries():
    for name in ("pairs", "links", "terms", "senses", "synonyms"):
        assert {label.corpus for label in read_labels(LABELS / f"{name}.tsv")} <= {*CORPORA, *FIELDS, *PAGES}
    assert not {"geology", "ecommerce"} & {*CORPORA, *FIELDS, *PAGES}


def test_the_editor_learns_from_no_collection_that_has_reference_trees_and_not_from_those_held_out():
    edited = {path.stem for path in TREES.glob("*.txt")}
    assert edited.isdisjoint(NAMES) and edited > set(HELD_OUT)
    assert set(learned_from()) == edited - set(HELD_OUT)
