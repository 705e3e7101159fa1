from dataclasses import replace

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse

from suchas.corpus.shards import Corpus
from suchas.placing.clues import Clues
from suchas.placing.kinship import Kinship
from suchas.placing.matrices import Candidates, strongest
from suchas.placing.names import ends_in
from suchas.placing.ranking import Beliefs
from suchas.placing.testimony import read_testimony
from suchas.placing.tree import Prices, grow
from suchas.runtime.run import Run

QUICK = settings(max_examples=40, derandomize=True, deadline=None)


def beliefs(size, chances):
    """`chances` has, for each pair, those of ancestor and of parent."""
    pairs = sorted(chances)
    return Beliefs(Candidates(*np.array(pairs).T, size), *np.array([chances[pair] for pair in pairs]).T)


@QUICK
@given(st.dictionaries(st.tuples(*[st.integers(0, 6)] * 2), st.tuples(*[st.floats(0, 1)] * 2), min_size=1))
def test_any_beliefs_give_a_tree(chances):
    parent = grow(beliefs(7, chances), Prices())
    assert all(chances[link][0] >= Prices().least for link in parent.items())
    for term in parent:
        for _ in range(7):
            term = parent.get(term)
        assert term is None


def test_a_class_goes_where_its_members_belong():
    # 2 is as likely under 0 as under 1, but its members 3 and 4 are surely under 1.
    chances = {(2, 0): (0.6, 0.5), (2, 1): (0.6, 0.45)}
    for member in (3, 4):
        chances |= {(member, 2): (0.95, 0.9), (member, 1): (0.9, 0.05)}
    assert grow(beliefs(5, chances), Prices()) == {2: 1, 3: 2, 4: 2}


def test_a_settled_parent_brings_its_ancestors():
    unsure = beliefs(3, {(2, 0): (0.99, 0.4), (2, 1): (0.6, 0.45)})
    assert grow(unsure, Prices()) == {2: 0}
    assert grow(replace(unsure, settled={1: [0]}), Prices()) == {2: 1}


@QUICK
@given(st.integers(0, 1000), st.sampled_from([3, 600]))
def test_sparse_arithmetic_agrees_with_dense(seed, size):
    left, right, chosen = (sparse.random_array((size, size), density=2 / size, rng=seed + n).tocsr() for n in range(3))
    pairs = Candidates.of([chosen], lambda narrower, broader: narrower != broader)
    dense = (left @ right).toarray()[pairs.narrower, pairs.broader]
    assert np.allclose(pairs.product(left, right), dense, atol=1e-6)
    assert np.allclose(strongest(left, 1).sum(axis=1), left.toarray().max(axis=1))
    values = pairs.cells(chosen)
    assert np.array_equal(pairs.rank(values) == 0, values == pairs.best(values))


def test_heads():
    assert ends_in("statistical neural parser", "neural parser") and ends_in("storage of waste", "storage")
    assert not ends_in("storage of waste", "waste") and not ends_in("parser error", "parser")


def test_candidates_grow_with_the_terms_and_not_with_their_pairs(tmp_path):
    size = 1500
    keys = [f"kind{n % 40} thing{n}" for n in range(size)]
    vectors = np.random.default_rng(0).normal(size=(size, 384)).astype(np.float32) / 384**0.5
    text = read_testimony(keys, [], Corpus([], 0, 0, 0, ""), Run(tmp_path))
    assert size <= len(Clues(keys, text, vectors, Kinship.of(vectors, size)).candidates()) <= 40 * size
