import pytest

from suchas.model.draft import Term
from training import harvests, wordnet
from training.regions import Regions, dev_tasks, training_tasks

pytestmark = pytest.mark.skipif(not wordnet.FOLDER.is_dir(), reason="needs Debian's wordnet-base")


def test_no_scored_word_is_learned_from(shared_data):
    barred, regions = wordnet.held_out(shared_data), Regions(shared_data)
    assert {"lion", "cucumber", "car", "bread", "physics", "enuresis"} <= barred
    tasks = training_tasks(shared_data)
    taught = {term for task in tasks for term in task.terms}
    assert len(taught) > 10_000 and not barred & set(map(wordnet.key_of, [*taught, *regions.labels.values()]))
    dev = {synset for task in dev_tasks(shared_data)["deep"] for synset in task.synsets.values()}
    assert dev and dev.isdisjoint(regions.labels)

    # The text offers scored words to a harvest too.
    metals = regions.net.region(regions.net.senses["metal"][0])
    assert [harvests.membership(Term(key, key), metals, False, regions) for key in ("zinc", "lion")] == [1, -1]
