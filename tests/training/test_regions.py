import random

import pytest

from suchas.harvest.claims import Claims
from suchas.model.draft import Evidence, Term
from suchas.placing.newcomers import Newcomers
from suchas.placing.statements import Phrase, Statement
from training import membership, placing, wordnet
from training.regions import Regions, dev_tasks, training_tasks

pytestmark = pytest.mark.skipif(not wordnet.FOLDER.is_dir(), reason="needs Debian's wordnet-base")


def stated(broader, members):
    found = [(member, Evidence(member, broader, "d", "p", "s", 0.9)) for member in members]
    statements = [Statement(Phrase((member,), ()), Phrase((broader,), ()), evidence, 0) for member, evidence in found]
    return statements, {key: Term(key, key, frequency=9) for key in [broader, *members]}


def test_no_scored_word_is_learned_from(shared_data):
    barred, regions = wordnet.held_out(shared_data), Regions(shared_data)
    assert {"lion", "cucumber", "car", "bread", "physics", "enuresis"} <= barred
    tasks = training_tasks(shared_data)
    taught = {term for task in tasks for term in task.terms}
    assert len(taught) > 10_000 and not barred & set(map(wordnet.key_of, [*taught, *regions.labels.values()]))
    dev = {synset for task in dev_tasks(shared_data)["deep"] for synset in task.synsets.values()}
    assert dev and dev.isdisjoint(regions.labels)

    # The text offers scored words too, both to the ranker and to the test of membership.
    metals = ["zinc", "cobalt", "tungsten", "titanium", "cadmium", "lithium", "barium", "platinum", "lion"]
    statements, terms = stated("metal", metals)
    task = regions.whole(regions.net.senses["metal"][0])
    task = regions.task(task.synsets[task.root], [])
    task = type(task)("metal", ["metal"], [], {"metal": task.synsets[task.root]})
    lesson = placing.extension(task, regions, Newcomers(statements, terms), random.Random(1))
    assert "zinc" in lesson.terms and "lion" not in lesson.terms
    claims = Claims(statements, terms)
    lesson = next(membership.starts(claims, regions, random.Random(0)))
    assert [membership.verdict(terms[key], lesson, regions) for key in ("zinc", "lion")] == [1, -1]
