"""A class with no parent goes under a larger one that holds its members."""

import numpy as np
import pytest

from suchas.graph.matrices import Pairs
from suchas.judge.confidence import held_by_another

SMALL, LARGE, OTHER = 0, 1, 2
MEMBERS = range(3, 7)


def nested(changes):
    chances = {(member, high): 0.9 for member in MEMBERS for high in (SMALL, LARGE)}
    chances |= {(7, LARGE): 0.9, (8, LARGE): 0.9, (9, LARGE): 0.9, (SMALL, LARGE): 0.5, (LARGE, SMALL): 0.5} | changes
    listed = sorted(chances)
    held = held_by_another(Pairs(*np.array(listed).T, 10), np.array([chances[pair] for pair in listed]))
    return [pair for pair, is_held in zip(listed, held, strict=True) if is_held]


def test_the_smaller_class_goes_under_the_larger():
    assert nested({}) == nested({(3, LARGE): 0.2}) == [(SMALL, LARGE)]


@pytest.mark.parametrize(
    "changes",
    [{(SMALL, LARGE): 0.1}, {(SMALL, OTHER): 0.8}, {(3, LARGE): 0.2, (4, LARGE): 0.2}, {(3, SMALL): 0.2}],
    ids=["the judge denies it", "it has a parent", "half its members are elsewhere", "it has few members"],
)
def test_otherwise_it_stays_where_it_is(changes):
    assert nested(changes) == []
